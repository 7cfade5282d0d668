"""A saved model as a Layer."""

from typing import Any

import numpy as np

from oarlock._autograd.writes import overwrite
from oarlock._convert.saved_model import SavedModel
from oarlock._core.errors import InvalidArgument
from oarlock._core.parameter import EagerParamBase
from oarlock._core.placement import put
from oarlock._core.state import recording, resolve
from oarlock._core.tensor import Tensor
from oarlock._graph import function
from oarlock.nn.layer.layers import Layer
from oarlock.static.input_spec import InputSpec
from oarlock.static.models import as_program
from oarlock.tensor.construction import to_tensor


class TranslatedLayer(Layer):
    """What `jit.load` gives. It starts in eval mode, and can be trained further."""

    def __init__(self, programs: SavedModel, persistable_vars: dict[str, Tensor]) -> None:
        super().__init__()
        if not isinstance(programs, SavedModel):
            raise TypeError("TranslatedLayer: is made by paddle.jit.load")
        self._model = programs
        self._keys = {name: f"param_{at}" for at, name in enumerate(persistable_vars)}
        for name, x in persistable_vars.items():
            self.add_parameter(self._keys[name], x)
        self.eval()

    def forward(self, *inputs: Any) -> Any:
        tensors = [x if isinstance(x, Tensor) else to_tensor(x) for x in inputs]
        shapes = self._model.shapes_for([resolve(x)._data for x in tensors], "TranslatedLayer")
        graph, updates = self._model.built(shapes, self.training)
        state = {name: getattr(self, key) for name, key in self._keys.items()}
        found, count = function.call(graph, [*tensors, *state.values()]), len(self._model.fetches)
        with recording(False):
            for name, new in zip(updates, found[count:], strict=True):
                overwrite(state[name], new)
        return found[0] if count == 1 else list(found[:count])

    def program(self, method_name: str = "forward") -> Any:
        """The model as a static Program."""
        if method_name != "forward":
            raise InvalidArgument(f"TranslatedLayer.program: only has forward, got {method_name!r}")
        state = [getattr(self, key) for key in self._keys.values()]
        return as_program(self._model, state)[0]

    def _input_spec(self, method_name: str = "forward") -> list[InputSpec]:
        return [InputSpec(x.shape, x.dtype, name) for name, x in self._model.feeds.items()]


def _parameter(name: str, array: np.ndarray, trainable: bool) -> Tensor:
    x = EagerParamBase(array.shape, array.dtype, trainable=False)
    x._data = put(array, x.place)
    x.name, x.stop_gradient = f"{name}{x.name}", not trainable
    return x


def load(path: Any, **configs: Any) -> TranslatedLayer:
    """The model that Paddle 2, Paddle 3 or `jit.save` wrote at this prefix or in this folder.

    `model_filename` and `params_filename` name its files within the folder `path`.
    """
    program, parameters = configs.pop("model_filename", None), configs.pop("params_filename", None)
    if configs:
        raise InvalidArgument(
            f"jit.load: the options are model_filename and params_filename, got {list(configs)}"
        )
    model = SavedModel.load_named(path, program, parameters)
    frozen = model.frozen()
    state = {name: _parameter(name, x, name not in frozen) for name, x in model.arrays.items()}
    return TranslatedLayer(model, state)
