"""What exporters ask of a `to_static` function, and the inputs and outputs of its export."""

import pytest
from paddle.jit import to_static
from paddle.static import InputSpec

import paddle
from paddle import inference, nn

ROWS = InputSpec([None, 2])


def served(prefix):
    return inference.create_predictor(inference.Config(f"{prefix}.json", f"{prefix}.pdiparams"))


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.inner = nn.Linear(2, 3)

    @to_static(input_spec=[ROWS, ROWS], full_graph=True)
    def forward(self, image, extra):
        return {"z": self.inner(image), "a": extra * 2}

    @to_static(input_spec=[ROWS])
    def encode(self, rows):
        return rows + 1

    @to_static(property=True)
    def width(self):
        return 3


def test_an_export_has_dicts_by_key_and_the_names_of_arguments(tmp_path):
    paddle.jit.save(Net(), prefix := str(tmp_path / "net"))
    assert served(prefix).get_input_names() == ["image", "extra"]
    outputs = paddle.jit.load(prefix)(paddle.ones([1, 2]), paddle.ones([1, 2]))
    assert [y.shape for y in outputs] == [[1, 2], [1, 3]]


def test_a_dict_of_inputs_is_ordered_by_key(tmp_path):
    function = to_static(lambda feed: feed["z"] - feed["a"], [{"z": ROWS, "a": InputSpec([2])}])
    paddle.jit.save(function, prefix := str(tmp_path / "f"))
    assert served(prefix).get_input_names() == ["a", "z"]
    assert paddle.jit.load(prefix)(paddle.ones([2]), paddle.zeros([1, 2])).tolist() == [[-1, -1]]


def test_each_decorated_method_is_saved(tmp_path):
    paddle.jit.save(net := Net(), prefix := str(tmp_path / "net"))
    (tmp_path / "net.settings.json").write_text("{}")
    assert paddle.jit.load(prefix).encode(paddle.ones([1, 2])).tolist() == [[2, 2]]
    assert net.width() == 3


def test_output_spec_picks_outputs_and_drops_the_inputs_of_the_others(tmp_path):
    net, prefix = Net(), str(tmp_path / "net")
    paddle.jit.save(net, prefix, output_spec=net.forward.outputs[1:])
    assert served(prefix).get_input_names() == ["image"]
    assert paddle.jit.load(prefix)(paddle.ones([4, 2])).shape == [4, 3]
    with pytest.raises(ValueError, match="output_spec needs places among the 2 outputs"):
        paddle.jit.save(net, prefix, output_spec=[2])


def test_the_program_of_a_function_has_its_feeds():
    function = Net().forward
    assert [x.name for x in function.inputs] == ["image", "extra"]
    assert [y.shape for y in function.outputs] == [[-1, 2], [-1, 3]]
    pruned = function.main_program._prune(function.outputs[:1])
    assert [op.attrs()["name"] for op in pruned.ops if op.name() == "pd_op.data"] == ["extra"]


def test_eval_records_no_gradient():
    function, x = to_static(lambda x: x * 2, full_graph=True), paddle.ones([1])
    x.stop_gradient = False
    function.eval()
    assert function(x).stop_gradient
    function.train()
    assert not function(x).stop_gradient
    with pytest.raises(RuntimeError, match=r"use Layer.eval\(\)"):
        Net().forward.eval()


def test_a_loop_may_grow_a_tensor_whose_shape_was_declared_free():
    @to_static(full_graph=True)
    def function(x, count):
        paddle.jit.api.set_dynamic_shape(x, [-1])
        for _ in range(count):
            x = paddle.concat([x, x])
        return x

    assert [len(function(paddle.ones([1]), paddle.to_tensor(n))) for n in (1, 3)] == [2, 8]
