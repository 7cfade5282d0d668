"""The best sequence of tags."""

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import Spec, differ
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused
from oarlock._fused.loops import join_steps, split_steps


def _scores_and_paths(
    emissions: Spec, moves: Spec, lengths: Spec, *, ends: bool
) -> tuple[Spec, Spec]:
    shapes = [emissions.shape, moves.shape, lengths.shape]
    if emissions.ndim != 3 or differ(shapes[1:], [shapes[0][2:] * 2, shapes[0][:1]]):
        got = ", ".join(str(list(shape)) for shape in shapes)
        raise ValueError(f"needs [batch, time, tags], [tags, tags] and [batch], got {got}")
    if 0 in emissions.shape[1:]:
        raise ValueError(f"needs at least one step and one tag, got {list(emissions.shape)}")
    return Spec(lengths.shape, emissions.dtype), Spec(emissions.shape[:2], dtypes.INT64)


@fused(infer=_scores_and_paths)
def viterbi(emissions: Tensor, moves: Tensor, lengths: Tensor, *, ends: bool) -> tuple[Tensor, ...]:
    """The score of each best path, and its tags, which are zero beyond its length.

    With `ends`, the last row of `moves` is added at the start, and the one before at the end.
    """
    batch, _, tags = emissions._shape
    steps, remaining = split_steps(ops.swap_axes(emissions, 0, 1)), ops.insert_axes(lengths, (1,))
    best = steps[0] + ops.get_slice(moves, index=(-1,)) if ends else steps[0]
    origins = []  # for each later step and each tag, the best tag to come from
    for t, emitted in enumerate(steps[1:], 1):
        scores, going = ops.insert_axes(best, (2,)) + moves, remaining > t
        origins.append(ops.where(going, ops.argmax(scores, axis=1), ops.arange(shape=(tags,))))
        best = ops.where(going, ops.max_(scores, axes=(1,)) + emitted, best)
    if ends:
        best = ops.where(remaining > 0, best + ops.get_slice(moves, index=(-2,)), best)
    samples, path = ops.arange(shape=(batch,)), [ops.argmax(best, axis=1)]
    for origin in reversed(origins):
        path.append(ops.gather(origin, samples, path[-1]))
    inside = ops.arange(shape=(len(steps),)) < remaining
    return ops.max_(best, axes=(1,)), ops.where(inside, ops.swap_axes(join_steps(path[::-1])), 0)
