"""What an `aoa_config` makes of tensors. Nothing is read until a part of a result is asked for."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from oarlock._core import dtypes
from oarlock._core.sizes import positive_axis
from oarlock._errors import InvalidArgument
from oarlock.distributed.flex_checkpoint.pieces import Whole, joined
from oarlock.distributed.flex_checkpoint.statements import Statement, parse

# A statement about a weight holds for its optimizer's state too.
_NUMBERS = (".beta1_pow_acc_0", ".beta2_pow_acc_0")
_SUFFIXES = ("", ".w_0", ".moment1_0", ".moment2_0", *_NUMBERS)


class Renamed(NamedTuple):
    made: dict[str, Whole]  # all that a statement has made
    remaining: dict[str, Whole]  # all, stored or made, that no statement has used
    skipped: set[str]  # by `_ -> key`


class Renaming:
    def __init__(self, config: Mapping[str, Any] | None) -> None:
        config = config or {}
        if config and "aoa_statements" not in config:
            raise InvalidArgument(f"aoa_config: needs 'aoa_statements', got {list(config)}")
        self.statements = list(map(parse, config.get("aoa_statements", ())))
        if config.get("aoa_config_reverse"):
            self.statements = [x.reversed() for x in self.statements[::-1]]
        self.depends_on_ways = any(
            x.fusion in ("fused_ffn", "fused_qkv_old") for x in self.statements
        )

    def apply(self, stored: Mapping[str, Whole], ways: Mapping[str, int]) -> Renamed:
        """`ways` has the wanted keys, each with the number of tensor-parallel ranks that cut it."""
        result = Renamed({}, dict(stored), set())
        lacking = [self._apply_to(suffix, stored, ways, result) for suffix in _SUFFIXES]
        for text in (statement.text for statement in self.statements):
            if (names := [found[text] for found in lacking if text in found]) and all(names):
                raise InvalidArgument(f"aoa_config: there is no {names[0]!r} for {text!r}")
        return result

    def _apply_to(
        self, suffix: str, stored: Mapping[str, Whole], ways: Mapping[str, int], result: Renamed
    ) -> dict[str, str]:
        """Apply to the keys that end in `suffix`. Returns what each statement lacked, or ""."""
        own, wanted = _ending_in(suffix, stored), _ending_in(suffix, ways)
        steps = [x for statement in self.statements for x in statement.expanded(own, wanted)]
        known, unused, lacking = dict(own), dict[str, Whole](), dict[str, str]()
        for at, step in enumerate(steps):
            if step.sources == ["_"]:
                result.skipped.update(name + suffix for name in step.results)
                continue
            absent = next((name for name in step.sources if name not in known), "")
            lacking[step.text] = lacking.get(step.text) or absent
            if absent:
                continue
            count = _ways_after(step.results[0], steps[at + 1 :], wanted) if step.fusion else 1
            made = _run(step, [known[name] for name in step.sources], count, suffix)
            for name in step.sources:
                unused.pop(name, None)
                if known[name] is own.get(name):
                    result.remaining.pop(name + suffix, None)
            known |= made
            unused |= made
            result.made.update({name + suffix: x for name, x in made.items()})
        result.remaining.update({name + suffix: x for name, x in unused.items()})
        return lacking


def _ending_in(suffix: str, items: Mapping[str, Any]) -> dict[str, Any]:
    return {key.removesuffix(suffix): x for key, x in items.items() if key.endswith(suffix)}


def _ways_after(name: str, later: Sequence[Statement], wanted: Mapping[str, int]) -> int:
    for step in later:
        if name not in wanted and name in step.sources:
            name = step.results[0]
    return wanted.get(name, 1)


def _run(step: Statement, sources: list[Whole], ways: int, suffix: str) -> dict[str, Whole]:
    if step.results == ["_"]:
        return {}
    if suffix in _NUMBERS:
        return dict.fromkeys(step.results, sources[-1])

    def transposed(tensors: list[Whole]) -> list[Whole]:
        return [_permuted(x, []) if at in step.transposed else x for at, x in enumerate(tensors)]

    try:
        made = _rearranged(step, sources if step.is_reversed else transposed(sources), ways)
        made = transposed(made) if step.is_reversed else made
        if "permute" in step.options:
            made = [_permuted(x, step.options["permute"]) for x in made]
        if (dtype := step.options.get("dtype", step.options.get("dst_dtype"))) and not suffix:
            made = [x.cast(dtypes.to_numpy(dtype)) for x in made]
    except (ValueError, IndexError) as error:
        raise InvalidArgument(f"aoa_config: {step.text!r} does not apply: {error}") from None
    return dict(zip(step.results, made, strict=True))


def _permuted(x: Whole, order: Sequence[int]) -> Whole:
    axes = list(range(len(x.shape)))
    if order and sorted(order) != axes:
        raise ValueError(f"permute needs an order of {len(axes)} axes, got {order}")
    return x.transposed(order or axes[::-1])


def _rearranged(step: Statement, sources: list[Whole], ways: int) -> list[Whole]:
    count = len(step.results)
    if step.fusion is None and len(sources) == count == 1:
        return sources
    if step.fusion is None and ("axis" not in step.options or min(len(sources), count) > 1):
        raise ValueError("it must join into one tensor or split one, along a given axis")
    axis = positive_axis(step.options.get("axis", 1), len(sources[0].shape), "axis")
    if step.fusion is None:
        return sources[0].split(count, axis) if count > 1 else [joined(sources, axis)]
    shares, groups = [1, 1], None
    if step.fusion != "fused_ffn":
        heads, kinds = (step.options.get(name) for name in ("num_heads", "num_key_value_groups"))
        if not (isinstance(heads, int) and isinstance(kinds, int) and heads >= kinds > 0):
            raise ValueError("it needs num_heads and num_key_value_groups")
        shares, groups = [heads // kinds, 1, 1], kinds if step.fusion == "fused_qkv" else None
    if not {len(sources), count} <= {1, len(shares)}:
        raise ValueError(f"{step.fusion} is between one tensor and {len(shares)}")
    if len(sources) == 1:
        sources = _unfused(sources[0], shares, groups or sources[0].ways, axis)
    if count > 1:
        return sources
    rounds = zip(*(x.split(groups or ways, axis) for x in sources), strict=True)
    return [joined([part for parts in rounds for part in parts], axis)]


def _unfused(x: Whole, shares: list[int], rounds: int, axis: int) -> list[Whole]:
    """A fused tensor holds a share of each part in turn, once for each rank or group of heads."""
    units = [part.split(sum(shares), axis) for part in x.split(rounds, axis)]
    spans = itertools.pairwise([0, *itertools.accumulate(shares)])
    return [joined([unit for own in units for unit in own[a:b]], axis) for a, b in spans]
