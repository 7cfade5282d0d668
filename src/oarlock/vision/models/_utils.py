"""A backbone that gives the results of its stages."""

from collections import OrderedDict

from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument


class IntermediateLayerGetter(nn.LayerDict):
    """Runs the children of `model` in order, and gives the results of those that are keys of
    `return_layers`, under its values.
    """

    def __init__(self, model: nn.Layer, return_layers: dict[str, str]) -> None:
        children = list(model.named_children())
        names = [name for name, _ in children]
        if unknown := [name for name in return_layers if name not in names]:
            raise InvalidArgument(f"IntermediateLayerGetter: the model has {names}, got {unknown}")
        super().__init__(children[: max(map(names.index, return_layers), default=0) + 1])
        self.return_layers = return_layers

    def forward(self, x: Tensor) -> dict[str, Tensor]:
        results = OrderedDict()
        for name, layer in self.items():
            if x.ndim == 4 and isinstance((layer.sublayers() or [layer])[0], nn.Linear):
                x = x.flatten(1)
            x = layer(x)
            if name in self.return_layers:
                results[self.return_layers[name]] = x
        return results
