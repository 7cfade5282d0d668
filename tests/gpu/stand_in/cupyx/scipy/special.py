import scipy.special as _special
from cupy import _array

_NAMES = "digamma erfinv gammainc gammaincc gammaln i0 i0e i1 i1e"
globals().update({name: _array.ufunc(getattr(_special, name)) for name in _NAMES.split()})
globals().update(_array.functions(_special, "polygamma(n, x)"))
