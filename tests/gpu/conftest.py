import pytest

import paddle


@pytest.fixture(autouse=True)
def _needs_a_gpu(request):
    """Each test starts with the CPU as the current device."""
    if request.node.get_closest_marker("gpu") and not paddle.is_compiled_with_cuda():
        pytest.fail("`-m gpu` needs CuPy and a card", pytrace=False)
    yield
    paddle.set_device("cpu")


@pytest.fixture
def counts():
    """The stand-in's counts of waits, uploads and launches."""
    import cupy

    if not hasattr(cupy, "_counts"):
        pytest.skip("only the stand-in counts")
    cupy._counts.clear()
    return cupy._counts
