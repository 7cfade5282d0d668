"""The base that receives Tensor's operators from `_ops/` and its methods from `tensor/`.

`methods.pyi` declares them for type checkers and editors.
"""


class Methods:
    __slots__ = ()
