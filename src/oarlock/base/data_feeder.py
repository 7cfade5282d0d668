"""The names of dtypes and the checks of arguments, as legacy code calls them."""

from typing import Any

from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._graph.program import in_dynamic_mode


def convert_dtype(dtype: Any) -> str:
    """The name of the NumPy dtype that `.numpy()` gives: "uint16" for bfloat16."""
    name = dtypes.to_numpy(dtype).name
    return "uint16" if name == "bfloat16" else name


def convert_np_dtype_to_dtype_(np_dtype: Any) -> dtypes.DType:
    """Paddle's dtype for any spelling of one."""
    return dtypes.to_paddle(dtypes.to_numpy(np_dtype))


def check_type(
    input: Any, input_name: str, expected_type: Any, op_name: str, extra_message: str = ""
) -> None:
    """Refuse an argument of another type. As in Paddle, only while a graph is being built."""
    if not in_dynamic_mode() and not isinstance(input, expected_type):
        raise TypeError(
            f"{op_name}: {input_name} must be a {expected_type}, "
            f"got {type(input).__name__}. {extra_message}"
        )


def check_dtype(
    input_dtype: Any, input_name: str, expected_dtype: Any, op_name: str, extra_message: str = ""
) -> None:
    """Refuse a dtype whose name is not listed. As in Paddle, only while a graph is being built."""
    if not in_dynamic_mode() and (name := convert_dtype(input_dtype)) not in expected_dtype:
        raise TypeError(
            f"{op_name}: {input_name} must be one of {expected_dtype}, got {name}. {extra_message}"
        )


def check_variable_and_dtype(
    input: Any, input_name: str, expected_dtype: Any, op_name: str, extra_message: str = ""
) -> None:
    """`check_type` for a tensor, and `check_dtype`."""
    check_type(input, input_name, Tensor, op_name, extra_message)
    check_dtype(input.dtype, input_name, expected_dtype, op_name, extra_message)
