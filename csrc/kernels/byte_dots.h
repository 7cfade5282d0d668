// All that the integer kernels need of an instruction set: each lane of `sums` gains the four
// products of its unsigned bytes in `left` and its signed bytes in `right`.
//
// `PlainDots` runs wherever the build does, and `FastDots` where `has_fast_dots()`. The latter is
// in assembly, since a compiler inlines no intrinsic into code for a processor without it.
#pragma once

#include <algorithm>

#include "kernels/simd.h"

#if defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#if defined(__linux__)
#include <sys/auxv.h>
#endif
#endif

namespace oarlock::integers {

using Ints = Vec<std::int32_t>;

struct Dots {
  // Two neighbouring products are added in 16 bits. See Note [Saturation].
  static constexpr bool kSaturates = false;
  // The bytes of `left` are signed, and so 128 less.
  static constexpr bool kSigned = false;
};

#if defined(OARLOCK_STAND_IN_DOTS)  // 0 is like VNNI, 1 like Arm's, and 2 like vpmaddubsw

struct PlainDots {
  static constexpr bool kSigned = OARLOCK_STAND_IN_DOTS == 1;
  static constexpr bool kSaturates = OARLOCK_STAND_IN_DOTS == 2;
  __attribute__((noinline)) static Ints add(Ints sums, Ints left, Ints right) {
    for (int lane = 0; lane < kLanes<float>; ++lane)
      for (int half = 0; half < 32; half += 16) {
        int pair = 0;
        for (int bit : {half, half + 8}) {
          int byte = left[lane] >> bit;
          pair += (kSigned ? std::int8_t(byte) : byte & 255) * std::int8_t(right[lane] >> bit);
        }
        sums[lane] += kSaturates ? std::clamp(pair, -32768, 32767) : pair;
      }
    return sums;
  }
};

#elif defined(__AVX2__) && !defined(OARLOCK_VECTOR_BYTES)

struct PlainDots : Dots {
  static constexpr bool kSaturates = true;
  static INLINE Ints add(Ints sums, Ints left, Ints right) {
#ifdef __AVX512F__
    auto pairs = _mm512_maddubs_epi16(__m512i(left), __m512i(right));
    sums += Ints(_mm512_madd_epi16(pairs, _mm512_set1_epi16(1)));
#else
    auto pairs = _mm256_maddubs_epi16(__m256i(left), __m256i(right));
    sums += Ints(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
#endif
    __asm__("" : "+v"(sums));  // or GCC gathers the products first, and runs out of registers
    return sums;
  }
};

#else

// A product of two bytes fits 16 bits.
struct PlainDots : Dots {
  using Shorts = Vec<std::int16_t>;
  using Unsigned = Vec<std::uint16_t>;

  static INLINE Ints add_pairs(Ints sums, Shorts a, Shorts b) {
#if defined(__x86_64__) && !defined(OARLOCK_VECTOR_BYTES)
    return sums + Ints(_mm_madd_epi16(__m128i(a), __m128i(b)));
#elif defined(__aarch64__)
    return Ints(vpadalq_s16(int32x4_t(sums), int16x8_t(a * b)));
#else
    return sums + (Ints(a * b) >> 16) + (Ints(Vec<std::uint32_t>(a * b) << 16) >> 16);
#endif
  }

  static INLINE Ints add(Ints sums, Ints left, Ints right) {
    sums = add_pairs(sums, Shorts(left) & 255, Shorts(Unsigned(right) << 8) >> 8);
    return add_pairs(sums, Shorts(Unsigned(left) >> 8), Shorts(right) >> 8);
  }
};

#endif

#if defined(OARLOCK_STAND_IN_DOTS) || defined(OARLOCK_VECTOR_BYTES)
#define OARLOCK_NO_FAST_DOTS
#elif defined(__AVX512F__) || (defined(__AVX2__) && __has_include(<avxvnniintrin.h>))

struct FastDots : Dots {
  static INLINE Ints add(Ints sums, Ints left, Ints right) {
#ifdef __AVX512F__
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(left), "v"(right));
#else
    __asm__("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sums) : "x"(left), "x"(right));
#endif
    return sums;
  }
};

inline bool has_fast_dots() {
  unsigned a, b, c, d;
  if (kVectorBytes == 64) return __get_cpuid_count(7, 0, &a, &b, &c, &d) && c >> 11 & 1;
  return __get_cpuid_count(7, 0, &a, &b, &c, &d) && a >= 1 &&
         __get_cpuid_count(7, 1, &a, &b, &c, &d) && a >> 4 & 1;
}

#elif defined(__aarch64__) && (defined(__ARM_FEATURE_DOTPROD) || defined(HWCAP_ASIMDDP))

struct FastDots : Dots {
  static constexpr bool kSigned = true;
  static INLINE Ints add(Ints sums, Ints left, Ints right) {
#ifdef __ARM_FEATURE_DOTPROD
    return Ints(vdotq_s32(int32x4_t(sums), int8x16_t(left), int8x16_t(right)));
#else
    __asm__(".arch armv8.2-a+dotprod\n\tsdot %0.4s, %1.16b, %2.16b"
            : "+w"(sums)
            : "w"(left), "w"(right));
    return sums;
#endif
  }
};

inline bool has_fast_dots() {
#ifdef __ARM_FEATURE_DOTPROD
  return true;
#else
  return getauxval(AT_HWCAP) & HWCAP_ASIMDDP;
#endif
}

#else
#define OARLOCK_NO_FAST_DOTS
#endif

#ifdef OARLOCK_NO_FAST_DOTS
using FastDots = PlainDots;
inline bool has_fast_dots() { return false; }
#endif

// Calls body(the best dots that this processor has).
template <class Body>
auto with_dots(const Body& body) {
  static const bool fast = has_fast_dots();
  return fast ? body(FastDots{}) : body(PlainDots{});
}

}  // namespace oarlock::integers
