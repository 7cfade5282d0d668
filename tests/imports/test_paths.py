"""The module paths that libraries import from."""

import importlib
import subprocess
import sys

import pytest
from helpers import static_graph

import paddle
from oarlock._imports import later, modules

FRESH = """
import paddle
assert paddle.nn.layer.conv.Conv2D is paddle.nn.Conv2D
assert paddle.tensor.math.sum is paddle.sum
from paddle.amp.auto_cast import amp_guard
from paddle.distributed.spawn import spawn
from paddle.vision.models.alexnet import AlexNet
import paddle.distributed.launch
assert callable(paddle.amp.auto_cast) and callable(paddle.vision.models.alexnet)
assert callable(paddle.distributed.spawn) and callable(paddle.distributed.launch)
from paddle.optimizer.adamw import *
from paddle.distributed.fleet.utils import recompute
from paddle.distributed.fleet.base.topology import _HYBRID_PARALLEL_GROUP
assert _HYBRID_PARALLEL_GROUP is None
hcg = paddle.distributed.fleet.init().get_hybrid_communicate_group()
assert paddle.distributed.fleet.base.topology._HYBRID_PARALLEL_GROUP is hcg
from paddle.distributed.fleet.meta_parallel.sharding.group_sharded_utils import GroupShardedScaler
from paddle.io.dataloader.collate import default_collate_fn
from paddle.io import BatchSampler
import paddle.distributed.rpc.init_rpc
print(AdamW.__name__, recompute.__name__, paddle.vision.transforms.Resize.__name__)
"""


def test_inner_paths_in_a_fresh_process():
    done = subprocess.run([sys.executable, "-c", FRESH], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("AdamW recompute Resize\n", "")


def test_every_listed_path_imports():
    for path in sorted(modules.LISTED):
        assert importlib.import_module(f"paddle.{path}").__name__ == f"oarlock.{path}"


def test_no_listed_name_is_built_by_now():
    for path, names in later.NAMES.items():
        module = importlib.import_module(f"paddle.{path}".rstrip("."))
        assert [
            name for name in names if not isinstance(getattr(module, name), later.Placeholder)
        ] == []


def test_a_placeholder_serves_as_a_class_and_cannot_be_called():
    from paddle.distributed.fleet.meta_parallel import SegmentParallel

    class Tracking(type):
        pass

    class Mine(paddle.nn.Layer, SegmentParallel, metaclass=Tracking):
        pass

    assert issubclass(Mine, SegmentParallel)
    assert not isinstance(paddle.nn.Layer(), SegmentParallel)
    assert isinstance(None, SegmentParallel | None)
    assert not hasattr(Mine, "anything")
    calls = {"SegmentParallel": Mine, "rpc.init_rpc": paddle.distributed.rpc.init_rpc}
    for name, call in calls.items():
        with pytest.raises(NotImplementedError, match=f"{name} is not supported"):
            call()


def test_below_an_area_are_the_names_that_paddle_has():
    from paddle.distributed.fleet.layers.mpu import mp_ops
    from paddle.distributed.fleet.utils.sequence_parallel_utils import SPInnerOverlapLinear

    owners = {
        "_parallel_linear": mp_ops,
        "apply": SPInnerOverlapLinear,  # from its base class
        "Engine": paddle.distributed.fleet.auto,  # another name for a module
        "BEGINNING": paddle.distributed.SplitPoint,
        "conv2d_xpu": paddle._legacy_C_ops,
        "Queue": paddle.incubate.multiprocessing,  # from the standard library
    }
    for name, owner in owners.items():
        assert isinstance(getattr(owner, name), later.Placeholder)
        assert not hasattr(owner, "nothing")


def test_the_list_of_unbuilt_names_has_every_area():
    assert [area for area in later.AREAS if not later.is_module(area)] == []


@pytest.mark.parametrize(
    "path",
    ["fluid", "nn.layer.nothing", "distributed.nothing", "distributed.rpc.nothing", "hub.nothing"],
)
def test_what_paddle_lacks_is_missing(path):
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module(f"paddle.{path}")
    parent, _, name = f"paddle.{path}".rpartition(".")
    assert not hasattr(importlib.import_module(parent), name)


def test_the_checks_that_libraries_borrow():
    from paddle.common_ops_import import check_variable_and_dtype

    eager_only = paddle.base.framework.non_static_only(abs)
    with paddle.static.amp.fp16_guard():
        assert eager_only(-1) == 1
    with static_graph():
        check_variable_and_dtype(x := paddle.static.data("x", [2]), "x", ["float32"], "mine")
        with pytest.raises(TypeError, match=r"mine: x .* got float32"):
            check_variable_and_dtype(x, "x", ["int64"], "mine")
        with pytest.raises(AssertionError, match="needs eager mode"):
            eager_only(-1)
