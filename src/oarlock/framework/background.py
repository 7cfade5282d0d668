"""Saving while training goes on."""

from __future__ import annotations

import atexit
import concurrent.futures
import io
import os
from typing import Any

from oarlock.framework.io import File, save, writing_to

# One thread, so that the last save to a path is the one that stays.
_writer = concurrent.futures.ThreadPoolExecutor(1, "async_save")
_tasks: list[concurrent.futures.Future[None]] = []


def _write(path: Any, content: io.BytesIO) -> None:
    with writing_to(path) as file:
        file.write(content.getbuffer())


def async_save(
    obj: object, path: File, protocol: int = 4, sync_other_task: bool = False, **configs: Any
) -> None:
    """Save `obj` as it is now into memory, from where a thread writes it to `path`.

    See `paddle.framework.io.save`. The error of a write that failed is raised by the next call of
    this function or of `clear_async_save_task_queue`.

    Args:
        sync_other_task: Whether to wait for the earlier saves first.
    """
    save(obj, content := io.BytesIO(), protocol, **configs)
    earlier = [task for task in _tasks if sync_other_task or task.done()]
    concurrent.futures.wait(earlier)
    target = path if hasattr(path, "write") else os.path.abspath(os.fsdecode(path))
    _tasks.append(_writer.submit(_write, target, content))
    _collect(earlier)


def _collect(tasks: list[concurrent.futures.Future[None]]) -> None:
    for task in tasks:
        _tasks.remove(task)
        task.result()


@atexit.register
def clear_async_save_task_queue() -> None:
    """Wait until all that `async_save` was given is written."""
    concurrent.futures.wait(_tasks)
    _collect(_tasks.copy())


def _start_afresh() -> None:
    """A forked child has no thread, and the saves are its parent's."""
    global _writer
    _writer = concurrent.futures.ThreadPoolExecutor(1, "async_save")
    _tasks.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
