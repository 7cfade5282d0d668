"""What the networks share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument


class Chain(nn.Layer):
    """Runs its sublayers in the order in which they were added. Their names are Paddle's keys."""

    def __init__(self, **layers: nn.Layer) -> None:
        super().__init__()
        self.add(**layers)

    def add(self, **layers: nn.Layer) -> None:
        for name, layer in layers.items():
            self.add_sublayer(name, layer)

    def forward(self, x: Tensor) -> Tensor:
        for layer in self.children():
            x = layer(x)
        return x


class Classifier(Chain):
    """A chain that ends in pooling and a head. The head gets the features flattened."""

    _head: str | None = None

    def finish(
        self,
        with_pool: bool,
        num_classes: int,
        pool: str,
        head: str,
        make_head: Callable[[], nn.Layer],
        size: int = 1,
    ) -> None:
        """Add the last layers.

        Args:
            pool, head: The name of that sublayer.
            make_head: Builds the classifier, if one is wanted.
            size: The height and the width after the pooling.
        """
        self.with_pool, self.num_classes = with_pool, num_classes
        if with_pool:
            self.add_sublayer(pool, nn.AdaptiveAvgPool2D(size))
        if num_classes > 0:
            self._head = head
            self.add_sublayer(head, make_head())

    def forward(self, x: Tensor) -> Tensor:
        for name, layer in self.named_children():
            x = layer(x.flatten(1) if name == self._head else x)
        return x


def linear(inputs: int, outputs: int) -> nn.Linear:
    """A Linear whose weights start within 1 / sqrt(inputs) of zero."""
    return nn.Linear(inputs, outputs, nn.initializer.Uniform(-(inputs**-0.5), inputs**-0.5))


def old_dropout(p: float) -> nn.Dropout:
    """The kind that the published weights were trained with, which scales at evaluation."""
    return nn.Dropout(p, mode="downscale_in_infer")


def chosen(caller: str, name: str, value: Any, table: dict[Any, Any]) -> Any:
    if value not in table:
        raise InvalidArgument(f"{caller}: {name} must be one of {list(table)}, got {value!r}")
    return table[value]
