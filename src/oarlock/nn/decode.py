"""Generating sequences step by step, and beam search."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

from oarlock import _ops as ops
from oarlock._core import dtypes, trees
from oarlock._core.tensor import Tensor
from oarlock._typing import IntLike
from oarlock.nn._steps import Nest, keep_where, run_steps, swap_time_and_batch
from oarlock.nn.functional import gather_tree, log_softmax
from oarlock.tensor import any as any_
from oarlock.tensor import topk

__all__ = ["BeamSearchDecoder", "dynamic_decode"]


class Decoder:
    """What `dynamic_decode` drives."""

    def initialize(self, inits: Any) -> tuple[Any, Any, Tensor]:
        """The first inputs, the first states, and which sequences have finished."""
        raise NotImplementedError

    def step(self, time: Tensor, inputs: Any, states: Any, **kwargs: Any) -> tuple[Any, ...]:
        """The outputs, the next states, the next inputs, and which sequences have finished."""
        raise NotImplementedError

    def finalize(self, outputs: Any, final_states: Any, sequence_lengths: Any) -> tuple[Any, Any]:
        """The results, from the outputs of all steps. Optional."""
        raise NotImplementedError

    @property
    def tracks_own_finished(self) -> bool:
        """Whether `step` reorders the sequences, so that only it knows which have finished."""
        return False


class BeamSearchDecoder(Decoder):
    """A decoder for `dynamic_decode` that keeps the most probable continuations of each sample.

    Args:
        cell: A layer that takes one step and the states, and gives an output and the next states.
        start_token: The token that each sequence starts from.
        end_token: The token that finishes a sequence.
        beam_size: How many continuations are kept.
        embedding_fn: Turns tokens into the cell's inputs. None passes the tokens.
        output_fn: Turns the cell's outputs into logits. None takes them as they are.
    """

    class OutputWrapper(NamedTuple):
        scores: Tensor
        predicted_ids: Tensor
        parent_ids: Tensor

    class StateWrapper(NamedTuple):
        cell_states: Any
        log_probs: Tensor
        finished: Tensor
        lengths: Tensor

    kinf = 1e9  # minus the log-probability of what cannot happen

    def __init__(
        self,
        cell: Callable[..., Any],
        start_token: IntLike,
        end_token: IntLike,
        beam_size: int,
        embedding_fn: Callable[..., Any] | None = None,
        output_fn: Callable[..., Any] | None = None,
    ) -> None:
        self.cell, self.embedding_fn, self.output_fn = cell, embedding_fn, output_fn
        self.start_token, self.end_token, self.beam_size = start_token, end_token, beam_size

    @staticmethod
    def tile_beam_merge_with_batch(x: Tensor, beam_size: int) -> Tensor:
        """`x` with each sample repeated `beam_size` times, as the cell sees its batch."""
        return ops.gather(x, ops.arange(shape=(x._shape[0] * beam_size,)) // beam_size)

    def _split_batch_beams(self, x: Tensor) -> Tensor:
        return ops.reshape(x, shape=(x._shape[0] // self.beam_size, self.beam_size, *x._shape[1:]))

    def _merge_batch_beams(self, x: Tensor) -> Tensor:
        return ops.reshape(x, shape=(x._shape[0] * x._shape[1], *x._shape[2:]))

    def _expand_to_beam_size(self, x: Tensor) -> Tensor:
        return self._split_batch_beams(self.tile_beam_merge_with_batch(x, self.beam_size))

    def _embedded(self, tokens: Tensor) -> Any:
        return tokens if self.embedding_fn is None else self.embedding_fn(tokens)

    def initialize(self, initial_cell_states: Nest) -> tuple[Any, Any, Tensor]:
        """The first inputs, the first states, and which beams have finished.

        Args:
            initial_cell_states: The cell's states for each sample, which all of its beams start
                from.
        """
        self.batch_size = trees.leaves(initial_cell_states)[0]._shape[0]
        lengths = ops.full(shape=(self.batch_size, self.beam_size), value=0, dtype=dtypes.INT64)
        # The beams start out alike, so only the first may count.
        others = lengths + ops.arange(shape=(self.beam_size,)) > 0
        log_probs = ops.where(others, -self.kinf, ops.constant(0, dtypes.default_float()))
        cell_states = trees.map_leaves(self._expand_to_beam_size, initial_cell_states)
        states = self.StateWrapper(cell_states, log_probs, lengths > 0, lengths)
        return self._embedded(lengths + self.start_token), states, states.finished

    def _beam_search_step(
        self, time: Tensor, logits: Tensor, next_cell_states: Any, beam_state: Any
    ) -> tuple[Any, Any]:
        batch, beams, words = logits._shape
        ended = ops.where(ops.arange(shape=(words,)) == self.end_token, 0.0, -self.kinf)
        logs = ops.where(ops.insert_axes(beam_state.finished, (2,)), ended, log_softmax(logits))
        totals = logs + ops.insert_axes(beam_state.log_probs, (2,))
        scores, best = topk(ops.reshape(totals, shape=(batch, beams * words)), beams)
        parents, tokens, samples = best // words, best % words, ops.arange(shape=(batch, 1))
        cell_states, finished, lengths = trees.map_leaves(
            lambda x: ops.gather(x, samples, parents),
            (next_cell_states, beam_state.finished, beam_state.lengths),
        )
        states = cell_states, scores, finished | (tokens == self.end_token), lengths + ~finished
        return self.OutputWrapper(scores, tokens, parents), self.StateWrapper(*states)

    def step(
        self, time: Tensor, inputs: Nest, states: StateWrapper, **kwargs: Any
    ) -> tuple[Any, ...]:
        """The outputs, the next states, the next inputs, and which beams have finished.

        Args:
            time: The number of the step.
            inputs, states: As `initialize` or the step before gave them.
        """
        merged = trees.map_leaves(self._merge_batch_beams, (inputs, states.cell_states))
        out, cell_states = trees.map_leaves(self._split_batch_beams, self.cell(*merged, **kwargs))
        logits = out if self.output_fn is None else self.output_fn(out)
        outputs, states = self._beam_search_step(time, logits, cell_states, states)
        return outputs, states, self._embedded(outputs.predicted_ids), states.finished

    def finalize(
        self, outputs: OutputWrapper, final_states: StateWrapper, sequence_lengths: Tensor | None
    ) -> tuple[Any, Any]:
        """The tokens of each beam as `[time, batch, beams]`, and `final_states` unchanged.

        Args:
            outputs: Those of all steps, stacked.
            sequence_lengths: Not needed by a beam search.
        """
        return gather_tree(outputs.predicted_ids, outputs.parent_ids), final_states

    @property
    def tracks_own_finished(self) -> bool:
        return True


def dynamic_decode(
    decoder: Decoder,
    inits: object = None,
    max_step_num: IntLike | None = None,
    output_time_major: bool = False,
    impute_finished: bool = False,
    is_test: bool = False,
    return_length: bool = False,
    **kwargs: Any,
) -> tuple[Any, ...]:
    """Step a decoder until all of its sequences have finished.

    Args:
        decoder: Has `initialize`, `step` and perhaps `finalize`, as `BeamSearchDecoder` does.
            Further keywords go to its `step`.
        inits: What its `initialize` is given.
        max_step_num: The number of the last step, counted from 0. None sets no limit.
        output_time_major: Whether the outputs are `[time, batch, ...]`, and not
            `[batch, time, ...]`.
        impute_finished: Whether a finished sequence keeps its states, for a decoder that does not
            track those itself.
        is_test: Only tunes memory on Paddle, and has no effect.
        return_length: Whether to give the sequences' lengths too.

    Returns:
        The outputs of all steps, the last states and, on request, the lengths.
    """
    inputs, states, finished = decoder.initialize(inits)
    lengths = ops.full(shape=finished._shape, value=0, dtype=dtypes.INT64)

    def step(t: int, carried: Any) -> tuple[Any, Any, Any]:
        inputs, states, finished, lengths = carried
        time = ops.full(shape=(1,), value=t, dtype=dtypes.INT64)
        outputs, new, inputs, ending = decoder.step(time, inputs, states, **kwargs)
        if decoder.tracks_own_finished:
            states, finished, lengths = new, ending, getattr(new, "lengths", lengths)
        else:
            states = keep_where(finished, states, new) if impute_finished else new
            finished, lengths = finished | ending, lengths + ~finished
        again = any_(~finished)
        again = again if max_step_num is None else again & (time < max_step_num)
        return outputs, (inputs, states, finished, lengths), again

    outputs, (_, states, _, lengths) = run_steps(step, (inputs, states, finished, lengths))
    with contextlib.suppress(NotImplementedError):
        outputs, states = decoder.finalize(outputs, states, lengths)
    outputs = outputs if output_time_major else swap_time_and_batch(outputs)
    return (outputs, states, lengths) if return_length else (outputs, states)
