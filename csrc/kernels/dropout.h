// Dropout whose mask is a hash of a key and a position, so that it is never stored.
// `_backends/numpy/random.py` computes the same bits.
#pragma once

#include "kernels/simd.h"

namespace oarlock {

template <class T>
class Dropout {
 public:
  Dropout(const Array& key, double p, double scale)
      : threshold_(std::int32_t(p * (1 << 24))), scale_(T(scale)) {
    std::uint32_t words[4];
    std::memcpy(words, key.flat<std::int64_t>(2), sizeof words);
    first_ = mix(mix(mix(words[0] + 0x9E3779B9) ^ words[1]) ^ words[2]);
    second_ = mix(mix(first_ ^ words[3]) + words[2]);
  }

  // For `count` elements from `position` on; `y` may be `x`.
  void operator()(T* y, const T* x, Size position, Size count) const {
    using Bits = Vec<std::uint32_t, kLanes<T>>;
    each_vector<T>(count, [=, *this](auto at) INLINED {
      Bits places = lane_numbers<Bits>() + std::uint32_t(position + at.index);
      auto draw = Vec<std::int32_t, kLanes<T>>(mix(mix(places ^ first_) + second_) >> 8);
      auto keep = __builtin_convertvector(draw >= threshold_, Mask<Vec<T>>);
      at.put(y, keep ? at(x) * scale_ : Vec<T>{});
    });
  }

 private:
  template <class Bits>
  static INLINE Bits mix(Bits h) {
    h = (h ^ (h >> 16)) * 0x7FEB352Du;
    h = (h ^ (h >> 15)) * 0x846CA68Bu;
    return h ^ (h >> 16);
  }

  std::uint32_t first_, second_;
  std::int32_t threshold_;
  T scale_;
};

}  // namespace oarlock
