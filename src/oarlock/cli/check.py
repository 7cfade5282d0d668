"""`oarlock check`: the Paddle names and ops in a project that oarlock lacks."""

import collections
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from oarlock.cli import models, sources
from oarlock.cli.names import NOT_BUILT, Lack, lack_of
from oarlock.cli.reach import Reach
from oarlock.cli.uses import Finder, Use

_CODE = (".py", ".pyw", ".ipynb")


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in _CODE


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class _Finding(NamedTuple):
    rank: int
    place: str
    what: str


_STOPS, _REACHED, _UNDER_IF, _REST = range(4)
_HEADINGS = {
    _STOPS: "These stop a file from being imported, run or loaded:",
    _REACHED: "Entry points reach these:",
    _UNDER_IF: "Entry points reach these under an `if`:",
    _REST: "These are guarded, never called or out of reach:",
}


def _rank(use: Use, lack: Lack, is_reached: bool) -> int:
    """How likely a use is to break the program. A placeholder raises only when it is called."""
    is_placeholder = lack.kind == NOT_BUILT
    if use.guarded or (is_placeholder and use.inert) or (use.owner and not is_reached):
        return _REST
    if use.conditional:
        return _UNDER_IF
    return _REACHED if use.owner or (is_placeholder and not use.called) else _STOPS


def _lines(findings: list[_Finding], everything: bool) -> Iterator[str]:
    """The report, with a heading for each rank.

    Unless `everything` is wanted, a lack that is merely reached is listed once with the number of
    its other uses, and the findings of the last rank are only counted.
    """
    counts = collections.Counter(x.what for x in findings if x.rank != _REST)
    for rank, heading in _HEADINGS.items():
        lines = []
        for _, place, what in (x for x in findings if x.rank == rank):
            if everything:
                lines.append(f"{place}: {what}")
            elif rank == _STOPS:
                counts[what] -= 1
                lines.append(f"{place}: {what}")
            elif rank != _REST and (count := counts.pop(what, 0)):
                more = f" (and {_counted(count - 1, 'more use')})" if count > 1 else ""
                lines.append(f"{place}: {what}{more}")
        yield from [heading, *lines] if lines else []
    if not everything and (rest := sum(x.rank == _REST for x in findings)):
        yield f"Guarded, never called or out of reach: {_counted(rest, 'use')}; --all lists them"


class _Check:
    def __init__(self) -> None:
        self.uses: list[tuple[Path, str, Use]] = []
        self.reach = Reach()
        self.assigned: set[str] = set()
        self.model_findings: list[_Finding] = []
        self.checked = self.skipped = 0

    def skip(self, place: object, reason: object) -> None:
        self.skipped += 1
        print(f"{place}: skipped: {reason}", file=sys.stderr)

    def files(self, path: Path) -> Iterator[Path]:
        """What is in a folder, less hidden folders and environments; or the file that is meant."""
        if not path.is_dir():
            yield models.program_file(path) or path
            return
        for folder, inner, names in os.walk(path, onerror=lambda e: self.skip(e.filename, e)):
            inner[:] = sorted(
                name
                for name in inner
                if not name.startswith(".")
                and not any(Path(folder, name, x).exists() for x in ("pyvenv.cfg", "conda-meta"))
            )
            found = (Path(folder, name) for name in sorted(names) if not name.startswith("._"))
            yield from (file for file in found if _is_code(file) or models.is_program(file))

    def read_code(self, path: Path) -> None:
        finder, pieces = Finder(), sources.read(path)
        self.checked += not pieces or any(piece.tree is not None for piece in pieces)
        for place, tree, problem in pieces:
            try:
                if tree is None:
                    self.skip(place, problem)
                else:
                    self.uses += [(path, place, use) for use in finder.uses(tree)]
                    self.reach.add(path, tree)
            except RecursionError:
                self.skip(place, "it is nested too deeply")
        self.assigned |= finder.assigned

    def read_model(self, path: Path) -> None:
        try:
            self.model_findings += [_Finding(_STOPS, str(path), x) for x in models.lacks(path)]
            self.checked += 1
        except (OSError, ValueError) as error:
            self.skip(path, error)

    def findings(self) -> list[_Finding]:
        ranks, reached = dict[tuple[str, str], int](), self.reach.reached()
        for file, place, use in self.uses:
            lack = lack_of(use.name, use.modules, use.keywords)
            if lack and lack.name not in self.assigned:
                note = " (guarded by try or if)" if use.guarded else ""
                key = f"{place}:{use.line}", f"{lack.name} {lack.kind}{note}"
                rank = _rank(use, lack, (file, use.owner) in reached)
                ranks[key] = min(rank, ranks.get(key, rank))
        return [*(_Finding(rank, *key) for key, rank in ranks.items()), *self.model_findings]


def main(paths: list[Path], everything: bool = False) -> int:
    check = _Check()
    for path in paths:
        if not (path.exists() or models.program_file(path)):
            raise FileNotFoundError(f"there is no file or folder {str(path)!r}")
    for file in dict.fromkeys(file for path in paths for file in check.files(path)):
        if models.is_program(file) or file.suffix.lower() == ".json":
            check.read_model(file)
        else:
            check.read_code(file)
    if not check.checked:
        raise ValueError("found no script, notebook or saved model that could be read")
    findings = check.findings()
    verdict = f"{_counted(len(findings), 'use')} of what oarlock lacks"
    summary = f"{_counted(check.checked, 'file')}: {verdict if findings else 'nothing is lacking'}"
    summary += f"; {check.skipped} skipped" if check.skipped else ""
    print(*_lines(findings, everything), summary, sep="\n")
    return 1 if findings else 0
