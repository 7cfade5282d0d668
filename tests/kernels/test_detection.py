"""The kernels of boxes and of `grid_sample`, against NumPy's and the composite."""

import numpy as np
import pytest

from kernels import needs_native, scattered
from oarlock._backends.native import detection, resampling
from oarlock._backends.numpy import boxes
from oarlock._core.tensor import wrap
from oarlock._fused.warping import grid_sample

pytestmark = needs_native


@pytest.fixture(params=["float32", "float64"])
def dtype(request):
    return request.param


@pytest.mark.parametrize("measure", [boxes.overlaps, boxes._detected_overlaps])
@pytest.mark.parametrize("seed", range(30))
def test_the_same_boxes_survive(dtype, measure, seed):
    rng = np.random.default_rng(seed)
    corners = rng.integers(0, 30, (rng.integers(1, 150), 2))
    # Whole numbers, so that ties are exact. Some boxes are flat, and some inside out.
    given = np.hstack([corners, corners + rng.integers(-1, 12, corners.shape)]).astype(dtype)
    threshold, eta = rng.choice([-0.1, 0, 0.25, 0.5, 0.9]).item(), rng.choice([1, 0.9]).item()
    options = threshold, seed % 2, eta, rng.choice([-1, 0, 5]).item(), measure
    np.testing.assert_array_equal(
        detection._survivors(given, *options), boxes.survivors(given, *options)
    )


@pytest.mark.parametrize("keep", [0, 3, 40])
def test_the_best_of_all_classes_are_those_of_no_limit(keep):
    rng = np.random.default_rng(keep)
    corners = np.sort(rng.random((2, 60, 2, 2), "float32"), 2).reshape(2, 60, 4)
    scores = (rng.integers(0, 20, (2, 7, 60)) / 20).astype("float32")  # with ties
    options = {"score_threshold": 0.1, "nms_top_k": 30, "nms_threshold": 0.5, "normalized": True}
    options |= {"nms_eta": 1, "background_label": 2}
    run = detection.DRIVERS["multiclass_nms"]
    rows, _, counts = run(corners, scores, None, keep_top_k=-1, **options)
    images = np.split(rows, counts[:1])
    best = [x[np.sort(np.argsort(-x[:, 1], kind="stable")[:keep])] for x in images]
    got, _, _ = run(corners, scores, None, keep_top_k=keep, **options)
    np.testing.assert_array_equal(got, np.concatenate(best))


@pytest.mark.parametrize("padding_mode", ["zeros", "border"])
@pytest.mark.parametrize("align_corners", [False, True])
@pytest.mark.parametrize("shape", [(1, 1, 1, 1), (2, 3, 5, 4), (3, 37, 2, 9)])
def test_grid_sample(dtype, padding_mode, align_corners, shape):
    rng = np.random.default_rng(0)
    x = scattered(rng, rng.standard_normal(shape).astype(dtype))
    grid = rng.uniform(-1.5, 1.5, (shape[0], 4, 6, 2)).astype(dtype)
    grid[0, 0, :, 0] = [-1, 1, np.nan, np.inf, 1e30, -1e30]
    options = {"mode": "bilinear", "padding_mode": padding_mode, "align_corners": align_corners}
    expected = grid_sample.op.composite(wrap(x), wrap(grid), **options).numpy()
    np.testing.assert_allclose(resampling.grid_sample(x, grid, **options), expected, atol=1e-5)
