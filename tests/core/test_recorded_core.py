import pytest
from core import cases
from recording import assert_matches, recorded


@pytest.mark.parametrize("name", cases.RUNS)
def test_as_in_the_original(name):
    assert_matches(cases.RUNS[name](), recorded(cases)[name])
