"""Recurrent cells: one step of a recurrent network.

Shared arguments:
    input_size: The number of features in each step of the input.
    hidden_size: The number of features in the state.
    weight_ih_attr: How the weight on the input is made: a `ParamAttr`, or what stands for one. None
        starts it uniform within `1 / sqrt(hidden_size)` of zero, and False fixes it at ones.
    weight_hh_attr: The same for the weight on the state.
    bias_ih_attr: The same for the bias of the input's term, which False fixes at zeros.
    bias_hh_attr: The same for the bias of the state's term.
    inputs: One step, of shape `[batch, input_size]`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes, trees
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused import recurrent
from oarlock._typing import DTypeLike, IntLike
from oarlock.framework.param_attr import ParamAttr, ParamAttrLike
from oarlock.nn._steps import Nest
from oarlock.nn.functional._shared import check_choice
from oarlock.nn.functional.common import linear
from oarlock.nn.initializer import Constant, Uniform
from oarlock.nn.layer.layers import Layer
from oarlock.tensor._arguments import integer

__all__ = ["GRUCell", "LSTMCell", "RNNCellBase", "SimpleRNNCell"]


class RNNCellBase(Layer):
    """A layer whose `forward(inputs, states)` gives the outputs and the next states."""

    @property
    def state_shape(self) -> Any:
        """The shape of each state, without the batch."""
        raise NotImplementedError(f"{type(self).__name__} must define state_shape")

    @property
    def state_dtype(self) -> Any:
        """The dtype of all states, or of each."""
        raise NotImplementedError(f"{type(self).__name__} must define state_dtype")

    def get_initial_states(
        self,
        batch_ref: Nest,
        shape: Sequence[Any] | Mapping[str, Any] | None = None,
        dtype: DTypeLike | Sequence[Any] | Mapping[str, Any] | None = None,
        init_value: float = 0.0,
        batch_dim_idx: int = 0,
    ) -> Any:
        """States for a cell to start from.

        Args:
            batch_ref: A tensor, or a nest whose first tensor has the size of the batch.
            shape: The shape of a state without the batch, or a nest of shapes. None means
                `state_shape`.
            dtype: The type of all states, or a nest of types. None means `state_dtype`.
            init_value: The value that fills them.
            batch_dim_idx: The axis of `batch_ref` that is the batch.
        """
        batch = trees.leaves(batch_ref)[0]._shape[batch_dim_idx]
        try:
            dtype = self.state_dtype if dtype is None else dtype
        except NotImplementedError:
            dtype = dtypes.default_float()
        kinds = trees.leaves(dtype)

        def filled(shapes: Any) -> Any:
            if isinstance(shapes, dict):
                return {key: filled(each) for key, each in shapes.items()}
            if not all(isinstance(size, Integral) for size in shapes):
                return (list if isinstance(shapes, list) else tuple)(map(filled, shapes))
            kind = dtypes.to_numpy(kinds.pop(0) if len(kinds) > 1 else kinds[0])
            sizes = shapes[1:] if shapes and shapes[0] == -1 else shapes
            return ops.full(shape=(batch, *sizes), value=init_value, dtype=kind)

        return filled(self.state_shape if shape is None else shape)


class GatedCell(RNNCellBase):
    """A cell with two weights and two biases, which can also run a whole sequence as one op."""

    proj_size = 0

    def __init__(
        self, gates: int, input_size: IntLike, hidden_size: IntLike, attrs: Any, fed: IntLike
    ) -> None:
        """`fed` is the size of the state that is fed back."""
        super().__init__()
        input_size, hidden_size = integer(input_size), integer(hidden_size)
        if hidden_size <= 0:
            raise InvalidArgument(
                f"{type(self).__name__}: hidden_size must be positive, got {hidden_size}"
            )
        self.input_size, self.hidden_size = input_size, hidden_size
        rows = gates * hidden_size
        self.weight_ih = self._parameter((rows, input_size), attrs[0])
        self.weight_hh = self._parameter((rows, integer(fed)), attrs[1])
        self.bias_ih = self._parameter((rows,), attrs[2])
        self.bias_hh = self._parameter((rows,), attrs[3])

    def _parameter(self, shape: Shape, attr: Any) -> Any:
        is_bias, bound = len(shape) == 1, self.hidden_size**-0.5
        if attr is False:  # Paddle's checkpoints hold a constant in its place
            attr = ParamAttr(initializer=Constant(0.0 if is_bias else 1.0), trainable=False)
        return self.create_parameter(shape, attr, None, is_bias, Uniform(-bound, bound))

    @property
    def state_shape(self) -> Any:
        return (self.hidden_size,)

    @property
    def state_dtype(self) -> Any:
        return self.weight_hh.dtype

    def _terms(self, inputs: Tensor, h: Tensor) -> tuple[Tensor, Tensor]:
        return (
            linear(inputs, ops.swap_axes(self.weight_ih), self.bias_ih),
            linear(h, ops.swap_axes(self.weight_hh), self.bias_hh),
        )

    def _weights(self) -> tuple[Tensor, ...]:
        return self.weight_ih, self.weight_hh, self.bias_ih, self.bias_hh

    def _scan(self, x: Tensor, states: Any, lengths: Any, reverse: bool) -> tuple[Tensor, Any]:
        """The outputs for [time, batch, inputs], and the last states."""
        raise NotImplementedError

    def extra_repr(self) -> str:
        return f"{self.input_size}, {self.hidden_size}"


class SimpleRNNCell(GatedCell):
    """`h = activation(x @ weight_ih.T + bias_ih + h @ weight_hh.T + bias_hh)`.

    Args:
        activation: "tanh" or "relu".
    """

    def __init__(
        self,
        input_size: IntLike,
        hidden_size: IntLike,
        activation: str = "tanh",
        weight_ih_attr: ParamAttrLike | None = None,
        weight_hh_attr: ParamAttrLike | None = None,
        bias_ih_attr: ParamAttrLike | None = None,
        bias_hh_attr: ParamAttrLike | None = None,
        name: str | None = None,
    ) -> None:
        check_choice("SimpleRNNCell", "activation", activation, ("tanh", "relu"))
        attrs = weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr
        super().__init__(1, input_size, hidden_size, attrs, hidden_size)
        self.activation = activation

    def forward(self, inputs: Tensor, states: Tensor | None = None) -> tuple[Tensor, Any]:
        """The next state twice: as the output, and as the state.

        Args:
            states: Of shape `[batch, hidden_size]`. None means zeros.
        """
        h = self.get_initial_states(inputs) if states is None else states
        (h,) = recurrent.simple_step(*self._terms(inputs, h), h, activation=self.activation)
        return h, h

    def _scan(self, x: Tensor, states: Any, lengths: Any, reverse: bool) -> tuple[Tensor, Any]:
        return recurrent.simple_rnn(
            x, states, *self._weights(), lengths, reverse=reverse, activation=self.activation
        )


class GRUCell(GatedCell):
    """A gated recurrent unit. The weights' rows are the reset, update and candidate gates."""

    def __init__(
        self,
        input_size: IntLike,
        hidden_size: IntLike,
        weight_ih_attr: ParamAttrLike | None = None,
        weight_hh_attr: ParamAttrLike | None = None,
        bias_ih_attr: ParamAttrLike | None = None,
        bias_hh_attr: ParamAttrLike | None = None,
        name: str | None = None,
    ) -> None:
        attrs = weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr
        super().__init__(3, input_size, hidden_size, attrs, hidden_size)

    def forward(self, inputs: Tensor, states: Tensor | None = None) -> tuple[Tensor, Any]:
        """The next state twice: as the output, and as the state.

        Args:
            states: Of shape `[batch, hidden_size]`. None means zeros.
        """
        h = self.get_initial_states(inputs) if states is None else states
        (h,) = recurrent.gru_step(*self._terms(inputs, h), h)
        return h, h

    def _scan(self, x: Tensor, states: Any, lengths: Any, reverse: bool) -> tuple[Tensor, Any]:
        return recurrent.gru(x, states, *self._weights(), lengths, reverse=reverse)[:2]


class LSTMCell(GatedCell):
    """Long short-term memory, with the states `(h, c)`.

    The weights' rows are the input, forget, candidate and output gates.

    Args:
        proj_size: Unless 0, a further weight projects `h` to this many features, fewer than
            `hidden_size`.
    """

    def __init__(
        self,
        input_size: IntLike,
        hidden_size: IntLike,
        weight_ih_attr: ParamAttrLike | None = None,
        weight_hh_attr: ParamAttrLike | None = None,
        bias_ih_attr: ParamAttrLike | None = None,
        bias_hh_attr: ParamAttrLike | None = None,
        proj_size: int = 0,
        name: str | None = None,
    ) -> None:
        if proj_size and not 0 < proj_size < hidden_size:
            raise InvalidArgument(
                f"LSTMCell: proj_size must be in [0, {hidden_size}), got {proj_size}"
            )
        attrs = weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr
        super().__init__(4, input_size, hidden_size, attrs, proj_size or hidden_size)
        self.proj_size = proj_size
        if proj_size:
            self.weight_ho = self._parameter((self.hidden_size, proj_size), weight_hh_attr)

    @property
    def state_shape(self) -> Any:
        return (self.proj_size or self.hidden_size,), (self.hidden_size,)

    def forward(self, inputs: Tensor, states: Sequence[Tensor] | None = None) -> tuple[Tensor, Any]:
        """The next `h` as the output, and the next `(h, c)`.

        Args:
            states: The pair `(h, c)`, each of shape `[batch, size]`. None means zeros.
        """
        h, c = self.get_initial_states(inputs) if states is None else states
        h, c = recurrent.lstm_step(*self._terms(inputs, h), h, c)
        if self.proj_size:
            h = linear(h, self.weight_ho)
        return h, (h, c)

    def _scan(self, x: Tensor, states: Any, lengths: Any, reverse: bool) -> tuple[Tensor, Any]:
        h, c = states
        y, h, c, _ = recurrent.lstm(x, h, c, *self._weights(), lengths, reverse=reverse)
        return y, (h, c)
