// The step of the register tile: sum += left * right, on words of 32 bits.
//
// Note [Words]
// A word of an operand may hold neighbours along the depth instead of one float, and then a step is
// their dot product. To the drivers such an operand is an array of floats with fewer rows, so their
// blocking, padding and epilogues serve unchanged.
#pragma once

#include "kernels/halves.h"

namespace oarlock {

enum class Words { kPlain, kBfloat16Pairs };

struct PlainDot {
  template <class T>
  static INLINE Vec<T> broadcast(const T* word) {
    return splat(*word);
  }
  template <class V>
  static INLINE V step(V sum, V left, V right) {
    return sum + left * right;
  }
};

// Whether the processor has the instruction of `PairDot`. Builds that can never have it emulate it,
// for their tests.
bool has_pair_dot();
#if defined(__AVX512BF16__) || defined(__aarch64__)
constexpr bool kEmulatesPairDot = false;
#else
constexpr bool kEmulatesPairDot = true;
#endif

struct PairDot {
  static INLINE Vec<float> broadcast(const float* word) {
    std::uint32_t bits;
    std::memcpy(&bits, word, sizeof bits);
    return Vec<float>(Bits{} + bits);
  }
  static INLINE Vec<float> step(Vec<float> sum, Vec<float> left, Vec<float> right) {
#if defined(__AVX512BF16__)
    return Vec<float>(_mm512_dpbf16_ps(sum, __m512bh(left), __m512bh(right)));
#elif defined(__aarch64__)  // in assembly, so that no other code may come to need the extension
    __asm__(".arch armv8.2-a+bf16\n\tbfdot %0.4s, %1.8h, %2.8h"
            : "+w"(sum)
            : "w"(left), "w"(right));
    return sum;
#else
    return sum + second_of(Bits(left)) * second_of(Bits(right)) +
           first_of(Bits(left)) * first_of(Bits(right));
#endif
  }
};

}  // namespace oarlock
