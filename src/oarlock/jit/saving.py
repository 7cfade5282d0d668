"""`jit.save`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from oarlock._convert.writing import files
from oarlock._convert.writing.writer import Model
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._graph.scope import stored
from oarlock.jit.export import export
from oarlock.jit.static_function import StaticFunction
from oarlock.jit.translated_layer import TranslatedLayer
from oarlock.nn.layer.layers import Layer

_NO_EFFECT = "clip_extra", "combine_params", "skip_prune_program", "with_hook"


def for_inference(target: Any, input_spec: Sequence[Any] | None, caller: str) -> Model:
    """What a Layer or a function computes in eval mode."""
    if not callable(target):
        raise TypeError(f"{caller}: needs a Layer or a function, got {type(target).__name__}")
    if not isinstance(input_spec, list | tuple | None):
        raise TypeError(f"{caller}: input_spec must be a list, got {type(input_spec).__name__}")
    if input_spec is None and isinstance(target, TranslatedLayer):
        input_spec = target._input_spec()
    owner = target if isinstance(target, Layer) else _owner(target)
    modes = (
        [(layer, layer.training) for layer in owner.sublayers(True)] if owner is not None else []
    )
    try:
        if owner is not None:
            owner.eval()
        made = export(target, input_spec)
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


def _owner(function: Any) -> Layer | None:
    found = getattr(getattr(function, "dygraph_function", function), "__self__", None)
    return found if isinstance(found, Layer) else None


def _with_feeds(model: Model, names: Sequence[str]) -> Model:
    inputs, read = model.graph.inputs, model.graph.reads()
    dropped = {
        name: var for name, var in zip(model.feeds, inputs, strict=False) if name not in names
    }
    if needed := [name for name, var in dropped.items() if var in read]:
        raise InvalidArgument(f"jit.save: input_names_after_prune must include {needed}")
    graph = replace(model.graph, inputs=[var for var in inputs if var not in dropped.values()])
    return Model(graph, [name for name in model.feeds if name not in dropped], model.state)


def save(layer: Any, path: Any, input_spec: Sequence[Any] | None = None, **configs: Any) -> None:
    """Write what a Layer or a function computes in eval mode, as `path.json` and `.pdiparams`.

    A Layer's other `to_static` methods go to `path.method`; with `skip_forward`, only they do.
    `input_names_after_prune` names the inputs to keep. Hooks are always traced, and `clip_extra`,
    `combine_params` and `skip_prune_program` have no effect.
    """
    prefix = files.checked_prefix(path, "jit.save")
    names, skip = configs.pop("input_names_after_prune", None), configs.pop("skip_forward", False)
    if others := [name for name, v in configs.items() if name not in _NO_EFFECT and v is not None]:
        raise Unsupported(f"jit.save: lacks the options {others}; return only what is to be saved")
    models = {}
    if not skip:
        model = for_inference(layer, input_spec, "jit.save")
        models[prefix] = model if names is None else _with_feeds(model, names)
    for name in dir(type(layer)) if isinstance(layer, Layer) else ():
        if name != "forward" and isinstance(getattr(type(layer), name), StaticFunction):
            method = getattr(layer, name)
            if method.input_spec is not None or method.last_arguments is not None:
                models[f"{prefix}.{name}"] = for_inference(method, None, "jit.save")
    for own, model in models.items():
        files.save(model, own, "jit.save")
