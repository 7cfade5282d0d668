"""A saved model as a Layer."""

from __future__ import annotations

import functools
import glob
import os
import warnings
from typing import Any

import numpy as np

from oarlock._autograd.writes import overwrite, replace_data
from oarlock._backends.placement import put
from oarlock._convert.saved_model import SavedModel
from oarlock._core import names
from oarlock._core.context import building, recording, resolve
from oarlock._core.parameter import EagerParamBase
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph import function
from oarlock._graph.program import Program
from oarlock._typing import PathLike
from oarlock.nn.layer.layers import Layer
from oarlock.static.input_spec import InputSpec
from oarlock.static.models import as_program
from oarlock.tensor.construction import to_tensor


class TranslatedLayer(Layer):
    """What `jit.load` gives. It starts in eval mode, and can be trained further.

    Args:
        programs: The saved model of each method, by the method's name.
        persistable_vars: Their parameters, by the names in the files.
    """

    def __init__(
        self, programs: dict[str, SavedModel], persistable_vars: dict[str, Tensor]
    ) -> None:
        super().__init__()
        if not isinstance(programs, dict) or not all(
            isinstance(model, SavedModel) for model in programs.values()
        ):
            raise TypeError("TranslatedLayer: is made by paddle.jit.load")
        self._models = programs
        self._keys = {name: f"param_{at}" for at, name in enumerate(persistable_vars)}
        for name, x in persistable_vars.items():
            self.add_parameter(self._keys[name], x)
        for name in programs.keys() - {"forward"}:
            setattr(self, name, functools.partial(self._run, name))
        self.eval()

    def forward(self, *inputs: Any) -> Any:
        return self._run("forward", *inputs)

    def _model(self, method: str) -> tuple[SavedModel, dict[str, Tensor]]:
        if (model := self._models.get(method)) is None:
            raise InvalidArgument(f"TranslatedLayer: has {list(self._models)}, got {method!r}")
        return model, {name: getattr(self, self._keys[name]) for name in model.arrays}

    def _run(self, method: str, *inputs: Any) -> Any:
        model, state = self._model(method)
        tensors = [x if isinstance(x, Tensor) else to_tensor(x) for x in inputs]
        shapes = model.shapes_for([resolve(x)._data for x in tensors], "TranslatedLayer")
        operands, count = [*tensors, *state.values()], len(model.fetches)
        if building():  # nobody could try again
            found = function.call((built := model.built(shapes, self.training)).graph, operands)
        else:
            built, found = model.attempt(
                lambda g: function.call(g, operands), shapes, self.training
            )
        with recording(False):
            for name, new in zip(built.updates, found[count:], strict=True):
                overwrite(state[name], new)
        return found[0] if count == 1 else list(found[:count])

    def program(self, method_name: str = "forward") -> Program:
        """The saved method `method_name`, as a static Program."""
        model, state = self._model(method_name)
        return as_program(model, list(state.values()))[0]

    def _input_spec(self, method_name: str = "forward") -> list[InputSpec]:
        feeds = self._model(method_name)[0].feeds
        return [InputSpec(x.shape, x.dtype, name) for name, x in feeds.items()]


def _parameter(name: str, array: np.ndarray, trainable: bool) -> Tensor:
    x = EagerParamBase(array.shape, array.dtype, trainable=False)
    replace_data(x, put(array, x.place))
    x.name, x.stop_gradient = names.generate(name), not trainable
    return x


def load(path: PathLike, **configs: Any) -> TranslatedLayer:
    """The model that Paddle 2, Paddle 3 or `jit.save` wrote at this prefix or in this folder.

    `model_filename` and `params_filename` name its files within the folder `path`.
    """
    program, parameters = configs.pop("model_filename", None), configs.pop("params_filename", None)
    if configs:
        raise InvalidArgument(
            f"jit.load: the options are model_filename and params_filename, got {list(configs)}"
        )
    models = {} if program else {name: SavedModel.load(own) for name, own in _methods(path)}
    if not models or any(os.path.exists(f"{path}{end}") for end in (".json", ".pdmodel")):
        models = {"forward": SavedModel.load_named(path, program, parameters), **models}
    state: dict[str, Tensor] = {}
    for method, model in list(models.items()):
        shared = state.keys() & model.arrays.keys()
        if any(state[name]._data.tobytes() != model.arrays[name].tobytes() for name in shared):
            warnings.warn(f"jit.load: leaves out {model.name!r}, from another save", stacklevel=2)
            del models[method]
            continue
        frozen = model.frozen()
        for name, array in model.arrays.items():
            if name not in shared:
                state[name] = _parameter(name, array, name not in frozen)
    return TranslatedLayer(models, state)


def _methods(path: Any) -> list[tuple[str, str]]:
    """The names and programs of the methods that are saved beside `forward`."""
    prefix = os.fsdecode(path)
    files = filter(_is_part_of_model, glob.glob(f"{glob.escape(prefix)}.*.*"))
    found = sorted({file[len(prefix) + 1 :].rpartition(".")[0] for file in files})
    usable = [name for name in found if name.isidentifier() and not hasattr(TranslatedLayer, name)]
    return [(name, f"{prefix}.{name}") for name in usable]


def _is_part_of_model(path: str) -> bool:
    """A method without parameters has only a program, and other JSON may lie beside it."""
    if not path.endswith(".json") or not os.path.isfile(path):
        return path.endswith((".pdiparams", ".pdmodel"))
    with open(path, "rb") as file:
        return b'"base_code"' in file.read(64)
