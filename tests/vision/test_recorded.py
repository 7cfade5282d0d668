"""Networks, transforms and ops against the values that Paddle gave."""

import pytest
from recording import assert_matches, recorded
from vision import cases

RECORDED = recorded(cases)


@pytest.mark.parametrize("name", cases.RUNS)
def test_as_in_paddle(name):
    assert_matches(cases.RUNS[name](), RECORDED[name], name)
