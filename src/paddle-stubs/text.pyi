# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.text.datasets import Imdb as Imdb
from oarlock.text.datasets import UCIHousing as UCIHousing
from oarlock.text.decoding import ViterbiDecoder as ViterbiDecoder
from oarlock.text.decoding import viterbi_decode as viterbi_decode
datasets: Any
