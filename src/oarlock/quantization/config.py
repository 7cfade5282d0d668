"""Which quanters each layer of a model gets.

Shared arguments:
    activation: What makes the quanter for a layer's input, such as `AbsmaxObserver()`. None leaves
        the input in floats.
    weight: The same for its weight.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from oarlock import nn
from oarlock._core import trees
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck
from oarlock.nn.quant.qat import QuantedConv2D, QuantedLinear
from oarlock.nn.quant.stub import QuanterStub, Stub
from oarlock.quantization.factory import QuanterFactory

DEFAULT_QAT_LAYER_MAPPINGS: dict[type, type] = {
    Stub: QuanterStub,
    nn.Linear: QuantedLinear,
    nn.Conv2D: QuantedConv2D,
}
DEFAULT_LEAVES: list[type] = [nn.ReLU, nn.AvgPool2D]

Factory: TypeAlias = QuanterFactory | None


class ObserveWrapper(nn.Layer):
    """`observed`, with `observer` on its inputs, or else on its result."""

    def __init__(self, observer: nn.Layer, observed: nn.Layer, observe_input: bool = True) -> None:
        super().__init__()
        self._observer, self._observed, self._observe_input = observer, observed, observe_input

    def forward(self, *inputs: Tensor, **kwargs: Any) -> Any:
        if self._observe_input:
            return self._observed(self._observer(*inputs[:1]), *inputs[1:], **kwargs)
        return self._observer(self._observed(*inputs, **kwargs))


class SingleLayerConfig:
    """The factories of the quanters for a layer's activation and weight."""

    def __init__(self, activation: Factory, weight: Factory) -> None:
        self._activation, self._weight = activation, weight

    @property
    def activation(self) -> Factory:
        return self._activation

    @property
    def weight(self) -> Factory:
        return self._weight

    def __str__(self) -> str:
        return f"activation: {self.activation}\nweight: {self.weight}"


def _layer_class(kind: Any, caller: str) -> type:
    if not (isinstance(kind, type) and issubclass(kind, nn.Layer)):
        raise FailedCheck(f"{caller}: needs a subclass of Layer, got {kind!r}")
    return kind


class QuantConfig:
    """The quanters for all layers of a model, and the exceptions that its methods add.

    A layer hands an exception down to its sublayers. One for a layer or its name comes before one
    for its type.
    """

    def __init__(self, activation: Factory, weight: Factory) -> None:
        has_any = activation is not None or weight is not None
        self._global_config = SingleLayerConfig(activation, weight) if has_any else None
        self._prefix2config: dict[str, SingleLayerConfig] = {}
        self._type2config: dict[type, SingleLayerConfig] = {}
        self._layer2config: dict[nn.Layer, SingleLayerConfig] = {}
        self._qat_layer_mapping = dict(DEFAULT_QAT_LAYER_MAPPINGS)
        self._customized_leaves: list[type] = []
        self._model: nn.Layer | None = None

    def add_layer_config(
        self,
        layer: nn.Layer | Sequence[nn.Layer],
        activation: Factory = None,
        weight: Factory = None,
    ) -> None:
        """Choose the quanters for a layer or a list of them, and for their copies."""
        self.add_name_config([x.full_name() for x in trees.as_list(layer)], activation, weight)

    def add_name_config(
        self, layer_name: str | Sequence[str], activation: Factory = None, weight: Factory = None
    ) -> None:
        """Choose the quanters for the layers whose `full_name()` is, or is in, `layer_name`."""
        for name in trees.as_list(layer_name):
            self._prefix2config[name] = SingleLayerConfig(activation, weight)

    def add_type_config(
        self, layer_type: type | Sequence[type], activation: Factory = None, weight: Factory = None
    ) -> None:
        """Choose the quanters for the layers whose very class is, or is in, `layer_type`."""
        for kind in trees.as_list(layer_type):
            config = SingleLayerConfig(activation, weight)
            self._type2config[_layer_class(kind, "add_type_config")] = config

    def add_qat_layer_mapping(self, source: type, target: type) -> None:
        """Replace each layer of the class `source` by `target(layer, its config)`."""
        source, target = (_layer_class(x, "add_qat_layer_mapping") for x in (source, target))
        self._qat_layer_mapping[source] = target

    def add_customized_leaf(self, layer_type: type) -> None:
        """Observe the input of each layer of the class `layer_type`, and not its sublayers'."""
        self._customized_leaves.append(layer_type)

    @property
    def customized_leaves(self) -> list[type]:
        return self._customized_leaves

    @property
    def qat_layer_mappings(self) -> dict[type, type]:
        return self._qat_layer_mapping

    @property
    def default_qat_layer_mapping(self) -> dict[type, type]:
        return DEFAULT_QAT_LAYER_MAPPINGS

    @property
    def global_config(self) -> SingleLayerConfig | None:
        return self._global_config

    # PaddleSlim calls the rest by these names.

    def _specify(self, model: nn.Layer) -> None:
        """Settle the config of each layer in `model`."""
        self._model = model
        self._hand_down(model, self._global_config)

    def _hand_down(self, parent: nn.Layer, inherited: SingleLayerConfig | None) -> None:
        for layer in parent.children():
            config = self._type2config.get(type(layer), inherited)
            config = self._prefix2config.get(layer.full_name(), config)
            if config is not None:
                self._layer2config[layer] = config
            self._hand_down(layer, config)

    def _get_config_by_layer(self, layer: nn.Layer) -> Any:
        return self._layer2config.get(layer)

    def _is_quantifiable(self, layer: nn.Layer) -> bool:
        return layer in self._layer2config

    def _is_default_leaf(self, layer: nn.Layer) -> bool:
        return type(layer) in DEFAULT_LEAVES

    def _is_real_leaf(self, layer: nn.Layer) -> bool:
        return not layer._sub_layers

    def _is_customized_leaf(self, layer: nn.Layer) -> bool:
        return type(layer) in self._customized_leaves

    def _is_leaf(self, layer: nn.Layer) -> bool:
        kinds = self._is_default_leaf, self._is_real_leaf, self._is_customized_leaf
        return any(is_of_kind(layer) for is_of_kind in kinds)

    def _has_observer_config(self, layer: nn.Layer) -> bool:
        return self._is_quantifiable(layer) and self._layer2config[layer].activation is not None

    def _need_observe(self, layer: nn.Layer) -> bool:
        return self._is_leaf(layer) and self._has_observer_config(layer)

    def _get_observer(self, layer: nn.Layer) -> Any:
        if not self._has_observer_config(layer):
            return None
        return self._get_config_by_layer(layer).activation._instance(layer)

    def _get_observe_wrapper(self, layer: nn.Layer) -> nn.Layer:
        return ObserveWrapper(self._get_observer(layer), layer)

    def _get_qat_layer(self, layer: nn.Layer) -> nn.Layer:
        return self._qat_layer_mapping[type(layer)](layer, self._get_config_by_layer(layer))

    def details(self) -> str:
        """The layers of the model that was last quantized, each with its config."""
        return str(self) if self._model is None else self._outline(self._model)

    def _outline(self, parent: nn.Layer) -> str:
        lines = [
            f"({name}): {self._outline(layer)}, {self._layer2config[layer]}"
            for name, layer in parent.named_children()
            if self._is_quantifiable(layer)
        ]
        body = "".join(f"\n{line}" for line in lines).replace("\n", "\n  ")
        return f"{type(parent).__name__}({body}{chr(10) if lines else ''})"

    def __str__(self) -> str:
        text = f"Global config:\n{self._global_config}\n"
        for title, configs in (("type", self._type2config), ("prefix", self._prefix2config)):
            for key, config in configs.items():
                text += f"Layer {title} config for {getattr(key, '__name__', key)}:\n{config}\n"
        return text
