"""The hidden files that saves write to, and clearing away those of saves that were killed.

A draft is named after its target and its host, and is locked while its save lives. Some network
file systems do not share locks, so the draft of another host is left alone until it is a day old.
"""

import contextlib
import functools
import os
import platform
import sys
import time
import zlib
from collections.abc import Iterator
from typing import IO

if sys.platform != "win32":
    import fcntl

ABANDONED_AFTER_SECONDS = 24 * 3600
ENTRIES_PER_SAVE = 1000
# For each large folder: its drafts, and for how many more saves that list will do.
_listed: dict[str, tuple[list[str], int]] = {}


def short_name(text: str) -> str:
    return f"{zlib.crc32(os.fsencode(text)):08x}"


def _drafts_in(folder: str) -> list[str]:
    """A large folder is listed less often, or filling it would take quadratic time."""
    drafts, uses = _listed.pop(folder, ([], 0))
    if not uses:
        names = os.listdir(folder)
        drafts = [name for name in names if name.startswith(".oarlock-")]
        uses = 1 + len(names) // ENTRIES_PER_SAVE
    if uses > 1:
        _listed[folder] = drafts, uses - 1
    return drafts


def _clear(draft: str, is_of_this_host: bool) -> None:
    """Remove a draft that was abandoned. One whose save still runs stays, and may raise OSError."""
    is_old = time.time() - os.lstat(draft).st_mtime > ABANDONED_AFTER_SECONDS
    # Windows needs no lock, since it refuses to remove a file that is open.
    if is_old or (is_of_this_host and sys.platform == "win32"):
        os.unlink(draft)
    elif is_of_this_host:
        with open(os.open(draft, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            os.unlink(draft)


@contextlib.contextmanager
def _locked(file: IO[bytes]) -> Iterator[None]:
    """The lock outlasts the closing of `file`, which comes before its renaming."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            held = os.dup(file.fileno())
            stack.callback(os.close, held)
            with contextlib.suppress(OSError):  # some file systems have no locks
                fcntl.flock(held, fcntl.LOCK_EX)
        yield


@contextlib.contextmanager
def draft_for(target: str, mode: int) -> Iterator[IO[bytes]]:
    """A new, open file beside `target`. It is removed afterwards, unless it was renamed."""
    folder, name = os.path.split(target)
    prefix = f".oarlock-{short_name(name)}-"
    own = prefix + short_name(platform.node())
    with contextlib.suppress(OSError):  # a folder may be writable and not readable
        for other in _drafts_in(folder):
            if other.startswith(prefix):
                with contextlib.suppress(OSError):
                    _clear(os.path.join(folder, other), other.startswith(own))
    opener = functools.partial(os.open, mode=mode)
    while True:
        draft = os.path.join(folder, f"{own}-{os.urandom(8).hex()}.tmp")
        try:
            with open(draft, "xb", opener=opener) as file, _locked(file):
                if os.path.exists(draft):  # else it was cleared away before it was locked
                    yield file
                    return
        finally:
            with contextlib.suppress(OSError):
                os.unlink(draft)
