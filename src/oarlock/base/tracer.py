"""The state of eager mode, as the libraries that write their own `recompute` read it."""

import enum
from types import SimpleNamespace

from oarlock import amp
from oarlock._core.context import is_recording, set_recording
from oarlock.amp import casting


class AmpLevel(enum.Enum):
    O0, O1, O2, O3, OD = range(5)


class Tracer:
    """Only `_has_grad` can be set. For the others there is `auto_cast`."""

    @property
    def _has_grad(self) -> bool:
        return is_recording()

    @_has_grad.setter
    def _has_grad(self, value: bool) -> None:
        set_recording(bool(value))

    @property
    def _amp_level(self) -> AmpLevel:
        """The levels differ in what `decorate` does, and cast ops alike."""
        return AmpLevel.O1 if amp.is_autocast_enabled() else AmpLevel.O0

    @property
    def _amp_dtype(self) -> str:
        return amp.get_autocast_dtype() if amp.is_autocast_enabled() else "float32"

    def _get_amp_op_list(self) -> tuple[set[str], set[str]]:
        mode = casting._casting()
        return (set(mode.white), set(mode.black)) if mode else (set(), set())


def amp_global_state() -> SimpleNamespace:
    """The dtype that `auto_cast` casts to."""
    return SimpleNamespace(amp_dtype=amp.get_autocast_dtype(), use_master_grad=False)


_dygraph_tracer = Tracer
