"""Loss scaling, which keeps small gradients from vanishing in float16."""

from __future__ import annotations

from typing import Any

import numpy as np

from oarlock._autograd import rows
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.amp import casting
from oarlock.optimizer.optimizer import OptimizerLike
from oarlock.tensor import stack

_SETTINGS = (
    "incr_ratio",
    "decr_ratio",
    "incr_every_n_steps",
    "decr_every_n_nan_or_inf",
    "incr_count",
    "decr_count",
    "use_dynamic_loss_scaling",
)


def _accessors(name: str) -> tuple[Any, Any]:
    """The methods that read and change the setting `name`."""

    def read(self: GradScaler) -> float:
        return getattr(self, f"_{name}")

    def change(self: GradScaler, value: float) -> None:
        setattr(self, f"_{name}", value)

    read.__doc__, change.__doc__ = f"The setting `{name}`.", f"Change `{name}` to `value`."
    return read, change


class GradScaler:
    """Scales the loss up, and skips a step whose gradients overflowed.

    On a CPU it is off: `scale` changes nothing, and `step` only steps.

    Args:
        enable: Whether to scale, on a GPU.
        init_loss_scaling: The first factor on the loss.
        incr_ratio: What the scale grows by, above 1.
        decr_ratio: What the scale shrinks by, below 1.
        incr_every_n_steps: It grows after this many steps in a row without an overflow.
        decr_every_n_nan_or_inf: It shrinks after this many steps in a row with one.
        use_dynamic_loss_scaling: Whether `update` changes the scale at all.

    Example:
        >>> w = paddle.to_tensor([3.0], stop_gradient=False)
        >>> sgd, scaler = paddle.optimizer.SGD(0.25, [w]), paddle.amp.GradScaler()
        >>> scaler.scale(w * w).backward()
        >>> scaler.step(sgd); scaler.update(); w.item()
        1.5
    """

    def __init__(
        self,
        enable: bool = True,
        init_loss_scaling: float = 2.0**16,
        incr_ratio: float = 2.0,
        decr_ratio: float = 0.5,
        incr_every_n_steps: int = 2000,
        decr_every_n_nan_or_inf: int = 1,
        use_dynamic_loss_scaling: bool = True,
    ) -> None:
        self._enable = enable and casting.has_half_precision()
        if self._enable and not decr_ratio < 1 < incr_ratio:
            raise InvalidArgument(
                f"GradScaler: needs decr_ratio < 1 < incr_ratio, got {decr_ratio} and {incr_ratio}"
            )
        self._init_loss_scaling = self._scale = float(init_loss_scaling) if self._enable else 1.0
        self._incr_ratio, self._decr_ratio = incr_ratio, decr_ratio
        self._incr_every_n_steps = incr_every_n_steps
        self._decr_every_n_nan_or_inf = decr_every_n_nan_or_inf
        self._use_dynamic_loss_scaling = self._enable and use_dynamic_loss_scaling
        self._incr_count = self._decr_count = 0
        self._overflowed: dict[int, bool] = {}  # by optimizer, for those unscaled since `update`
        self._stepped: set[int] = set()

    def scale(self, var: Tensor) -> Tensor:
        """`var` times the scale."""
        return var.astype("float32") * self._scale if self._enable else var

    def _unscaled(self, grad: Tensor) -> Tensor:
        return (grad.astype("float32") / self._scale).astype(grad.dtype)

    def unscale_(self, optimizer: OptimizerLike) -> None:
        """Divide the gradients of `optimizer` by the scale now, as for clipping before `step`."""
        if not self._enable:
            return
        if id(optimizer) in self._overflowed:
            raise RuntimeError("unscale_: these gradients were already unscaled since update()")
        self._overflowed[id(optimizer)] = self._unscale(optimizer)

    def _unscale(self, optimizer: Any) -> bool:
        """Gives whether a gradient overflowed."""
        finite = []
        with recording(False):
            for parameter in optimizer._all_parameters():
                name = "main_grad" if hasattr(parameter, "main_grad") else "grad"
                if (grad := getattr(parameter, name)) is not None:
                    setattr(parameter, name, grad := rows.on_stored(self._unscaled, grad))
                    finite.append(rows.stored(grad).isfinite().all())
        # One answer for all gradients, since each question waits for the GPU.
        overflowed = bool(finite) and not stack(finite).all()
        return getattr(optimizer, "_on_any_rank", bool)(overflowed)

    def step(self, optimizer: OptimizerLike) -> None:
        """Unscale the gradients, and step `optimizer` unless one of them overflowed."""
        if self._enable:
            if id(optimizer) in self._stepped:
                raise RuntimeError("step: this optimizer has already stepped since update()")
            if id(optimizer) not in self._overflowed:
                self.unscale_(optimizer)
            self._stepped.add(id(optimizer))
        if not self._overflowed.get(id(optimizer)):
            optimizer.step()
        if not self._use_dynamic_loss_scaling:
            self._overflowed.pop(id(optimizer), None)
            self._stepped.discard(id(optimizer))

    def update(self) -> None:
        """Lower the scale after overflows, and raise it after a run of steps without one."""
        overflowed = any(self._overflowed.values())
        self._overflowed.clear()
        self._stepped.clear()
        if not self._use_dynamic_loss_scaling:
            return
        self._incr_count = 0 if overflowed else self._incr_count + 1
        self._decr_count = self._decr_count + 1 if overflowed else 0
        if self._decr_count >= self._decr_every_n_nan_or_inf:
            self._scale, self._decr_count = self._scale * self._decr_ratio, 0
        if self._incr_count >= self._incr_every_n_steps:
            self._scale, self._incr_count = self._scale * self._incr_ratio, 0

    def minimize(self, optimizer: OptimizerLike, *args: Any, **kwargs: Any) -> Any:
        """`step`, then `update`. Where scaling is off, `optimizer.minimize(*args, **kwargs)`."""
        if not self._enable:
            return optimizer.minimize(*args, **kwargs)
        self.step(optimizer)
        self.update()
        return None, None

    def is_enable(self) -> bool:
        """Whether the loss is scaled, which on a CPU it never is."""
        return self._enable

    def is_use_dynamic_loss_scaling(self) -> bool:
        """Whether `update` changes the scale."""
        return self._use_dynamic_loss_scaling

    def get_init_loss_scaling(self) -> float:
        """The scale that it started from."""
        return self._init_loss_scaling

    def set_init_loss_scaling(self, new_init_loss_scaling: float) -> None:
        """Start again from the scale `new_init_loss_scaling`."""
        self._init_loss_scaling = self._scale = new_init_loss_scaling

    get_incr_ratio, set_incr_ratio = _accessors("incr_ratio")
    get_decr_ratio, set_decr_ratio = _accessors("decr_ratio")
    get_incr_every_n_steps, set_incr_every_n_steps = _accessors("incr_every_n_steps")
    get_decr_every_n_nan_or_inf, set_decr_every_n_nan_or_inf = _accessors("decr_every_n_nan_or_inf")

    def state_dict(self) -> dict[str, Any]:
        """The scale, the counts and the settings; nothing where scaling is off."""
        if not self._enable:
            return {}
        settings = {name: getattr(self, f"_{name}") for name in _SETTINGS}
        return {"scale": np.array([self._scale], np.float32), **settings}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Continue from `state_dict`, which may be the empty one of a run on a CPU."""
        if self._enable and state_dict:
            self.set_init_loss_scaling(np.asarray(state_dict["scale"]).item())
            vars(self).update({f"_{name}": state_dict[name] for name in _SETTINGS})

    set_state_dict = load_state_dict
