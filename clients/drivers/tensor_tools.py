# Three libraries with a Paddle back end, unmodified: TensorLy's decompositions, einops' functions
# and layers, and safetensors.
import tempfile

import einops
import numpy as np
import safetensors.paddle
import tensorly as tl
from einops.layers.paddle import EinMix, Rearrange, Reduce
from seeded import grad_norm, report, sample, seed_weights
from tensorly import decomposition, regression

import paddle

tl.set_backend("paddle")
cube = np.random.RandomState(0).uniform(0, 1, (6, 5, 4))


def error(factors):
    return float(tl.norm(factors.to_tensor() - tl.tensor(cube)))


def cp():
    options = {"n_iter_max": 5, "init": "random", "random_state": 0}
    methods = (
        decomposition.parafac,
        decomposition.non_negative_parafac,
        decomposition.non_negative_parafac_hals,
    )
    return [error(method(tl.tensor(cube), 3, **options)) for method in methods]


def tucker():
    return [
        error(method(tl.tensor(cube), [3, 3, 2], n_iter_max=5))
        for method in (decomposition.tucker, decomposition.non_negative_tucker)
    ]


def trains():
    return error(decomposition.tensor_train(tl.tensor(cube), [1, 3, 3, 1])), error(
        decomposition.tensor_ring(tl.tensor(cube), [2, 2, 2, 2])
    )


def robust():
    return [
        sample(part)
        for part in decomposition.robust_pca(tl.tensor(cube), reg_E=0.2, n_iter_max=60, verbose=0)
    ]


def regress():
    model = regression.CPRegressor(2, n_iter_max=5, random_state=0, verbose=0)
    model.fit(tl.tensor(cube), tl.tensor(cube[:, 0, 0]))
    return model.predict(tl.tensor(cube)).numpy()


def patterns():
    x = paddle.to_tensor(cube)
    packed, shapes = einops.pack([x, x[:, 0]], "a * c")
    reduced = [
        einops.reduce(x, "(a k) b c -> c a", kind, k=2) for kind in ("min", "max", "mean", "prod")
    ]
    return [
        sample(y)
        for y in (
            *reduced,
            einops.repeat(x, "a b c -> (b 2) a c"),
            einops.einsum(x, x, "a b c, d b c -> a d"),
            *einops.unpack(packed, shapes, "a * c"),
        )
    ]


def layers():
    model = paddle.nn.Sequential(
        Rearrange("a b c -> a c b"),
        EinMix("a c b -> a c d", "b d", "d", b=5, d=3),
        Reduce("a c d -> a d", "max"),
    )
    x = paddle.to_tensor(cube, "float32")
    seed_weights(model)(x).square().sum().backward()
    return sample(model(x)), grad_norm(model)


def files():
    tensors = {
        name: paddle.to_tensor(10 * cube[0]).astype(name)
        for name in ("float32", "float16", "bfloat16", "int64", "uint8", "bool")
    }
    with tempfile.TemporaryDirectory() as folder:
        safetensors.paddle.save_file(tensors, f"{folder}/all")
        loaded = safetensors.paddle.load_file(f"{folder}/all")
        with safetensors.safe_open(f"{folder}/all", "paddle") as file:
            loaded["slice"] = file.get_slice("float32")[1:3]
        loaded["bytes"] = safetensors.paddle.load(safetensors.paddle.save(tensors))["bfloat16"]
        return {name: (str(x.dtype), sample(x.astype("float32"))) for name, x in loaded.items()}


PARTS = [cp, tucker, trains, robust, regress, patterns, layers, files]
if __name__ == "__main__":
    report(**{part.__name__: part() for part in PARTS})
