"""The tensors that an optimizer keeps for each parameter: moments and master weights."""

from __future__ import annotations

import collections
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite, replace_data
from oarlock._backends import placement
from oarlock._core import dtypes, names
from oarlock._core.outside import outside_graphs
from oarlock._core.parameter import Parameter
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument
from oarlock._graph.program import (
    create_persistent,
    default_main_program,
)
from oarlock._typing import NumberLike


class Slot(NamedTuple):
    """A tensor that is kept for each parameter; by default of the parameter's shape."""

    name: str
    fill: NumberLike = 0.0
    shape: Shape | None = None
    dtype: np.dtype | None = None


def is_half(x: Tensor) -> bool:
    return x._data.dtype.itemsize < 4


def _laid_out_as(x: Tensor, param: Tensor) -> Tensor:
    """`x` in the memory order of `param`, so that a kernel can walk both as flat arrays."""
    if isinstance(x._data, np.ndarray) and x._shape == param._shape:
        replace_data(x, np.zeros_like(param._data, x._dtype))
    return x


def _order_differs(x: Tensor, param: Tensor) -> bool:
    """Whether `param` has been put into C order since its state `x` was laid out like it.

    See Note [Memory that others read].
    """
    ours, its = x._data, param._data
    if type(ours) is not np.ndarray or type(its) is not np.ndarray or its.ndim < 2:
        return False
    return its.flags.c_contiguous and not ours.flags.c_contiguous


class Accumulators:
    """The part of `Optimizer` that holds state. See Note [Hooks of an optimizer] for the names."""

    _multi_precision = False

    def _start_state(self) -> None:
        self._accumulators: dict[str, dict[str, Tensor]] = collections.defaultdict(dict)
        self._master_weights: dict[str, Tensor] = {}
        self._already_create_accumulator: set[str] = set()
        self._auxiliary_vars: dict[str, Any] = {}
        self._moved: set[Tensor] = set()  # the parameters that have ever left the host
        self._labels: dict[Tensor, str] = {}
        self._taken: set[str] = set()  # those labels
        self._state: dict[Tensor, tuple[Tensor, ...]] = {}  # in the order of `_slots`

    def _slots(self, param: Tensor) -> list[Slot]:
        """The state that the update rule takes for `param`, in the rule's order."""
        return []

    def _prepare(self, params: list[Tensor]) -> None:
        """Make the state of the parameters that have none yet."""
        if new := [param for param in params if param not in self._state]:
            self._create_state(new)
        for param in params:
            if placement.on_device(param._data) or param in self._moved:
                self._moved.add(param)
                self._keep_state_beside(param)
            elif (state := self._state[param]) and _order_differs(state[0], param):
                for x in {*state, self._master_of(param)} - {param}:
                    value = wrap(x._data)
                    overwrite(_laid_out_as(x, param), value)

    @outside_graphs
    def _create_state(self, params: list[Tensor]) -> None:
        self._create_accumulators(default_main_program().global_block(), params)
        for param in params:
            self._state[param] = self._add_slots(param)

    def _keep_state_beside(self, param: Tensor) -> None:
        """The parameter may have been moved to another device."""
        label = self._label(param)
        for made in (self._master_weights, *self._accumulators.values()):
            if (x := made.get(label)) is not None and x._has_data and x.place != param.place:
                replace_data(x, placement.put(x._data, param.place))

    def _create_accumulators(self, block: Any, parameters: list[Tensor]) -> None:
        for param in parameters:
            self._add_slots(param)

    def _add_slots(self, param: Tensor) -> tuple[Tensor, ...]:
        if self._multi_precision and is_half(param):
            self._create_master_weight(param)
        dtype = dtypes.FLOAT32 if is_half(param) else param._dtype
        return tuple(
            self._add_accumulator(slot.name, param, slot.dtype or dtype, slot.fill, slot.shape)
            for slot in self._slots(param)
        )

    def _label(self, param: Tensor) -> str:
        """The name that the state of `param` is kept under: its own, unless another has that."""
        if param not in self._labels:
            # A library may have put in a master weight of its own, most likely just now.
            masters = {} if isinstance(param, Parameter) or is_half(param) else self._master_weights
            for label, master in reversed(masters.items()):
                if master is param:
                    return self._labels.setdefault(param, label)
            label = param.name
            while label in self._taken:
                label += "_twin"
            self._labels[param] = label
            self._taken.add(label)
        return self._labels[param]

    def _master_of(self, param: Tensor) -> Tensor:
        return (
            self._master_weights.get(self._label(param), param) if self._master_weights else param
        )

    def _gen_master_weight_var_name(self, param: Tensor) -> str:
        return names.generate(f"{self._label(param)}_fp32_master")

    def _create_master_weight(self, param: Tensor) -> Tensor:
        label = self._label(param)
        if label not in self._master_weights:
            master = create_persistent(
                self._gen_master_weight_var_name(param),
                param._shape,
                dtypes.FLOAT32,
                lambda x: overwrite(_laid_out_as(x, param), param),
            )
            self._master_weights[label] = master
        return self._master_weights[label]

    def _add_accumulator(
        self,
        name: str,
        param: Tensor,
        dtype: Any = None,
        fill_value: NumberLike = 0.0,
        shape: Iterable[int] | None = None,
        type: Any = None,
        device: Any = None,
    ) -> Tensor:
        label, made = self._label(param), self._accumulators[name]
        if label not in made:

            def fill(x: Tensor) -> None:
                value = fill_value._number() if isinstance(fill_value, Tensor) else fill_value
                overwrite(
                    _laid_out_as(x, param), ops.full(shape=x._shape, value=value, dtype=x._dtype)
                )

            sizes = param._shape if shape is None else tuple(shape)
            made[label] = create_persistent(
                names.generate(f"{label}_{name}"), sizes, dtypes.to_numpy(dtype, param._dtype), fill
            )
        return made[label]

    def _get_accumulator(self, name: str, param: Tensor) -> Tensor:
        found = self._accumulators.get(name, {}).get(self._label(param))
        if found is None:
            raise InvalidArgument(f"the optimizer has no {name} for the parameter {param.name}")
        return found

    def _get_accumulator_master(self, name: str, param: Tensor) -> Tensor:
        return self._get_accumulator(name, param)

    def _set_auxiliary_var(self, key: str, val: Any) -> None:
        self._auxiliary_vars[key] = val

    def _get_auxiliary_var(self, key: str) -> Any:
        return self._auxiliary_vars.get(key)

    def _is_dtype_fp16_or_bf16(self, dtype: Any) -> bool:
        return dtypes.to_numpy(dtype).name in ("float16", "bfloat16")
