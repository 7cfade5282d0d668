"""Datasets of the tutorials, and the decoding of tags."""

from oarlock._core.docstrings import explain as _explain
from oarlock.text.datasets import Imdb, UCIHousing
from oarlock.text.decoding import ViterbiDecoder, viterbi_decode

__all__ = ["Imdb", "UCIHousing", "ViterbiDecoder", "viterbi_decode"]
_explain(globals())
