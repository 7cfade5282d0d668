// The two floats of 16 bits. They are only stored: arithmetic widens them, and rounds once.
#pragma once

#include <algorithm>

#include "kernels/simd.h"

namespace oarlock {

using Bits = Vec<std::uint32_t>;  // of a vector of floats
using HalfBits = Vec<std::uint16_t, kLanes<float>>;

template <class T>
constexpr bool kIsHalf = std::is_same_v<T, Bfloat16> || std::is_same_v<T, Float16>;

INLINE Bits zero_extended(HalfBits half) {
#if defined(__AVX512F__)
  return Bits(_mm512_maskz_cvtepu16_epi32(0xFFFF, __m256i(half)));
#elif defined(__AVX2__) && !defined(OARLOCK_VECTOR_BYTES)
  return Bits(_mm256_cvtepu16_epi32(__m128i(half)));  // GCC would take three steps
#else
  return __builtin_convertvector(half, Bits);
#endif
}

// For numbers that fit.
INLINE HalfBits truncated(Bits bits) {
#if defined(__AVX2__) && !defined(__AVX512F__) && !defined(OARLOCK_VECTOR_BYTES)
  Halves<Bits> halves(bits);
  return HalfBits(_mm_packus_epi32(__m128i(halves.low), __m128i(halves.high)));
#else
  return __builtin_convertvector(bits, HalfBits);
#endif
}

template <class Half>
INLINE Vec<float> widened(HalfBits half) {
  using V = Vec<float>;
  if constexpr (std::is_same_v<Half, Bfloat16>) return V(zero_extended(half) << 16);
#if defined(__AVX512F__)
  return V(_mm512_maskz_cvtph_ps(0xFFFF, __m256i(half)));
#elif defined(__F16C__) && !defined(OARLOCK_VECTOR_BYTES)
  return V(_mm256_cvtph_ps(__m128i(half)));
#else
  Bits bits = zero_extended(half), size = bits & 0x7FFF;
  Bits normal = (size << 13) + (size >= 0x7C00 ? Bits{} + (224 << 23) : Bits{} + (112 << 23));
  Bits tiny = Bits(V(size | 0x3F000000) - 0.5f);  // a step of the floats beside 0.5 is 2^-24
  return V((size < 0x400 ? tiny : normal) | (bits & 0x8000) << 16);
#endif
}

// To the nearest, and at a tie to the even one.
template <class Half>
INLINE HalfBits narrowed(Vec<float> x) {
  Bits bits = Bits(x);
  if constexpr (std::is_same_v<Half, Bfloat16>) {
    bits = x != x ? bits | 0x400000 : bits + 0x7FFF + (bits >> 16 & 1);
    return truncated(bits >> 16);
  }
#if defined(__AVX512F__)
  return HalfBits(_mm512_maskz_cvtps_ph(0xFFFF, __m512(x), _MM_FROUND_TO_NEAREST_INT));
#elif defined(__F16C__) && !defined(OARLOCK_VECTOR_BYTES)
  return HalfBits(_mm256_cvtps_ph(__m256(x), _MM_FROUND_TO_NEAREST_INT));
#else
  Bits size = bits & 0x7FFFFFFF;
  Bits normal = (size - (112 << 23) + 0xFFF + (size >> 13 & 1)) >> 13;
  Bits tiny = Bits(Vec<float>(size) + 0.5f) & 0xFFFF;
  Bits beyond = x != x ? Bits{} + 0x7E00 : Bits{} + 0x7C00;
  Bits half = size >= 143 << 23 ? beyond : size < 113 << 23 ? tiny : normal;
  return truncated(half | (bits >> 16 & 0x8000));
#endif
}

// Of each pair of bfloat16.
INLINE Vec<float> first_of(Bits pairs) { return Vec<float>(pairs << 16); }
INLINE Vec<float> second_of(Bits pairs) { return Vec<float>(pairs & 0xFFFF0000); }

template <class Half>
INLINE Vec<float> load_wide(const Half* from) {
  HalfBits half;
  std::memcpy(&half, from, sizeof half);
  return widened<Half>(half);
}

// Converts a run between floats and halves, or between the two halves. `to` has no gaps.
template <class To, class From>
void convert_run(To* to, const From* from, Size step, Size count) {
  constexpr Size kW = kLanes<float>;
  auto convert = [](To* to, const From* from) INLINED {
    Vec<float> wide;
    if constexpr (kIsHalf<From>)
      wide = load_wide(from);
    else
      wide = load(from);
    if constexpr (kIsHalf<To>) {
      HalfBits half = narrowed<To>(wide);
      std::memcpy(to, &half, sizeof half);
    } else {
      store(to, wide);
    }
  };
  Size i = 0;
  for (; step == 1 && i + 4 * kW <= count; i += 4 * kW)
    UNROLLED for (Size v = 0; v < 4 * kW; v += kW) convert(to + i + v, from + i + v);
  for (; step == 1 && i + kW <= count; i += kW) convert(to + i, from + i);
  for (; i < count; i += kW) {
    From given[kW] = {};
    To made[kW];
    Size some = std::min(kW, count - i);
    for (Size j = 0; j < some; ++j) given[j] = from[(i + j) * step];
    convert(made, given);
    std::copy_n(made, some, to + i);
  }
}

}  // namespace oarlock
