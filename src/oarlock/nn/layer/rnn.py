"""Recurrent networks: cells run over sequences.

Shared arguments:
    time_major: Whether sequences are `[time, batch, ...]`, and not `[batch, time, ...]`.
    inputs: A batch of sequences, in the order that `time_major` gives.
    sequence_length: How many steps each sample has, of shape `[batch]`. Its states stop changing
        there. None means all steps.
"""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes, trees
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import IntLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn._steps import Nest, keep_where, run_steps, stack_steps, swap_time_and_batch
from oarlock.nn.functional._shared import check_choice
from oarlock.nn.functional.common import dropout
from oarlock.nn.layer.cells import GatedCell, GRUCell, LSTMCell, SimpleRNNCell
from oarlock.nn.layer.cells import RNNCellBase as RNNCellBase
from oarlock.nn.layer.container import LayerList
from oarlock.nn.layer.layers import Layer
from oarlock.tensor._arguments import integer

__all__ = ["GRU", "LSTM", "RNN", "BiRNN", "SimpleRNN"]


def _has_fused_form(cell: Any) -> bool:
    return (
        type(cell) in (SimpleRNNCell, GRUCell, LSTMCell)
        and not cell.proj_size
        and not (cell._forward_pre_hooks or cell._forward_post_hooks)
    )


def _step_through(
    cell: Any, inputs: Any, states: Any, lengths: Any, reverse: bool, options: dict[str, Any]
) -> tuple[Any, Any]:
    count = trees.leaves(inputs)[0]._shape[0]
    if count == 0:
        raise InvalidArgument("RNN: needs at least one step, got an empty sequence")

    def step(t: int, states: Any) -> tuple[Any, Any, Any]:
        at = count - 1 - t if reverse else t
        row = trees.map_leaves(lambda x: ops.get_slice(x, index=(at,)), inputs)
        output, new = cell(row, states, **options)
        states = new if lengths is None else keep_where(lengths <= at, states, new)
        left = count - t if known(count, t) else ops.operand(count - t, dtypes.INT64)
        return output, states, left > 1

    outputs, states = run_steps(step, states)
    return trees.map_leaves(lambda y: ops.reverse(y, 0), outputs) if reverse else outputs, states


def rnn(
    cell: Any,
    inputs: Any,
    initial_states: Any = None,
    sequence_length: Any = None,
    time_major: bool = False,
    is_reverse: bool = False,
    **kwargs: Any,
) -> tuple[Any, Any]:
    """`RNN`, as a function."""
    inputs, states = inputs if time_major else swap_time_and_batch(inputs), initial_states
    if states is None:
        states = cell.get_initial_states(batch_ref=inputs, batch_dim_idx=1)
    # Beyond a sample's length the fused op gives zeros, and a cell whatever it computes.
    if sequence_length is None and not kwargs and _has_fused_form(cell):
        outputs, states = cell._scan(inputs, states, None, is_reverse)
    else:
        outputs, states = _step_through(cell, inputs, states, sequence_length, is_reverse, kwargs)
    return outputs if time_major else swap_time_and_batch(outputs), states


def birnn(
    cell_fw: Any,
    cell_bw: Any,
    inputs: Any,
    initial_states: Any = None,
    sequence_length: Any = None,
    time_major: bool = False,
    **kwargs: Any,
) -> tuple[Any, Any]:
    """`BiRNN`, as a function."""
    first, second = (None, None) if initial_states is None else initial_states
    forwards, first = rnn(cell_fw, inputs, first, sequence_length, time_major, False, **kwargs)
    backwards, second = rnn(cell_bw, inputs, second, sequence_length, time_major, True, **kwargs)
    pairs = zip(trees.leaves(forwards), trees.leaves(backwards), strict=True)
    joined = [ops.concat(a, b, axis=a.ndim - 1) for a, b in pairs]
    return trees.with_leaves(forwards, joined), (first, second)


class RNN(Layer):
    """Runs a cell over a sequence.

    Args:
        cell: A layer that takes one step and the states, and gives an output and the next states.
        is_reverse: Whether it runs from the last step to the first. The outputs keep the input's
            order.
    """

    def __init__(self, cell: Layer, is_reverse: bool = False, time_major: bool = False) -> None:
        super().__init__()
        self.cell, self.is_reverse, self.time_major = cell, is_reverse, time_major

    def forward(
        self,
        inputs: Nest,
        initial_states: Nest | None = None,
        sequence_length: Tensor | None = None,
        **kwargs: Any,
    ) -> tuple[Any, Any]:
        """The outputs of all steps, and the last states. Further keywords go to the cell.

        Args:
            initial_states: What the cell starts from. None asks its `get_initial_states`.
        """
        order = self.time_major, self.is_reverse
        return rnn(self.cell, inputs, initial_states, sequence_length, *order, **kwargs)


class BiRNN(Layer):
    """Runs one cell forwards and one backwards, and joins their outputs along the last axis.

    Args:
        cell_fw: The cell that runs forwards.
        cell_bw: The cell that runs backwards, with the same `input_size`.
    """

    def __init__(self, cell_fw: Layer, cell_bw: Layer, time_major: bool = False) -> None:
        super().__init__()
        if cell_fw.input_size != cell_bw.input_size:
            raise InvalidArgument(
                f"BiRNN: the cells must have one input size, got {cell_fw.input_size} "
                f"and {cell_bw.input_size}"
            )
        self.cell_fw, self.cell_bw, self.time_major = cell_fw, cell_bw, time_major

    def forward(
        self,
        inputs: Nest,
        initial_states: Nest | None = None,
        sequence_length: Tensor | None = None,
        **kwargs: Any,
    ) -> tuple[Any, Any]:
        """The outputs of all steps, and a pair of the cells' last states.

        Args:
            initial_states: A pair of what each cell starts from. None asks the cells.
        """
        cells = self.cell_fw, self.cell_bw
        return birnn(*cells, inputs, initial_states, sequence_length, self.time_major, **kwargs)


class RNNBase(LayerList):
    """A stack of layers of one kind of cell. See `paddle.nn.LSTMCell`.

    Args:
        num_layers: How many layers there are, each of which reads the outputs of the one before.
        direction: "forward", or "bidirect" or "bidirectional" for a second cell in each layer that
            runs backwards. The outputs of the two are joined.
        dropout: In training, the probability of dropping an element between two layers.
    """

    def __init__(
        self,
        mode: str,
        input_size: IntLike,
        hidden_size: IntLike,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: ParamAttrLike | None = None,
        weight_hh_attr: ParamAttrLike | None = None,
        bias_ih_attr: ParamAttrLike | None = None,
        bias_hh_attr: ParamAttrLike | None = None,
        proj_size: int = 0,
    ) -> None:
        super().__init__()
        caller = type(self).__name__
        kinds: dict[str, tuple[Any, dict[str, Any]]] = {
            "LSTM": (LSTMCell, {"proj_size": proj_size}),
            "GRU": (GRUCell, {}),
            "RNN_TANH": (SimpleRNNCell, {"activation": "tanh"}),
            "RNN_RELU": (SimpleRNNCell, {"activation": "relu"}),
        }
        check_choice(caller, "mode", mode, tuple(kinds))
        check_choice(caller, "direction", direction, ("forward", "bidirect", "bidirectional"))
        if num_layers < 1:
            raise InvalidArgument(f"{caller}: num_layers must be positive, got {num_layers}")
        self.mode = mode
        self.input_size, self.hidden_size = integer(input_size), integer(hidden_size)
        self.num_layers, self.num_directions = num_layers, 1 if direction == "forward" else 2
        self.time_major, self.dropout, self.proj_size = time_major, dropout, proj_size
        self.state_components = 2 if mode == "LSTM" else 1
        attrs = {
            "weight_ih": weight_ih_attr,
            "weight_hh": weight_hh_attr,
            "bias_ih": bias_ih_attr,
            "bias_hh": bias_hh_attr,
        }
        kind, options = kinds[mode]
        options |= {f"{name}_attr": attr for name, attr in attrs.items()}
        for depth in range(num_layers):
            width = self.num_directions * (proj_size or hidden_size) if depth else input_size
            cells = [kind(width, hidden_size, **options) for _ in range(self.num_directions)]
            runner: Any = RNN if len(cells) == 1 else BiRNN
            self.append(runner(*cells, time_major=time_major))
            # Paddle's checkpoints hold each parameter under a second name.
            for cell, suffix in zip(cells, ("", "_reverse"), strict=False):
                for name in (name for name, attr in attrs.items() if attr is not False):
                    setattr(self, f"{name}_l{depth}{suffix}", getattr(cell, name))

    def flatten_parameters(self) -> None:
        """Only tunes speed on Paddle, and has no effect."""

    def forward(
        self,
        inputs: Tensor,
        initial_states: Nest | None = None,
        sequence_length: Tensor | None = None,
    ) -> tuple[Tensor, Any]:
        """The top layer's outputs for all steps, and the last states of all layers.

        Args:
            initial_states: Of shape `[num_layers * directions, batch, size]`, or for an LSTM a pair
                `(h, c)` of such. None means zeros.
        """
        if inputs.ndim != 3:
            raise InvalidArgument(
                f"{type(self).__name__}: needs a 3-D input, got shape {list(inputs._shape)}"
            )
        x = inputs if self.time_major else ops.swap_axes(inputs, 0, 1)
        finals: list[Any] = []
        for depth, layer in enumerate(self):
            if depth:
                x = dropout(x, self.dropout, training=self.training)
            outputs = []
            for direction, cell in enumerate(layer.children()):
                states = self._states_of(cell, len(finals), initial_states, x)
                if _has_fused_form(cell):
                    y, states = cell._scan(x, states, sequence_length, direction == 1)
                else:
                    y, states = _step_through(cell, x, states, sequence_length, direction == 1, {})
                outputs.append(y)
                finals.append(states)
            x = ops.concat(*outputs, axis=2) if len(outputs) > 1 else outputs[0]
        return x if self.time_major else ops.swap_axes(x, 0, 1), stack_steps(finals)

    def _states_of(self, cell: GatedCell, index: int, given: Any, x: Tensor) -> Any:
        if given is None:
            return cell.get_initial_states(x, dtype=x._dtype, batch_dim_idx=1)
        parts, count = trees.leaves(given), self.num_layers * self.num_directions
        if len(parts) != self.state_components or any(
            part.ndim != 3 or differ(part._shape[0], count) for part in parts
        ):
            raise InvalidArgument(
                f"{type(self).__name__}: needs {self.state_components} initial states of shape "
                f"[{count}, batch, size], got {[list(part._shape) for part in parts]}"
            )
        own = tuple(ops.get_slice(part, index=(index,)) for part in parts)
        return own if len(own) > 1 else own[0]

    def extra_repr(self) -> str:
        usual = {"num_layers": 1, "time_major": False, "dropout": 0}
        changed = [f"{k}={getattr(self, k)}" for k in usual if getattr(self, k) != usual[k]]
        return ", ".join([str(self.input_size), str(self.hidden_size), *changed])


class SimpleRNN(RNNBase):
    """Layers of `SimpleRNNCell`. Outputs beyond a sample's `sequence_length` are zeros.

    Args:
        activation: "tanh" or "relu".
    """

    def __init__(
        self,
        input_size: IntLike,
        hidden_size: IntLike,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        activation: str = "tanh",
        weight_ih_attr: ParamAttrLike | None = None,
        weight_hh_attr: ParamAttrLike | None = None,
        bias_ih_attr: ParamAttrLike | None = None,
        bias_hh_attr: ParamAttrLike | None = None,
        name: str | None = None,
    ) -> None:
        check_choice("SimpleRNN", "activation", activation, ("tanh", "relu"))
        layout = input_size, hidden_size, num_layers, direction, time_major, dropout
        attrs = weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr
        super().__init__(f"RNN_{activation.upper()}", *layout, *attrs)
        self.activation = activation


class GRU(RNNBase):
    """Layers of `GRUCell`. Outputs beyond a sample's `sequence_length` are zeros."""

    def __init__(
        self,
        input_size: IntLike,
        hidden_size: IntLike,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: ParamAttrLike | None = None,
        weight_hh_attr: ParamAttrLike | None = None,
        bias_ih_attr: ParamAttrLike | None = None,
        bias_hh_attr: ParamAttrLike | None = None,
        name: str | None = None,
    ) -> None:
        layout = input_size, hidden_size, num_layers, direction, time_major, dropout
        super().__init__("GRU", *layout, weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)


class LSTM(RNNBase):
    """Layers of `LSTMCell`. Without a projection, outputs beyond `sequence_length` are zeros.

    Shapes:
        `[batch, time, input_size]` gives the outputs `[batch, time, directions * hidden_size]`, and
        the last states `(h, c)`, each `[num_layers * directions, batch, hidden_size]`. A
        `proj_size` takes the place of `hidden_size` in the outputs and in `h`.

    Example:
        >>> lstm = paddle.nn.LSTM(4, 8, num_layers=3, direction="bidirect")
        >>> outputs, (h, c) = lstm(paddle.rand([2, 10, 4]))
        >>> outputs.shape, h.shape
        (paddle.Size([2, 10, 16]), paddle.Size([6, 2, 8]))
    """

    def __init__(
        self,
        input_size: IntLike,
        hidden_size: IntLike,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: ParamAttrLike | None = None,
        weight_hh_attr: ParamAttrLike | None = None,
        bias_ih_attr: ParamAttrLike | None = None,
        bias_hh_attr: ParamAttrLike | None = None,
        proj_size: int = 0,
        name: str | None = None,
    ) -> None:
        layout = input_size, hidden_size, num_layers, direction, time_major, dropout
        attrs = weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr
        super().__init__("LSTM", *layout, *attrs, proj_size)
