"""Moves a tensor to another device."""

from oarlock._backends import placement
from oarlock._backends.arrays import Array
from oarlock._backends.places import Place
from oarlock._core.context import building
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec
from oarlock._core.tensor import Tensor


def _transfer(x: Array, *, source: Place, target: Place) -> Array:
    return x.copy("K") if (out := placement.put(x, target)) is x else out


def _back(g: Tensor, source: Place, target: Place) -> Tensor:
    return transfer(g, source=target, target=source)


@op(_transfer, x=_back, kernel_checks=True, routed=False, linear=True, batch="axes")
def transfer(x: Spec, *, source: Place, target: Place) -> Spec:
    return x


def moved(x: Tensor, place: Place) -> Tensor:
    """`x` at `place`; itself if it is there, or in a graph, which runs on one device."""
    if (building() and not x._has_data) or (source := x.place) == place:
        return x
    return transfer(x, source=source, target=place)
