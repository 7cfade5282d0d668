"""PaddleFormers."""

import paddleformers.transformers.model_utils  # noqa: F401  slow, so once for all families
from language import families_in

PACKAGES = ["paddleformers"]


def families():
    return families_in("paddleformers.transformers")
