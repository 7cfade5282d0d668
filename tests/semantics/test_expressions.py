import pytest
from recording import assert_matches, recorded
from semantics import cases

RECORDED = recorded(cases)


@pytest.mark.parametrize("expression", cases.RUNS)
def test_as_in_paddle(expression):
    got, expected = cases.RUNS[expression](), RECORDED[expression]
    if isinstance(expected, dict):
        assert isinstance(got, dict) and expected["raises"][0] in got["raises"]
    else:
        assert_matches(got, expected)
