// The numbers that NumPy's Generator draws from PCG64, so that a seed gives the same on both paths.
// Each kernel's second array is the generator: its state and its increment, high words first.
#include <utility>

#include "kernels/simd.h"
#include "runtime/pool.h"

namespace oarlock {
namespace {

// O'Neill's (2014) generator: a linear congruence of 128 bits, which can jump, and a rotation.
class Pcg {
 public:
  static constexpr Size kBlock = 512;  // words of 64 bits

  explicit Pcg(const Array& array, Size skipped = 0) {
    const auto* words = reinterpret_cast<const std::uint64_t*>(array.flat<Size>(4));
    Step one{Wide(0x2360ED051FC65DA4) << 64 | 0x4385DF649FCCF645,
             Wide(words[2]) << 64 | words[3] | 1};
    even_ = one(Wide(words[0]) << 64 | words[1]), two_ = one.twice();
    for (Step step = one; skipped; skipped >>= 1, step = step.twice())
      if (skipped & 1) even_ = step(even_);
    odd_ = one(even_);
  }

  // Two streams take turns, since each waits for its own multiplication. May write one more.
  void fill(std::uint64_t* out, Size count) {
    Wide even = even_, odd = odd_;
    const Step two = two_;
    for (Size i = 0; i < count; i += 2, even = two(even), odd = two(odd))
      out[i] = output(even), out[i + 1] = output(odd);
    even_ = even, odd_ = odd;
  }

 private:
  using Wide = unsigned __int128;
  struct Step {
    Wide factor, term;
    INLINE Wide operator()(Wide state) const { return state * factor + term; }
    Step twice() const { return {factor * factor, term * factor + term}; }
  };

  static INLINE std::uint64_t output(Wide state) {
    std::uint64_t folded = std::uint64_t(state >> 64) ^ std::uint64_t(state);
    int turn = int(state >> 122);
    return folded >> turn | folded << (-turn & 63);
  }

  Wide even_, odd_;
  Step two_;
};

// 32 bits at a time, for the draws that reject some and so cannot jump.
class Draws {
 public:
  Draws(Pcg& source, std::uint64_t* block) : source_(source), block_(block) {}

  INLINE std::uint32_t operator()() {
    if (next_ == 2 * Pcg::kBlock) source_.fill(block_, Pcg::kBlock), next_ = 0;
    std::uint32_t bits;
    std::memcpy(&bits, reinterpret_cast<const char*>(block_) + 4 * next_++, 4);
    return bits;
  }

  INLINE float unit() { return float((*this)() >> 8) * 0x1p-24f; }

 private:
  Pcg& source_;
  std::uint64_t* block_;
  Size next_ = 2 * Pcg::kBlock;
};

template <class Body>
void with_draws(const Array& generator, const Body& body) {
  Pcg source(generator);
  std::uint64_t block[Pcg::kBlock];
  body(Draws(source, block));
}

// uniform(out, generator): in [0, 1).
template <class T>
void uniform(const Call& call) {
  constexpr Size kPerWord = 8 / sizeof(T), kAtOnce = Pcg::kBlock * kPerWord;
  T* out = call[0].flat<T>(call[0].size());
  auto part = [&](Range range) {
    Pcg source(call[1], range.begin / kPerWord);
    std::uint64_t block[Pcg::kBlock];
    for (Size first = range.begin; first < range.end; first += kAtOnce) {
      Size count = std::min(kAtOnce, range.end - first);
      source.fill(block, ceil_div(count, kPerWord));
      if constexpr (kPerWord == 1) {
        for (Size i = 0; i < count; ++i) out[first + i] = T(Size(block[i] >> 11)) * 0x1p-53;
      } else {
        std::uint32_t halves[kAtOnce];
        std::memcpy(halves, block, count * sizeof *halves);
        each_vector<T>(count, [&](auto at) INLINED {
          auto bits = at(&halves[0]) >> 8;
          at.put(out + first, __builtin_convertvector(Mask<Vec<T>>(bits), Vec<T>) * 0x1p-24f);
        });
      }
    }
  };
  parallel_ranges(call[0].size(), 4, part, kAtOnce);
}

// Marsaglia and Tsang's (2000) 256 layers of equal area under the normal density.
struct Ziggurat {
  static constexpr double kTail = 3.6541528853610088;
  float widths[256], heights[256];
  std::uint32_t inside[256];  // a draw of 23 bits below this needs no further test

  Ziggurat() {
    auto density = [](double x) { return std::exp(-x * x / 2); };
    double area = kTail * density(kTail) + 1.2533141373155003 * std::erfc(kTail / std::sqrt(2.0));
    auto set = [&](int i, double width, double height, double narrower) {
      widths[i] = float(width * 0x1p-23), heights[i] = float(height);
      inside[i] = std::uint32_t(std::lround(narrower / width * 0x1p23));
    };
    set(0, area / density(kTail), 1, kTail);
    double x = kTail;
    for (int i = 255; i > 0; --i) {
      double next = i > 1 ? std::sqrt(-2 * std::log(area / x + density(x))) : 0;
      set(i, x, density(x), next), x = next;
    }
  }

  INLINE float operator()(Draws& draw) const {
    for (;;) {
      std::uint32_t bits = draw(), layer = bits & 255, size = bits >> 9;
      float x = float(std::int32_t(size) * (1 - std::int32_t(bits >> 7 & 2))) * widths[layer];
      if (__builtin_expect(size < inside[layer], 1)) return x;
      volatile float product;  // rounded by itself: one other verdict would shift all later draws
      while (layer == 0) {
        product = -float(1 / kTail) * std::log1p(-draw.unit());
        if (-2 * std::log1p(-draw.unit()) > product * product)
          return (size >> 8 & 1 ? -1 : 1) * (float(kTail) + product);
      }
      product = (heights[layer - 1] - heights[layer]) * draw.unit();
      if (product + heights[layer] < std::exp(-0.5 * x * x)) return x;
    }
  }
};

// normal(out, generator), in float32.
template <class>
void normal(const Call& call) {
  static const Ziggurat ziggurat;
  float *out = call[0].flat<float>(call[0].size()), *end = out + call[0].size();
  with_draws(call[1], [=](Draws draw) {
    for (float* at = out; at < end; ++at) *at = ziggurat(draw);
  });
}

// random_integers(out, generator, low, span): by Lemire's (2019) multiplication.
template <class>
void random_integers(const Call& call) {
  Size *out = call[0].flat<Size>(call[0].size()), *end = out + call[0].size();
  Size low = call.integer(0), span = call.integer(1);
  require(1 < span && span < Size(1) << 32, "random_integers: the span must fit in 32 bits");
  with_draws(call[1], [=, rejected = std::uint32_t((Size(1) << 32) % span)](Draws draw) {
    for (Size* at = out; at < end;) {
      std::uint64_t product = draw() * std::uint64_t(span);
      if (__builtin_expect(std::uint32_t(product) >= rejected, 1))
        *at++ = low + Size(product >> 32);
    }
  });
}

// permutation(out, generator): Fisher and Yates's. A rejected draw swaps an element with itself.
template <class>
void permutation(const Call& call) {
  Size count = call[0].size(), *out = call[0].flat<Size>(count);
  require(count <= Size(1) << 32, "permutation: the count must fit in 32 bits");
  for (Size i = 0; i < count; ++i) out[i] = i;
  with_draws(call[1], [=](Draws draw) {
    for (Size last = count - 1; last > 0;)
      for (Size mask = Size(~0ull >> __builtin_clzll(last)); last > mask / 2;) {
        Size other = draw() & mask, accepted = other <= last;
        std::swap(out[last], out[std::min(other, last)]);
        last -= accepted;
      }
  });
}

OARLOCK_KERNEL(uniform);
OARLOCK_KERNEL(normal);
OARLOCK_KERNEL(random_integers);
OARLOCK_KERNEL(permutation);

}  // namespace
}  // namespace oarlock
