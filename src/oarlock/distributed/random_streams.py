"""Named random streams. Language models ask for them in one process too."""

import contextlib
from collections.abc import Iterable, Iterator

import numpy as np

from oarlock._core.random import Generator, default_generator
from oarlock._errors import InvalidArgument
from oarlock.distributed import topology
from oarlock.distributed.group import chosen
from oarlock.distributed.objects import from_all

MODEL_PARALLEL_RNG = "model_parallel_rng"


class RNGStatesTracker:
    """Streams of random numbers beside the default one."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.states_: dict[str, Iterable[int]] = {}
        self.seeds_: set[int] = set()

    def add(self, name: str, seed: int) -> None:
        if name in self.states_ or seed in self.seeds_:
            raise InvalidArgument(f"add: needs a new name and a new seed, got {name!r} and {seed}")
        self.seeds_.add(seed)
        self.states_[name] = Generator().manual_seed(seed).get_state()

    def get_states_tracker(self) -> dict[str, Iterable[int]]:
        return dict(self.states_)

    def set_states_tracker(self, states: dict[str, Iterable[int]]) -> None:
        self.states_ = dict(states)

    @contextlib.contextmanager
    def rng_state(self, name: str = MODEL_PARALLEL_RNG) -> Iterator[None]:
        """A block that draws from the stream `name`."""
        if name not in self.states_:
            raise InvalidArgument(f"rng_state: needs one of {list(self.states_)}, got {name!r}")
        outer = default_generator.get_state()
        try:
            default_generator.set_state(self.states_[name])
            yield
        finally:
            self.states_[name] = default_generator.get_state()
            default_generator.set_state(outer)


_tracker = RNGStatesTracker()


def get_rng_state_tracker() -> RNGStatesTracker:
    """The tracker of this process."""
    return _tracker


def model_parallel_random_seed(seed: int | None = None) -> None:
    """Seed the default stream alike on all ranks, and the named one by the part of the model.

    Without a `seed`, all ranks must call it, and the seed is drawn from rank 0's default stream.
    """
    if seed is None:
        drawn = np.random.default_rng(default_generator.next_key().view(np.uint64)).integers(2**31)
        seed = from_all(int(drawn), chosen(None), "model_parallel_random_seed")[0]
    hcg, part = topology._HYBRID_PARALLEL_GROUP, 0
    if hcg is not None:
        part = hcg.get_model_parallel_rank() * hcg.get_pipe_parallel_world_size() + hcg.stage_id
    _tracker.reset()
    _tracker.add(MODEL_PARALLEL_RNG, seed + 1 + part)
    default_generator.manual_seed(seed)
