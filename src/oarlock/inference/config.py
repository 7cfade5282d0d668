"""Which model a Predictor runs, and how."""

from __future__ import annotations

import copy
import enum
import operator
import os
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from oarlock._backends.native.cores import usable_cores
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._typing import PathLike


class PrecisionType(enum.IntEnum):
    """The precisions that Paddle's accelerators compute in."""

    Float32, Int8, Half, Bfloat16 = range(4)


class PassBuilder:
    """Keeps a list of Paddle's passes. It has no effect."""

    def __init__(self) -> None:
        self._passes: list[str] = []

    def all_passes(self) -> list[str]:
        return list(self._passes)

    def set_passes(self, passes: list[str]) -> None:
        self._passes = list(passes)

    def append_pass(self, name: str) -> None:
        self._passes.append(name)

    def insert_pass(self, index: int, name: str) -> None:
        self._passes.insert(index, name)

    def delete_pass(self, name: str) -> None:
        self._passes = [other for other in self._passes if other != name]


class Config:
    """Which saved model a `Predictor` runs, and how.

    The switches that only tune Paddle are accepted and have no effect. Those that ask for other
    hardware raise. `docs/formats.md` lists both kinds.

    Args:
        model: The program's file and the parameters' file; or a folder and the files' prefix in it;
            or a folder alone; or a Config to copy. `set_model` can name the model later.

    Example:
        >>> config = paddle.inference.Config("model.json", "model.pdiparams")
        >>> config.set_cpu_math_library_num_threads(1)
        >>> config.prog_file(), config.cpu_math_library_num_threads()
        ('model.json', 1)
    """

    Precision = PrecisionType
    Float32, Int8, Half, Bfloat16 = PrecisionType

    def __init__(self, *model: Any) -> None:
        self._folder = self._program = self._parameters = ""
        self._buffers: tuple[bytes, bytes] | None = None
        self._threads: int | None = None
        self._bfloat16 = False
        self._switches, self._passes = dict(_SWITCHES), PassBuilder()
        if len(model) == 1 and isinstance(model[0], Config):
            vars(self).update(copy.deepcopy(vars(model[0])))
        elif model:
            self.set_model(*model)

    def set_model(self, model: PathLike, parameters: PathLike | None = None) -> None:
        """Name the model.

        Args:
            model: The program's file, or a folder.
            parameters: The parameters' file, or the prefix of both files in that folder.
        """
        self._folder = self._program = self._parameters = ""
        self._buffers = None
        if parameters is None:
            self._folder = os.fsdecode(model)
        elif os.path.isdir(model):
            prefix = os.path.join(os.fsdecode(model), os.fsdecode(parameters))
            suffix = ".json" if os.path.exists(f"{prefix}.json") else ".pdmodel"
            self._program, self._parameters = prefix + suffix, f"{prefix}.pdiparams"
        else:
            self._program, self._parameters = os.fsdecode(model), os.fsdecode(parameters)

    def set_prog_file(self, path: PathLike) -> None:
        """Take the program from `path`, a `.json` or `.pdmodel` file."""
        self._program = os.fsdecode(path)

    def set_params_file(self, path: PathLike) -> None:
        """Take the parameters from `path`, a `.pdiparams` file."""
        self._parameters = os.fsdecode(path)

    def set_model_buffer(
        self,
        program: bytes | bytearray | memoryview | str,
        size: int,
        parameters: bytes | bytearray | memoryview | str,
        length: int,
    ) -> None:
        """Take the content of the two files from memory.

        Args:
            program: The content of the program's file.
            size: How many of its bytes count. Text counts whole.
            parameters: The content of the parameters' file.
            length: How many of its bytes count.
        """
        text, data = (x.encode() if isinstance(x, str) else bytes(x) for x in (program, parameters))
        self._buffers = text if isinstance(program, str) else text[:size], data[:length]

    def model_dir(self) -> str:
        return self._folder

    def prog_file(self) -> str:
        return self._program

    def params_file(self) -> str:
        return self._parameters

    def model_from_memory(self) -> bool:
        return self._buffers is not None

    def set_cpu_math_library_num_threads(self, count: int) -> None:
        """Let the Predictor compute on `count` threads, but at most one for each core."""
        if operator.index(count) < 0:
            raise InvalidArgument(f"Config: a number of threads must not be negative, got {count}")
        self._threads = min(max(count, 1), usable_cores())

    def cpu_math_library_num_threads(self) -> int:
        return self._threads or 1

    def enable_mkldnn_int8(self, mkldnn_int8_enabled_op_types: Iterable[str] | None = None) -> None:
        """Run the products and convolutions that the model has quantized on integer kernels.

        Args:
            mkldnn_int8_enabled_op_types: Has no effect: the model says which layers are quantized.
        """
        self._switches["mkldnn_int8_enabled"] = True

    def enable_mkldnn_bfloat16(self) -> None:
        """Round the operands of products and convolutions to bfloat16, where that is faster.

        As in Paddle, nothing changes on a processor without the instructions.
        """
        self._bfloat16 = True

    enable_onednn_int8, enable_onednn_bfloat16 = enable_mkldnn_int8, enable_mkldnn_bfloat16

    def pass_builder(self) -> PassBuilder:
        return self._passes

    def summary(self) -> str:
        """The settings, one a line."""
        files = {"model_dir": self._folder, "model_file": self._program}
        rows = files | {"params_file": self._parameters, "cpu_math_thread": self._threads}
        return "".join(f"{name:<28}{value}\n" for name, value in rows.items() if value)


# What each question answers until a switch changes it.
_SWITCHES: dict[str, Any] = {
    "ir_optim": True,
    "mkldnn_enabled": True,
    "tensorrt_optimization_level": 3,
    "tensorrt_precision_mode": PrecisionType.Float32,
    "memory_pool_init_size_mb": 100,
    "fraction_of_gpu_memory_for_pool": 0.0,
    "gpu_device_id": 0,
    "xpu_device_id": 0,
    "shape_range_info_path": "",
}
_OFF = """glog_info_disabled mkldnn_int8_enabled new_ir_enabled onnxruntime_enabled
    openvino_engine_enabled shape_range_info_collected specify_input_name tensorrt_dla_enabled
    tensorrt_dynamic_shape_enabled tensorrt_engine_enabled tensorrt_explicit_quantization_enabled
    tensorrt_inspector_enabled tensorrt_varseqlen_enabled trt_allow_build_at_runtime
    tuned_tensorrt_dynamic_shape use_feed_fetch_ops_enabled use_gpu use_xpu"""
_SWITCHES |= dict.fromkeys(_OFF.split(), False)
# A switch, and after a colon the question that it answers.
NO_EFFECT = """delete_pass disable_glog_info:glog_info_disabled disable_gpu
    disable_mkldnn:mkldnn_enabled disable_mkldnn_fc_passes disable_onnxruntime:onnxruntime_enabled
    enable_cinn enable_custom_passes enable_memory_optim enable_mkldnn:mkldnn_enabled
    enable_new_executor enable_new_ir:new_ir_enabled enable_onnxruntime:onnxruntime_enabled
    enable_ort_optimization enable_profile enable_save_optim_model set_mkldnn_cache_capacity
    set_mkldnn_op set_optim_cache_dir set_optimization_level switch_ir_debug
    switch_ir_optim:ir_optim switch_specify_input_names:specify_input_name
    switch_use_feed_fetch_ops:use_feed_fetch_ops_enabled use_optimized_model"""
REFUSED = """collect_shape_range_info enable_custom_device enable_ipu enable_low_precision_io
    enable_openvino_engine enable_tensorrt_dla
    enable_tensorrt_engine enable_tensorrt_explicit_quantization enable_tensorrt_inspector
    enable_tensorrt_memory_optim enable_tensorrt_varseqlen enable_tuned_tensorrt_dynamic_shape
    enable_use_gpu enable_xpu exp_disable_mixed_precision_ops exp_disable_tensorrt_dynamic_shape_ops
    exp_disable_tensorrt_ops exp_disable_tensorrt_subgraph exp_enable_mixed_precision_ops
    exp_enable_use_cutlass exp_sparse_conv_using_buffer exp_specify_tensorrt_subgraph_precision
    load_ipu_config mark_trt_engine_outputs set_bfloat16_op set_ipu_config set_ipu_custom_info
    set_tensorrt_optimization_level set_trt_dynamic_shape_info set_xpu_config set_xpu_device_id
    to_native_config xpu_config"""


def _question(name: str) -> Callable[..., Any]:
    return lambda self: self._switches[name]


def _switch(name: str, question: str) -> Callable[..., None]:
    turns_off = name.startswith("disable_") and question.endswith("_enabled")

    def switch(self: Config, x: object = True, *_: Any, **__: Any) -> None:
        """Only tunes Paddle, and has no effect."""
        if question:
            self._switches[question] = bool(x) and not turns_off

    return switch


def _refusal(name: str) -> Callable[..., NoReturn]:
    def refuse(self: Config, *_: Any, **__: Any) -> NoReturn:
        """Needs hardware or a precision that oarlock lacks, and raises."""
        raise Unsupported(f"Config.{name}: is not offered by a Predictor, which runs on the CPU")

    return refuse


for _name, _method in {
    **{name: _question(name) for name in _SWITCHES},
    **{row.partition(":")[0]: _switch(*row.partition(":")[::2]) for row in NO_EFFECT.split()},
    **{name: _refusal(name) for name in REFUSED.split()},
}.items():
    setattr(Config, _name, _method)
    setattr(Config, _name.replace("mkldnn", "onednn"), _method)
