"""Series of the second order along every axis at once, whose second terms are merged.

The second term of a result is linear in those of the inputs. So it may be replaced by its mean over
the directions after every op, and only the first terms stay as large as a Jacobian.
"""

from collections.abc import Callable, Sequence

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._transforms.mapping import Mapping
from oarlock._transforms.series import Call, Series, Taylor, Term, total


class Collapsed(Taylor):
    """It runs inside the level `directions`, which maps the first terms."""

    def __init__(self, directions: Mapping) -> None:
        super().__init__(directions.name, order=2)
        self.directions = directions

    def _mean(self, x: Tensor) -> Tensor:
        if not self.directions.maps(x):
            return x
        return ops.mean(self.directions.whole(x), axes=(0,))

    def finish(self, series: Series) -> None:
        if series[2] is not None:
            series.terms[2] = self._mean(series[2])

    def terms_of(self, call: Call) -> Callable[[int], Sequence[Term]]:
        op, xs, moving, _, ys, _ = call
        x = xs[moving[0]]
        plain = op.elementwise and not (op.linear or op.bilinear) and x[0]._dtype.kind != "c"
        whole = len(moving) == 1 and x[0]._shape == ys[0][0]._shape
        # Within the rule of another op, `x[1]` may not be computed yet, and must not be asked for.
        if self._pending or not (plain and whole) or x[1] is None:
            return super().terms_of(call)
        # The slopes of a function of one number are the same in all directions.
        line = Taylor(self.name, order=2)
        inputs = [each[0] for each in xs]
        inputs[moving[0]] = line.curve(x[0], [ops.ones_like(x[0])])
        with line.entered():
            slopes = line.series(op.call(*inputs))

        def make(n: int) -> list[Term]:
            parts = [(slopes[1], x[n])]
            if n == 2 and slopes[2] is not None:
                parts.append((slopes[2], self._mean(x[1] * x[1])))
            return [total(a * b for a, b in parts if a is not None and b is not None)]

        return make
