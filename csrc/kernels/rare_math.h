// The rarer functions on vectors, made of those in `vector_math.h`. A vector with an operand at the
// edge of a formula's range goes to the C library.
#pragma once

#include "kernels/vector_math.h"

namespace oarlock {

template <class V>
constexpr Lane<V> kSquarable = kSingle<V> ? 1e15 : 1e150;

// The angle of the point (x, y).
template <class V>
V angle(V y, V x) {
  using T = Lane<V>;
  constexpr T kPi = T(3.141592653589793);
  constexpr auto kTaylor =
      series<kSingle<V> ? 8 : 19>([](int i) { return -alternating(i) / (2 * i + 3); });
  V width = absolute(x), height = absolute(y);
  if (any(~(width + height < kInfinity<T>)))
    return each_lane(y, x, [](T a, T b) { return std::atan2(a, b); });
  V low = smaller_or_second(width, height), high = larger_or_second(width, height);
  auto turned = low > high * T(0.41421356237309503);  // by an eighth, which halves the range
  V t = (turned ? low - high : low) / (turned ? low + high : high == 0 ? V{} + 1 : high), z = t * t;
  V found = t * z * polynomial(z, kTaylor) + t + (turned ? splat(kPi / 4) : V{});
  found = height > width ? kPi / 2 - found : found;
  return with_sign(Mask<V>(x) < 0 ? kPi - found : found, y);
}

template <class V>
INLINE V other_leg(V x) {
  return square_root((1 - x) * (1 + x));
}

template <class V>
V hypot(V x, V y) {
  V size = absolute(x) + absolute(y);
  if (any(~((size < kSquarable<V>)&((size > 1 / kSquarable<V>) | (size == 0)))))
    return each_lane(x, y, [](auto a, auto b) { return std::hypot(a, b); });
  return square_root(x * x + y * y);
}

template <class V>
V sinh(V x) {
  if (any(absolute(x) > 80)) return each_lane(x, x, [](auto v, auto) { return std::sinh(v); });
  V e = expm1(absolute(x));
  return with_sign((e + e / (e + 1)) / 2, x);
}

template <class V>
V cosh(V x) {
  if (any(absolute(x) > 80)) return each_lane(x, x, [](auto v, auto) { return std::cosh(v); });
  V e = exp(absolute(x));
  return (e + 1 / e) / 2;
}

template <class V>
V asinh(V x) {
  V size = absolute(x);
  if (any(size > kSquarable<V>)) return each_lane(x, x, [](auto v, auto) { return std::asinh(v); });
  return with_sign(log1p(size + x * x / (1 + square_root(1 + x * x))), x);
}

template <class V>
V acosh(V x) {
  if (any((x < 1) | (x > kSquarable<V>)))
    return each_lane(x, x, [](auto v, auto) { return std::acosh(v); });
  return log1p(x - 1 + square_root((x - 1) * (x + 1)));
}

template <class V>
V atanh(V x) {
  V size = absolute(x);
  return with_sign(log1p(2 * size / (1 - size)) / 2, x);
}

// Winitzki's estimate, and then Halley's steps: on erf, or in the tails on erfc.
template <class V>
V erfinv(V x) {
  using T = Lane<V>;
  V size = absolute(x), w = log(1 - size * size), middle = T(4.3307467508) + w * T(0.5);
  V y = square_root(absolute(square_root(middle * middle - w * T(6.8027210884)) - middle));
  y = size < T(0.05) ? size * T(0.886226925452758) : y;
  for (int step = 0; step < (kSingle<V> ? 2 : 3); ++step) {
    V growth = exp(y * y);
    V excess = y < T(0.75) ? (small_erf(y) - size) * growth : (1 - size) * growth - scaled_erfc(y);
    y -= excess / (T(1.1283791670955126) + y * excess);
  }
  return with_sign(size == 1 ? splat(kInfinity<T>) : y, x);
}

// By Stirling's series, seven steps further on.
template <class V>
V lgamma(V x) {
  if constexpr (kSingle<V>) {
    auto stirling = [](auto v, auto) INLINED {
      constexpr std::array kSeries{1. / 12, -1. / 360, 1. / 1260, -1. / 1680, 1. / 1188};
      auto steps = v, far = v + 7, inverse = 1 / far;
      UNROLLED for (int i = 1; i < 7; ++i) steps *= v + i;
      return (far - 0.5) * Logarithm(far).natural() - far - Logarithm(steps).natural() +
             (0.9189385332046728 + inverse * polynomial(inverse * inverse, kSeries));
    };
    if (!any(~((x > 0) & (x < kInfinity<float>))))
      return ((x == 1) | (x == 2)) ? V{} : in_double(x, x, stirling);
  }
  return each_lane(x, x, [](auto v, auto) { return std::lgamma(v); });
}

// Python's x // y, or with `Rest` x % y.
template <bool Rest, class V>
V floored(V x, V y) {
  using T = Lane<V>;
  if constexpr (kSingle<V>) {  // in double, a small quotient times y is exact
    if (!any(~((absolute(x) < absolute(y) * T(0x1p21)) & (absolute(y) < kInfinity<T>)))) {
      V found = in_double(x, y, [](auto a, auto b) INLINED {
        return Rest ? a - round_down(a / b) * b : round_down(a / b);
      });
      return Rest ? with_sign(absolute(found), y) : found;
    }
  }
  return each_lane(x, y, [](T a, T b) {
    T rest = std::fmod(a, b);
    bool wraps = rest != 0 && (rest < 0) != (b < 0);
    if (Rest) return rest == 0 ? std::copysign(T(0), b) : wraps ? rest + b : rest;
    T near = (a - rest) / b - wraps, whole = std::floor(near);
    return b == 0 ? a / b : near == 0 ? std::copysign(T(0), a / b) : whole + (near - whole > 0.5);
  });
}

}  // namespace oarlock
