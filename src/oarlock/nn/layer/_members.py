"""The part of `Layer` that holds parameters, buffers and sublayers, and walks over them.

Shared arguments:
    name: The attribute that it is registered under.
    prefix: Goes before each name, with a dot between.
    include_self: Whether this layer comes first.
    include_sublayers: False gives only those of this layer itself.
    remove_duplicate: Whether one that is registered in several places comes only once.
    layers_set, memo: Layers to leave out, with all below them. With `remove_duplicate`, those that
        are visited are added to this set.
    target: A path of attributes with dots between them, such as "encoder.0.conv".
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator
from typing import Any

from oarlock._core.parameter import Parameter
from oarlock._core.tensor import EagerTensor, Tensor

_REGISTRIES = ("_parameters", "_sub_layers", "_buffers")


def _joined(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name


class Members:
    """Sorts what is assigned to an attribute into three registries, which libraries also edit."""

    _parameters: OrderedDict[str, Any]
    _sub_layers: OrderedDict[str, Any]
    _buffers: OrderedDict[str, Any]
    _non_persistable_buffer_names_set: set[str]

    def __init__(self) -> None:
        vars(self).update({registry: OrderedDict() for registry in _REGISTRIES})
        self._non_persistable_buffer_names_set = set()

    def __getattr__(self, name: str) -> Any:
        own = self.__dict__
        for registry in _REGISTRIES:
            if name in own.get(registry, ()):
                return own[registry][name]
        return object.__getattribute__(self, name)  # raises, with a property's own error if any

    def __setattr__(self, name: str, value: Any) -> None:
        own = self.__dict__
        if isinstance(getattr(type(self), name, None), property):
            object.__setattr__(self, name, value)
        elif isinstance(value, Parameter):
            self._register("_parameters", name, value)
        elif name in own.get("_parameters", ()):
            self._replace("_parameters", name, value, Parameter)
        elif isinstance(value, Members):
            self._register("_sub_layers", name, value)
        elif name in own.get("_sub_layers", ()):
            self._replace("_sub_layers", name, value, Members)
        elif name in own.get("_buffers", ()):
            self._replace("_buffers", name, value, Tensor)
        elif isinstance(value, EagerTensor):
            self._register("_buffers", name, value)
            self._non_persistable_buffer_names_set.add(name)
        else:
            object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        for registry in _REGISTRIES:
            if name in (members := vars(self).get(registry, {})):
                del members[name]
                self._non_persistable_buffer_names_set.discard(name)
                return
        object.__delattr__(self, name)

    def __dir__(self) -> list[str]:
        members = [name for registry in _REGISTRIES for name in vars(self).get(registry, ())]
        return [*super().__dir__(), *members]

    def _register(self, registry: str, name: str, value: Any) -> None:
        own = vars(self)
        if registry not in own:
            raise ValueError(
                f"{type(self).__name__}: call super().__init__() before assigning {name!r}"
            )
        for holder in (own, *(own[other] for other in _REGISTRIES if other != registry)):
            holder.pop(name, None)
        own[registry][name] = value

    def _replace(self, registry: str, name: str, value: Any, kind: type) -> None:
        if value is not None and not isinstance(value, kind):
            wanted = "Layer" if kind is Members else kind.__name__
            raise TypeError(
                f"{type(self).__name__}: {name!r} must be a {wanted} or None, "
                f"got {type(value).__name__}"
            )
        if registry in vars(self) and name in vars(self)[registry]:
            vars(self)[registry][name] = value
        else:
            self._register(registry, name, value)

    def _check_new_name(self, registry: str, name: str) -> None:
        caller = type(self).__name__
        if not isinstance(name, str):
            raise TypeError(f"{caller}: a name must be a string, got {type(name).__name__}")
        if not name or "." in name:
            raise KeyError(f"{caller}: a name must not be empty or hold a dot, got {name!r}")
        if hasattr(self, name) and name not in vars(self).get(registry, ()):
            raise KeyError(f"{caller}: the attribute {name!r} exists already")

    def add_parameter(self, name: str, parameter: Tensor | None) -> Any:
        """Register a parameter, as assigning it to an attribute does.

        Args:
            parameter: The parameter, or None to keep the name for one.

        Returns:
            `parameter`.

        Example:
            >>> layer = paddle.nn.Layer()
            >>> scale = layer.add_parameter("scale", layer.create_parameter([3]))
            >>> layer.scale is scale
            True
        """
        self._check_new_name("_parameters", name)
        self._replace("_parameters", name, parameter, Parameter)
        return parameter

    def register_parameter(self, name: str, param: Tensor | None) -> None:
        """Register `param` under `name`."""
        self.add_parameter(name, param)

    def add_sublayer(self, name: str, sublayer: Members | None) -> Any:
        """Register a sublayer, as assigning it to an attribute does. It replaces one of that name.

        Args:
            sublayer: The layer, or None to keep the name for one.

        Returns:
            `sublayer`.

        Example:
            >>> model = paddle.nn.Layer()
            >>> blocks = [model.add_sublayer(f"fc{n}", paddle.nn.Linear(2, 2)) for n in (1, 2)]
            >>> list(model.state_dict())
            ['fc1.weight', 'fc1.bias', 'fc2.weight', 'fc2.bias']
        """
        self._replace("_sub_layers", name, sublayer, Members)
        return sublayer

    def add_module(self, name: str, module: Members | None) -> None:
        """Register the layer `module` under a `name` that is still free."""
        self._check_new_name("_sub_layers", name)
        self.add_sublayer(name, module)

    register_module = add_module

    def register_buffer(self, name: str, tensor: Tensor | None, persistable: bool = True) -> None:
        """Hold a tensor that is not trained, but is moved and cast with the layer.

        Args:
            tensor: The tensor, or None to keep the name for one.
            persistable: Whether it is part of the state dict.

        Example:
            >>> layer = paddle.nn.Layer()
            >>> layer.register_buffer("steps", paddle.zeros([1]))
            >>> list(layer.state_dict()), layer.parameters()
            (['steps'], [])
        """
        self._check_new_name("_buffers", name)
        self._replace("_buffers", name, tensor, Tensor)
        if persistable:
            self._non_persistable_buffer_names_set.discard(name)
        else:
            self._non_persistable_buffer_names_set.add(name)

    def named_children(self) -> Iterator[tuple[str, Any]]:
        """Each direct sublayer once, with its name."""
        seen = set()
        for name, layer in self._sub_layers.items():
            if layer is not None and id(layer) not in seen:
                seen.add(id(layer))
                yield name, layer

    def children(self) -> Iterator[Any]:
        """Each direct sublayer once.

        Returns:
            An iterator of layers, in the order in which they were registered.

        Example:
            >>> inner = paddle.nn.Sequential(paddle.nn.ReLU())
            >>> model = paddle.nn.Sequential(inner, paddle.nn.Tanh())
            >>> [type(layer).__name__ for layer in model.children()]
            ['Sequential', 'Tanh']
        """
        return (layer for _, layer in self.named_children())

    def named_sublayers(
        self,
        prefix: str = "",
        include_self: bool = False,
        layers_set: set[Any] | None = None,
        remove_duplicate: bool = True,
    ) -> Iterator[tuple[str, Any]]:
        """The layers at any depth with their dotted names, parents first.

        Returns:
            An iterator of pairs of a name and a layer.

        Example:
            >>> model = paddle.nn.Sequential(("body", paddle.nn.Sequential(paddle.nn.ReLU())))
            >>> [name for name, _ in model.named_sublayers()]
            ['body', 'body.0']
        """
        seen = set() if layers_set is None else layers_set
        if self in seen:
            return
        if remove_duplicate:
            seen.add(self)
        if include_self:
            yield prefix, self
        for name, layer in self._sub_layers.items():
            if layer is not None:
                yield from layer.named_sublayers(
                    _joined(prefix, name), True, seen, remove_duplicate
                )

    def sublayers(self, include_self: bool = False) -> list[Any]:
        """Each layer at any depth once, parents first.

        Returns:
            A list of layers.

        Example:
            >>> model = paddle.nn.Sequential(paddle.nn.Sequential(paddle.nn.ReLU()))
            >>> [type(layer).__name__ for layer in model.sublayers()]
            ['Sequential', 'ReLU']
        """
        return [layer for _, layer in self.named_sublayers(include_self=include_self)]

    def named_modules(
        self, memo: set[Any] | None = None, prefix: str = "", remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Any]]:
        """`named_sublayers`, beginning with this layer."""
        return self.named_sublayers(prefix, True, memo, remove_duplicate)

    def modules(self) -> Iterator[Any]:
        """`sublayers`, beginning with this layer."""
        return iter(self.sublayers(include_self=True))

    def _named_tensors(
        self, registry: str, prefix: str, deep: bool, unique: bool
    ) -> Iterator[tuple[str, Any]]:
        seen = set()
        layers = self.named_sublayers(prefix, True, None, unique) if deep else [(prefix, self)]
        for path, layer in layers:
            for name, tensor in getattr(layer, registry).items():
                if tensor is not None and not (unique and id(tensor) in seen):
                    seen.add(id(tensor))
                    yield _joined(path, name), tensor

    def named_parameters(
        self, prefix: str = "", include_sublayers: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Any]]:
        """The parameters with their dotted names.

        Returns:
            An iterator of pairs of a name and a parameter.

        Example:
            >>> model = paddle.nn.Sequential(paddle.nn.Linear(2, 3))
            >>> [(name, list(x.shape)) for name, x in model.named_parameters()]
            [('0.weight', [2, 3]), ('0.bias', [3])]
        """
        return self._named_tensors("_parameters", prefix, include_sublayers, remove_duplicate)

    def parameters(self, include_sublayers: bool = True) -> list[Any]:
        """Each parameter once, those that are not trained too.

        Returns:
            A list of parameters, such as an optimizer takes.

        Example:
            >>> model = paddle.nn.Linear(2, 3)
            >>> sum(x.numel().item() for x in model.parameters())
            9
        """
        return [x for _, x in self.named_parameters(include_sublayers=include_sublayers)]

    def named_buffers(
        self, prefix: str = "", include_sublayers: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Tensor]]:
        """The buffers with their dotted names, persistable or not.

        Returns:
            An iterator of pairs of a name and a tensor.

        Example:
            >>> layer = paddle.nn.Layer()
            >>> layer.register_buffer("mask", paddle.ones([2]), persistable=False)
            >>> [name for name, _ in layer.named_buffers(prefix="net")]
            ['net.mask']
        """
        return self._named_tensors("_buffers", prefix, include_sublayers, remove_duplicate)

    def buffers(self, include_sublayers: bool = True) -> list[Tensor]:
        """Each buffer once."""
        return [x for _, x in self.named_buffers(include_sublayers=include_sublayers)]

    def _member(self, registry: str, target: str) -> Any:
        path, _, name = target.rpartition(".")
        member = getattr(self.get_sublayer(path), registry).get(name)
        if member is None:
            raise AttributeError(
                f"{type(self).__name__} has no {target!r} among its {registry[1:]}"
            )
        return member

    def get_sublayer(self, target: str) -> Any:
        """The layer at a dotted name; this one for the empty name."""
        return self._member("_sub_layers", target) if target else self

    def get_parameter(self, target: str) -> Any:
        """The parameter at a dotted name."""
        return self._member("_parameters", target)

    def get_buffer(self, target: str) -> Any:
        """The buffer at a dotted name."""
        return self._member("_buffers", target)

    def set_sublayer(self, target: str, layer: Members, strict: bool = False) -> None:
        """Put `layer` at a dotted name. If `strict`, it must replace one."""
        if not target or not isinstance(layer, Members):
            raise ValueError(
                f"set_sublayer: needs a name and a Layer, got {target!r} and {type(layer).__name__}"
            )
        path, _, name = target.rpartition(".")
        parent = self.get_sublayer(path)
        if strict or getattr(parent, name, None) is not None:
            self.get_sublayer(target)
        setattr(parent, name, layer)

    get_submodule, set_submodule = get_sublayer, set_sublayer
