"""A first pass over a pickle, which refuses what would crash the unpickler itself."""

import pickletools
from typing import Any

from oarlock._formats.files import require

MAX_TUPLE_DEPTH = 500


def check(file: Any, size: int) -> None:
    """Refuse sizes beyond the file, a memo that is all gaps, and tuples too deep to hash.

    Python hashes a tuple by unchecked recursion. So this follows each object's depth on the stack.
    """
    stack: list[int] = []
    marks: list[int] = []
    memo: dict[int, int] = {}
    steps: Any = pickletools.genops(file)
    frame_end = None
    for count, (code, argument, at) in enumerate(steps):
        name, taken = code.name, code.stack_before
        if frame_end is not None and (at >= frame_end or name == "FRAME"):
            # The unpickler would drop the rest of the frame, and so run other opcodes than these.
            require(at == frame_end, "an opcode that lies across two frames")
            frame_end = None
        if name == "MARK":
            marks.append(len(stack))
        elif name == "FRAME":
            require(argument <= size, "a frame that is longer than the file")
            frame_end = file.tell() + argument
        elif name.endswith("GET"):
            stack.append(memo[argument])
        elif name.endswith("PUT") or name == "MEMOIZE":
            require((argument or 0) <= count + 255, "a memo that is larger than the file")
            memo[len(memo) if argument is None else argument] = stack[-1]
        elif name == "POP" and marks and marks[-1] == len(stack):
            marks.pop()
        else:
            if pickletools.markobject in taken:
                start = marks.pop() - taken.index(pickletools.markobject)
            else:
                start = len(stack) - len(taken)
            depth = max(stack[start:], default=0) + ("TUPLE" in name)
            require(depth <= MAX_TUPLE_DEPTH, "too deep a nesting")
            stack[start:] = [depth] * len(code.stack_after)
