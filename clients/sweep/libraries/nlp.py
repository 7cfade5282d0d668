"""PaddleNLP."""

from language import families_in

PACKAGES = ["paddlenlp"]


def families():
    return families_in("paddlenlp.transformers")
