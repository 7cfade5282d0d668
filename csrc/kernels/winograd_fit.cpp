// Finds the data for which Winograd's rounding would be noticed.
//
// Note [Winograd's rounding]
// Each result of a tile is rounded at the scale of the largest pixel of the whole tile, also of one
// that lies outside its window or under a weight of zero. Among pixels of like size that is as good
// as the direct method. But beside a fill value it drowns the result, it blurs exact zeros, and it
// lets a little of what a mask hides come through.
#include <mutex>

#include "kernels/winograd.h"
#include "runtime/scratch.h"

namespace oarlock::tiled {
namespace {

// How far above a window's largest value the largest of its tile may be.
constexpr float kMostRange = 32;

// Whether pixels whose peaks lie between these two are of like size, so that none can be drowned.
bool are_alike(float lowest, float highest) { return highest <= kMostRange * lowest; }

// What some 3 x 3 kernels have among them: a bit for each tap that is not zero, and for each sign.
constexpr unsigned kPositive = 1 << 9, kNegative = 1 << 10, kEverything = (1 << 11) - 1;

// Of the kernels that join these inputs and outputs.
unsigned variety(const Convolution<float>& conv, Range inputs, Range outputs) {
  const Size* strides = conv.weight.strides;
  unsigned found = 0;
  for (Size i = inputs.begin; i < inputs.end && found != kEverything; ++i) {
    for (Size j = outputs.begin; j < outputs.end && found != kEverything; ++j) {
      UNROLLED for (int tap = 0; tap < 9; ++tap) {
        float weight = tap_weights(conv.weight, tap)[i * strides[2] + j * strides[1]];
        found |= (weight != 0) << tap | (weight > 0) * kPositive | (weight < 0) * kNegative;
      }
    }
  }
  return found;
}

// This passes over a NaN, which the transforms then meet.
constexpr auto larger = [](auto a, auto b) INLINED { return larger_or_second(a, b); };

// Calls visit(number of the pixel, a vector that has its largest magnitude in some lane).
template <class Visit>
INLINE void each_peak(const Image<float>& image, Range range, const Visit& visit) {
  const Axes pixels = image.pixels();
  const Size channels = image.channels, step = pixels.step();
  Cursor at(pixels, range.begin);
  for (Size i = range.begin, run; i < range.end; at.advance(run)) {
    const float* pixel = image.data + at.offset;
    run = std::min(range.end - i, at.run());
    for (Size end = i + run; i < end; ++i, pixel += step) {
      V peak{};
      each_vector<float>(channels,
                         [&](auto at) INLINED { peak = larger(absolute(at(pixel)), peak); });
      visit(i, peak);
    }
  }
}

// Whether all pixels of the batch are of like size, as those of an input mostly are. This is faster
// than `Peaks`: it stores nothing, and folds a pixel's lanes only if that is the faintest so far.
bool is_alike_throughout(const Image<float>& image) {
  std::mutex joining;
  float highest = 0, lowest = kInfinity<float>;
  parallel_ranges(image.pixel_count(), image.channels, [&](Range range) {
    V high{};
    float low = kInfinity<float>;
    each_peak(image, range, [&](Size, V peak) INLINED {
      high = larger(peak, high);
      if (!any(peak >= low)) low = fold(peak, larger);
    });
    std::lock_guard<std::mutex> lock(joining);
    highest = std::max(highest, fold(high, larger)), lowest = std::min(lowest, low);
  });
  return are_alike(lowest, highest);
}

// The largest magnitude among the channels of each pixel.
class Peaks {
 public:
  explicit Peaks(const Image<float>& image)
      : image_(image), peaks_(image.pixel_count()), alike_(image.batch) {
    parallel_ranges(image.pixel_count(), image.channels, [&](Range range) {
      each_peak(image, range, [&](Size i, V peak) INLINED { peaks_[i] = fold(peak, larger); });
    });
    for (Size sample = 0; sample < image.batch; ++sample)
      alike_[sample] = all_alike(peaks_ + sample * image.plane(), image.plane());
  }

  // Whether all pixels of the sample are of like size.
  bool alike(Size sample) const { return alike_[sample]; }
  bool each_sample_alike() const { return std::count(+alike_, alike_ + image_.batch, false) == 0; }

  // Those of a tile's square, with zeros outside the image.
  template <int Side>
  std::array<float, Side * Side> square(const Corner& corner) const {
    std::array<float, Side * Side> peaks;
    Size height = image_.shape[1], width = image_.shape[2];
    for (Size i = corner.top, next = 0; i < corner.top + Side; ++i)
      for (Size j = corner.left; j < corner.left + Side; ++j)
        peaks[next++] = 0 <= i && i < height && 0 <= j && j < width
                            ? peaks_[(corner.sample * height + i) * width + j]
                            : 0;
    return peaks;
  }

 private:
  static bool all_alike(const float* peaks, Size count) {
    V high{}, low = splat(-kInfinity<float>);  // negated
    each_vector<float>(count, [&](auto at) INLINED {
      high = larger(at(peaks), high), low = larger(at.pad(-at(peaks), -kInfinity<float>), low);
    });
    return are_alike(-fold(low, larger), fold(high, larger));
  }

  const Image<float>& image_;
  Scratch<float> peaks_;
  Scratch<bool> alike_;
};

template <std::size_t Count>
float largest(const std::array<float, Count>& peaks) {
  return *std::max_element(peaks.begin(), peaks.end());
}

// Where that tap of that result lies in a tile's square of inputs.
constexpr int place(int result, int tap) {
  return (result / 4 + tap / 3) * 6 + result % 4 + tap % 3;
}

}  // namespace

bool has_masked_weights(const Convolution<float>& conv) {
  // To read all weights would take too long. So this tries one kernel of each input and each
  // output, away from the blocks on the diagonal, and reads on only where that one lacks a tap or a
  // sign.
  auto is_masked = [&](Size k) {
    Size i = k % conv.inputs, j = (k + conv.outputs / 2) % conv.outputs;
    unsigned own = variety(conv, {i, i + 1}, {j, j + 1});
    if (own == kEverything) return false;
    unsigned of_input = variety(conv, {i, i + 1}, {0, conv.outputs});
    unsigned of_output = variety(conv, {0, conv.inputs}, {j, j + 1});
    for (unsigned line : {of_input, of_output})
      if (line && line != kEverything) return true;  // a channel of zeros alone does no harm
    return !own && of_input && of_output;
  };
  constexpr Size kMisses = 512;  // the work of one try, whose taps each miss the cache
  std::atomic<bool> masked{false};
  parallel_ranges(std::max(conv.inputs, conv.outputs), kMisses, [&](Range range) {
    for (Size k = range.begin; k < range.end && !masked; ++k)
      if (is_masked(k)) masked = true;
  });
  return masked;
}

std::vector<Size> drowned_pixels(const Convolution<float>& conv, const Tiling& tiling) {
  std::vector<Size> drowned;
  if (is_alike_throughout(conv.x)) return drowned;
  Peaks peaks(conv.x);
  Size height = conv.y.shape[1], width = conv.y.shape[2];
  for (Size tile = 0; tile < tiling.count; ++tile) {
    Corner corner = tiling.corner(tile, kNoPadding);
    if (peaks.alike(corner.sample)) continue;
    auto x = peaks.square<6>(tiling.corner(tile, conv.window.before));
    float least = largest(x) / kMostRange;
    for (int result = 0; result < 16; ++result) {
      Size i = corner.top + result / 4, j = corner.left + result % 4;
      bool heard = i >= height || j >= width;
      for (int tap = 0; tap < 9 && !heard; ++tap) heard = x[place(result, tap)] >= least;
      if (!heard) drowned.push_back((corner.sample * height + i) * width + j);
    }
  }
  return drowned;
}

bool drowns_weight_grad(const Convolution<float>& conv, const Tiling& tiling) {
  // The samples of a gradient often differ in scale, so `is_alike_throughout` would mostly waste a
  // pass.
  Peaks x_peaks(conv.x), y_peaks(conv.y);
  if (x_peaks.each_sample_alike() && y_peaks.each_sample_alike()) return false;
  auto squared = [](double x) { return x * x; };
  // The squares of each tap's terms, and last of the tiles' scales.
  using Sums = std::array<double, 10>;
  std::vector<Sums> parts(threads_for(tiling.count * 512));
  parallel(parts.size(), [&](Size part) {
    Sums sums{};
    Range own = share(tiling.count, parts.size(), part);
    for (Size tile = own.begin; tile < own.end; ++tile) {
      auto x = x_peaks.square<6>(tiling.corner(tile, conv.window.before));
      auto y = y_peaks.square<4>(tiling.corner(tile, kNoPadding));
      sums[9] += squared(double(largest(x)) * largest(y));
      for (int result = 0; result < 16; ++result)
        UNROLLED for (int tap = 0; tap < 9; ++tap) sums[tap] +=
            squared(double(x[place(result, tap)]) * y[result]);
    }
    parts[part] = sums;
  });
  Sums all{};
  for (const Sums& sums : parts)
    for (int i = 0; i < 10; ++i) all[i] += sums[i];
  return all[9] > squared(kMostRange / 4) * *std::min_element(all.begin(), all.end() - 1);
}

}  // namespace oarlock::tiled
