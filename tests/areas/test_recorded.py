"""Graphs, sound, tags and sparse tensors against the values that Paddle gave."""

import pytest
from areas import cases
from recording import assert_matches, recorded

RECORDED = recorded(cases)


@pytest.mark.parametrize("name", cases.RUNS)
def test_as_in_paddle(name):
    assert_matches(cases.RUNS[name](), RECORDED[name], name)
