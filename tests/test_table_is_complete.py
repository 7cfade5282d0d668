"""A public function needs a record in `tests/table/`, or a reason why it cannot have one."""

import importlib
import inspect

import pytest
from table import all_cases

RANDOM = """
    bernoulli binomial log_normal multinomial normal poisson rand rand_like randint randint_like
    randn randn_like randperm standard_gamma standard_normal top_p_sampling uniform
    alpha_dropout dropout1d dropout2d dropout3d feature_alpha_dropout gumbel_softmax
    class_center_sample
"""
SETTINGS = """
    disable_static enable_static get_default_dtype get_rng_state in_dynamic_mode install
    is_grad_enabled manual_seed sdp_kernel seed set_default_dtype set_printoptions set_rng_state
"""
NOT_FROM_TENSORS_TO_TENSORS = """
    array_length array_read array_write as_tensor asarray broadcast_shape broadcast_shapes
    create_array create_tensor finfo from_dlpack from_numpy grad iinfo is_complex is_floating_point
    is_integer is_tensor to_dlpack to_tensor tolist
"""
WITHOUT_FLOAT64 = " fp8_fp8_half_gemm_fused"
EXCUSED = (RANDOM + SETTINGS + NOT_FROM_TENSORS_TO_TENSORS + WITHOUT_FLOAT64).split()
# The record of each of these layers runs its function.
THROUGH = {f"nn.MaxUnPool{rank}D": f"nn.functional.max_unpool{rank}d" for rank in (1, 2, 3)}
BELOW = "linalg fft signal nn.functional geometric text incubate incubate.nn.functional"
MODULES = ["paddle", *(f"paddle.{path}" for path in BELOW.split())]


def public_functions(path):
    module = importlib.import_module(path)
    # What `paddle` loads on first use belongs to other modules.
    names = set(getattr(module, "__all__", vars(module))) - set(getattr(module, "_LAZY", ()))
    members = {name: getattr(module, name) for name in names if not name.startswith("_")}
    return {
        name: inspect.unwrap(member)
        for name, member in members.items()
        if inspect.isfunction(member)
    }


@pytest.mark.parametrize("path", MODULES)
def test_every_public_function_has_a_record(path):
    named = {f"paddle.{case.name}" for case in all_cases()}
    named |= {
        f"paddle.{function}" for layer, function in THROUGH.items() if f"paddle.{layer}" in named
    }
    recorded = {
        function
        for module in MODULES
        for name, function in public_functions(module).items()
        if f"{module}.{name}" in named
    }
    missing = [
        name
        for name, function in public_functions(path).items()
        # A twin is tested through the record of its function.
        if function not in recorded and name not in EXCUSED and not name.endswith("_")
    ]
    assert sorted(missing) == []
