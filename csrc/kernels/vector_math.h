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

// function(x, y) for float32, computed in double.
template <class V, class Function>
INLINE V in_double(V x, V y, Function function) {
#if defined(__AVX2__) && !defined(__AVX512F__) && !defined(OARLOCK_VECTOR_BYTES)
  auto half = [&](__m128 a, __m128 b) INLINED {  // GCC would go through memory
    return _mm256_cvtpd_ps(
        function(Vec<double>(_mm256_cvtps_pd(a)), Vec<double>(_mm256_cvtps_pd(b))));
  };
  return V(_mm256_set_m128(half(_mm256_extractf128_ps(x, 1), _mm256_extractf128_ps(y, 1)),
                           half(_mm256_castps256_ps128(x), _mm256_castps256_ps128(y))));
#else
  using Wide = Vec<double, kLanesOf<V>>;
  Halves<Wide> xs(__builtin_convertvector(x, Wide)), ys(__builtin_convertvector(y, Wide));
  Vec<double> halves[] = {function(xs.low, ys.low), function(xs.high, ys.high)};
  Wide whole;
  std::memcpy(&whole, halves, sizeof whole);
  return __builtin_convertvector(whole, V);
#endif
}

template <class V>
INLINE V power_of_two(Mask<V> n) {
  return V((n + kExponentBias<V>) << kFractionBits<V>);
}

// exp(x) = 2^n (1 + rest)
template <class V, int Terms = kSingle<V> ? 6 : 12>
struct Exponential {
  Mask<V> n;
  V rest;

  INLINE explicit Exponential(V x) {
    constexpr auto kTaylor = series<Terms>([](int i) { return 1 / factorial(i + 2); });
    V shifted = x * Lane<V>(1.4426950408889634) + kRounder<V>, whole = shifted - kRounder<V>;
    V r = x - whole * kLn2High<V> - whole * kLn2Low<V>;
    n = Mask<V>(shifted) - Mask<V>(splat(kRounder<V>));
    rest = r * r * polynomial(r, kTaylor) + r;
  }
};

template <class V>
INLINE V exp(V x) {
  constexpr Lane<V> kLow = kSingle<V> ? -104 : -746, kHigh = kSingle<V> ? 89 : 710;
  if (!any(absolute(x) > 87)) {
    Exponential<V> e(x);
    return (1 + e.rest) * power_of_two<V>(e.n);
  }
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

// 2 atanh(s) = log((1 + s) / (1 - s)) is 2 s + s^3 P(s^2).
template <int Terms>
constexpr auto kAtanh = series<Terms>([](int i) { return 2.0 / (2 * i + 3); });

// log(x) = whole ln 2 + f - loss, for a positive number that is neither subnormal nor infinite.
template <class V, int Terms = kSingle<V> ? 4 : 10>
struct Logarithm {
  V whole, f, loss;

  INLINE explicit Logarithm(V x) {
    // x = 2^n (1 + f), with 1 + f within a factor of the root of two from 1.
    Mask<V> rebased = Mask<V>(x) - Mask<V>(splat(Lane<V>(0.7071067811865476)));
    using Word = Vec<std::make_unsigned_t<Lane<Mask<V>>>>;  // AVX2 cannot shift a signed int64
    constexpr auto kBias = Lane<Word>(kExponentBias<V>);
    auto n = Mask<V>(((Word(rebased) + (kBias << kFractionBits<V>)) >> kFractionBits<V>)-kBias);
    f = V(Mask<V>(x) - (rebased & -(Lane<Mask<V>>(1) << kFractionBits<V>))) - 1;
    whole = V(n + Mask<V>(splat(kRounder<V>))) - kRounder<V>;
    V s = f / (2 + f), z = s * s;
    loss = s * (f - z * polynomial(z, kAtanh<Terms>));
  }

  INLINE V natural() const { return whole * kLn2High<V> + (f - (loss - whole * kLn2Low<V>)); }

  template <int Base>
  INLINE V to_base() const {
    using T = Lane<V>;
    if (Base == 2) return whole + (f - loss) * T(1.4426950408889634);
    if (Base != 10) return natural();
    return whole * T(0x1.344p-2) +
           ((f - loss) * T(0.4342944819032518) + whole * T(0x1.3509f79fef312p-18));
  }
};

// A base of 0 stands for e.
template <int Base = 0, class V>
INLINE V log(V x) {
  using T = Lane<V>;
  auto value = [](Logarithm<V> parts) INLINED { return parts.template to_base<Base>(); };
  auto normal = x >= std::numeric_limits<T>::min();
  if (!any(~(normal & (x < kInfinity<T>)))) return value(Logarithm<V>(x));
  Logarithm<V> parts(absolute(normal ? x : x * T(0x1p60)));
  parts.whole -= normal ? V{} : V{} + 60;
  V special = x == 0 ? splat(-kInfinity<T>) : x < 0 ? splat(T(NAN)) : x;
  return ((x > 0) & (x < kInfinity<T>)) ? value(parts) : special;
}

template <class V>
INLINE V log1p(V x) {
  V sum = 1 + x, lost = (x - (sum - 1)) / sum;
  return x == 0 ? x : log(sum) + (lost == lost ? lost : V{});
}

// log(1 + exp(-|x|))
template <class V>
INLINE V softplus_tail(V x) {
  V e = exp(-absolute(x)), s = e / (2 + e), z = s * s;
  return e - s * (e - z * polynomial(z, kAtanh < kSingle<V> ? 6 : 16 >));
}

// sin(x + Quarters * pi / 2)
template <int Quarters, class V>
INLINE V sine(V x) {
  using T = Lane<V>;
  constexpr int kTerms = kSingle<V> ? 4 : 8;
  constexpr auto kSine =
      series<kTerms>([](int i) { return -alternating(i) / factorial(2 * i + 3); });
  constexpr auto kCosine =
      series<kTerms + 1>([](int i) { return -alternating(i) / factorial(2 * i + 2); });
  if (any(absolute(x) > T(1e5)))
    return each_lane(x, x, [](T v, T) { return Quarters ? std::cos(v) : std::sin(v); });
  V shifted = x * T(0.6366197723675814) + kRounder<V>;
  auto reduced = [](auto angle, auto turns) INLINED {
    return angle - turns * 0x1.921fb544p+0 - turns * 0x1.0b4611a6p-34 -
           turns * 0x1.3198a2e037073p-69;
  };
  V r;
  if constexpr (kSingle<V>)
    r = in_double(x, shifted - kRounder<V>, reduced);
  else
    r = reduced(x, shifted - kRounder<V>);
  V z = r * r;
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

// For |x| < 0.75.
template <class V>
INLINE V small_erf(V x) {
  constexpr auto kTaylor = series<kSingle<V> ? 9 : 17>(
      [](int i) { return 1.1283791670955126 * alternating(i) / (factorial(i) * (2 * i + 1)); });
  return x * polynomial(x * x, kTaylor);
}

template <class V>
INLINE V erf(V x) {
  V size = absolute(x);
  return size < Lane<V>(0.75) ? small_erf(x) : with_sign(1 - exp(-(x * x)) * scaled_erfc(size), x);
}

// The chance that a standard normal variable exceeds `x`, which must not be negative. In float32
// it is off by less than 2e-7, and far out by up to 4% of itself.
template <class V>
INLINE V normal_tail(V x) {
  if constexpr (kSingle<V>) {
    constexpr std::array kLog2{-1.,
                               -1.15111482,
                               -0.459108263,
                               -0.0528270494,
                               7.5551469e-3,
                               -5.08564429e-4,
                               -3.92793067e-5,
                               1.09080709e-5,
                               -8.05716238e-7,
                               2.05706017e-8};
    constexpr std::array kPowerOfTwo{1.,           0.693146978,   0.240222421,
                                     0.0555073374, 0.00967151281, 0.00132647272};
    constexpr float kEnd = 12.9f;  // beyond it, the tail is subnormal
    V power = polynomial(smaller_or_second(x, splat(kEnd)), kLog2), whole = power + kRounder<V>;
    V fraction = polynomial(power - (whole - kRounder<V>), kPowerOfTwo);
    using Unsigned = Vec<std::uint32_t, kLanesOf<V>>;
    return x < kEnd ? V(Unsigned(fraction) + (Unsigned(whole) << kFractionBits<V>)) : V{};
  } else {
    return 0.5 * exp(-0.5 * x * x) * scaled_erfc(x * 0.7071067811865476);
  }
}

// The standard normal distribution at a point.
template <class V>
struct Normal {
  V density, cumulative;

  INLINE explicit Normal(V x) {
    using T = Lane<V>;
    V tail = normal_tail(absolute(x));
    density = exp(T(-0.5) * x * x) * T(0.3989422804014327), cumulative = x < 0 ? tail : 1 - tail;
  }

  INLINE V gelu_slope(V x) const { return cumulative + x * density; }
};

// To the nearest whole number, and from a half to the even one.
template <class V>
INLINE V nearest(V x) {
  constexpr Lane<V> kAllWhole = kRounder<V> / Lane<V>(1.5);
  V size = absolute(x);
  return size < kAllWhole ? with_sign(size + kAllWhole - kAllWhole, x) : x;
}

template <class V>
INLINE V round_down(V x) {
#if defined(__AVX2__)
  if constexpr (std::is_same_v<V, Vec<float, 8>>) return V(_mm256_floor_ps(x));
  if constexpr (std::is_same_v<V, Vec<double, 4>>) return V(_mm256_floor_pd(x));
#endif
  V whole = nearest(x);
  return whole > x ? whole - 1 : whole;
}

// The common exponents are a product or two; the odd cases go to the C library.
template <class V>
INLINE V power(V x, V y) {
  if (!any(y != 2)) return x * x;
  if (!any((y != 0) & (y != 1) & (y != 2) & (y != 3)))
    return y == 2 ? x * x : y == 3 ? x * x * x : y == 1 ? x : V{} + 1;
  if (!any((y != 0) & ((y != Lane<V>(0.5)) | (x <= 0)))) return y == 0 ? V{} + 1 : square_root(x);
  if constexpr (kSingle<V>) {  // double has the bits that the product of a logarithm needs
    constexpr float kEnd = kInfinity<float>;
    if (!any(~((absolute(x) < kEnd) & (absolute(y) < kEnd)))) {
      using W = Vec<double>;
      V size = in_double(absolute(x), y, [](W base, W exponent) INLINED {
        W product = Logarithm<W, 5>(base).natural() * exponent;
        Exponential<W, 7> e(smaller_or_second(W{} + 200, larger_or_second(W{} - 200, product)));
        return (1 + e.rest) * power_of_two<W>(e.n);
      });
      if (!any(x <= 0)) return size;
      size = ((x != 0) | (y == 0)) ? size : y > 0 ? V{} : splat(kEnd);
      V broken = x < 0 ? splat(float(NAN)) : size;
      return nearest(y) != y ? broken : nearest(y / 2) != y / 2 ? with_sign(size, x) : size;
    }
  }
  return each_lane(x, y, [](auto base, auto exponent) { return std::pow(base, exponent); });
}

}  // namespace oarlock
