"""`paddle.inference`."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from files import zoo

import paddle
from oarlock._backends.native.loading import lib, usable_cores
from paddle import inference

PREFIX = Path(__file__).parent / "programs/v3/cnn_jit"
FILES = f"{PREFIX}.json", f"{PREFIX}.pdiparams"


@pytest.fixture
def predictor():
    return inference.create_predictor(inference.Config(*FILES))


def image(size):
    return np.random.default_rng(size).normal(size=(2, 1, size, 6)).astype("float32")


def through_handles(predictor, x):
    predictor.get_input_handle("image").copy_from_cpu(x)
    assert predictor.run()
    return [predictor.get_output_handle("fetch_name_0").copy_to_cpu()]


def test_handles(predictor):
    given, result = predictor.get_input_handle("image"), predictor.get_output_handle("fetch_name_0")
    with pytest.raises(ValueError, match="'image' has no data"):
        predictor.run()
    given.copy_from_cpu(x := image(8))
    expected = zoo.results(paddle.jit.load(PREFIX), x)
    x[:] = 0
    predictor.run()
    result.copy_to_cpu()[:] = 0
    zoo.compare([result.copy_to_cpu()], expected)
    assert (given.shape(), result.shape()) == ([2, 1, 8, 6], [2, 10])
    assert inference.get_num_bytes_of_data_type(result.type()) == 4


def test_bad_inputs_are_named(predictor):
    with pytest.raises(ValueError, match=r"'image' must be float32\[-1, 1, -1, -1\], got float64"):
        through_handles(predictor, image(8).astype("float64"))
    with pytest.raises(ValueError, match=r"one of \['image'\], got 'x'"):
        predictor.get_input_handle("x")
    with pytest.raises(ValueError, match="1 channels"):
        through_handles(predictor, np.zeros((1, 2, 8, 8), "float32"))


def test_clones_serve_threads_with_changing_shapes(predictor):
    layer, sizes = paddle.jit.load(PREFIX), range(4, 24)

    def work(own):
        return [through_handles(own, image(size))[0] for size in sizes]

    with ThreadPoolExecutor(4) as pool:
        for found in pool.map(work, [predictor.clone() for _ in range(4)]):
            zoo.compare(found, [zoo.results(layer, image(size))[0] for size in sizes])
    assert len(predictor._model._built) == 1


def test_a_batch_size_that_was_saved_as_fixed_may_differ(tmp_path):
    net, x = paddle.nn.Linear(3, 2), np.ones((4, 3), "float32")
    paddle.jit.save(net, tmp_path / "m", [paddle.static.InputSpec([1, 3], name="x")])
    zoo.compare(zoo.predict(tmp_path / "m", x), zoo.results(net, x))


def test_a_model_in_memory_and_a_pool(predictor):
    config, (text, parameters) = inference.Config(), (Path(name).read_bytes() for name in FILES)
    config.set_model_buffer(text, len(text), parameters, len(parameters))
    second = inference.PredictorPool(inference.Config(config), 2).retrieve(1)
    zoo.compare(through_handles(second, image(5)), through_handles(predictor, image(5)))


def test_switches():
    config = inference.Config(*FILES)
    config.disable_onednn()
    config.switch_ir_optim(False)
    config.disable_glog_info()
    assert not config.mkldnn_enabled() and not config.ir_optim() and config.glog_info_disabled()
    with pytest.raises(NotImplementedError, match="enable_use_gpu"):
        config.enable_use_gpu(100, 0)


def test_threads_are_capped_at_the_cores():
    config, before = inference.Config(*FILES), lib.threads()
    config.set_cpu_math_library_num_threads(10_000)
    try:
        inference.create_predictor(config)
        assert lib.threads() <= config.cpu_math_library_num_threads() == usable_cores()
    finally:
        lib.set_threads(before)
