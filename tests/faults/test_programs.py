"""A small program cannot make its reader work without end."""

import numpy as np
import pytest

from oarlock._convert.model_files import parse_program
from oarlock._convert.saved_model import SavedModel
from oarlock._formats import pir
from oarlock._formats.files import BadFile
from oarlock._formats.programs import Block, Operation, SavedProgram, Type

INT64 = np.dtype("int64")
X, START = 1, 2  # the ids of the feed and of the constant [3]


def built(operations, result, shape=(1,), **parameters):
    start = Operation("full_int_array", [], [START], {"value": [3], "dtype": INT64})
    types = dict.fromkeys(range(-100, 300), Type(INT64, shape))
    program = SavedProgram(Block([], [start, *operations]), types, {"x": X}, [("y", result)])
    program.parameters = parameters
    return SavedModel(parse_program(pir.write(program)), {}, "m").built()


def read(*arguments):
    """The type of the result."""
    return built(*arguments).graph.outputs[0]


def doubled(name, count):
    return [Operation(name, [at, at], [at + 1], {}) for at in range(START, START + count)]


def nested_loops(depth):
    body = [Operation("add", [-depth, X], [depth + 101], {})]
    for level in range(depth, 0, -1):
        block = Block([-level], [*body, Operation("yield", [X, level + 101], [], {})])
        body = [Operation("while", [X, -level + 1 or X], [level + 100], {}, [block])]
    return body


def test_loops_within_loops():
    assert read(nested_loops(6), 101).shape == (1,)
    with pytest.raises(BadFile, match="loops are nested too deeply"):
        read(nested_loops(30), 101)


def test_a_huge_constant_is_not_computed_to_find_a_size():
    def reshaped(side):
        attrs = {"shape": [side, side], "value": 1, "dtype": INT64}
        operations = [
            Operation("full", [], [3], attrs),
            Operation("full_int_array", [], [4], {"value": [0, 1], "dtype": INT64}),
            Operation("max", [3, 4], [5], {"keepdim": False}),
            Operation("reshape", [X, 5], [6], {}),
        ]
        return {step.op.name for step in built(operations, 6).graph.pruned().instructions}

    assert "max" not in reshaped(3)
    assert "max" in reshaped(2**20)


def test_lists_within_lists():
    with pytest.raises(BadFile, match="list of lists"):
        read(doubled("combine", 60), START + 60)


def test_a_size_that_is_squared_again_and_again():
    assert read(doubled("multiply", 60), START + 60).shape == (1,)


def test_sizes_that_are_doubled_again_and_again():
    steps = []
    for at in range(START, 100, 2):
        steps.append(Operation("combine", [at, at], [at + 1], {}))
        steps.append(Operation("concat", [at + 1], [at + 2], {"axis": 0}))
    with pytest.raises(BadFile, match="a tensor of sizes may have 4096 elements"):
        read([*steps, Operation("reshape", [X, 100], [101], {})], 101)


def test_more_parts_than_results():
    attrs = {"shape": [0], "value": 0, "dtype": INT64}
    steps = [Operation("full", [], [3], attrs)]
    steps.append(Operation("split_with_num", [3], [4], {"axis": 0, "num": 2**31 - 1}))
    with pytest.raises(BadFile, match="2147483647 parts"):
        read(steps, X)


def test_a_result_that_is_no_tensor():
    with pytest.raises(BadFile, match="its op fetch"):
        read([Operation("full_int_array", [], [3], {"value": [2**70, 1], "dtype": INT64})], 3)


def test_a_view_of_an_input_that_no_memory_could_hold():
    steps = [Operation("transpose", [X], [3], {"perm": [1, 0]})]
    steps.append(Operation("reshape", [3], [4], {"shape": [-1]}))
    assert read(steps, 4, (2**30, 2**30)).shape == (2**60,)


def test_what_is_assigned_to_a_parameter():
    constant = Operation("full_int_array", [], [3], {"value": [1], "dtype": INT64})
    assert built([constant], X, weight=3).updates == ["weight"]
    with pytest.raises(BadFile, match="weight is given what is no tensor"):
        built([Operation("combine", [X], [3], {})], X, weight=3)
