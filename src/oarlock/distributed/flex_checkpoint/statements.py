"""The statements of an `aoa_config`, `a, b^T -> c, axis=1`: parsing, and expanding wildcards."""

import ast
import dataclasses
import re
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from oarlock._errors import InvalidArgument, Unsupported

FUSIONS = ("fused_ffn", "fused_qkv", "fused_qkv_old")
_OPTIONS = (
    "axis",
    "dtype",
    "src_dtype",
    "dst_dtype",
    "permute",
    "num_heads",
    "num_key_value_groups",
)
_ITEM = re.compile(r"""(?:"[^"]*"|'[^']*'|\[[^]]*]|[^,])+""")
_NUMBER = re.compile(r"(\$LAYER_ID_OFFSET|\$LAYER_ID|\$EXPERT_ID|\*)")


@dataclasses.dataclass(frozen=True)
class Statement:
    text: str
    sources: list[str]
    results: list[str]
    fusion: str | None
    options: dict[str, Any]
    transposed: Collection[int] = ()  # the sources, or in a reversed statement the results
    is_reversed: bool = False

    def reversed(self) -> "Statement":
        options = dict(self.options)
        if "dtype" in options:
            raise InvalidArgument(f"to reverse {self.text!r}, give it src_dtype and dst_dtype")
        if "src_dtype" in options:
            options["dst_dtype"] = options["src_dtype"]
        if options.get("permute"):
            options["permute"] = np.argsort(options["permute"]).tolist()
        return dataclasses.replace(
            self, sources=self.results, results=self.sources, options=options, is_reversed=True
        )

    def expanded(self, stored: Collection[str], wanted: Collection[str]) -> Iterator["Statement"]:
        """One for each layer and expert that is stored. A `*` becomes a list of keys."""
        pattern = next((name for name in self.sources if "$" in name), None)
        found = [{}] if pattern is None else [numbers for numbers, _ in _matches(pattern, stored)]
        for numbers in {tuple((k, n) for k, n in x.items() if k != "*"): x for x in found}.values():
            sources = _starred([_filled(name, numbers, 0) for name in self.sources], stored)
            results = _starred([_filled(name, numbers, -1) for name in self.results], wanted)
            marked = results if self.is_reversed else sources
            transposed = [at for at, (origin, _) in enumerate(marked) if origin in self.transposed]
            yield dataclasses.replace(
                self,
                sources=[name for _, name in sources],
                results=[name for _, name in results],
                transposed=transposed,
            )


def _matches(pattern: str, keys: Collection[str]) -> list[tuple[dict[str, int], str]]:
    """The keys that fit, in the order of their numbers, each with these by their wildcards."""
    parts = _NUMBER.split(pattern)
    regex = re.compile(r"(\d+)".join(map(re.escape, parts[::2])))
    found = sorted((list(map(int, x.groups())), key) for key in keys if (x := regex.fullmatch(key)))
    return [(dict(zip(parts[1::2], numbers, strict=True)), key) for numbers, key in found]


def _filled(name: str, numbers: dict[str, int], shift: int) -> str:
    def number(found: re.Match[str]) -> str:
        if found[0] == "*" or found[0] not in numbers:
            return found[0]
        return str(numbers[found[0]] + shift * found[0].endswith("_OFFSET"))

    return _NUMBER.sub(number, name)


def _starred(names: list[str], keys: Collection[str]) -> list[tuple[int, str]]:
    return [
        (at, key)
        for at, name in enumerate(names)
        for key in ([key for _, key in _matches(name, keys)] if "*" in name else []) or [name]
    ]


def _items(text: str) -> list[str]:
    """`x[0:2]` stands for `x_0, x_1`."""
    items = []
    for item in map(str.strip, _ITEM.findall(text)):
        run = re.fullmatch(r"([^=]+)\[(\d+):(\d+)]", item)
        items += [f"{run[1]}_{n}" for n in range(int(run[2]), int(run[3]))] if run else [item]
    return items


def _value(text: str) -> Any:
    text = text.strip().strip("'\"")
    return ast.literal_eval(text) if re.fullmatch(r"-?\d+|\[[\d, ]*]", text) else text


def parse(text: str) -> Statement:
    left, _, right = text.partition("->")
    sources, items = _items(left), _items(right)
    options = {x.partition("=")[0].strip(): _value(x.partition("=")[2]) for x in items if "=" in x}
    fusion = next((x for x in items if x in FUSIONS), None)
    results = [x for x in items if "=" not in x and x != fusion]
    unknown = [
        *options.keys() - _OPTIONS,
        *(x for x in results[1:] if re.fullmatch(r"fused_\w+", x)),
    ]
    if unknown:
        raise Unsupported(f"aoa_config: there is no {unknown[0]}, which {text!r} asks for")
    if not (sources and results) or "->" in right or any("^" in x for x in results):
        raise InvalidArgument(
            f"aoa_config: a statement is like 'a^T, b -> c, axis=0', got {text!r}"
        )
    transposed = [at for at, name in enumerate(sources) if name.endswith("^T")]
    sources = [name.removesuffix("^T") for name in sources]
    return Statement(text, sources, results, fusion, options, transposed)
