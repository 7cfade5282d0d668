"""Distributed checkpoints in one process. The layouts of fused tensors are Paddle's."""

import os
import tracemalloc

import numpy as np
import paddle.distributed as dist
import pytest

import paddle
from oarlock.distributed.flex_checkpoint import full_param, pieces, renaming
from paddle import nn


def counted(**shapes):
    return {
        key.replace("_", "."): paddle.arange(100 * at, 100 * at + np.prod(shape)).reshape(shape)
        for at, (key, shape) in enumerate(shapes.items())
    }


def lists(state):
    return {key: x.tolist() for key, x in dict(state).items()}


@pytest.mark.parametrize("safetensors", [False, True])
def test_nested_state_of_any_dtype_comes_back(safetensors, tmp_path):
    def state():
        dtypes = ["bfloat16", "float64", "bool", "int8"]
        # These keys are also words in the pickle of an array.
        flat = {
            k: paddle.randn([1]).astype(x)
            for k, x in zip(["b", "dtype", "<", "numpy"], dtypes, strict=True)
        }
        conv = nn.Conv2D(3, 4, 2).state_dict()
        return flat | {"conv": conv, "none": paddle.ones([0, 2]), "one": paddle.randn([])}

    saved, loaded = state(), state()
    dist.save_state_dict(saved, tmp_path, safetensors=safetensors)
    dist.load_state_dict(loaded, tmp_path)
    flatten = dist.flex_checkpoint.flatten_state_dict
    assert lists(flatten(loaded)[0]) == lists(flatten(saved)[0])
    assert lists(dist.load_merged_state_dict(tmp_path, "conv")) == lists(saved["conv"])
    assert sorted(os.listdir(tmp_path)) == [
        "0.metadata",
        "0_0.safetensors" if safetensors else "0_0.distcp",
    ]
    assert paddle.load(str(tmp_path / "0.metadata")).flat_mapping["conv.bias"] == ("conv", "bias")


def test_any_flat_range_of_any_block_loads(tmp_path):
    dist.save_state_dict(state := counted(w=[4, 5, 3]), tmp_path)
    block = state["w"][1:4, 2:4].flatten().tolist()
    for start, stop in [(0, 18), (1, 17), (4, 5), (7, 7), (6, 12), (5, 14)]:
        x = paddle.zeros([stop - start])
        shard = dist.ShardedWeight(
            "w", x, (3, 2, 3), (4, 5, 3), (1, 2, 0), True, slice(start, stop)
        )
        dist.load_state_dict({"w": shard}, tmp_path)
        assert x.tolist() == block[start:stop]


def test_neither_saving_nor_loading_holds_a_second_copy(tmp_path):
    state = {str(n): paddle.ones([2**18]) for n in range(16)}
    tracemalloc.start()
    dist.save_state_dict(state, tmp_path)
    dist.load_state_dict(state, tmp_path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * 2**20  # of 16 MB


@pytest.mark.parametrize("renames", range(4))
def test_an_interrupted_save_leaves_one_whole_checkpoint(renames, tmp_path, monkeypatch):
    dist.save_state_dict({"w": paddle.zeros([2])}, tmp_path)
    replace, left = os.replace, iter(range(renames))

    def failing(*paths):
        if next(left, None) is None:
            raise OSError("the disk is gone")
        replace(*paths)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="disk is gone"):
        patch.setattr(os, "replace", failing)
        dist.save_state_dict({"v": paddle.ones([3])}, tmp_path)
    expected = {"w": [0, 0]} if renames < 2 else {"v": [1, 1, 1]}
    assert lists(dist.load_merged_state_dict(tmp_path)) == expected
    dist.save_state_dict({}, tmp_path)
    assert sorted(os.listdir(tmp_path)) == ["0.metadata", "0_0.distcp"]


def test_versions_lie_side_by_side(tmp_path):
    for number, value in [(2, 2.0), (10, 3.0), (None, 4.0)]:
        dist.save_state_dict({"w": paddle.full([], value)}, tmp_path, unique_id=number)
    assert [dist.load_merged_state_dict(tmp_path, None, n)["w"].item() for n in (2, None)] == [2, 4]


def test_a_load_that_cannot_succeed_changes_nothing(tmp_path):
    dist.save_state_dict(counted(a=[2], b=[2**14]), tmp_path)
    x = paddle.full([2], 7)
    with pytest.raises(KeyError, match=r"lacks 1 keys: \['c'\]"):
        dist.load_state_dict({"a": x, "c": x}, tmp_path)
    with pytest.raises(ValueError, match=r"'b' has shape \[1, 2\]"):
        dist.load_state_dict({"a": x, "b": x[None]}, tmp_path)
    os.truncate(tmp_path / "0_0.distcp", 2**16)
    with pytest.raises(ValueError, match=r"0_0.distcp': it is cut short"):
        dist.load_state_dict({"a": x}, tmp_path)
    with pytest.raises(ValueError, match="got float at"):
        dist.save_state_dict({"a": {"rate": 0.1}}, tmp_path)
    assert x.tolist() == [7, 7]


def test_a_larger_tensor_takes_what_there_is(tmp_path):
    dist.save_state_dict(counted(a=[2]), tmp_path)
    with pytest.warns(UserWarning, match="only the indices that both have"):
        dist.load_state_dict({"a": (x := paddle.full([3], 7))}, tmp_path)
    assert x.tolist() == [0, 1, 7]


HEADS = "num_heads=4, num_key_value_groups = 2, axis=0"
FUSED = [0, 1, 100, 200, 2, 3, 101, 201]


@pytest.mark.parametrize(
    ("statements", "shapes", "expected"),
    [
        ("a^T -> a", {"a": [1, 2], "z": [1]}, {"a": [[0], [1]], "z": [100]}),
        ("a -> b; b -> c; a -> d; z -> _", {"a": [1], "z": [1]}, {"c": [0], "d": [0]}),
        ("a, b^T -> c, axis=1", {"a": [1, 2], "b": [2, 1]}, {"c": [[0, 1, 100, 101]]}),
        ("a -> b[0:2], axis=-1", {"a": [2]}, {"b_0": [0], "b_1": [1]}),
        ("a -> b, permute='[1, 2, 0]'", {"a": [2, 1, 1]}, {"b": [[[0, 1]]]}),
        ("l.$LAYER_ID.$EXPERT_ID -> $EXPERT_ID.$LAYER_ID", {"l_1_2": [1]}, {"2.1": [0]}),
        ("l.$LAYER_ID_OFFSET -> m.$LAYER_ID_OFFSET", {"l_1": [1]}, {"m.0": [0]}),
        ("l.* -> m, axis=0", {"l_10": [1], "l_2": [1]}, {"m": [100, 0]}),
        (f"q, k, v -> f, fused_qkv, {HEADS}", {"q": [4], "k": [2], "v": [2]}, {"f": FUSED}),
        (
            f"f -> q, k, v, fused_qkv, {HEADS}",
            {"f": [8]},
            {"q": [0, 1, 4, 5], "k": [2, 6], "v": [3, 7]},
        ),
    ],
)
def test_renaming_and_its_reverse(statements, shapes, expected):
    state, config = counted(**shapes), {"aoa_statements": statements.split(";")}
    renamed = dict(full_param(dist.build_sharded_state_dict(state), config))
    assert lists(renamed) == expected
    if "*" not in statements and "OFFSET" not in statements and "-> _" not in statements:
        back = full_param(
            dist.build_sharded_state_dict(renamed), config | {"aoa_config_reverse": True}
        )
        assert lists(back) == lists(state)


@pytest.mark.parametrize(
    ("statement", "before", "after", "expected"),
    [
        ("f -> f, fused_ffn, axis=0", 2, 4, [0, 2, 1, 3, 4, 6, 5, 7]),
        ("f -> f, fused_ffn, axis=0", 1, 2, [0, 1, 4, 5, 2, 3, 6, 7]),
        (f"f -> f, fused_qkv_old, {HEADS}", 2, 1, [0, 1, 4, 5, 2, 6, 3, 7]),
    ],
)
def test_fused_tensors_follow_the_tensor_parallel_degree(statement, before, after, expected):
    stored = pieces.Whole((8,), np.dtype(int), lambda box: np.array(box[0]), before)
    result = renaming.Renaming({"aoa_statements": [statement]}).apply({"f": stored}, {"f": after})
    assert result.made["f"].array().tolist() == expected


def test_renaming_covers_the_optimizer_and_can_skip_a_key(tmp_path):
    def trained(**layers):
        model = nn.LayerDict(layers)
        optimizer = paddle.optimizer.AdamW(parameters=model.parameters())
        sum((x * paddle.randn(x.shape)).sum() for x in model.parameters()).backward()
        optimizer.step()
        return model.sharded_state_dict() | optimizer.sharded_state_dict(model.sharded_state_dict())

    old, new = trained(a=nn.Linear(2, 3, bias_attr=False)), trained(b=nn.Linear(3, 2))
    dist.save_state_dict(old, tmp_path)
    statements = ["a.weight^T -> b.weight", "_ -> b.bias"]
    dist.load_state_dict(new, tmp_path, aoa_config={"aoa_statements": statements})
    for key in ("weight", "weight.moment2_0"):
        assert new[f"b.{key}"].local_tensor.tolist() == old[f"a.{key}"].local_tensor.T.tolist()


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("x -> b", "there is no 'x'"),
        ("a -> b, c, axis=0", r"cannot cut axis 0 of shape \[3\] in 2"),
        ("a -> b^T", "a statement is like"),
        ("a -> b, scale=2", "there is no scale"),
    ],
)
def test_a_bad_statement_is_named(statement, words):
    with pytest.raises((ValueError, NotImplementedError), match=words):
        full_param(dist.build_sharded_state_dict(counted(a=[3])), {"aoa_statements": [statement]})
