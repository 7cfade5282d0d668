"""An optimizer's state to a dict, and back into a model whose generated names may differ."""

import re
from collections.abc import Callable
from typing import Any

from oarlock._autograd.writes import overwrite
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._graph.program import in_static_mode
from oarlock.optimizer.lr import LRScheduler
from oarlock.tensor.construction import to_tensor

Optimizer = Any  # its file imports this one
SCHEDULER, MASTERS = "LR_Scheduler", "master_weights"
Saved = dict[str, dict[str, Tensor]]  # by a parameter's name, then by the kind of state


def collect(optimizer: Optimizer) -> dict[str, Any]:
    state: dict[str, Any] = {}
    for kind, tensors in optimizer._accumulators.items():
        for label, tensor in tensors.items():
            master = "_fp32_master_0" if label in optimizer._master_weights else ""
            state[f"{label}{master}_{kind}_0"] = tensor
    if optimizer._master_weights:
        state[MASTERS] = dict(optimizer._master_weights)
    if isinstance(optimizer._learning_rate, LRScheduler):
        state[SCHEDULER] = optimizer._learning_rate.state_dict()
    return state


def restore(optimizer: Optimizer, state: dict[str, Any]) -> None:
    """Nothing is overwritten until all of `state` is known to fit."""
    if not isinstance(state, dict):
        raise TypeError(f"set_state_dict: needs a dict, got {type(state).__name__}")
    writes = _writes(optimizer, state) if state.keys() - {SCHEDULER} else []
    if isinstance(optimizer._learning_rate, LRScheduler) and SCHEDULER in state:
        optimizer._learning_rate.set_state_dict(state[SCHEDULER])
    with recording(False):
        for target, value in writes:
            overwrite(target, value)


def _writes(optimizer: Optimizer, state: dict[str, Any]) -> list[tuple[Tensor, Tensor]]:
    if in_static_mode():
        raise Unsupported("set_state_dict: in static mode an optimizer's state is in the scope")
    _prepare(optimizer, lambda param: not param.stop_gradient)
    saved = _by_parameter(state, list(optimizer._accumulators))
    params = {optimizer._label(param): param for param in optimizer._all_parameters()}
    sources = _match(saved, params)
    _prepare(optimizer, lambda param: optimizer._label(param) in sources)
    writes = []
    for label, source in sources.items():
        for kind, tensors in {
            **optimizer._accumulators,
            MASTERS: optimizer._master_weights,
        }.items():
            target, value = tensors.get(label), saved[source].get(kind)
            if target is None or (value is None and kind == MASTERS):
                continue
            if value is None or value._shape != target._shape:
                got = "none" if value is None else f"shape {list(value._shape)}"
                raise InvalidArgument(
                    f"set_state_dict: {label} needs {kind}{list(target._shape)}, got {got}"
                )
            writes.append((target, value))
    return writes


def _prepare(optimizer: Optimizer, wanted: Callable[[Any], bool]) -> None:
    for group in optimizer._groups():
        with optimizer._options_of(group):
            optimizer._prepare(list(filter(wanted, group["params"])))


def saved_tensor(value: Any) -> Tensor:
    """A tensor, an array, or the pair of a name and an array that Paddle pickles."""
    value = value[1] if isinstance(value, tuple) else value
    return value if isinstance(value, Tensor) else to_tensor(value)


def _by_parameter(state: dict[str, Any], kinds: list[str]) -> Saved:
    pattern = re.compile(rf"(.+?)(?:_fp32_master_\d+)?_({'|'.join(map(re.escape, kinds))})_\d+")
    saved: Saved = {}
    for key, value in state.items():
        if found := pattern.fullmatch(key):
            saved.setdefault(found[1], {})[found[2]] = saved_tensor(value)
    if kinds and not saved:
        raise InvalidArgument(
            f"set_state_dict: needs this optimizer's {', '.join(kinds)}, got {list(state)[:3]}"
        )
    for name, value in state.get(MASTERS, {}).items():
        saved.setdefault(name, {})[MASTERS] = saved_tensor(value)
    return saved


def _in_order_made(name: str) -> tuple[str, list[int]]:
    """A generated name without its counters, and the counters, which only ever grow."""
    return re.sub(r"\d+", "", name), [int(number) for number in re.findall(r"\d+", name)]


def _match(saved: Saved, params: dict[str, Tensor]) -> dict[str, str]:
    """For each parameter that has saved state, the name that it was saved under."""
    trainable = {label: param for label, param in params.items() if not param.stop_gradient}
    if saved.keys() <= params.keys() or (trainable and trainable.keys() <= saved.keys()):
        return {name: name for name in saved if name in params}

    def same_shape(name: str, label: str) -> bool:
        return any(x._shape == params[label]._shape for x in saved[name].values())

    def same_role(name: str, label: str) -> bool:
        return _in_order_made(name)[0] == _in_order_made(label)[0] and same_shape(name, label)

    for order, fits in ((_in_order_made, same_role), (lambda _: 0, same_shape)):
        for candidates in (trainable, params):
            names, labels = sorted(saved, key=order), sorted(candidates, key=order)
            # Unused parameters have no state. Skipping them from either end must agree.
            first, last = _align(names, labels, fits), _align(names[::-1], labels[::-1], fits)
            if first == last and len(first) == len(saved):
                return first
    raise InvalidArgument(
        f"set_state_dict: cannot tell which of {len(params)} parameters the state of {len(saved)} "
        f"({next(iter(saved))}, ...) belongs to: their names differ, "
        "and their order and shapes do not settle it"
    )


def _align(names: list[str], labels: list[str], fits: Callable[[str, str], bool]) -> dict[str, str]:
    """Each name with the next label that fits it."""
    remaining = iter(labels)
    pairs = ((next((x for x in remaining if fits(name, x)), None), name) for name in names)
    return {label: name for label, name in pairs if label is not None}
