"""Type promotion, and what can be asked about a dtype."""

import numpy as np
import pytest

import paddle

NAMES = {
    "b": "bool", "u8": "uint8", "i8": "int8", "i32": "int32", "i64": "int64", "bf": "bfloat16",
    "f16": "float16", "f32": "float32", "f64": "float64", "c64": "complex64", "c128": "complex128",
    "i16": "int16",
}  # fmt: skip
# The dtype of row * column, where a column is a vector or one of the numbers below.
PROMOTION = """
       b    u8   i8   i32  i64  bf   f16  f32  f64  c64  c128 True 2    0.5  1j
b      b    u8   i8   i32  i64  bf   f16  f32  f64  c64  c128 b    i64  f32  c64
u8     u8   u8   i16  i32  i64  bf   f16  f32  f64  c64  c128 u8   u8   f32  c64
i8     i8   i16  i8   i32  i64  bf   f16  f32  f64  c64  c128 i8   i8   f32  c64
i32    i32  i32  i32  i32  i64  bf   f16  f32  f64  c64  c128 i32  i32  f32  c64
i64    i64  i64  i64  i64  i64  bf   f16  f32  f64  c64  c128 i64  i64  f32  c64
bf     bf   bf   bf   bf   bf   bf   f32  f32  f64  c64  c128 bf   bf   bf   c64
f16    f16  f16  f16  f16  f16  f32  f16  f32  f64  c64  c128 f16  f16  f16  c64
f32    f32  f32  f32  f32  f32  f32  f32  f32  f64  c64  c128 f32  f32  f32  c64
f64    f64  f64  f64  f64  f64  f64  f64  f64  f64  c128 c128 f64  f64  f64  c128
c64    c64  c64  c64  c64  c64  c64  c64  c64  c128 c64  c128 c64  c64  c64  c64
"""
COLUMNS, *ROWS = (line.split() for line in PROMOTION.strip().splitlines())
NUMBERS = {
    "True": [True, np.True_],
    "2": [2, np.int64(2)],
    "0.5": [0.5, np.float64(0.5)],
    "1j": [1j, np.complex128(1j)],
}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_promotion(row):
    x = paddle.ones([2], NAMES[row[0]])
    for column, expected in zip(COLUMNS, row[1:], strict=True):
        for y in NUMBERS.get(column) or [paddle.ones([2], NAMES[column])]:
            assert (x * y).dtype == (y * x).dtype == getattr(paddle, NAMES[expected]), column


def test_a_0d_tensor_widens_only_across_kinds():
    scalar = paddle.ones([], "float64")
    assert (paddle.ones([2], "float16") * scalar).dtype == paddle.float16
    assert (paddle.ones([2], "int32") * scalar).dtype == paddle.float64


def test_limits():
    assert (paddle.iinfo(paddle.int8).min, paddle.iinfo("uint8").max) == (-128, 255)
    assert (paddle.finfo(paddle.bfloat16).eps, paddle.finfo("float8_e4m3fn").max) == (2**-7, 448)
    assert paddle.finfo("complex64") == paddle.finfo(np.float32)


def test_kinds():
    for dtype, kind in {"bool": None, "uint8": 0, "bfloat16": 1, "complex64": 2}.items():
        x = paddle.ones([1], dtype)
        answers = [x.is_integer(), x.is_floating_point(), x.is_complex()]
        assert answers == [kind == each for each in range(3)]
    assert paddle.is_tensor(x) and not paddle.is_tensor(x.numpy())
