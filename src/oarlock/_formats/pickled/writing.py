"""Writing a pickle that names our classes as Paddle names its own."""

import copyreg
import enum
import pickle
from collections.abc import Iterable
from typing import IO, Any

from oarlock._backends import places
from oarlock._core.random import GeneratorState
from oarlock._core.tensor import Size
from oarlock._formats.pickled.values import PADDLES

SHARED = tuple(PADDLES)


class Pickler(pickle.Pickler):
    """A pickler that writes the classes in `shared` under the names that Paddle has for them.

    Pickle would import each name that it writes, and `paddle` may be the original. So the file
    begins by putting these in its memo, where pickle finds them as it does any repeated object.
    After a dump, `met` holds those that were needed, so that a second dump can name no others.
    """

    def __init__(self, file: IO[bytes], protocol: int, shared: Iterable[type] = ()) -> None:
        super().__init__(file, protocol)
        self.met: dict[type, None] = {}
        memo = {id(kind): (number, kind) for number, kind in enumerate(shared)}
        for _, kind in memo.values():
            name = pickle.GLOBAL + "{}\n{}\n".format(*PADDLES[kind]).encode()
            file.write(pickle.PROTO + b"\x04" + name + pickle.MEMOIZE + pickle.POP)
        self.memo = memo

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, Size):
            return list, (list(obj),)
        if type(obj) not in PADDLES:
            return NotImplemented
        reduced = _reduced(obj)
        self.met[type(obj) if isinstance(obj, GeneratorState) else reduced[0]] = None
        return reduced


def _reduced(obj: Any) -> tuple[Any, ...]:
    """A call that Paddle understands too."""
    if isinstance(obj, GeneratorState):
        return copyreg.__newobj__, (GeneratorState,), obj.__getstate__()  # type: ignore[attr-defined]
    if isinstance(obj, enum.Enum):
        return type(obj), (obj.value,)
    if isinstance(obj, places.Device):
        return places.Device, (str.__str__(obj),)
    if obj.is_gpu_place():
        return places.CUDAPlace, (obj.get_device_id(),)
    if obj.is_custom_place():
        return places.CustomPlace, (obj.get_device_type(), obj.get_device_id())
    return places.CUDAPinnedPlace if obj.is_cuda_pinned_place() else places.CPUPlace, ()
