// The named loops, from which `elementwise.py` writes the kernel of a chain.

// How an operand is read at each position of the result.
struct Layout {
  Size rank, sizes[8], steps[8];
};

INLINE Size offset(Size position, const Layout& layout) {
  Size total = 0;
#pragma unroll
  for (int axis = 7; axis > 0; --axis) {
    if (axis < layout.rank) {
      total += position % layout.sizes[axis] * layout.steps[axis];
      position /= layout.sizes[axis];
    }
  }
  return total + position * layout.steps[0];
}

INLINE A logistic(A x) { return 1 / (1 + exp(-x)); }
INLINE A normal_cdf(A x) { return erfc(x * A(-0.70710678118654752440)) / 2; }
INLINE A normal_pdf(A x) { return exp(x * x / -2) * A(0.39894228040143267794); }

#define LOOP(name, expression) \
  INLINE A loop_##name(A x, A y = 0, A z = 0) { return expression; }

LOOP(copy, x)
LOOP(add, x + y)
LOOP(subtract, x - y)
LOOP(multiply, (x * y))
LOOP(divide, x / y)
LOOP(power, pow(x, y))
LOOP(maximum, larger(x, y))
LOOP(minimum, -larger(-x, -y))
LOOP(negative, -x)
LOOP(abs, fabs(x))
LOOP(sign, x != x ? x : A((x > 0) - (x < 0)))
LOOP(floor, floor(x))
LOOP(square, (x * x))
LOOP(sqrt, sqrt(x))
LOOP(rsqrt, 1 / sqrt(x))
LOOP(exp, exp(x))
LOOP(log, log(x))
LOOP(log1p, log1p(x))
LOOP(expm1, expm1(x))
LOOP(log_sigmoid, (x < 0 ? x : 0) - log1p(exp(x < 0 ? x : -x)))
LOOP(sin, sin(x))
LOOP(cos, cos(x))
LOOP(erf, erf(x))
LOOP(tanh, tanh(x))
LOOP(tanh_grad, (x * (1 - y * y)))
LOOP(sigmoid, logistic(x))
LOOP(sigmoid_grad, (x * y * (1 - y)))
LOOP(relu, x < 0 ? A(0) : x)
LOOP(relu_grad, y > 0 ? x : A(0))
LOOP(leaky_relu, x > 0 ? x : x * y)
LOOP(leaky_relu_grad, y > 0 ? x : x * z)
LOOP(clamp, x <= y ? y : x >= z ? z : x)
LOOP(inside, !(x <= y || x >= z))
LOOP(gelu, (x * normal_cdf(x)))
LOOP(gelu_grad, (x * (normal_cdf(y) + y * normal_pdf(y))))
LOOP(silu, (x * logistic(x)))
LOOP(silu_grad, (x * logistic(y) * (1 + y * (1 - logistic(y)))))
LOOP(hardswish, (x * (x < -3 ? A(0) : x > 3 ? A(6) : x + 3) / 6))
LOOP(hardswish_grad, y <= -3 ? A(0) : y >= 3 ? x : x * (y / 3 + A(0.5)))
LOOP(equal, x == y)
LOOP(not_equal, x != y)
LOOP(less, x < y)
LOOP(less_equal, x <= y)
LOOP(select, x != 0 ? y : z)
