"""Sound: its files, and the spectral features that models take.

Shared arguments:
    sr, sample_rate: The samples a second.
    n_fft: The number of points in each Fourier transform.
    n_mels: The number of mel bands.
    n_mfcc: The number of cosine coefficients to keep.
    f_min: The lowest frequency, in Hz.
    f_max: The highest frequency, in Hz. None means half of `sr`.
    htk: Whether the mel scale is that of HTK, rather than Slaney's.
    norm: "slaney" gives each mel filter the same area, and a number p a p-norm of 1. None leaves
        each with a peak of 1.
    ref_value: The power that is 0 dB.
    amin: The least power. Smaller ones are raised to it.
    top_db: Levels are raised to at most this far below the highest one. None leaves them.
    window: A name such as "hann", "hamming" or "blackman", or a tuple of a name and its parameters,
        such as `("kaiser", 12.0)`. They are SciPy's.
    dtype: The float type of the result.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.audio import backends, features, functional
from oarlock.audio.backends import info, load, save

__all__ = ["backends", "features", "functional", "info", "load", "save"]
_explain(globals())
