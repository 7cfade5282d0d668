// Vectors as wide as the build's instruction set, in the compiler's own vector types.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>

#include "runtime/call.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define INLINE inline __attribute__((always_inline))
#define INLINED __attribute__((always_inline))  // for lambdas
#define UNROLLED _Pragma("GCC unroll 36")

namespace oarlock {

#if defined(OARLOCK_VECTOR_BYTES)  // runs another width's code on any machine, slowly
constexpr int kVectorBytes = OARLOCK_VECTOR_BYTES;
#elif defined(__AVX512F__)
constexpr int kVectorBytes = 64;
#elif defined(__AVX2__)
constexpr int kVectorBytes = 32;
#else
constexpr int kVectorBytes = 16;
#endif

template <class T>
constexpr Size kLanes = kVectorBytes / sizeof(T);

template <class T, int Lanes>
struct VectorOf {
  typedef T type __attribute__((vector_size(Lanes * sizeof(T))));
};

template <class T, int Lanes = kLanes<T>>
using Vec = typename VectorOf<T, Lanes>::type;
template <class V>
using Lane = std::decay_t<decltype(V{}[0])>;
template <class V>
constexpr int kLanesOf = sizeof(V) / sizeof(Lane<V>);
template <class V>
using Mask = decltype(V{} < V{});  // signed integers of the same width
template <class T>
constexpr T kInfinity = std::numeric_limits<T>::infinity();

template <class T>
INLINE Vec<T> splat(T x) {
  return x - Vec<T>{};
}

template <class V>
INLINE V lane_numbers() {
  V numbers;
  UNROLLED for (int i = 0; i < kLanesOf<V>; ++i) numbers[i] = i;
  return numbers;
}

template <class T>
INLINE Mask<Vec<T>> first_lanes(Size count) {
  using M = Mask<Vec<T>>;
  return lane_numbers<M>() < Lane<M>(count);
}

template <class T>
INLINE Vec<T> load(const T* from) {
  Vec<T> v;
  std::memcpy(&v, from, sizeof v);
  return v;
}

template <class T>
INLINE void store(T* to, Vec<T> v) {
  typedef Vec<T> Unaligned __attribute__((aligned(sizeof(T))));
  *reinterpret_cast<Unaligned*>(to) = v;  // unlike memcpy, this aliases nothing but T
}

// The first `count` lanes, at most all, and zeros.
template <class T>
INLINE Vec<T> load(const T* from, Size count) {
#if defined(__AVX512F__)
  if constexpr (sizeof(T) == 4) return Vec<T>(_mm512_maskz_loadu_ps((1u << count) - 1, from));
  return Vec<T>(_mm512_maskz_loadu_pd((1u << count) - 1, from));
#elif defined(__AVX2__) && !defined(OARLOCK_VECTOR_BYTES)
  auto mask = __m256i(first_lanes<T>(count));
  __builtin_prefetch(reinterpret_cast<const char*>(from) + 512);  // AMD's does not follow these
  return Vec<T>(_mm256_maskload_ps(reinterpret_cast<const float*>(from), mask));
#else
  Vec<T> v{};
  UNROLLED for (int i = 0; i < kLanes<T>; ++i) if (i < count) v[i] = from[i];
  return v;
#endif
}

template <class V>
struct Halves {
  Vec<Lane<V>, kLanesOf<V> / 2> low, high;
  INLINE explicit Halves(V v) {
    std::memcpy(&low, &v, sizeof low);
    std::memcpy(&high, reinterpret_cast<char*>(&v) + sizeof low, sizeof high);
  }
};

// The first `count` lanes, at most all. AVX2's masked store is slow on AMD, so go by halves.
template <class V>
INLINE void store(Lane<V>* to, V v, Size count) {
#if defined(__AVX512F__)
  if constexpr (sizeof(Lane<V>) == 4)
    return _mm512_mask_storeu_ps(to, (1u << count) - 1, __m512(v));
  _mm512_mask_storeu_pd(to, (1u << count) - 1, __m512d(v));
#else
  if constexpr (kLanesOf<V> == 2) {
    if (count > 0) to[0] = v[0];
    if (count > 1) to[1] = v[1];
  } else {
    Halves<V> halves(v);
    if (count < kLanesOf<V> / 2) return store(to, halves.low, count);
    std::memcpy(to, &halves.low, sizeof halves.low);
    store(to + kLanesOf<V> / 2, halves.high, count - kLanesOf<V> / 2);
  }
#endif
}

// A place in a row that `each_vector` visits: a whole vector, or the part of one at the end. For
// any row of that length, `at(row)` loads the vector at this place and `at.put(row, v)` stores one.
template <class T, bool Whole>
struct At {
  Size index, count;

  template <class U>
  INLINE Vec<U> operator()(const U* row) const {
    return Whole ? load(row + index) : load(row + index, count);
  }
  template <class U>
  INLINE void put(U* row, Vec<U> v) const {
    Whole ? store(row + index, v) : store(row + index, v, count);
  }
  // `v` with `fill` in the lanes beyond the row.
  INLINE Vec<T> pad(Vec<T> v, T fill = 0) const {
    return Whole ? v : first_lanes<T>(count) ? v : splat(fill);
  }
};

// Calls body(at) for each place in a row of `count`, with `Turn` calls in each turn of the loop.
template <class T, int Turn = 1, class Body>
INLINE void each_vector(Size count, const Body& body) {
  Size i = 0;
  for (; Turn > 1 && i + Turn * kLanes<T> <= count; i += Turn * kLanes<T>)
    UNROLLED for (int k = 0; k < Turn; ++k) body(At<T, true>{i + k * kLanes<T>, kLanes<T>});
  for (; i + kLanes<T> <= count; i += kLanes<T>) body(At<T, true>{i, kLanes<T>});
  if (i < count) body(At<T, false>{i, count - i});
}

template <class T>
INLINE void copy_row(T* to, const T* from, Size count) {
  each_vector<T>(count, [=](auto at) INLINED { at.put(to, at(from)); });
}

template <class T>
INLINE void fill_row(T* to, T value, Size count) {
  each_vector<T>(count, [=](auto at) INLINED { at.put(to, splat(value)); });
}

template <class T>
INLINE void add_row(T* to, const T* from, Size count) {
  each_vector<T>(count, [=](auto at) INLINED { at.put(to, at(to) + at(from)); });
}

template <class V, class Combine>
INLINE Lane<V> fold(V v, const Combine& combine) {
  if constexpr (kLanesOf<V> == 2) {
    return combine(v[0], v[1]);
  } else {
    Halves<V> halves(v);
    return fold(combine(halves.low, halves.high), combine);
  }
}

template <class V>
INLINE Lane<V> sum_lanes(V v) {
  return fold(v, [](auto a, auto b) INLINED { return a + b; });
}

template <class M>
INLINE bool any(M mask) {
#if defined(__AVX512F__)
  if constexpr (sizeof(M) == 64) return _mm512_test_epi32_mask(__m512i(mask), __m512i(mask)) != 0;
#endif
#if defined(__AVX2__)
  if constexpr (sizeof(M) == 32) return _mm256_movemask_epi8(__m256i(mask)) != 0;
#endif
  return fold(mask, [](auto a, auto b) INLINED { return a | b; }) != 0;
}

// These two give NaN if either is one.
template <class V>
INLINE V maximum(V a, V b) {
  return a != a ? a : a > b ? a : b;
}
template <class V>
INLINE V minimum(V a, V b) {
  return a != a ? a : a < b ? a : b;
}

// These give `b` if either is NaN, and are one instruction. Compilers do not always see that.
template <class V>
INLINE V larger_or_second(V a, V b) {
#if defined(__AVX512F__)
  if constexpr (std::is_same_v<V, Vec<float>>) return V(_mm512_maskz_max_ps(0xFFFF, a, b));
#elif defined(__AVX2__)
  if constexpr (std::is_same_v<V, Vec<float, 8>>) return V(_mm256_max_ps(__m256(a), __m256(b)));
#endif
  return a > b ? a : b;
}
template <class V>
INLINE V smaller_or_second(V a, V b) {
#if defined(__AVX512F__)
  if constexpr (std::is_same_v<V, Vec<float>>) return V(_mm512_maskz_min_ps(0xFFFF, a, b));
#elif defined(__AVX2__)
  if constexpr (std::is_same_v<V, Vec<float, 8>>) return V(_mm256_min_ps(__m256(a), __m256(b)));
#endif
  return a < b ? a : b;
}

template <class V>
INLINE V absolute(V x) {
  return V(Mask<V>(x) & ~Mask<V>(-V{}));
}

// `x`, which must not be negative, with the sign of `sign`.
template <class V>
INLINE V with_sign(V x, V sign) {
  return V(Mask<V>(x) | (Mask<V>(sign) & Mask<V>(-V{})));
}

template <class V>
INLINE V square_root(V x) {
#if defined(__AVX512F__)
  if constexpr (sizeof(Lane<V>) == 4) return V(_mm512_maskz_sqrt_ps(0xFFFF, __m512(x)));
  return V(_mm512_maskz_sqrt_pd(0xFF, __m512d(x)));
#elif defined(__AVX2__) && !defined(OARLOCK_VECTOR_BYTES)
  if constexpr (sizeof(Lane<V>) == 4) return V(_mm256_sqrt_ps(__m256(x)));
  return V(_mm256_sqrt_pd(__m256d(x)));
#else
  UNROLLED for (int i = 0; i < kLanesOf<V>; ++i) x[i] = std::sqrt(x[i]);
  return x;
#endif
}

// to[j][i] = from[i][j], for `rows` by `columns` elements of `from`.
template <class T>
void transpose(T* to, Size to_stride, const T* from, Size from_stride, Size rows, Size columns) {
  using Four = Vec<std::conditional_t<std::is_enum_v<T>, std::uint16_t, T>, 4>;
  // A picture's three channels go as four, and each pixel's fourth is overwritten by the next.
  const bool three = rows == 3 && to_stride == 3 && columns > 4;
  Size whole_rows = three ? 3 : rows / 4 * 4, whole_columns = (columns - three) / 4 * 4;
  for (Size i = 0; i < whole_rows; i += 4) {
    for (Size j = 0; j < whole_columns; j += 4) {
      Four v[4];
      UNROLLED for (int k = 0; k < 4; ++k)
          std::memcpy(&v[k], from + std::min(i + k, rows - 1) * from_stride + j, sizeof(Four));
      UNROLLED for (int pass = 0; pass < 2; ++pass) {
        Four a = v[0], b = v[1], c = v[2], d = v[3];
        v[0] = Four{a[0], c[0], a[1], c[1]}, v[1] = Four{a[2], c[2], a[3], c[3]};
        v[2] = Four{b[0], d[0], b[1], d[1]}, v[3] = Four{b[2], d[2], b[3], d[3]};
      }
      UNROLLED for (int k = 0; k < 4; ++k)
          std::memcpy(to + (j + k) * to_stride + i, &v[k], sizeof(Four));
    }
  }
  for (Size i = whole_columns == columns ? whole_rows : 0; i < rows; ++i)
    for (Size j = i < whole_rows ? whole_columns : 0; j < columns; ++j)
      to[j * to_stride + i] = from[i * from_stride + j];
}

}  // namespace oarlock
