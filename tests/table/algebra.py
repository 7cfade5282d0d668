"""Products, norms, linear algebra and Fourier transforms."""

import numpy as np
import scipy.fft
import scipy.linalg
import scipy.spatial.distance

import paddle
from table import Case

ROWS, BLOCK = ("n", 4), ("n", 2, 4)
SQUARE, TALL, WIDE = (("n", 3, 3), "regular"), ("n", 4, 2), ("n", 2, 4)
SIDES = ("n", 3, 2)
la = paddle.linalg


def transposed(x):
    return x.swapaxes(-1, -2)


def positive(x):
    return x @ transposed(x)


def each(function):
    """`function` on each matrix of a batch."""
    return lambda *batches: np.array([function(*parts) for parts in zip(*batches, strict=True)])


def einsum(equation, *inputs, **options):
    return Case(
        "einsum",
        list(inputs),
        lambda *xs: np.einsum(equation, *xs),
        call=lambda *xs: paddle.einsum(equation, *xs),
        label=equation,
        **options,
    )


PRODUCTS = [
    Case("mm", [ROWS, (4, 2)], np.matmul),
    Case("bmm", [BLOCK, ("n", 4, 3)], np.matmul),
    Case("mv", [ROWS, (4,)], np.matmul),
    Case("dot", [("n",), ("n",)], np.dot),
    Case("dot", [ROWS, ROWS], lambda x, y: (x * y).sum(1), label="rows"),
    Case("vecdot", [BLOCK, (4,)], np.matmul),
    Case("inner", [BLOCK, (3, 4)], np.inner, zero_dim=True),
    *(Case(name, [ROWS, (2,)], np.outer, zero_dim=True) for name in ("outer", "ger")),
    Case("kron", [ROWS, (2,)], np.kron, zero_dim=True),
    Case("cross", [(2, 3, "n"), (3, 1)], lambda x, y: np.cross(x, y[None], axis=1)),
    *(
        Case(name, inputs, lambda c, x, y: 0.5 * c + 2 * x @ y, {"beta": 0.5, "alpha": 2})
        for name, inputs in {
            "addmm": [("n", 2), ROWS, (4, 2)],
            "baddbmm": [("n", 2, 2), WIDE, TALL],
        }.items()
    ),
    Case("tensordot", [BLOCK, (2, 4, 3)], np.tensordot),
    Case(
        "tensordot",
        [BLOCK, (4, 3, 2)],
        lambda x, y: np.tensordot(x, y, [[1, 2], [2, 0]]),
        {"axes": [[1, -1], [2, 0]]},
    ),
    Case(
        "linalg.multi_dot",
        [ROWS, (4, 2), (2, 3), (3,)],
        lambda *xs: np.linalg.multi_dot(xs),
        call=lambda *xs: la.multi_dot(xs),
    ),
    einsum("bij,bjk->bki", WIDE, TALL),
    einsum("...ii->...", ("n", 3, 3)),
    einsum("...j,...jK", (1, 4), TALL),
    einsum("ba", ROWS),
    einsum("ab,bc,cd,e->da", ROWS, (4, 2), (2, 3), (2,)),
    einsum("i,j,i->ij", ("n",), (2,), ("n",)),
    einsum(",->", (), ()),
]

INF = float("inf")
NORMS = [
    Case("norm", [BLOCK], np.linalg.norm, zero_dim=True),
    *(
        Case(
            "linalg.vector_norm",
            [ROWS],
            lambda x, p=p: np.linalg.norm(x, p, -1, keepdims=True),
            {"p": p, "axis": -1, "keepdim": True},
        )
        for p in (0, 1, 2, 2.5, 0.5, -1, INF, -INF)
    ),
    *(
        Case(
            "linalg.matrix_norm",
            [(2, "n", 3)],
            lambda x, p=p: np.linalg.norm(x, p, (2, 0)),
            {"p": p, "axis": [2, 0]},
        )
        for p in ("fro", "nuc", 1, -1, 2, -2, INF, -INF)
    ),
    *(
        Case("linalg.cond", [SQUARE], lambda x, p=p: np.linalg.cond(x, p), {"p": p}, empty=False)
        for p in (None, -2, 1, "fro")
    ),
    Case("dist", [ROWS, (4,)], lambda x, y: np.linalg.norm(x - y), zero_dim=True),
    *(
        Case("cdist", [ROWS, (2, 4)], scipy.spatial.distance.cdist, {"compute_mode": mode})
        for mode in ("use_mm_for_euclid_dist", "donot_use_mm_for_euclid_dist")
    ),
    Case(
        "renorm",
        [ROWS],
        lambda x: x * np.minimum(1, 1.6 / np.linalg.norm(x, axis=1, keepdims=True)),
        {"p": 2, "axis": 0, "max_norm": 1.6},
    ),
    Case("linalg.corrcoef", [("n", 5)], np.corrcoef, empty=False),
    Case(
        "linalg.cov",
        [(4, 2), np.array([1, 2, 0, 3]), ((4,), "positive")],
        lambda x, counts, weights: np.cov(x.T, fweights=counts, aweights=weights),
        call=lambda x, *weights: la.cov(x, False, True, *weights),
    ),
    Case("pdist", [ROWS], lambda x: scipy.spatial.distance.pdist(x, "cityblock"), {"p": 1}),
]


def solved_by_lu(trans):
    return lambda a, b: la.lu_solve(b, *la.lu(a.flip(-1)), trans)


SOLVERS = [
    *(Case(name, [SQUARE], np.linalg.inv) for name in ("inverse", "linalg.inv")),
    *(Case("linalg.det", [("n", size, size)], np.linalg.det, label=str(size)) for size in (1, 3)),
    Case(
        "linalg.det",
        [((5, 5), "regular")],
        lambda x: np.linalg.det(x / 2),
        call=lambda x: la.det(x / 2),
    ),
    Case("linalg.slogdet", [SQUARE], lambda x: np.stack(np.linalg.slogdet(x))),
    Case("linalg.solve", [SQUARE, (1, 3, 2)], np.linalg.solve),
    Case("linalg.solve", [SQUARE, (3,)], lambda a, b: np.linalg.inv(a) @ b, label="vector"),
    Case("linalg.solve", [SQUARE, ("n", 2, 3)], lambda a, b: b @ np.linalg.inv(a), {"left": False}),
    Case("linalg.triangular_solve", [SQUARE, SIDES], lambda a, b: np.linalg.solve(np.triu(a), b)),
    Case(
        "linalg.triangular_solve",
        [SQUARE, SIDES],
        lambda a, b: np.linalg.solve(transposed(np.triu(a, 1)) + np.eye(3), b),
        {"transpose": True, "unitriangular": True},
    ),
    Case(
        "linalg.cholesky_solve",
        [SIDES, SQUARE],
        lambda b, a: np.linalg.solve(positive(np.tril(a)), b),
    ),
    Case(
        "linalg.cholesky_inverse",
        [SQUARE],
        lambda a: np.linalg.inv(positive(transposed(a))),
        {"upper": True},
    ),
    *(
        Case(
            "linalg.lu_solve",
            [SQUARE, SIDES],
            lambda a, b, turn=turn: np.linalg.solve(turn(a[..., ::-1]), b),
            call=solved_by_lu(trans),
            label=trans,
        )
        for trans, turn in (("N", np.asarray), ("T", transposed))
    ),
    *(
        Case("linalg.pinv", [(shape, "regular")], np.linalg.pinv, label=str(shape))
        for shape in (TALL, WIDE)
    ),
    Case(
        "linalg.lstsq",
        [((4, 2), "regular"), (4, 3)],
        lambda a, b: [np.linalg.lstsq(a, b, rcond=None)[i] for i in (0, 1, 3)],
        call=lambda a, b: [la.lstsq(a, b, driver="gelsd")[i] for i in (0, 1, 3)],
    ),
    Case(
        "linalg.matrix_rank",
        [TALL],
        lambda x: np.full(len(x), 2),
        call=lambda x: la.matrix_rank(positive(x)),
        order=0,
    ),
    *(
        Case(
            "linalg.matrix_power",
            [SQUARE],
            lambda x, n=n: np.linalg.matrix_power(x / 2, n),
            call=lambda x, n=n: la.matrix_power(x / 2, n),
            label=str(n),
        )
        for n in (-3, 0, 1, 6)
    ),
    Case("linalg.matrix_exp", [("n", 3, 3)], scipy.linalg.expm),
]


def magnitudes(results):
    """Vectors are determined only up to a phase."""
    return [abs(part) for part in results]


DECOMPOSITIONS = [
    *(
        Case(
            name,
            [SQUARE],
            lambda x, upper=upper: (transposed if upper else np.asarray)(
                np.linalg.cholesky(positive(x))
            ),
            call=lambda x, upper=upper: la.cholesky(positive(x), upper),
        )
        for name, upper in (("cholesky", False), ("linalg.cholesky", True))
    ),
    *(
        case
        for shape in (TALL, WIDE, ("n", 3, 3))
        for case in (
            Case("linalg.qr", [(shape, "regular")], np.linalg.qr, label=str(shape)),
            Case(
                "linalg.svd",
                [shape],
                lambda x: magnitudes(np.linalg.svd(x, full_matrices=False)),
                call=lambda x: magnitudes(la.svd(x)),
                label=str(shape),
            ),
            Case(
                "linalg.lu_unpack",
                [shape],
                lambda x: [each(lambda m, i=i: scipy.linalg.lu(m)[i])(x) for i in range(3)],
                call=lambda x: la.lu_unpack(*la.lu(x)),
                label=str(shape),
                empty=False,
            ),
        )
    ),
    Case(
        "linalg.lu",
        [(3, 3)],
        lambda x: (*[p + i for i, p in enumerate(scipy.linalg.lu_factor(x))], np.int32(0)),
        {"get_infos": True},
    ),
    Case(
        "linalg.qr",
        [(("n", 2), "regular")],
        lambda x: np.linalg.qr(x, "r"),
        {"mode": "r"},
        empty=False,
    ),
    Case("linalg.svdvals", [TALL], lambda x: np.linalg.svd(x, compute_uv=False)),
    Case(
        "linalg.eigh",
        [("n", 3, 3)],
        lambda x: magnitudes(np.linalg.eigh(x + transposed(x))),
        call=lambda x: magnitudes(la.eigh(x + x.mT, "U")),
    ),
    *(
        Case(
            name,
            [TALL],
            lambda x: np.linalg.eigvalsh(transposed(x) @ x),
            call=lambda x: la.eigvalsh(x.mT @ x),
        )
        for name in ("eigvalsh", "linalg.eigvalsh")
    ),
    Case(
        "linalg.eig",
        [("n", 3, 3)],
        lambda x: magnitudes(np.linalg.eig(x)),
        call=lambda x: magnitudes(la.eig(x)),
    ),
    Case("linalg.eigvals", [("n", 3, 3)], lambda x: np.linalg.eigvals(x).astype("complex128")),
    Case(
        "linalg.householder_product",
        [(4, 3), ((3,), "probability")],
        lambda x, tau: scipy.linalg.lapack.dorgqr(x, tau)[0],
    ),
    Case(
        "linalg.ormqr",
        [(4, 3), ((3,), "probability"), (2, 4)],
        lambda x, tau, y: scipy.linalg.lapack.dormqr("R", "T", x, tau, y, 64)[0],
        {"left": False, "transpose": True},
    ),
    *(
        Case(
            f"linalg.{name}",
            [(5, 2)],
            lambda x, centred=name == "pca_lowrank": np.linalg.svd(x - centred * x.mean(0))[1],
            call=lambda x, name=name: getattr(la, name)(x)[1],
        )
        for name in ("svd_lowrank", "pca_lowrank")
    ),
]


def through_complex(name, function, shapes):
    """The derivatives of a function of complex matrices, by their real and imaginary parts."""
    return Case(
        name,
        [shapes, shapes],
        call=lambda a, b: function(paddle.complex(a, b)),
        label=f"complex{shapes}",
    )


def rebuilt_from_svd(z):
    u, s, vh = la.svd(z)
    return (u * s.sin()) @ vh


COMPLEX = [
    through_complex("linalg.det", la.det, (3, 3)),
    through_complex("linalg.slogdet", la.slogdet, (2, 2)),
    through_complex("linalg.inv", lambda z: la.inv(z + 3 * np.eye(3)), (3, 3)),
    through_complex("linalg.pinv", la.pinv, (4, 2)),
    through_complex("linalg.matrix_exp", la.matrix_exp, (2, 2)),
    through_complex("linalg.cholesky", lambda z: la.cholesky(z @ z.mT.conj()), (2, 4)),
    through_complex("linalg.lu", lambda z: la.lu(z)[0], (3, 2)),
    through_complex("linalg.eigh", lambda z: magnitudes(la.eigh(z + z.mT.conj())), (3, 3)),
    through_complex("linalg.eig", lambda z: magnitudes(la.eig(z)), (2, 2)),
    through_complex("linalg.svdvals", la.svdvals, (3, 2)),
    through_complex("linalg.norm", la.norm, (3, 2)),
    *(through_complex("linalg.qr", la.qr, shape) for shape in ((3, 2), (2, 3))),
    *(through_complex("linalg.svd", rebuilt_from_svd, shape) for shape in ((3, 2), (2, 3))),
    *(
        through_complex(f"fft.{name}", getattr(paddle.fft, name), (2, 4))
        for name in ("fft", "ifft2", "irfft", "hfftn")
    ),
]


def fourier(name, norm, **options):
    reference = lambda x: getattr(scipy.fft, name)(x, norm=norm, **options)  # noqa: E731
    shape = ("n", 3, 4) if "axes" in options or not name.endswith("n") else (2, 3, 4)
    return Case(f"fft.{name}", [shape], reference, {"norm": norm, **options}, empty=False)


def spectra(x):
    padded = np.pad(x, [(0, 0), (2, 2)], "reflect")
    return transposed(np.fft.rfft(np.lib.stride_tricks.sliding_window_view(padded, 4, -1)[:, ::2]))


FOURIER = [
    *(
        case
        for kind in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft")
        for case in (
            fourier(kind, "backward", n=5, axis=1),
            fourier(f"{kind}2", "ortho"),
            fourier(f"{kind}n", "forward", s=[3, 2], axes=[2, 1]),
        )
    ),
    fourier("rfftn", "backward"),
    *(Case(f"fft.{name}", [ROWS], getattr(np.fft, name)) for name in ("fftshift", "ifftshift")),
    *(
        Case(
            f"fft.{name}",
            [],
            lambda name=name: getattr(np.fft, name)(5, 0.5),
            {"n": 5, "d": 0.5, "dtype": "float64"},
            order=0,
        )
        for name in ("fftfreq", "rfftfreq")
    ),
    Case("signal.stft", [("n", 8)], spectra, {"n_fft": 4, "hop_length": 2}),
    Case(
        "signal.istft",
        [("n", 8), ((3,), "positive")],
        lambda x, window: x,
        call=lambda x, w: paddle.signal.istft(paddle.signal.stft(x, 4, 1, 3, w), 4, 1, 3, w),
    ),
]

CASES = PRODUCTS + NORMS + SOLVERS + DECOMPOSITIONS + COMPLEX + FOURIER
