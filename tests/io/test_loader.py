import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from paddle.io import DataLoader

import paddle
from paddle import io


class Numbers(io.Dataset):
    def __init__(self, count=10, accident=None):
        self.count, self.accident = count, accident

    def __len__(self):
        return self.count

    def __getitem__(self, i):
        if i == 5 and self.accident:
            self.accident()
        return np.full(3, i, "float32"), i


class Stream(io.IterableDataset):
    def __iter__(self):
        info = io.get_worker_info()
        yield from range(7) if info is None else range(info.id, 7, info.num_workers)


class Noise(Numbers):
    def __getitem__(self, i):
        return np.random.rand(), paddle.rand([1]), os.getpid()


@pytest.fixture(autouse=True)
def no_earlier_epochs():
    gc.collect()  # a caught exception holds its epoch, and so its workers


def labels(loader):
    return [batch[1].tolist() for batch in loader]


@pytest.mark.parametrize(
    "options", [{}, {"num_workers": 2, "use_shared_memory": False}, {"num_workers": 3}]
)
def test_batches_arrive_in_order(options):
    batches = list(DataLoader(Numbers(), batch_size=4, **options))
    assert labels(batches) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9]]
    assert batches[2][0].tolist() == [[8] * 3, [9] * 3]
    assert (batches[0][0].dtype, batches[0][1].dtype) == (paddle.float32, paddle.int64)
    batches[0][0].zero_()  # a batch is the program's own to write to
    assert batches[1][0][0].tolist() == [4] * 3


@pytest.mark.parametrize("workers", [0, 2])
def test_a_stream_gives_each_sample_once(workers):
    batches = DataLoader(Stream(), batch_size=2, num_workers=workers)
    assert sorted(n for batch in batches for n in batch.tolist()) == list(range(7))


def test_shuffling_follows_numpy():
    np.random.seed(3)
    expected = np.random.choice(10, 10, False).tolist()
    np.random.seed(3)
    assert labels(DataLoader(Numbers(), batch_size=10, shuffle=True)) == [expected]


def test_nested_samples_and_ragged_ones():
    (batch,) = DataLoader([{"x": np.ones(2), "name": "a", "pair": (1, 2.0)}] * 3, batch_size=3)
    assert (batch["x"].shape, batch["name"], batch["pair"][1].tolist()) == (
        [3, 2],
        ["a"] * 3,
        [2] * 3,
    )
    with pytest.raises(ValueError, match="one shape"):
        list(DataLoader([np.ones(2), np.ones(3)], batch_size=2))


def test_workers_are_seeded_apart_and_repeatably():
    def run():
        np.random.seed(0)
        return [(float(a), float(b)) for a, b, _ in DataLoader(Noise(4), num_workers=2)]

    first = run()
    assert first == run()
    assert len(set(np.ravel(first))) == 8


@pytest.mark.parametrize("workers", [0, 1])
def test_the_error_of_a_dataset_arrives_with_its_traceback(workers):
    with pytest.raises(KeyError, match="five") as caught:
        list(DataLoader(Numbers(accident=lambda: {}["five"]), num_workers=workers))
    assert not workers or "in __getitem__" in str(caught.value.__cause__)


@pytest.mark.parametrize(
    ("accident", "words"),
    [
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "signal 9"),
        (lambda: os._exit(3), "status 3"),
        (lambda: time.sleep(60), "no batch in"),
    ],
)
def test_a_dead_or_stuck_worker_raises(accident, words):
    timeout = 0.3 if words == "no batch in" else 0
    with pytest.raises(RuntimeError, match=words):
        list(DataLoader(Numbers(accident=accident), num_workers=1, timeout=timeout))
    assert not multiprocessing.active_children()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_workers_fork_although_pythons_own_default_was_fixed(monkeypatch):
    monkeypatch.setattr(multiprocessing, "get_all_start_methods", lambda: ["forkserver", "fork"])
    monkeypatch.setattr(multiprocessing, "get_start_method", lambda allow_none: "forkserver")
    loader = DataLoader([1, 2], collate_fn=lambda batch: str(batch), num_workers=1)  # no pickle
    assert list(loader) == ["[1]", "[2]"]


@pytest.mark.skipif(sys.platform != "linux", reason="counts descriptors in /proc")
def test_abandoned_epochs_leave_nothing():
    loader = DataLoader(Numbers(100), num_workers=2)
    before = len(os.listdir("/proc/self/fd"))
    for _ in range(4):
        next(iter(loader))
    assert not multiprocessing.active_children()
    assert len(os.listdir("/proc/self/fd")) <= before


def test_persistent_workers_start_each_epoch_afresh():
    loader = DataLoader(Numbers(), batch_size=2, num_workers=2, persistent_workers=True)
    next(iter(loader))
    workers = set(multiprocessing.active_children())
    assert labels(loader) == labels(loader) == [[i, i + 1] for i in range(0, 10, 2)]
    assert set(multiprocessing.active_children()) == workers


SPAWNING = """
import multiprocessing, numpy as np, paddle
class Rows(paddle.io.Dataset):
    def __len__(self): return 6
    def __getitem__(self, i): return np.full(1000, i), paddle.full([2], i)
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    loader = paddle.io.DataLoader(Rows(), batch_size=2, num_workers=1, persistent_workers=True)
    print([(int(a.sum()), int(b.sum())) for a, b in loader])
    rows = paddle.io.TensorDataset([paddle.arange(3)])
    print([int(x) for (x,) in paddle.io.DataLoader(rows, num_workers=1)])
"""


def test_spawned_workers_and_exit_with_workers_alive(tmp_path):
    script = Path(tmp_path, "spawning.py")
    script.write_text(SPAWNING)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=200)
    assert (done.stdout, done.stderr) == ("[(1000, 2), (5000, 10), (9000, 18)]\n[0, 1, 2]\n", "")


def test_joining_and_splitting_datasets():
    joined = io.ConcatDataset([[1, 2], [3], [4, 5]])
    assert (list(joined), joined[-1]) == ([1, 2, 3, 4, 5], 5)
    assert io.ComposeDataset([[1, 2], [(3, 4), (5, 6)]])[1] == (2, 5, 6)
    parts = io.random_split(joined, [0.5, 0.5])
    assert [len(part) for part in parts] == [3, 2]
    assert sorted([*parts[0], *parts[1]]) == [1, 2, 3, 4, 5]


def test_samplers():
    shares = [list(io.DistributedBatchSampler(range(7), 2, 2, rank)) for rank in (0, 1)]
    assert shares == [[[0, 1], [4, 5]], [[2, 3], [6, 0]]]
    assert set(io.WeightedRandomSampler([0, 1, 0, 1], 2, replacement=False)) == {1, 3}
    assert list(io.BatchSampler(range(5), batch_size=2, drop_last=True)) == [[0, 1], [2, 3]]
    with pytest.raises(ValueError, match="batch_size"):
        DataLoader(Numbers(), batch_size=0)
