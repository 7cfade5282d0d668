"""`jit.save`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from oarlock._convert.writing import files
from oarlock._convert.writing.writer import Model
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._graph.ir import Graph
from oarlock._graph.scope import stored
from oarlock._graph.values import Value
from oarlock._typing import PathLike
from oarlock.jit import arguments
from oarlock.jit.export import export
from oarlock.jit.static_function import StaticFunction
from oarlock.jit.tracing import Given
from oarlock.jit.translated_layer import TranslatedLayer
from oarlock.nn.layer.layers import Layer
from oarlock.static.input_spec import InputSpec

_NO_EFFECT = "clip_extra", "combine_params", "with_hook"


def for_inference(target: Any, input_spec: Sequence[Any] | None, caller: str) -> Model:
    """What a Layer or a function computes in eval mode."""
    if not callable(target):
        raise TypeError(f"{caller}: needs a Layer or a function, got {type(target).__name__}")
    if not isinstance(input_spec, list | tuple | None):
        raise TypeError(f"{caller}: input_spec must be a list, got {type(input_spec).__name__}")
    if input_spec is None and isinstance(target, TranslatedLayer):
        input_spec = target._input_spec()
    given = _arguments(target, input_spec, caller)
    owner = target if isinstance(target, Layer) else _owner(target)
    modes = (
        [(layer, layer.training) for layer in owner.sublayers(True)] if owner is not None else []
    )
    try:
        if owner is not None:
            owner.eval()
        made = export(target, *given)
    finally:
        for layer, training in modes:
            layer.training = training
    feeds, graph = [str(spec.name) for spec in made.inputs], made.graph
    if written := [[*feeds, *made.state][at] for at in made.updates if at >= len(feeds)]:
        raise Unsupported(f"{caller}: a saved model keeps no state, but this one writes {written}")
    if len(set(feeds)) < len(feeds):
        raise InvalidArgument(f"{caller}: the inputs must have distinct names, got {feeds}")
    if not (outputs := graph.outputs[: len(graph.outputs) - len(made.updates)]):
        raise InvalidArgument(f"{caller}: the model must return a tensor")
    state = {name: stored(x) for name, x in made.state.items()}
    return Model(replace(graph, outputs=outputs).pruned(), feeds, state)


def _static(target: Any) -> StaticFunction | None:
    found = target.forward if isinstance(target, Layer) else target
    return found if isinstance(found, StaticFunction) else None


def _specs_in(input_spec: Any) -> list[InputSpec]:
    return [x for x in arguments.leaves(input_spec) if isinstance(x, InputSpec)]


def _is_part(input_spec: Sequence[Any] | None, static: StaticFunction | None) -> bool:
    """Whether `input_spec` only picks some of the inputs that `to_static` was told about."""
    if input_spec is None or static is None or static.input_spec is None:
        return False
    picked, own = _specs_in(input_spec), _specs_in(static.input_spec)
    has_others = len(picked) < len(list(arguments.leaves(input_spec)))
    return len(picked) < len(own) and all(x in own for x in picked) and not has_others


def _arguments(target: Any, input_spec: Sequence[Any] | None, caller: str) -> Given:
    static = _static(target)
    if input_spec is not None and not _is_part(input_spec, static):
        return tuple(input_spec), {}
    if static is None or (given := static.described_arguments()) is None:
        raise InvalidArgument(
            f"{caller}: needs an input_spec, or a to_static function that has run"
        )
    return given


def _owner(function: Any) -> Layer | None:
    found = getattr(getattr(function, "dygraph_function", function), "__self__", None)
    return found if isinstance(found, Layer) else None


def _with_outputs(model: Model, output_spec: Any, static: StaticFunction | None) -> Model:
    outputs = model.graph.outputs
    if not isinstance(output_spec, list | tuple):
        raise TypeError(f"jit.save: output_spec must be a list, got {type(output_spec).__name__}")

    def place(wanted: Any) -> int:
        values = static.outputs if static is not None and isinstance(wanted, Value) else []
        at = next((at for at, y in enumerate(values) if y is wanted), wanted)
        if type(at) is not int or at not in range(-len(outputs), len(outputs)):
            raise InvalidArgument(
                f"jit.save: output_spec needs places among the {len(outputs)} outputs, or values "
                f"of `forward.outputs`, got {wanted!r:.80}"
            )
        return at

    graph = Graph(
        model.graph.inputs, model.graph.instructions, [outputs[place(y)] for y in output_spec]
    )
    return Model(graph.pruned().unshared(), model.feeds, model.state)


def _with_feeds(model: Model, names: Sequence[str]) -> Model:
    inputs, read = model.graph.inputs, model.graph.reads()
    dropped = {
        name: var for name, var in zip(model.feeds, inputs, strict=False) if name not in names
    }
    if needed := [name for name, var in dropped.items() if var in read]:
        raise InvalidArgument(f"jit.save: input_names_after_prune must include {needed}")
    graph = replace(model.graph, inputs=[var for var in inputs if var not in dropped.values()])
    return Model(graph, [name for name in model.feeds if name not in dropped], model.state)


def save(
    layer: Callable[..., Any],
    path: PathLike,
    input_spec: Sequence[Any] | None = None,
    **configs: Any,
) -> None:
    """Write what a Layer or a function computes in eval mode, as a model for inference.

    A Layer's other `to_static` methods go to `path.method`. Hooks are always traced.

    Args:
        layer: A Layer or a function.
        path: The path of the two files, without their suffixes `.json` and `.pdiparams`.
        input_spec: An `InputSpec` or an example tensor for each input; any other item is passed as
            it is. By default, that of `to_static` or the arguments of its latest trace.
        configs: `output_spec` picks outputs by their place, and `input_names_after_prune` inputs by
            name. With the former, or an `input_spec` that is a part of the one given to
            `to_static`, unused inputs are left out, unless `skip_prune_program` is set.
            `skip_forward` saves only the other methods. `clip_extra`, `combine_params` and
            `with_hook` have no effect.

    Example:
        >>> paddle.jit.save(paddle.nn.Linear(4, 2), "linear", [paddle.static.InputSpec([None, 4])])
        >>> list(paddle.jit.load("linear")(paddle.ones([3, 4])).shape)
        [3, 2]
    """
    prefix = files.checked_prefix(path, "jit.save")
    names, skip = configs.pop("input_names_after_prune", None), configs.pop("skip_forward", False)
    picked, keep = configs.pop("output_spec", None), configs.pop("skip_prune_program", False)
    if others := [name for name, v in configs.items() if name not in _NO_EFFECT and v is not None]:
        raise Unsupported(f"jit.save: lacks the options {others}")
    models = {}
    if not skip:
        model = for_inference(layer, input_spec, "jit.save")
        model = _with_outputs(model, picked, _static(layer)) if picked else model
        if names is None and not keep and (picked or _is_part(input_spec, _static(layer))):
            read = model.graph.reads()
            names = [
                name for name, x in zip(model.feeds, model.graph.inputs, strict=False) if x in read
            ]
        models[prefix] = model if names is None else _with_feeds(model, names)
    for name, method in _other_methods(layer).items():
        if method.described_arguments() is not None and not method.is_property:
            models[f"{prefix}.{name}"] = for_inference(method, None, "jit.save")
    for own, model in models.items():
        files.save(model, own, "jit.save")


def _other_methods(layer: Any) -> dict[str, StaticFunction]:
    """Those that its class decorates, and those that were assigned to it."""
    if not isinstance(layer, Layer):
        return {}
    members = {name: getattr(type(layer), name) for name in dir(type(layer))} | vars(layer)
    names = [name for name, x in members.items() if isinstance(x, StaticFunction)]
    return {
        name: getattr(layer, name) for name in names if name.isidentifier() and name != "forward"
    }
