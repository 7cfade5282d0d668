"""Each record of the op table, saved by us with a free batch, and run by others."""

import os

import pytest
from files import deployed, exported

pytestmark = [
    pytest.mark.skipif(
        "OARLOCK_ORACLE" not in os.environ, reason="needs a Python with Paddle 3.3.1"
    ),
    pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore:.*lacks float64"),
]
# The original saves and runs at least so many, as `test_sweep_in.py` finds. All records are tried
# here, and the failures of all are held against these.
SAVED_BY_THE_ORIGINAL = {"json": 800, "pdmodel": 500, "onnx": 800}
MAY_FAIL = {"json": 0.02, "pdmodel": 0.02, "onnx": 0.1}


def failures_of(cases, folder, kind, order=0):
    failures = exported.failures(cases, folder, kind, order)
    print(f"{kind}, order {order}: {len(cases) - len(failures)} of {len(cases)}", failures)
    assert [failure for failure in failures if failure.verdict == "wrong"] == []
    return failures


@pytest.mark.parametrize("kind", MAY_FAIL)
def test_others_run_what_we_save(tmp_path, kind):
    failures = failures_of(exported.records(), tmp_path, kind)
    assert len(failures) <= MAY_FAIL[kind] * SAVED_BY_THE_ORIGINAL[kind], failures


@pytest.mark.parametrize("kind, order, every", [("json", 1, 16), ("onnx", 2, 32)])
def test_others_run_the_derivatives_that_we_save(tmp_path, kind, order, every):
    cases = exported.records(order)[::every]
    assert len(failures_of(cases, tmp_path, kind, order)) <= 0.1 * len(cases)


@pytest.mark.parametrize("kind", ["json", "pdmodel"])
@pytest.mark.parametrize("order", [0, 1])
def test_the_original_runs_detectors_and_loops(tmp_path, kind, order):
    cases = [case for case in deployed.CASES if case.order >= order]
    assert failures_of(cases, tmp_path, kind, order) == []


@pytest.mark.parametrize("kind", ["json", "pdmodel"])
def test_the_original_draws_from_the_right_distributions(tmp_path, kind):
    exported.check_samplers(deployed.SAMPLERS, tmp_path, kind)
