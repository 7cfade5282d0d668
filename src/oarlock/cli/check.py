"""`oarlock check`: the Paddle names and ops in a project that oarlock lacks."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from oarlock.cli import models, sources
from oarlock.cli.names import lack_of
from oarlock.cli.uses import Finder, Use

_CODE = (".py", ".pyw", ".ipynb")


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in _CODE


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class _Check:
    def __init__(self) -> None:
        self.uses: list[tuple[str, Use]] = []
        self.assigned: set[str] = set()
        self.model_findings: list[str] = []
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
                    self.uses += [(place, use) for use in finder.uses(tree)]
            except RecursionError:
                self.skip(place, "it is nested too deeply")
        self.assigned |= finder.assigned

    def read_model(self, path: Path) -> None:
        try:
            self.model_findings += [f"{path}: {lack}" for lack in models.lacks(path)]
            self.checked += 1
        except (OSError, ValueError) as error:
            self.skip(path, error)

    def findings(self) -> list[str]:
        lines = []
        for place, use in self.uses:
            if (lack := lack_of(use.name, use.modules)) and lack.name not in self.assigned:
                note = " (guarded by try or if)" if use.guarded else ""
                lines.append(f"{place}:{use.line}: {lack.name} {lack.kind}{note}")
        return [*dict.fromkeys(lines), *self.model_findings]


def main(paths: list[Path]) -> int:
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
    print(*findings, summary + (f"; {check.skipped} skipped" if check.skipped else ""), sep="\n")
    return 1 if findings else 0
