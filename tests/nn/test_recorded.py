"""Functions and layers against the values and gradients that Paddle gave."""

import pytest
from nn import cases
from recording import assert_matches, recorded

RECORDED = recorded(cases)

# Here Paddle's gradient is not the derivative of its result. `test_table.py` checks that ours is.
WRONG_GRADIENTS = (
    "nn.functional.gaussian_nll_loss",
    "GaussianNLLLoss",
    "nn.functional.batch_norm-use_global_stats=False",
    "nn.functional.group_norm-num_groups=1,data_format=NCL",
    "nn.functional.normalize-epsilon",
    "SpectralNorm",
)


def test_every_run_is_recorded():
    assert RECORDED.keys() == cases.RUNS.keys()


@pytest.mark.parametrize("name", [name for name in RECORDED if RECORDED[name]])
def test_as_recorded(name):
    got, expected = cases.RUNS[name](), RECORDED[name]
    if name.startswith(WRONG_GRADIENTS):
        got, expected = got["results"], expected["results"]
    assert_matches(got, expected)
