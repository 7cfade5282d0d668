"""The base of a family of layers for sequences, images and volumes."""

from types import FunctionType
from typing import Any

from oarlock.nn.layer.layers import Layer

_FORMATS = {"NCHW": ("NCL", "NCHW", "NCDHW"), "NHWC": ("NLC", "NHWC", "NDHWC")}


def _for_rank(default: Any, rank: int) -> Any:
    return _FORMATS[default][rank - 1] if type(default) is str and default in _FORMATS else default


class Ranked(Layer):
    """`class Pad3D(_Pad, rank=3)` has its family's parameters, with "NCDHW" for "NCHW"."""

    _rank: int

    def __init_subclass__(cls, rank: int | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if rank is None:
            return
        cls._rank, shared = rank, cls.__init__
        own = FunctionType(shared.__code__, shared.__globals__, closure=shared.__closure__)
        own.__defaults__ = tuple(_for_rank(x, rank) for x in shared.__defaults__ or ())
        named = (shared.__kwdefaults__ or {}).items()
        own.__kwdefaults__ = {name: _for_rank(x, rank) for name, x in named}
        own.__annotations__, own.__qualname__ = shared.__annotations__, f"{cls.__name__}.__init__"
        cls.__init__ = own  # type: ignore[method-assign]
