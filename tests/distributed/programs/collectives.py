"""Three ranks check each collective against NumPy."""

import datetime
import itertools
import os
from unittest import mock

import numpy as np
import paddle.distributed as dist
import pytest
from paddle.distributed.communication.batch_isend_irecv import _coalescing_manager

import paddle
from oarlock.distributed import messages, primitives

dist.init_parallel_env()
rank, size, Op = dist.get_rank(), dist.get_world_size(), dist.ReduceOp
everyone = range(size)
DTYPES = """bool uint8 int8 int16 int32 int64 uint16 uint32 uint64 float8_e4m3fn float8_e5m2 float16
bfloat16 float32 float64 complex64 complex128""".split()  # noqa: SIM905


def same(got, expected):
    if isinstance(expected, list):
        return [same(*pair) for pair in zip(got, expected, strict=True)]
    assert (got.dtype, got.shape) == (expected.dtype, expected.shape)
    np.testing.assert_array_equal(*[x.astype("complex128").numpy() for x in (got, expected)])


def check_all(dtype, shape, sync):
    def tensor(array):
        return paddle.to_tensor(array).astype(getattr(paddle, dtype))

    def values(source, part=0):
        found = np.random.RandomState(10 * source + part).randint(0, 3, shape)
        return np.array(found + (1j * source if "complex" in dtype else 0))

    def own(part=0):  # the ranks differ in layout
        return tensor(values(rank, part).T.copy()).T if rank == 1 else tensor(values(rank, part))

    def run(function, *arguments):
        task = function(*arguments, sync_op=sync)
        assert (sync or task.wait()) and task.is_completed()

    each = [values(source) for source in everyone]
    reductions = {Op.SUM: np.sum, Op.PROD: np.prod, Op.MAX: np.max, Op.MIN: np.min}
    for op, reference in list(reductions.items())[: 2 if "complex" in dtype else 4]:
        run(dist.all_reduce, x := own(), op)
        same(x, tensor(reference(each, 0)))
    run(dist.reduce, x := own(), 1)
    same(x, tensor(np.sum(each, 0)) if rank == 1 else own())
    run(dist.reduce_scatter, x := own(), [own(part) for part in everyone])
    same(x, tensor(np.sum([values(source, rank) for source in everyone], 0)))
    run(dist.broadcast, x := own(), 1)
    same(x, tensor(each[1]))
    run(dist.all_gather, parts := [], own())
    same(parts, list(map(tensor, each)))
    run(dist.gather, own(), parts := [], 2)
    same(parts, list(map(tensor, each)) if rank == 2 else [])
    run(dist.scatter, x := own(), [own(part) for part in everyone] if rank == 1 else None, 1)
    same(x, tensor(values(1, rank)))
    run(dist.alltoall, parts := [own()] * size, [own(part) for part in everyone])
    same(parts, [tensor(values(source, rank)) for source in everyone])
    sending = dist.isend(own(), (rank + 1) % size)
    run(dist.recv, x := own(), (rank - 1) % size)
    sending.wait()
    same(x, tensor(each[rank - 1]))


for number, dtype in enumerate(DTYPES):
    check_all(dtype, (2, 3), sync=number % 2 == 0)
for dtype, shape, sync in itertools.product(["bfloat16", "int64"], [(), (0, 2)], [True, False]):
    check_all(dtype, shape, sync)

# What is too long for MPI's counts goes as one block.
with mock.patch.object(messages, "MOST", 5):
    for dtype in ("bool", "float32"):
        check_all(dtype, (2, 7), sync=True)

# Values at the edge: NaN, the top of an unsigned type, and a mean whose sum would overflow.
dist.all_reduce(x := paddle.to_tensor([np.nan if i == rank else 0.0 for i in everyone]), Op.MAX)
assert x.isnan().all()
dist.all_reduce(x := paddle.to_tensor(100 * rank, "uint8"), Op.MAX)
dist.all_reduce(y := paddle.to_tensor(100 + rank, "int8"), Op.AVG)
dist.all_reduce(z := paddle.to_tensor(rank**2, "float32"), Op.AVG)
assert (x.item(), y.item(), z.item()) == (200, 101, pytest.approx(5 / 3))

# Joined tensors, views, uneven runs, and a size that is sent in pieces.
dist.stream.all_gather(x := paddle.zeros([6]), paddle.full([2], rank, "float32"))
assert x.tolist() == [0, 0, 1, 1, 2, 2]
dist.all_reduce(x[::2], sync_op=False)
dist.wait(x)
assert x.tolist() == [0, 0, 3, 1, 6, 2]
x = paddle.zeros([3 * rank, 2])
dist.alltoall_single(x, paddle.full([3, 2], rank, "float32"), [0, 1, 2], [rank] * 3)
assert x[:, 1].tolist() == np.repeat(everyone, rank).tolist()
dist.alltoall_single(x := paddle.zeros([3], "int64"), paddle.arange(3) + 10 * rank)
assert x.tolist() == [rank, 10 + rank, 20 + rank]
dist.all_reduce(x := paddle.arange(100_000))
same(x, paddle.arange(100_000) * 3)

dist.all_gather_object(items := [], {"rank": rank})
assert items == [{"rank": source} for source in everyone]
dist.broadcast_object_list(items := [rank, "a" * rank], 2)
assert items == [2, "aa"]
dist.scatter_object_list(items, ["a", "b", "c"] if rank == 1 else None, 1)
assert items == ["abc"[rank]]

pair, x = dist.new_group([2, 1]), paddle.to_tensor(rank)
assert (dist.get_rank(pair), dist.get_world_size(pair)) == (rank - 1, 2)
if pair.is_member():
    dist.broadcast(x, 2, pair)
    exchange = dist.send_object_list if rank == 1 else dist.recv_object_list
    exchange(items, 3 - rank, pair)
    assert (x.item(), items) == (2, ["b"])
else:
    with pytest.warns(UserWarning, match="rank 0 is not in"):
        dist.all_reduce(x, group=pair)


@paddle.jit.to_static(full_graph=True)
def total(x):
    dist.all_reduce(y := x * 2)
    return y


assert [total(paddle.to_tensor(rank + shift)).item() for shift in (0, 1)] == [6, 12]


def exchanged(x):
    dist.broadcast(y := x + 1, 1)
    dist.all_gather(parts := [], x * y)
    dist.alltoall(swapped := [], [part * rank for part in parts])
    dist.reduce_scatter(y, swapped)
    dist.reduce(y, 2)
    for _ in range(2 * (rank == 2)):  # equal calls, whose results nothing reads
        dist.send(y, 0)
    for _ in range(2 * (rank == 0)):
        dist.recv(y, 2)
    return y


traced = paddle.jit.to_static(exchanged, full_graph=True)
for shift in range(3):
    same(traced(x := paddle.arange(2.0) + rank + shift), exchanged(x))


def around(x):
    """From rank 0 to rank 1. The tokens tie both ends to the loss."""
    world, none = {"group": dist.get_group()}, x.sum() * 0
    if rank == 0:
        return x + primitives.send(x, peer=1, **world)
    return x * primitives.receive(none, shape=(3, 2), peer=0, **world) if rank == 1 else x


def check_derivatives(function, one_loss=False, same_input=False):
    """Of the job's loss, to the second order, against differences along a direction."""

    def over_ranks(value, is_common):
        dist.all_reduce(value := value.detach().clone(), Op.AVG if is_common else Op.SUM)
        return value.item()

    def loss(x):
        return function(x).sin().sum()

    x, v = map(paddle.to_tensor, np.random.RandomState(0 if same_input else rank).rand(2, 3, 2))
    before, here, after = (over_ranks(loss(x + h * v), one_loss) for h in (-1e-4, 0, 1e-4))
    x.stop_gradient = False
    slope = (paddle.grad(loss(x), x, create_graph=True)[0] * v).sum()
    assert over_ranks(slope, same_input) == pytest.approx((after - before) / 2e-4, 1e-5)
    curvature = over_ranks((paddle.grad(slope, x)[0] * v).sum(), same_input)
    assert curvature == pytest.approx((after - 2 * here + before) / 1e-8, 1e-4)
    if function is not around:
        mapped = paddle.func.vmap(function)(paddle.stack([v, 2 * v]))
        np.testing.assert_allclose(mapped, paddle.stack([function(v), function(2 * v)]))
    x.clear_gradient()
    paddle.jit.to_static(loss, full_graph=True)(x).backward()
    assert (x.grad * v).sum().item() == pytest.approx(slope.item())


def on_all(op, **attrs):
    return lambda x: op(x, group=dist.get_group(), **attrs)


for function in (
    on_all(primitives.all_gather),
    on_all(primitives.alltoall),
    on_all(primitives.all_reduce, how=Op.SUM),
    on_all(primitives.reduce_scatter, how=Op.AVG),
    on_all(primitives.broadcast, root=1),
    on_all(primitives.reduce, how=Op.AVG, root=2),
    around,
):
    check_derivatives(function)
for function in (primitives.total, primitives.all_rows):
    check_derivatives(on_all(function), one_loss=True)
for function in (primitives.replicate, primitives.own_row):
    check_derivatives(lambda x, op=function: on_all(op)(x) * (1 + rank), same_input=True)

x = paddle.zeros([], "int64")
ring = [
    dist.P2POp(dist.isend, x + rank, (rank + 1) % size),
    dist.P2POp(dist.irecv, x, (rank - 1) % size),
]
assert all(task.wait() for task in dist.batch_isend_irecv(ring)) and x.item() == (rank - 1) % size
with _coalescing_manager(None, tasks := []):
    tasks += [dist.isend(x.clone(), (rank - 1) % size), dist.irecv(x, (rank + 1) % size)]
assert all(task.wait() for task in tasks) and x.item() == rank

communicator = (gone := dist.new_group()).channel.comm
dist.destroy_process_group(gone)
assert not communicator
with pytest.raises(ValueError, match="its group was destroyed"):
    dist.barrier(gone)

# A mistake raises on every rank, and the job can go on.
with pytest.raises(ValueError, match=r"rank 0 is at all_gather of float32\[0\], and rank 1 at"):
    dist.all_gather([], paddle.ones([rank]))
with pytest.raises(ValueError, match="rank 0 is at barrier"):
    dist.all_reduce(x) if rank else dist.barrier()
with pytest.raises(TypeError, match="no MAX of complex64"):
    dist.all_reduce(paddle.to_tensor(1j), Op.MAX)
hasty = dist.new_group(timeout=datetime.timedelta(seconds=0.2))
if rank == 0:
    with pytest.raises(TimeoutError, match="recv"):
        dist.recv(x, 1, hasty)
dist.barrier()
if rank == 1:
    dist.send(x, 0, hasty)

assert (os.environ["PADDLE_TRAINER_ID"], os.environ["PADDLE_TRAINERS_NUM"]) == (str(rank), "3")
assert dist.ParallelEnv().trainer_endpoints.index(dist.ParallelEnv().current_endpoint) == rank
print(f"rank {rank} is done, with {os.environ['OMP_NUM_THREADS']} threads")
