# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.audio.features import LogMelSpectrogram as LogMelSpectrogram
from oarlock.audio.features import MFCC as MFCC
from oarlock.audio.features import MelSpectrogram as MelSpectrogram
from oarlock.audio.features import Spectrogram as Spectrogram
layers: Any
