// The named loops, from which `elementwise.py` writes the kernel of a chain.

INLINE A normal_cdf(A x) { return erfc(x * A(-0.70710678118654752440)) / 2; }
INLINE A normal_pdf(A x) { return exp(x * x / -2) * A(0.39894228040143267794); }

// As NumPy's. CuPy's go by `floor(x / y)`, which rounds too early.
INLINE A modulo(A x, A y) {
  A rest = fmod(x, y);
  return rest == 0 ? copysign(A(0), y) : (rest < 0) != (y < 0) ? rest + y : rest;
}

INLINE A quotient(A x, A y) {
  if (y == 0) return x / y;
  A rest = fmod(x, y), near = (x - rest) / y - (rest != 0 && (rest < 0) != (y < 0));
  return near == 0 ? copysign(A(0), x / y) : floor(near) + (near - floor(near) > A(0.5));
}

#define LOOP(name, expression) \
  INLINE A loop_##name(A x, A y = 0, A z = 0) { return expression; }

LOOP(copy, x)
LOOP(add, x + y)
LOOP(subtract, x - y)
LOOP(multiply, (x * y))
LOOP(divide, x / y)
LOOP(floor_divide, quotient(x, y))
LOOP(remainder, modulo(x, y))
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
LOOP(ceil, ceil(x))
LOOP(trunc, trunc(x))
LOOP(log2, log2(x))
LOOP(log10, log10(x))
LOOP(lgamma, lgamma(x))
LOOP(tan, tan(x))
LOOP(asin, asin(x))
LOOP(acos, acos(x))
LOOP(atan, atan(x))
LOOP(sinh, sinh(x))
LOOP(cosh, cosh(x))
LOOP(asinh, asinh(x))
LOOP(acosh, acosh(x))
LOOP(atanh, atanh(x))
LOOP(copysign, copysign(x, y))
LOOP(atan2, atan2(x, y))
LOOP(hypot, hypot(x, y))
LOOP(round, rint(x))
LOOP(logaddexp, larger(x, y) + log1p(exp(x == y ? A(0) : -fabs(x - y))))
LOOP(erf, erf(x))
LOOP(erfinv, erfinv(x))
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
LOOP(isnan, x != x)
LOOP(isinf, x == x && x - x != 0)
LOOP(isfinite, x - x == 0)
LOOP(select, x != 0 ? y : z)
