"""The best tags under a linear-chain conditional random field.

Shared arguments:
    potentials: The score of each tag at each step, `[batch, time, tags]`.
    transition_params, transitions: `[tags, tags]`, where `[i, j]` scores tag `j` after tag `i`.
    lengths: The number of steps in each sequence, `[batch]`.
    include_bos_eos_tag: Whether the last row of the transitions scores a path's first tag, and the
        row before that its last tag.
"""

from __future__ import annotations

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core import dtypes
from oarlock._core.calls import public
from oarlock._core.tensor import Tensor
from oarlock._fused.viterbi import viterbi
from oarlock.nn.layer.layers import Layer


@public
def viterbi_decode(
    potentials: Tensor,
    transition_params: Tensor,
    lengths: Tensor,
    include_bos_eos_tag: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """The path of the highest score through each sequence. There is no gradient.

    Returns:
        The scores, `[batch]`, and the tags, `[batch, max(lengths)]`.
    """
    scored = ops.promote(detach(potentials), detach(transition_params))
    scores, paths = viterbi(*scored, lengths, ends=bool(include_bos_eos_tag))
    padded = ops.concat(ops.cast(lengths, dtypes.INT64), ops.constant([0], dtypes.INT64), axis=0)
    return scores, ops.copy(ops.slice_axis(paths, 1, None, ops.max_(padded, axes=(0,))._number()))


class ViterbiDecoder(Layer):
    """`viterbi_decode` with these `transitions`."""

    def __init__(
        self, transitions: Tensor, include_bos_eos_tag: bool = True, name: str | None = None
    ) -> None:
        super().__init__()
        self.transitions, self.include_bos_eos_tag = transitions, include_bos_eos_tag
        self.name = name

    def forward(self, potentials: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """The scores of the best paths, and their tags."""
        return viterbi_decode(potentials, self.transitions, lengths, self.include_bos_eos_tag)
