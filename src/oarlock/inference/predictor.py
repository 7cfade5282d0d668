"""The Predictor, and the handles to its inputs and outputs.

Shared arguments:
    config: Names the saved model, and says how to run it.
"""

from __future__ import annotations

import copy
import enum
import itertools
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import numpy as np

import oarlock
from oarlock._backends.native.backend import HOST
from oarlock._backends.native.loading import lib
from oarlock._backends.placement import on_host
from oarlock._convert.saved_model import SavedModel, Served, lengths_of
from oarlock._core import dtypes, tensor
from oarlock._core.context import using
from oarlock._core.storage import DenseTensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._graph import execute
from oarlock.inference.config import Config


class DataType(enum.IntEnum):
    """The dtype of a handle."""

    FLOAT32, INT64, INT32, UINT8, INT8, FLOAT16, BOOL, FLOAT64, BFLOAT16 = range(9)


class PlaceType(enum.IntEnum):
    """The kinds of device that Paddle knows."""

    UNK, CPU, GPU, XPU, CUSTOM = -1, 0, 1, 2, 4


def _copied(array: np.ndarray) -> np.ndarray:
    """In row-major order. NumPy would transpose slowly, and on one thread."""
    HOST.write(copy := np.empty(array.shape, array.dtype), array)
    return copy


class Tensor:
    """A handle to one input or output of a Predictor, which makes it.

    Args:
        name: What the model calls it.
        dtype: The type that the model declares for it.
    """

    def __init__(self, name: str, dtype: np.dtype) -> None:
        self._name, self._dtype = name, dtype
        self._shape: Sequence[int] = (0,)
        self._array: np.ndarray | None = None
        self._lengths: np.ndarray | None = None  # of the sequences that its LoD marks

    def _hold(self, array: np.ndarray) -> None:
        self._array, self._shape, self._dtype = array, array.shape, array.dtype

    def _held(self) -> np.ndarray:
        if self._array is None:
            raise InvalidArgument(
                f"Predictor: {self._name!r} has no data; call copy_from_cpu on each input, then run"
            )
        return self._array

    def reshape(self, shape: Sequence[int] | np.ndarray) -> None:
        """Announce the `shape` of the next data, which `copy_from_cpu` does not need."""
        self._shape = tuple(shape)

    def copy_from_cpu(self, data: np.ndarray) -> None:
        """Take a copy of the NumPy array `data`, as the input of the next runs."""
        if not isinstance(data, np.ndarray):
            raise TypeError(f"copy_from_cpu: needs a NumPy array, got {type(data).__name__}")
        self._hold(_copied(np.asarray(data, data.dtype.newbyteorder("="))))

    def share_external_data(self, data: tensor.Tensor | DenseTensor) -> None:
        """Read the memory of the tensor `data` at each run, without a copy."""
        data = getattr(data, "tensor", data)
        if not isinstance(data, tensor.Tensor):
            raise TypeError(f"share_external_data: needs a tensor, got {type(data).__name__}")
        self._hold(data._data)

    def share_external_data_by_ptr_name(self, *_: Any) -> NoReturn:
        raise Unsupported("share_external_data_by_ptr_name: needs a GPU; use copy_from_cpu")

    def copy_to_cpu(self) -> np.ndarray:
        """A copy of the data."""
        return _copied(on_host(self._held()))

    def shape(self) -> list[int]:
        return list(self._shape)

    def type(self) -> DataType:
        return DataType[self._dtype.name.upper()]

    def lod(self) -> list[list[int]]:
        """The offsets of the sequences, as `set_lod` takes them, or an empty list."""
        if self._lengths is None:
            return []
        return [[0, *itertools.accumulate(self._lengths.tolist())]]

    def set_lod(self, lod: Sequence[Sequence[int]]) -> None:
        """Cut the rows into sequences: `lod=[[0, 5, 12]]` gives one of 5 rows and one of 7."""
        if len(lod) > 1:
            raise Unsupported(f"set_lod: a LoD may have one level, got {len(lod)}")
        lengths = np.diff(lod[0]).astype("int64") if len(lod) else None
        if lengths is not None and (list(lod[0][:1]) != [0] or (lengths < 0).any()):
            raise InvalidArgument(f"set_lod: needs offsets that rise from 0, got {list(lod[0])}")
        self._lengths = lengths


class Predictor:
    """Runs a saved model. Give each thread a `clone`."""

    def __init__(self, config: Config) -> None:
        if not isinstance(config, Config):
            raise TypeError(f"Predictor: needs a Config, got {type(config).__name__}")
        fixed = Served(config._switches["mkldnn_int8_enabled"], config._bfloat16)
        if config._buffers is not None:
            self._model = SavedModel.from_bytes(*config._buffers, fixed=fixed)
        else:
            path = config.prog_file() or config.model_dir()
            if not path:
                raise InvalidArgument("Predictor: the Config names no model; call set_model")
            self._model = SavedModel.load(path, config.params_file() or None, fixed=fixed)
        self._threads = config._threads or 0
        self._open_handles()

    def _open_handles(self) -> None:
        outputs = zip(self._model.fetches, self._model.built().graph.outputs, strict=False)
        feeds = self._model.feeds
        self._inputs = {name: Tensor(name, feeds[name].dtype) for name in self._model.program.feeds}
        self._outputs = {name: Tensor(name, var.dtype) for name, var in outputs}

    def get_input_names(self) -> list[str]:
        return list(self._inputs)

    def get_output_names(self) -> list[str]:
        return list(self._model.fetches)

    def get_input_handle(self, name: str) -> Tensor:
        """The handle of the input `name`, which is one of `get_input_names()`."""
        return _handle(self._inputs, name, "get_input_handle")

    def get_output_handle(self, name: str) -> Tensor:
        """The handle of the output `name`, which is one of `get_output_names()`."""
        return _handle(self._outputs, name, "get_output_handle")

    def run(self, inputs: Sequence[Any] | None = None) -> Any:
        """Run the model.

        Args:
            inputs: A tensor or an array for each input, in the order of `get_input_names()`. By
                default, what the input handles hold.

        Returns:
            With `inputs`, the list of output tensors. Otherwise True, and the output handles hold
            them.
        """
        if inputs is None:
            arrays = [handle._held() for handle in self._inputs.values()]
        else:
            arrays = [x._data if isinstance(x, tensor.Tensor) else np.asarray(x) for x in inputs]
        for name, handle in self._inputs.items():
            if lengths_of(name) in self._model.feeds:
                if handle._lengths is None:
                    raise InvalidArgument(f"Predictor: {name!r} has no LoD; call set_lod on it")
                arrays.append(handle._lengths)
        shapes, count = self._model.shapes_for(arrays, "Predictor.run"), len(self._model.fetches)
        outer = lib.set_own_threads(self._threads)
        try:
            with using(None):
                built, results = self._model.attempt(
                    lambda g: execute.run(g, arrays), shapes, False
                )
        finally:
            lib.set_own_threads(outer)
        for name, array in zip(self._model.fetches, results, strict=False):
            self._outputs[name]._hold(array)
        for name, lengths in zip(built.cut, results[count:], strict=True):
            self._outputs[name]._lengths = on_host(lengths)
        for name, feed in built.cut_like.items():
            self._outputs[name]._lengths = self._inputs[feed]._lengths
        return True if inputs is None else list(map(tensor.wrap, results[:count]))

    def clone(self) -> Predictor:
        """A Predictor with handles of its own, which shares the weights and the compiled graph."""
        other = copy.copy(self)
        other._open_handles()
        return other

    def clear_intermediate_tensor(self) -> None:
        """Only tunes Paddle's memory, and has no effect."""

    def try_shrink_memory(self) -> int:
        """Give back the host's memory that no tensor uses. Returns how many bytes."""
        return lib.give_back_memory()

    def register_input_hook(self, hook: Callable[..., Any]) -> NoReturn:
        """Raises for any `hook`: a Predictor's ops are fused, and are not Paddle's."""
        raise Unsupported("Predictor: takes no hooks, since its ops are fused and are not Paddle's")

    register_output_hook = register_input_hook


def _handle(handles: dict[str, Tensor], name: str, caller: str) -> Tensor:
    if name not in handles:
        raise InvalidArgument(f"{caller}: needs one of {list(handles)}, got {name!r}")
    return handles[name]


class PredictorPool:
    """`size` Predictors on one copy of the weights."""

    def __init__(self, config: Config, size: int = 1) -> None:
        if size < 1:
            raise InvalidArgument(f"PredictorPool: needs a positive size, got {size}")
        first = Predictor(config)
        self._predictors = [first, *(first.clone() for _ in range(size - 1))]

    def retrieve(self, index: int) -> Predictor:
        """The Predictor with the number `index`, from 0."""
        if not 0 <= index < (size := len(self._predictors)):
            raise InvalidArgument(f"PredictorPool: needs an index below {size}, got {index}")
        return self._predictors[index]


def create_predictor(config: Config) -> Predictor:
    """Load a saved model, to serve it.

    Returns:
        A `Predictor`, which runs on its handles or on a list of inputs.

    Example:
        >>> paddle.jit.save(paddle.nn.ReLU(), "relu", [paddle.static.InputSpec([None])])
        >>> config = paddle.inference.Config("relu.json", "relu.pdiparams")
        >>> predictor = paddle.inference.create_predictor(config)
        >>> predictor.run([paddle.to_tensor([-1.0, 2.0])])[0].tolist()
        [0.0, 2.0]
    """
    return Predictor(config)


def get_num_bytes_of_data_type(dtype: DataType) -> int:
    """The bytes in one element of `dtype`."""
    return dtypes.to_numpy(DataType(dtype).name.lower()).itemsize


def get_version() -> str:
    """The level of Paddle's API, in the form that Paddle gives."""
    return f"version: {oarlock.__version__}\ncommit: {oarlock.__git_commit__[:7]}\nbranch: HEAD\n"


def get_trt_compile_version() -> tuple[int, int, int]:
    """Zeros, since there is no TensorRT."""
    return 0, 0, 0


get_trt_runtime_version = get_trt_compile_version
