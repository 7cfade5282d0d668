"""The names of dtypes, as legacy code reads them."""

from typing import Any

from oarlock._core import dtypes


def convert_dtype(dtype: Any) -> str:
    """The name of the NumPy dtype that `.numpy()` gives: "uint16" for bfloat16."""
    name = dtypes.to_numpy(dtype).name
    return "uint16" if name == "bfloat16" else name


def convert_np_dtype_to_dtype_(np_dtype: Any) -> dtypes.DType:
    """Paddle's dtype for any spelling of one."""
    return dtypes.to_paddle(dtypes.to_numpy(np_dtype))
