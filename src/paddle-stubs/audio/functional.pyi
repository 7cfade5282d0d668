# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.audio.functional.functional import compute_fbank_matrix as compute_fbank_matrix
from oarlock.audio.functional.functional import create_dct as create_dct
from oarlock.audio.functional.functional import fft_frequencies as fft_frequencies
from oarlock.audio.functional.window import get_window as get_window
from oarlock.audio.functional.functional import hz_to_mel as hz_to_mel
from oarlock.audio.functional.functional import mel_frequencies as mel_frequencies
from oarlock.audio.functional.functional import mel_to_hz as mel_to_hz
from oarlock.audio.functional.functional import power_to_db as power_to_db
