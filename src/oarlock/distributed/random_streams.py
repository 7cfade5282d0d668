"""Named random streams. Language models ask for them in one process too."""

import contextlib
from collections.abc import Iterable, Iterator

from oarlock._core.random import Generator, default_generator
from oarlock._errors import InvalidArgument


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
    def rng_state(self, name: str = "model_parallel_rng") -> Iterator[None]:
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
