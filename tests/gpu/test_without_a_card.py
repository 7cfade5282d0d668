"""What needs no card and no CuPy. Starting a GPU cannot be undone, so each test is a process."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
NO_CUPY = "import sys; sys.modules['cupy'] = None\n"
NEEDS_COMPILER = pytest.mark.skipif(
    not shutil.which(os.environ.get("CC", "cc")), reason="the stand-in compiles our CUDA sources"
)


def python(*arguments, **variables):
    path = [str(HERE / "stand_in"), *filter(None, [os.environ.get("PYTHONPATH")])]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(path), "OARLOCK_DEVICE": "", **variables}
    done = subprocess.run(
        [sys.executable, *arguments], env=env, cwd=HERE.parents[1], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-2000:]
    return done.stdout


@NEEDS_COMPILER
@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("test_*_on_gpu.py")))
def test_on_the_stand_in(name):
    python("-m", "pytest", "-q", "-m", "gpu", "-p", "no:cacheprovider", "--tb=short", HERE / name)


@NEEDS_COMPILER
def test_processes_average_their_gradients_through_the_host(tmp_path):
    pytest.importorskip("mpi4py")
    (tmp_path / "job.py").write_text("""
import paddle, paddle.distributed as dist
dist.init_parallel_env()
paddle.set_device(f"gpu:{dist.get_rank()}")
model, x = paddle.DataParallel(paddle.nn.Linear(1, 1)), paddle.full([1], dist.get_rank() + 1.0)
model(x).backward()
dist.all_reduce(x)
dist.all_gather(gathered := [], x)
grad = model.parameters()[0].grad
assert grad.place == x.place == gathered[0].place == paddle.CUDAPlace(dist.get_rank())
print(f"{grad.item()} {gathered[1].item()}")  # one write, which no other rank can split
""")
    printed = python("-m", "paddle.distributed.launch", "--nproc_per_node=2", tmp_path / "job.py")
    assert printed.count("1.5 3.0") == 2


def test_the_stand_in_is_strict():
    script = """
import cupy, numpy as np
x, host = cupy.zeros(2), np.zeros(2)
for mistake in (lambda: x + host, lambda: host * x, lambda: np.asarray(x),
                lambda: x[x.astype(int) + 2], lambda: np.concatenate([x, host]),
                lambda: x.max(initial=0), lambda: x.flags.writeable):
    try:
        mistake()
    except (AssertionError, AttributeError):
        print("refused")
"""
    assert python("-c", script).split() == ["refused"] * 7


def test_work_on_the_cpu_loads_nothing_of_the_gpu():
    script = """
import sys, paddle
paddle.set_device("cpu")
paddle.nn.Linear(2, 2)(paddle.ones([2])).cpu().sum().backward()
paddle.cuda.empty_cache()
print("cupy" in sys.modules, paddle.is_compiled_with_cuda())
print("oarlock._backends.cuda" in sys.modules)
"""
    assert python("-c", script).split() == ["False", "True", "False"]


@pytest.mark.parametrize(
    ("setup", "advice"),
    [
        (NO_CUPY, "pip install 'oarlock[cuda]'"),
        ("import cupy; cupy.__version__ = '13.6.0'\n", "older than 14"),
    ],
)
def test_asking_for_a_gpu_says_what_to_install(setup, advice):
    script = """
import paddle
assert not paddle.is_compiled_with_cuda() and paddle.get_cuda_rng_state() == []
for ask in (lambda: paddle.set_device("gpu"), lambda: paddle.CUDAPlace(0), paddle.ones([1]).cuda,
            paddle.ones([1]).pin_memory, paddle.device.Stream, paddle.cuda.memory_allocated):
    try:
        ask()
    except ValueError as error:
        print(error)
"""
    lines = python("-c", setup + script).splitlines()
    assert len(lines) == 6
    assert all(advice in line and "OARLOCK_DEVICE=cpu" in line for line in lines)


def test_the_cpu_takes_the_place_of_a_gpu():
    script = """
import paddle
paddle.set_device("gpu:1")
start, end = paddle.cuda.Event(True), paddle.cuda.Event(True)
start.record()
with paddle.cuda.stream(paddle.cuda.Stream()), paddle.amp.auto_cast():
    x = paddle.to_tensor([1.0, 2], place=paddle.CUDAPlace(0)).pin_memory().cuda()
    y = paddle.nn.Linear(2, 2).cuda()(x)
end.record()
paddle.device.cuda.synchronize()
print(y.place, y.dtype, paddle.cuda.max_memory_allocated(), start.elapsed_time(end) > 0)
"""
    printed = python("-c", NO_CUPY + script, OARLOCK_DEVICE="cpu")
    assert printed.split() == ["Place(cpu)", "paddle.float32", "0", "True"]
