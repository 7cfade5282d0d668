// Floats rounded to bfloat16, two to a word. See Note [Words].
#include "kernels/axes.h"
#include "kernels/dots.h"
#include "runtime/pool.h"

#if defined(__AVX512BF16__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace oarlock {

bool has_pair_dot() {
#if defined(__AVX512BF16__)
  unsigned a, b, c, d;
  static const bool has = __get_cpuid_count(7, 0, &a, &b, &c, &d) && a >= 1 &&
                          __get_cpuid_count(7, 1, &a, &b, &c, &d) && (a & 1 << 5);
  return has;
#elif defined(__aarch64__) && defined(__linux__)
  return getauxval(AT_HWCAP2) & 1 << 14;
#else
  return false;
#endif
}

namespace {

void round_run(float* words, const float* x, Size count) {
  Size done = 0;  // words
#ifdef __AVX512BF16__
  constexpr Size kW = kLanes<float>;
  if (has_pair_dot()) {
    done = count / 2;
    each_vector<float>(done, [&](auto at) INLINED {
      const float* first = x + 2 * at.index;
      Vec<float> low = load(first, std::min(2 * at.count, kW));
      Vec<float> high = load(first + kW, std::max<Size>(2 * at.count - kW, 0));
      at.put(words, Vec<float>(_mm512_cvtne2ps_pbh(high, low)));
    });
  }
#endif
  convert_run(reinterpret_cast<Bfloat16*>(words + done), x + 2 * done, 1, count - 2 * done);
}

// round_to_pairs(words, x): along the last axis, whose stride is 1.
template <class>
void round_to_pairs(const Call& call) {
  const Array& x = call[1];
  require(x.size() > 0 && x.extent(-1) % 2 == 0 && x.unit_stride(x.rank - 1),
          "round_to_pairs: needs rows of whole pairs");
  float* words = call[0].flat<float>(x.size() / 2);
  const Axes reads(x, 0, x.rank);
  parallel_ranges(
      x.size() / 2, 1,
      [&](Range range) {
        Cursor at(reads, 2 * range.begin);
        for (Size i = range.begin, run; i < range.end; i += run / 2, at.advance(run)) {
          run = std::min(2 * (range.end - i), at.run());
          round_run(words + i, x.as<float>() + at.offset, run);
        }
      },
      16);
}

OARLOCK_KERNEL(round_to_pairs);

}  // namespace
}  // namespace oarlock
