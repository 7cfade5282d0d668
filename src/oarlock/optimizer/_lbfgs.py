"""Limited-memory BFGS. Its control flow depends on values, so it runs eagerly only."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock.optimizer import _checkpoint, _checks
from oarlock.optimizer._line_search import Point, strong_wolfe
from oarlock.optimizer.optimizer import Clip, Decay, Optimizer, Parameters, Rate

_MIN_CURVATURE = 1e-10  # a step with less would spoil the estimate of the Hessian


def _total(x: Tensor) -> float:
    return ops.sum_(x, axes=(0,))._number()


def _largest(x: Tensor) -> float:
    return ops.max_(ops.absolute(x), axes=(0,))._number()


def _flat(tensors: list[Tensor]) -> Tensor:
    return ops.concat(*ops.promote(*(ops.reshape(x, shape=(x._numel(),)) for x in tensors)), axis=0)


def _saved_number(x: Any) -> float:
    """Paddle keeps some of its numbers as tensors."""
    return x if isinstance(x, float) else float(_checkpoint.saved_tensor(x))


class LBFGS(Optimizer):
    """A quasi-Newton method for full batches, which is driven by `step(closure)`.

    Args:
        learning_rate: The length of a step, or the first that the line search tries.
        max_iter: The most iterations that one `step` takes.
        max_eval: The most evaluations of the loss in one `step`. None means `max_iter * 5 // 4`.
        tolerance_grad: A `step` ends once no element of the gradient is larger than this.
        tolerance_change: It also ends once the loss or the parameters change by less than this.
        history_size: How many past iterations make up the estimate of the Hessian.
        line_search_fn: "strong_wolfe" to search for the length of each step, or None to fix it.
        weight_decay: Must be None: a penalty belongs in the loss.
        grad_clip: Must be None.
    """

    def __init__(
        self,
        learning_rate: Rate = 1.0,
        max_iter: int = 20,
        max_eval: int | None = None,
        tolerance_grad: float = 1e-07,
        tolerance_change: float = 1e-09,
        history_size: int = 100,
        line_search_fn: str | None = None,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        if weight_decay or grad_clip is not None:
            raise Unsupported("LBFGS: weight_decay and grad_clip must be None; add to the loss")
        _checks.one_of(self, "line_search_fn", line_search_fn, None, "strong_wolfe")
        _checks.counts(self, history_size=history_size)
        super().__init__(learning_rate, parameters, name=name)
        self.max_iter, self.max_eval = max_iter, max_iter * 5 // 4 if max_eval is None else max_eval
        self.tolerance_grad, self.tolerance_change = tolerance_grad, tolerance_change
        self.history_size, self.line_search_fn = history_size, line_search_fn
        self.state: dict[str, Any] = {}  # under Paddle's keys

    def step(self, closure: Callable[[], Tensor]) -> Tensor:  # type: ignore[override]
        """Iterate, and give the loss from before the first iteration.

        `closure` clears the gradients, computes the loss, runs its `backward` and returns it.
        """
        with recording(False):
            params = [x for x in self._all_parameters() if not x.stop_gradient]
            if not self.state:
                self.state.update(func_evals=0, n_iter=0, old_yk=[], old_sk=[], ro=[], H_diag=1.0)
            budget = self.state["func_evals"] + self.max_eval
            first, grad = self._evaluate(closure, params)
            self._iterate(closure, params, float(first), grad, budget)
        return first

    def _evaluate(
        self, closure: Callable[[], Tensor], params: list[Tensor]
    ) -> tuple[Tensor, Tensor]:
        with recording(True):
            loss = closure()
        self.state["func_evals"] += 1
        return loss, _flat([ops.zeros_like(x) if x.grad is None else x.grad for x in params])

    def _iterate(
        self,
        closure: Callable[[], Tensor],
        params: list[Tensor],
        loss: float,
        grad: Tensor,
        budget: int,
    ) -> None:
        state = self.state

        def move(origin: Tensor, step: float) -> None:
            position, start = origin + state["d"] * step, 0
            for x in params:
                part = ops.slice_axis(position, 0, start, start := start + x._numel())
                overwrite(x, ops.reshape(part, shape=x._shape))

        def probe(origin: Tensor, step: float) -> Point:
            move(origin, step)
            loss, grad = self._evaluate(closure, params)
            return Point(step, float(loss), _total(grad * state["d"]), grad)

        for remaining in reversed(range(self.max_iter)):
            if _largest(grad) <= self.tolerance_grad:
                return
            step, direction = self.get_lr(), self._direction(grad)
            if state["n_iter"] == 0:
                step *= min(1.0, 1 / _total(ops.absolute(grad)))
            state.update(n_iter=state["n_iter"] + 1, d=direction, alpha=step)
            state.update(prev_flat_grad=grad, prev_loss=loss)
            start, origin = Point(0.0, loss, _total(grad * direction), grad), _flat(params)
            if start.slope > -self.tolerance_change:
                return
            if self.line_search_fn is not None:
                resolution = 1e-9 / _largest(direction)
                point = strong_wolfe(functools.partial(probe, origin), start, step, resolution)
                move(origin, point.step)
            elif remaining:
                point = probe(origin, step)
            else:  # the next call evaluates the loss here
                move(origin, step)
                return
            state["alpha"], loss, grad = point.step, point.loss, point.grad
            if (
                state["func_evals"] >= budget
                or _largest(direction) * abs(point.step) <= self.tolerance_change
                or abs(loss - start.loss) < self.tolerance_change
            ):
                return

    def _direction(self, grad: Tensor) -> Tensor:
        """Minus the inverse Hessian times `grad`, by the two-loop recursion."""
        state = self.state
        if state["n_iter"]:
            change, step = grad - state["prev_flat_grad"], state["d"] * state["alpha"]
            if (curvature := _total(change * step)) > _MIN_CURVATURE:
                for key, new in (("old_yk", change), ("old_sk", step), ("ro", 1 / curvature)):
                    state[key] = [*state[key], new][-self.history_size :]
                state["H_diag"] = curvature / _total(change * change)
        history = list(zip(state["old_yk"], state["old_sk"], state["ro"], strict=True))
        direction, weights = -grad, []
        for change, step, inverse in reversed(history):
            weights.append(_total(step * direction) * inverse)
            direction = direction - change * weights[-1]
        direction = direction * state["H_diag"]
        for change, step, inverse in history:
            direction = direction + step * (weights.pop() - _total(change * direction) * inverse)
        return direction

    def minimize(self, *args: Any, **kwargs: Any) -> Any:
        """Not for L-BFGS, which evaluates the loss many times: call `step(closure)`."""
        raise Unsupported("LBFGS: has no minimize; call step(closure)")

    def state_dict(self) -> dict[str, Any]:
        """The counters and the history, under "state"."""
        return {"state": dict(self.state), **super().state_dict()}

    def set_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Resume from a `state_dict`."""
        if "state" not in state_dict:
            raise InvalidArgument(
                f"set_state_dict: needs the state of LBFGS, got {list(state_dict)[:3]}"
            )
        state = dict(state_dict["state"])
        if state.get("n_iter"):
            load = _checkpoint.saved_tensor
            state.update({key: load(state[key]) for key in ("d", "prev_flat_grad")})
            state.update({key: list(map(load, state[key])) for key in ("old_yk", "old_sk")})
            state.update({key: _saved_number(state[key]) for key in ("alpha", "H_diag")})
            state["ro"] = list(map(_saved_number, state["ro"]))
            size = sum(x._numel() for x in self._all_parameters() if not x.stop_gradient)
            _checks.require(
                state["d"]._shape == (size,),
                self,
                f"a state of {size} weights",
                state["d"]._numel(),
            )
        super().set_state_dict({key: x for key, x in state_dict.items() if key != "state"})
        self.state = state
