"""Sums of products over labelled axes, computed as batched matrix products."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core.calls import public
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck
from oarlock._ops.matrices import identity
from oarlock._typing import Tensors
from oarlock.tensor.joining import some_tensors
from oarlock.tensor.layout import fresh
from oarlock.tensor.slicing import diagonal

__all__ = ["einsum"]

# A tensor, and a label for each of its axes.
Term = tuple[Tensor, list[Any]]

_GUESSED_SIZE = 32  # for choosing an order, in place of a size that is not known yet


def _without_repeats(x: Tensor, labels: list[Any], caller: str) -> Term:
    for first, label in enumerate(labels):
        if label in labels[first + 1 :]:
            second = labels.index(label, first + 1)
            if differ(x._shape[first], x._shape[second]):
                raise FailedCheck(f"{caller}: a diagonal needs equal sizes, got {list(x._shape)}")
            rest = [other for at, other in enumerate(labels) if at not in (first, second)]
            return _without_repeats(diagonal(x, 0, first, second), [*rest, label], caller)
    return x, labels


def _sizes(terms: Sequence[Term], caller: str) -> dict[Any, int]:
    """The size for each label, to which a size of 1 broadcasts."""
    sizes: dict[Any, int] = {}
    for x, labels in terms:
        for label, size in zip(labels, x._shape, strict=True):
            if sizes.setdefault(label, size) == 1:
                sizes[label] = size
            elif size != 1 and differ(size, sizes[label]):
                shapes = " and ".join(str(list(x._shape)) for x, _ in terms)
                raise FailedCheck(f"{caller}: matched axes must have one size, got {shapes}")
    return sizes


def _summed(term: Term, needed: set[Any]) -> Term:
    x, labels = term
    axes = tuple(at for at, label in enumerate(labels) if label not in needed)
    return ops.sum_(x, axes=axes) if axes else x, [label for label in labels if label in needed]


def _arranged(term: Term, *groups: list[Any]) -> Tensor:
    """The tensor with one axis for each group of labels."""
    x, labels = term
    perms = [[labels.index(label) for label in group] for group in groups]
    moved = ops.transpose(x, perm=tuple(at for perm in perms for at in perm))
    return ops.reshape(moved, shape=tuple(prod(x._shape[at] for at in perm) for perm in perms))


def _pair(left: Term, right: Term, needed: set[Any], sizes: dict[Any, int]) -> Term:
    left, right = _summed(left, needed | set(right[1])), _summed(right, needed | set(left[1]))
    shared = [label for label in left[1] if label in right[1]]
    batch, inner = (
        [label for label in shared if (label in needed) is kept] for kept in (True, False)
    )
    rows, columns = (
        [label for label in labels if label not in shared] for _, labels in (left, right)
    )
    a, b = _arranged(left, batch, rows, inner), _arranged(right, batch, inner, columns)
    labels = batch + rows + columns
    out = ops.matmul(a, b) if inner else a * b
    return ops.reshape(out, shape=tuple(sizes[label] for label in labels)), labels


def _order(terms: Sequence[Term], output: list[Any], sizes: dict[Any, int]) -> list[Any]:
    """Which terms to take out at each step. Their product goes to the end of the list."""
    if len(terms) < 3:
        return [(0, 1)] * (len(terms) - 1)
    from opt_einsum.paths import greedy  # most programs never need it

    guessed = {label: size if known(size) else _GUESSED_SIZE for label, size in sizes.items()}
    return list(greedy([frozenset(labels) for _, labels in terms], frozenset(output), guessed))


def contract(terms: Sequence[Term], output: list[Any], caller: str) -> Tensor:
    """The product of all terms, summed over each label that `output` lacks."""
    tensors = ops.promote(*[x for x, _ in terms])
    terms = [_without_repeats(x, term[1], caller) for x, term in zip(tensors, terms, strict=True)]
    sizes = _sizes(terms, caller)
    left: list[Term] = []
    for x, labels in terms:
        shape = tuple(sizes[label] for label in labels)
        left.append((x if shape == x._shape else ops.broadcast_to(x, shape=shape), labels))
    for step in _order(left, output, sizes):
        taken = [left.pop(at) for at in sorted(step, reverse=True)]
        result = taken.pop()
        while taken:
            other = taken.pop()
            needed = set(output).union(*[labels for _, labels in left + taken])
            result = _pair(result, other, needed, sizes)
        left.append(result)
    x, labels = _summed(left[0], set(output))
    if labels == output and len(terms) > 1:
        return x
    return fresh(ops.transpose(x, perm=tuple(map(labels.index, output))))


def _labels(text: str, spare: int) -> list[Hashable]:
    """Letters, with `...` as `spare` numbers that count down to 0."""
    before, dots, after = text.partition("...")
    if not all(letter.isascii() and letter.isalpha() for letter in before + after):
        raise FailedCheck(f"einsum: labels must be letters and one '...' at most, got {text!r}")
    return [*before, *reversed(range(spare if dots else 0)), *after]


@public
def einsum(equation: str, *operands: Tensors) -> Tensor:
    """Sums of products in Einstein's notation, such as "bij,bjk->bik".

    Of three tensors or more, pairs are multiplied in an order that keeps the work small.

    Args:
        equation: A letter for each axis of each operand, with commas between operands, then "->"
            and the letters of the result. A letter that the result lacks is summed over, and "..."
            stands for any number of axes. With no arrow, the result has the letters that occur
            once, from a to z, then A to Z.
        operands: The tensors, one by one or in a list. Axes with one letter have one size, or size
            1.

    Returns:
        A tensor with an axis for each letter of the result.

    Example:
        >>> x = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]])
        >>> paddle.einsum("ij,kj->ik", x, x).tolist()
        [[5.0, 11.0], [11.0, 25.0]]
        >>> paddle.einsum("ii", x).item()
        5.0
    """
    listed = len(operands) == 1 and isinstance(operands[0], list | tuple)
    tensors = some_tensors(operands[0] if listed else operands, "einsum")
    inputs, arrow, result = equation.replace(" ", "").partition("->")
    if len(texts := inputs.split(",")) != len(tensors):
        raise FailedCheck(f"einsum: {equation!r} needs {len(texts)} tensors, got {len(tensors)}")
    terms: list[Term] = []
    for x, text in zip(tensors, texts, strict=True):
        terms.append((x, _labels(text, x.ndim - len(text) + len("..."))))
        if len(terms[-1][1]) != x.ndim:
            raise FailedCheck(f"einsum: {text!r} must label each axis of shape {list(x._shape)}")
    used = [label for _, labels in terms for label in labels]
    spare = len({label for label in used if isinstance(label, int)})
    letters = [label for label in used if isinstance(label, str)]
    once = sorted((letter for letter in letters if letters.count(letter) == 1), key=str.swapcase)
    output = _labels(result if arrow else "..." + "".join(once), spare)
    if not set(output) <= set(used):
        raise FailedCheck(f"einsum: the result needs labels of the inputs, got {result!r}")
    for at, label in enumerate(output):
        if label in output[:at]:  # the result lies on a diagonal
            size, output[at] = _sizes(terms, "einsum")[label], (label, at)
            terms.append((identity(size, tensors[0]._dtype), [label, output[at]]))
    return contract(terms, output, "einsum")
