"""A call that keeps coming with the same layouts is taken in C++, past its Python.

Note [Shortcuts]
A public function chooses its ops by its arguments' shapes, dtypes and plain values, and a driver
chooses its launches by layouts. So once a call has come a few times, it is made on masks of its
tensors, which show no more than that, while its ops and their launches are noted. Later calls with
the same key replay the notes, and Python runs only to link a view or to record on the tape.

A call that looks behind a mask, writes, draws random numbers or gets a size that depends on data
has no shortcut. Whatever else a function reads, such as the default dtype, must call
`lib.forget_shortcuts` when it changes.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

from numpy import ndarray

from oarlock._backends.native import lib
from oarlock._backends.native.backend import HOST
from oarlock._backends.places import CPU, current
from oarlock._core.context import changed, context
from oarlock._core.dtypes import DType, VarType
from oarlock._core.parameter import EagerParamBase
from oarlock._core.sizes import known
from oarlock._core.tensor import EagerTensor, Tensor, wrap

# take(function, args, kwargs) is the result of that call, or None if the function must run.
Take = Callable[[Callable[..., Any], tuple[Any, ...], dict[str, Any]], Any]


class Step(NamedTuple):
    """One op. Its inputs are constants, None, or the numbers of arguments and earlier results."""

    inputs: list[Any]
    attrs: dict[str, Any]
    run: Callable[..., Any]  # (inputs, attrs), which serves where the launches do not
    conclude: Callable[..., Any] | None  # (result, inputs, attrs), if it is linked or recorded
    launched: Any  # the arrays that the driver got and gave, and its journal; or None


class _NoShortcut(BaseException):
    """Ends the learning of a call. It is no Exception, so that the function does not catch it."""


def _refuse(*_: Any) -> NoReturn:
    raise _NoShortcut


class _Outline:
    """What a mask has for an array."""

    __slots__ = ("dtype", "itemsize", "ndim", "shape", "size")
    __getattr__ = __array__ = __getitem__ = _refuse

    def __init__(self, array: ndarray) -> None:
        self.shape, self.dtype, self.ndim = array.shape, array.dtype, array.ndim
        self.size, self.itemsize = array.size, array.itemsize


class _Hidden:
    """What a mask has for a node or a link, of which a key only says that there is one."""

    __getattr__ = __setattr__ = _refuse


class _Mask(EagerTensor):
    """Stands for the learner's tensor number `_place`, and shows only what a call's key holds."""

    __slots__ = ("_link", "_place")
    _place: int
    __getattr__ = __setattr__ = _alias = _store = _number = _array = _refuse  # type: ignore[assignment]
    _parked = _family = _origin = _name = _born = persistable = property(_refuse)


class _Learner:
    """A transform that runs the ops on the tensors behind the masks."""

    lifts = False

    def __init__(self, tensors: list[Tensor]) -> None:
        self.tensors: list[Tensor] = []
        self.steps: list[Step] = []
        self.recording = context.grad_enabled
        self.given = {id(x): self.mask(x) for x in tensors}

    def mask(self, x: Tensor) -> Tensor:
        mask, put = object.__new__(_Mask), object.__setattr__
        put(mask, "_data", _Outline(x._data))
        put(mask, "_node", x._node and _Hidden())
        put(mask, "_link", x._link and _Hidden())
        put(mask, "_place", len(self.tensors))
        self.tensors.append(x)
        return mask

    def masked(self, item: Any) -> Any:
        """An argument with masks for its tensors.

        Lists are made anew in any case, since an op may keep one that its owner later changes.
        """
        if isinstance(item, list | tuple):
            return getattr(item, "_make", type(item))(map(self.masked, item))
        return self.given.get(id(item), item)

    def _unmasked(self, inputs: Sequence[Any]) -> tuple[list[Any], list[Any]]:
        """`Step.inputs` for these masks and constants, and the tensors that they stand for."""
        places = [x._place if type(x) is _Mask else _constant(x) for x in inputs]
        return places, [self.tensors[x] if type(x) is int else x for x in places]

    def apply(self, op: Any, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        if op.impure or op.effects or not context.plain or current.place is not CPU:
            raise _NoShortcut
        if context.grad_enabled != self.recording or any(map(_is_large, attrs.values())):
            raise _NoShortcut
        places, real = self._unmasked(inputs)
        arrays = [None if x is None else x._data for x in real]
        result, launched = _computed(op, arrays, attrs)
        out: Any = tuple(map(wrap, result)) if type(result) is tuple else wrap(result)
        op.conclude(out, real, attrs)
        results = out if type(out) is tuple else (out,)
        is_plain = op.put_back is None and all(y._node is None for y in results)
        self.steps.append(Step(places, attrs, op.run, None if is_plain else op.conclude, launched))
        return tuple(map(self.mask, out)) if type(out) is tuple else self.mask(out)

    def whole(self, function: Any, inputs: Sequence[Any], serves: Any) -> Tensor | None:
        """See `as_one_step`."""
        slots = [at for at, x in enumerate(inputs) if isinstance(x, Tensor)]
        places, real = self._unmasked([inputs[at] for at in slots])
        others = [None if at in slots else x for at, x in enumerate(inputs)]

        def among_others(tensors: Sequence[Tensor]) -> list[Any]:
            merged = others.copy()
            for at, x in zip(slots, tensors, strict=True):
                merged[at] = x
            return merged

        with changed(transforms=()):
            if context.grad_enabled != self.recording or not serves(among_others(real)):
                return None
            out, journal = lib.journaled(lambda: function(*among_others(real)))
        launched = None if out._node else ([x._data for x in real], out._data, journal)
        self.steps.append(
            Step(places, {}, lambda xs, _: function(*among_others(xs)), None, launched)
        )
        return self.mask(out)


def as_one_step(
    function: Callable[..., Tensor], inputs: Sequence[Any], serves: Callable[[list[Any]], bool]
) -> Tensor | None:
    """While a shortcut is learned: `function(*inputs)`, if `serves(inputs)`. Otherwise None.

    The shortcut then notes the function as one step, in place of its ops. That is for one that runs
    faster as a whole. It must do nothing but launch kernels, and give a fresh tensor.
    """
    if len(transforms := context.transforms) == 1 and type(transforms[0]) is _Learner:
        return transforms[0].whole(function, inputs, serves)
    return None


def _is_large(item: Any) -> bool:
    """Too large for each of many shortcuts to keep one."""
    return isinstance(item, ndarray) and item.nbytes > 2**14


def _constant(x: Any) -> Any:
    """An input that is no mask. A shortcut can keep it only if it is small and never changes."""
    if x is not None and not (
        type(x) is EagerTensor
        and x._node is None
        and type(x._data) is ndarray
        and x._data.base is None
        and not (x._data.flags.writeable or _is_large(x._data))
    ):
        raise _NoShortcut
    return x


def _computed(op: Any, arrays: list[Any], attrs: dict[str, Any]) -> tuple[Any, Any]:
    """The op's result, and `Step.launched`. See Note [Drivers only launch]."""
    specs = op.check(arrays, attrs)
    if not all(known(*spec.shape) for spec in (specs if type(specs) is tuple else [specs])):
        raise _NoShortcut
    if driver := HOST.drivers.find(op.name, arrays) or (op.put_back and op.kernel):
        result, journal = lib.journaled(lambda: driver(*arrays, **attrs))
        result = tuple(result) if type(result) is list else result
        if type(result) in (ndarray, tuple):
            return result, (arrays, result, journal)
    return op.compute(arrays, attrs), None


def _learn(function: Any, args: Any, kwargs: dict[str, Any], tensors: list[Tensor]) -> Any:
    """The call's steps, the number of its result or a sequence of them, and the tensors by number.

    None if it has no shortcut. Then it has changed nothing, and can be made again.
    """
    learner = _Learner(tensors)
    try:
        with changed(transforms=(learner,)):
            given = {name: learner.masked(x) for name, x in kwargs.items()}
            result = function(*learner.masked(args), **given)
    except (Exception, _NoShortcut):
        return None
    if type(result) is _Mask:
        return learner.steps, result._place, learner.tensors
    if type(result) in (list, tuple) and all(type(x) is _Mask for x in result):
        return learner.steps, type(result)(x._place for x in result), learner.tensors
    return None


take: Take = lib.shortcuts(
    _learn, context, current, CPU, (EagerTensor, EagerParamBase), (DType, VarType, type)
)
