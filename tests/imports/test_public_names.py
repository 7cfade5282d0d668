import importlib
import inspect
import pickle

import pytest

import paddle

MODULES = """
    nn nn.functional nn.initializer nn.utils distribution static static.nn linalg fft signal io
    metric optimizer optimizer.lr amp autograd vision vision.models vision.transforms vision.ops
    distributed compat.nn version
"""


@pytest.mark.parametrize("path", ["paddle", *(f"paddle.{path}" for path in MODULES.split())])
def test_a_module_lists_names_that_can_be_pickled(path):
    module = importlib.import_module(path)
    assert module.__all__
    for member in (getattr(module, name) for name in module.__all__):
        if inspect.isfunction(member) or inspect.isclass(member):
            assert pickle.loads(pickle.dumps(member)) is member


def test_methods_can_be_pickled():
    for name, member in inspect.getmembers(paddle.Tensor, inspect.isfunction):
        if name[0] != "_":
            assert pickle.loads(pickle.dumps(member)) is member


def test_every_layer_with_default_settings_can_be_pickled():
    made = 0
    for kind in (getattr(paddle.nn, name) for name in paddle.nn.__all__):
        if inspect.isclass(kind) and issubclass(kind, paddle.nn.Layer):
            given = inspect.signature(kind).parameters.values()
            sizes = [4 for each in given if each.default is each.empty and each.kind < 2]
            try:
                layer = kind(*sizes)
            except (ValueError, TypeError, AttributeError):  # it takes other things than sizes
                continue
            assert repr(pickle.loads(pickle.dumps(layer))) == repr(layer)
            made += 1
    assert made > 150


def test_the_stages_of_a_backbone():
    from paddle.vision.models._utils import IntermediateLayerGetter

    model = paddle.nn.Sequential(paddle.nn.ReLU(), paddle.nn.Linear(4, 2), paddle.nn.Tanh())
    x = paddle.randn([3, 1, 2, 2])
    found = IntermediateLayerGetter(model, {"0": "first", "1": "second"})(x)
    assert list(found) == ["first", "second"]
    assert found["second"].tolist() == model[1](model[0](x).flatten(1)).tolist()


def test_inner_names_are_the_public_things():
    from paddle.base.framework import unique_name

    assert unique_name is paddle.utils.unique_name
    assert paddle.nn.modules.module.Module is paddle.nn.Layer
