"""PaddleScience: each architecture, as the example in its docstring builds and calls it.

Those with no example, or a large one, have a row here.
"""

import doctest
import functools
import inspect

import ppsci
from trial import floats, life

import paddle

PACKAGES = ["ppsci"]
KEYS = ("x",), ("y",)
LIFT = {"lifting_channels": 8, "projection_channels": 8, "n_layers": 2}
CUBOID = {"base_units": 8, "enc_depth": [1, 1], "dec_depth": [1, 1], "num_global_vectors": 0}
CUBOID |= {"ffn_activation": "gelu", "initial_downsample_activation": "leaky_relu"}
UNO = {"uno_out_channels": [8, 8], "uno_n_modes": [[4, 4]] * 2, "uno_scalings": [[1, 1]] * 2}
ROWS = {  # the arguments after the keys, and the shape of the input
    "AFNONet": ([(16, 32), (4, 4), 3, 3, 16, 2], {}, (1, 3, 16, 32)),
    "CuboidTransformer": ([(4, 8, 8, 1), (4, 8, 8, 1)], CUBOID, (1, 4, 8, 8, 1)),
    "NowcastNet": ([9, 29, 64, 64], {"ngf": 8}, (1, 9, 64, 64, 2)),
    "DGMR": ([2, 1, 64], {"latent_channels": 256, "context_channels": 128}, (1, 4, 1, 64, 64)),
    "SFNONet": ([(4, 4), 8], LIFT, (1, 3, 8, 16)),
    "TFNO1dNet": ([4, 8], LIFT, (2, 3, 16)),
    "TFNO2dNet": ([4, 4, 8], LIFT, (2, 3, 8, 8)),
    "TFNO3dNet": ([4, 4, 4, 8], LIFT, (2, 3, 8, 8, 8)),
    "UNONet": ([3, 1, 8], LIFT | UNO, (2, 3, 8, 8)),
    "USCNN": ([[4, 4, 4], 0.01, 8, 8], {}, (1, 1, 8, 8)),
}


class Called(Exception):
    pass


def from_example(kind):
    def caught(model, *inputs):
        raise Called(model, inputs)

    own, kind.forward, names = kind.forward, caught, {"paddle": paddle, "ppsci": ppsci}
    try:
        for example in doctest.DocTestParser().get_examples(kind.__doc__ or ""):
            exec(example.source, names)
    except Called as call:
        return call.args
    finally:
        kind.forward = own
    model = next(x for x in names.values() if type(x) is kind)
    return model, [{key: floats(4, 1) for key in model.input_keys}]


def family(kind):
    if kind.__name__ in ROWS:
        arguments, options, shape = ROWS[kind.__name__]
        yield from life(kind(*KEYS, *arguments, **options), [{"x": floats(*shape)}], free=())
    else:
        yield from life(*from_example(kind), free=())


def families():
    found = {name: getattr(ppsci.arch, name, None) for name in ppsci.arch.__all__}
    return {
        name: functools.partial(family, kind)
        for name, kind in found.items()
        if inspect.isclass(kind) and name not in ("Arch", "PrecipNet")  # it wraps an AFNONet
    }
