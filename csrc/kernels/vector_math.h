// Elementary functions on vectors. `tests/kernels/test_vector_math.py` bounds their error in ulps.
#pragma once

#include <array>

#include "kernels/simd.h"

namespace oarlock {

template <class V>
constexpr bool kSingle = sizeof(Lane<V>) == 4;
template <class V>
constexpr int kFractionBits = kSingle<V> ? 23 : 52;
template <class V>
constexpr int kExponentBias = kSingle<V> ? 127 : 1023;
// Adding this rounds a small number to an integer, which then stands in the low bits.
template <class V>
constexpr Lane<V> kRounder = kSingle<V> ? 0x1.8p23 : 0x1.8p52;
// ln 2 in two parts, the first short enough for its multiples to be exact.
template <class V>
constexpr Lane<V> kLn2High = kSingle<V> ? 0x1.62ep-1 : 0x1.62e42feep-1;
template <class V>
constexpr Lane<V> kLn2Low = kSingle<V> ? 0x1.0bfbe8e7bcd5ep-15 : 0x1.a39ef35793c76p-33;

template <class V, std::size_t Count>
INLINE V polynomial(V x, const std::array<double, Count>& coefficients) {
  V sum = splat(Lane<V>(coefficients[Count - 1]));
  UNROLLED for (int i = int(Count) - 2; i >= 0; --i) sum = sum * x + Lane<V>(coefficients[i]);
  return sum;
}

template <int Count, class Term>
constexpr std::array<double, Count> series(Term term) {
  std::array<double, Count> coefficients{};
  for (int i = 0; i < Count; ++i) coefficients[i] = term(i);
  return coefficients;
}

constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr double alternating(int n) { return n % 2 ? -1 : 1; }

template <class V, class Function>
V each_lane(V x, V y, Function function) {
  for (int i = 0; i < kLanesOf<V>; ++i) x[i] = function(x[i], y[i]);
  return x;
}

template <class V>
INLINE V power_of_two(Mask<V> n) {
  return V((n + kExponentBias<V>) << kFractionBits<V>);
}

// exp(x) = 2^n (1 + rest)
template <class V>
struct Exponential {
  Mask<V> n;
  V rest;

  INLINE explicit Exponential(V x) {
    constexpr auto kTaylor =
        series<kSingle<V> ? 6 : 12>([](int i) { return 1 / factorial(i + 2); });
    V shifted = x * Lane<V>(1.4426950408889634) + kRounder<V>, whole = shifted - kRounder<V>;
    V r = x - whole * kLn2High<V> - whole * kLn2Low<V>;
    n = Mask<V>(shifted) - Mask<V>(splat(kRounder<V>));
    rest = r * r * polynomial(r, kTaylor) + r;
  }
};

template <class V>
INLINE V exp(V x) {
  constexpr Lane<V> kLow = kSingle<V> ? -104 : -746, kHigh = kSingle<V> ? 89 : 710;
  // Masked scores are very negative, and computing an underflow is slow.
  Exponential<V> e(x < kLow ? V{} : smaller_or_second(splat(kHigh), x));
  Mask<V> half = e.n >> 1;  // two factors reach the subnormals and infinity
  return x < kLow ? V{} : (1 + e.rest) * power_of_two<V>(half) * power_of_two<V>(e.n - half);
}

template <class V>
INLINE V expm1(V x) {
  Exponential<V> e(x < -40 ? V{} - 40 : x > 40 ? V{} : x);
  V scale = power_of_two<V>(e.n), small = x == 0 ? x : scale * e.rest + (scale - 1);
  return any(x > 40) ? (x > 40 ? exp(x) : small) : small;
}

template <class V>
INLINE V tanh(V x) {
  constexpr Lane<V> kSaturated = kSingle<V> ? 10 : 20;
  V size = absolute(x);
  Exponential<V> e(2 * (size > kSaturated ? splat(kSaturated) : size));
  V scale = power_of_two<V>(e.n), less_one = scale * e.rest + (scale - 1);
  return with_sign(less_one / (less_one + 2), x);
}

// 1 + exp(-x). Beside the 1 nothing subnormal matters, so one power of two will do.
template <class V>
INLINE V logistic_divisor(V x) {
  constexpr Lane<V> kLow = -40, kHigh = kSingle<V> ? 89 : 710;
  Exponential<V> e(smaller_or_second(splat(kHigh), larger_or_second(splat(kLow), -x)));
  return (1 + e.rest) * power_of_two<V>(e.n) + 1;
}

template <class V>
INLINE V sigmoid(V x) {
  return 1 / logistic_divisor(x);
}

template <class V>
INLINE V log(V x) {
  using T = Lane<V>;
  constexpr auto kAtanh = series<kSingle<V> ? 4 : 10>([](int i) { return 2.0 / (2 * i + 3); });
  auto subnormal = x < std::numeric_limits<T>::min();
  V scaled = absolute(subnormal ? x * T(0x1p60) : x);
  // scaled = 2^n (1 + f), with 1 + f within a factor of the root of two from 1.
  Mask<V> n = (Mask<V>(scaled) - Mask<V>(splat(T(0.7071067811865476)))) >> kFractionBits<V>;
  V f = V(Mask<V>(scaled) - n * (Lane<Mask<V>>(1) << kFractionBits<V>)) - 1;
  V whole = V(n + (subnormal & -60) + Mask<V>(splat(kRounder<V>))) - kRounder<V>;
  V s = f / (2 + f), z = s * s;
  V result = whole * kLn2High<V> + (f - (s * (f - z * polynomial(z, kAtanh)) - whole * kLn2Low<V>));
  V special = x == 0 ? splat(-kInfinity<T>) : x < 0 ? splat(T(NAN)) : x;
  return ((x > 0) & (x < kInfinity<T>)) ? result : special;
}

template <class V>
INLINE V log1p(V x) {
  V sum = 1 + x, lost = (x - (sum - 1)) / sum;
  return x == 0 ? x : log(sum) + (lost == lost ? lost : V{});
}

// sin(x + Quarters * pi / 2)
template <int Quarters, class V>
INLINE V sine(V x) {
  using T = Lane<V>;
  using Wide = Vec<double, kLanesOf<V>>;
  constexpr int kTerms = kSingle<V> ? 4 : 8;
  constexpr auto kSine =
      series<kTerms>([](int i) { return -alternating(i) / factorial(2 * i + 3); });
  constexpr auto kCosine =
      series<kTerms + 1>([](int i) { return -alternating(i) / factorial(2 * i + 2); });
  if (any(absolute(x) > T(1e5)))
    return each_lane(x, x, [](T v, T) { return Quarters ? std::cos(v) : std::sin(v); });
  V shifted = x * T(0.6366197723675814) + kRounder<V>;
  Wide turns = __builtin_convertvector(shifted - kRounder<V>, Wide);
  Wide wide = __builtin_convertvector(x, Wide) - turns * 0x1.921fb544p+0 - turns * 0x1.0b4611a6p-34;
  V r = __builtin_convertvector(wide - turns * 0x1.3198a2e037073p-69, V), z = r * r;
  Mask<V> quadrant = Mask<V>(shifted) + Quarters;
  V odd = x == 0 ? x : r * z * polynomial(z, kSine) + r;
  V value = (quadrant & 1) != 0 ? z * polynomial(z, kCosine) + 1 : odd;
  return (quadrant & 2) != 0 ? -value : value;
}

// erfc(x) exp(x^2) for x >= 0, as t P(2t - 1) with P a Chebyshev fit up to where erfc underflows.
template <class V>
INLINE V scaled_erfc(V x) {
  if constexpr (kSingle<V>) {
    V t = 3 / (3 + x);
    return t * polynomial(2 * t - 1, std::array{0.358002302, 0.29446482, 0.196742806, 0.103488878,
                                                0.0398424255, 0.00894548079, -0.000405639269,
                                                -0.00102585639, -0.000166558648, 0.000111343268});
  } else {
    constexpr std::array kFit{
        0.27399891525012277,     0.24413718227022049,     0.19330217556631113,
        0.13521345782830932,     0.082712896969401234,    0.043502734310006029,
        0.019095378729496636,    0.006592513333948038,    0.0015280138903800071,
        7.0239734040367351e-05,  -0.00011376302461035403, -4.4203343290204948e-05,
        -9.0934128493772473e-07, 4.7158464628629131e-06,  1.1748445239627415e-06,
        -3.5773423145050634e-07, -2.1314605843348705e-07, 2.1573414872970655e-08,
        3.1957823475696715e-08,  -2.5598263568963006e-09, -3.7785418419808329e-09,
        8.2338237046600762e-10};
    V t = 4 / (4 + x);
    return t * polynomial(2 * t - 1, kFit);
  }
}

template <class V>
INLINE V erf(V x) {
  constexpr auto kTaylor = series<kSingle<V> ? 9 : 17>(
      [](int i) { return 1.1283791670955126 * alternating(i) / (factorial(i) * (2 * i + 1)); });
  V size = absolute(x), z = x * x;
  return size < Lane<V>(0.75) ? x * polynomial(z, kTaylor)
                              : with_sign(1 - exp(-z) * scaled_erfc(size), x);
}

// The standard normal distribution at a point.
template <class V>
struct Normal {
  V density, cumulative;

  INLINE explicit Normal(V x) {
    using T = Lane<V>;
    V bell = exp(T(-0.5) * x * x);
    V tail = T(0.5) * bell * scaled_erfc(absolute(x) * T(0.7071067811865476));
    density = bell * T(0.3989422804014327), cumulative = x < 0 ? tail : 1 - tail;
  }

  INLINE V gelu_slope(V x) const { return cumulative + x * density; }
};

template <class V>
INLINE V round_down(V x) {
  constexpr Lane<V> kAllWhole = kRounder<V> / Lane<V>(1.5);
  V size = absolute(x), nearest = with_sign(size + kAllWhole - kAllWhole, x);
  return size < kAllWhole ? (nearest > x ? nearest - 1 : nearest) : x;
}

// The common exponents are a product or two; the odd cases go to the C library.
template <class V>
INLINE V power(V x, V y) {
  if (!any((y != 0) & (y != 1) & (y != 2) & (y != 3)))
    return y == 2 ? x * x : y == 3 ? x * x * x : y == 1 ? x : V{} + 1;
  if (!any((y != 0) & ((y != Lane<V>(0.5)) | (x <= 0)))) return y == 0 ? V{} + 1 : square_root(x);
  if constexpr (kSingle<V>) {  // double has the bits that the product of a logarithm needs
    if (!any(~((x > 0) & (x < kInfinity<float>)&(absolute(y) < kInfinity<float>)))) {
      Halves<V> bases(x), exponents(y);
      auto half = [](auto base, auto exponent) INLINED {
        auto product = log(__builtin_convertvector(base, Vec<double>)) *
                       __builtin_convertvector(exponent, Vec<double>);
        return __builtin_convertvector(exp(product), decltype(base));
      };
      decltype(bases.low) results[] = {half(bases.low, exponents.low),
                                       half(bases.high, exponents.high)};
      std::memcpy(&x, results, sizeof x);
      return x;
    }
  }
  return each_lane(x, y, [](auto base, auto exponent) { return std::pow(base, exponent); });
}

}  // namespace oarlock
