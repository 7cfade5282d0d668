"""The part of `Layer` that gives and takes state dicts.

Shared arguments:
    destination: A dict to add the entries to. None makes a new one.
    include_sublayers: False gives only the tensors of this layer itself.
    structured_name_prefix: Goes before each key as it is, so end it with a dot.
    use_hook: Whether the hooks of `register_state_dict_hook` run.
    keep_vars: False gives detached tensors, which still share the memory.
    state_dict: Tensors or arrays by name.
"""

from __future__ import annotations

import warnings
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import oarlock
from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite, share_data
from oarlock._backends import places
from oarlock._backends.placement import on_host
from oarlock._core.context import recording
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._graph.scope import global_scope
from oarlock.nn.layer._hooks import Hook, HookRemoveHelper
from oarlock.nn.layer._members import Members
from oarlock.tensor.construction import array_from, to_tensor


class IncompatibleKeys(NamedTuple):
    missing_keys: list[str]
    unexpected_keys: list[str]


class Stateful(Members):
    def __init__(self) -> None:
        super().__init__()
        self._state_dict_hooks: OrderedDict[int, Hook] = OrderedDict()

    def register_state_dict_hook(self, hook: Hook) -> HookRemoveHelper:
        """Call `hook(state)` on each state dict; it may return another."""
        return HookRemoveHelper(self._state_dict_hooks, hook)

    def _own_state(self, all_buffers: bool) -> Iterator[tuple[str, Tensor]]:
        skipped = () if all_buffers else self._non_persistable_buffer_names_set
        buffers = [item for item in self._buffers.items() if item[0] not in skipped]
        return ((name, x) for name, x in [*self._parameters.items(), *buffers] if x is not None)

    def _collect_state(
        self, state: Any, prefix: str, deep: bool, hooks: bool, keep_vars: bool, all_buffers: bool
    ) -> Any:
        state = OrderedDict() if state is None else state
        for name, x in self._own_state(all_buffers):
            state[prefix + name] = x if keep_vars else x.detach()
        for name, layer in self._sub_layers.items() if deep else ():
            if layer is not None:
                below = f"{prefix}{name}."
                state.update(layer._collect_state(None, below, deep, hooks, keep_vars, all_buffers))
        for hook in self._state_dict_hooks.values() if hooks else ():
            if (result := hook(state)) is not None:
                state = result
        return state

    def state_dict(
        self,
        destination: dict[str, Any] | None = None,
        include_sublayers: bool = True,
        structured_name_prefix: str = "",
        use_hook: bool = True,
        keep_vars: bool = True,
        *,
        prefix: str = "",
    ) -> dict[str, Any]:
        """Parameters and persistable buffers by dotted name: the tensors themselves, not copies.

        Args:
            prefix: PyTorch's name for `structured_name_prefix`.

        Returns:
            An ordered dict of tensors, for `paddle.save` or `set_state_dict`.

        Example:
            >>> model = paddle.nn.Sequential(paddle.nn.BatchNorm1D(4))
            >>> list(model.state_dict())
            ['0.weight', '0.bias', '0._mean', '0._variance']
        """
        prefix = prefix or structured_name_prefix
        return self._collect_state(
            destination, prefix, include_sublayers, use_hook, keep_vars, all_buffers=False
        )

    def to_static_state_dict(
        self,
        destination: dict[str, Any] | None = None,
        include_sublayers: bool = True,
        structured_name_prefix: str = "",
        use_hook: bool = True,
        keep_vars: bool = True,
    ) -> dict[str, Any]:
        """`state_dict` with the buffers that are not persistable too."""
        return self._collect_state(
            destination, structured_name_prefix, include_sublayers, use_hook, keep_vars, True
        )

    def _match_state(
        self, given: Mapping[str, Any], by_path: bool = True
    ) -> tuple[dict[str, tuple[Tensor, Any]], dict[str, str]]:
        """Each tensor with the value that fits it, and why the others have none."""
        if not isinstance(given, Mapping):
            raise TypeError(f"a state dict must be a mapping, got {type(given).__name__}")
        pairs, problems = {}, {}
        for path, x in self._collect_state(None, "", True, False, True, False).items():
            key = path if by_path else x.name
            if key not in given:
                problems[key] = f"{key} is not found in the provided dict."
                continue
            value = given[key] if isinstance(given[key], Tensor) else array_from(given[key])
            shape = tuple(value.shape)
            # Paddle 2 had no 0-D tensors, and stored them with one element.
            if shape == x._shape or {shape, x._shape} == {(), (1,)}:
                pairs[key] = x, value
            else:
                problems[key] = f"{key} needs shape {list(x._shape)}, got {list(shape)}."
        return pairs, problems

    def set_state_dict(
        self, state_dict: Mapping[str, Any], use_structured_name: bool = True
    ) -> tuple[list[str], list[str]]:
        """Copy in the values whose keys and shapes fit, and warn of each tensor that gets none.

        Each value is cast to the dtype of its tensor.

        Args:
            use_structured_name: Whether the keys are dotted names, such as "fc.weight", or
                generated ones, such as "linear_0.w_0".

        Returns:
            A list of the keys of the tensors that got no value, and one of the keys that were not
            used.

        Example:
            >>> layer = paddle.nn.Linear(1, 2, bias_attr=False)
            >>> layer.set_state_dict({"weight": paddle.ones([1, 2]), "extra": paddle.ones([1])})
            ([], ['extra'])
            >>> layer.weight.tolist()
            [[1.0, 1.0]]
        """
        pairs, problems = self._match_state(state_dict, use_structured_name)
        for key, problem in problems.items():
            warnings.warn(f"Skip loading for {key}. {problem}", stacklevel=2)
        for x, value in pairs.values():
            _load(x, value)
        return list(problems), [key for key in state_dict if key not in pairs]

    set_dict = load_dict = set_state_dict

    def load_state_dict(
        self, state_dict: Mapping[str, Any], strict: bool = True, assign: bool = False
    ) -> IncompatibleKeys:
        """`set_state_dict` in PyTorch's manner, which by default needs everything to fit.

        Args:
            strict: Whether a missing key, a surplus one or a wrong shape raises, before anything is
                loaded.
            assign: Whether the layer's tensors share the memory of the given ones and take their
                dtypes, and do not copy them.

        Returns:
            A named pair of the lists `missing_keys` and `unexpected_keys`.

        Example:
            >>> layer = paddle.nn.Linear(1, 2)
            >>> layer.load_state_dict({"bias": paddle.ones([2])}, strict=False).missing_keys
            ['weight']
        """
        pairs, problems = self._match_state(state_dict)
        unused = [key for key in state_dict if key not in pairs]
        if strict and (problems or unused):
            surplus = [f"{key} is unexpected." for key in unused if key not in problems]
            listed = " ".join([*problems.values(), *surplus])
            raise RuntimeError(
                f"load_state_dict: the state must fit {type(self).__name__}: {listed}"
            )
        for key in problems.keys() & unused:
            warnings.warn(f"Skip loading for {key}. {problems[key]}", stacklevel=2)
        for x, value in pairs.values():
            if assign and isinstance(value, Tensor):
                share_data(x, value)
            else:
                _load(x, value)
        return IncompatibleKeys(list(problems), unused)

    def get_extra_state(self) -> Any:
        """For subclasses to define."""
        raise RuntimeError(f"{type(self).__name__} must define get_extra_state")

    def sharded_state_dict(self, structured_name_prefix: str = "") -> dict[str, Any]:
        """The state dict, with each tensor described as a part of a whole that processes share.

        Here each is the whole. A layer whose tensors are cut among processes overrides this.

        Returns:
            A `paddle.distributed.ShardedWeight` for each key.

        Example:
            >>> state = paddle.nn.Linear(2, 3).sharded_state_dict("fc.")
            >>> list(state["fc.weight"].global_shape)
            [2, 3]
        """
        own, prefix = dict(self._own_state(all_buffers=False)), structured_name_prefix
        state = oarlock.distributed.build_sharded_state_dict(own, None, prefix)
        for name, layer in self._sub_layers.items():
            if layer is not None:
                state.update(layer.sharded_state_dict(f"{prefix}{name}."))
        return state

    def full(
        self, aoa_config: Mapping[str, Any] | None = None, **kwargs: Any
    ) -> Iterator[tuple[str, Tensor]]:
        """Each key with its whole tensor, put together from the shards of all processes.

        Args:
            aoa_config: A dict whose "aoa_statements" rename, join or split the tensors on the way.
        """
        assemble = oarlock.distributed.flex_checkpoint.full_param
        return assemble(self.sharded_state_dict(), aoa_config, **kwargs)


def _load(x: Tensor, value: Any) -> None:
    if isinstance(x, EagerTensor):
        with recording(False):
            source = value if isinstance(value, Tensor) else to_tensor(value)
            overwrite(x, ops.reshape(source, shape=x._shape))
        vars(x).pop("_deferred_initializer", None)
    else:  # the parameters of a Program keep their data in a scope
        array = on_host(value._array()) if isinstance(value, Tensor) else value
        global_scope().var(x.name).set(array.reshape(x._shape).astype(x._dtype), places.CPU)
