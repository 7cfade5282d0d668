"""Fleet's timers, which libraries ask for at each log. None ever runs: use `paddle.profiler`."""

from typing import NoReturn

from oarlock._errors import FailedCheck


def is_timer_initialized() -> bool:
    """False."""
    return False


def get_timers() -> NoReturn:
    """Raises AssertionError, as Paddle does before its timers are started."""
    raise FailedCheck("get_timers: no timers are running")
