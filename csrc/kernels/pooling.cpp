#include <numeric>

#include "kernels/windows.h"
#include "runtime/pool.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

template <class T>
void check_places(const Image<T>& image, const Image<T>& pooled, const Array& values,
                  const Array& places) {
  require(image.batch == pooled.batch && image.channels == pooled.channels &&
              image.plane() < (Size(1) << 31) && places.same_layout(values),
          "pooling: the sizes must agree, and a plane have fewer than 2^31 elements");
}

// max_pool(y, places, x, *window): the first maximum of each window wins, or the last NaN.
template <class T>
void max_pool(const Call& call) {
  using Places = Mask<Vec<T>>;
  struct Candidate {
    Size offset;  // both from the window's corner
    Lane<Places> place;
  };
  Image<T> y(call[0]), x(call[2]);
  check_places(x, y, call[0], call[1]);
  auto* places = call[1].as<std::int32_t>();
  Window window(call, call[2].rank - 2);
  std::vector<Tap> taps = taps_of(window, x);
  Axes pixels = y.pixels();
  auto flat = [&](const Size* at) { return (at[0] * x.shape[1] + at[1]) * x.shape[2] + at[2]; };
  std::vector<Candidate> all;
  for (const Tap& tap : taps) all.push_back({tap.offset, Lane<Places>(flat(tap.place))});
  parallel_ranges(pixels.size(), (y.channels + 8) * taps.size(), [&](Range range) {
    Scratch<Candidate> inside(taps.size());
    Slider<T> slider(window, x, y, range.begin);
    Cursor out(pixels, range.begin);
    for (Size left = range.size(); left > 0; --left, slider.advance(), out.advance()) {
      const Candidate *first = all.data(), *end = first + all.size();
      if (!slider.all_inside()) {
        Candidate* next = inside;
        slider.each_tap(taps, [&](Size tap, const T*) INLINED { *next++ = all[tap]; });
        first = inside, end = next;
      }
      Size corner = flat(slider.corner);
      each_vector<T>(y.channels, [&](auto at) INLINED {
        Vec<T> best = splat(-kInfinity<T>);
        Places where = Places{} + (end == first ? 0 : first->place);
        for (const Candidate* candidate = first; candidate < end; ++candidate) {
          Vec<T> value = at(x.data + (slider.offset + candidate->offset));
          auto wins = (value > best) | (value != value);
          best = wins ? value : best, where = wins ? Places{} + candidate->place : where;
        }
        using Wrapping = Vec<std::make_unsigned_t<Lane<Places>>>;
        where = Places(Wrapping(where) + Lane<Wrapping>(end == first ? -1 : corner));
        at.put(y.data + out.offset, best);
        if constexpr (sizeof(T) == 4)
          at.put(places + out.offset, Vec<std::int32_t>(where));
        else
          for (Size i = 0; i < at.count; ++i) places[out.offset + at.index + i] = where[i];
      });
    }
  });
}

// box_max(y, places, x, spans): the first maximum of each box wins, or the first NaN. `spans` has a
// start and a stop for each place along each axis of y.
template <class T>
void box_max(const Call& call) {
  using Places = Mask<Vec<T>>;
  Image<T> y(call[0]), x(call[2]);
  check_places(x, y, call[0], call[1]);
  auto* places = call[1].as<std::int32_t>();
  const auto* next = call[3].flat<std::int32_t>(2 * (y.shape[0] + y.shape[1] + y.shape[2]));
  const std::int32_t* spans[3];
  for (int axis = 0; axis < 3; ++axis)
    for (spans[axis] = next; next < spans[axis] + 2 * y.shape[axis]; next += 2)
      require(0 <= next[0] && next[0] < next[1] && next[1] <= x.shape[axis],
              "box_max: got a bad span");
  Axes pixels = y.pixels();
  Size work = (y.channels + 8) * ceil_div(x.plane(), std::max<Size>(y.plane(), 1));
  parallel_ranges(pixels.size(), work, [&](Range range) {
    Cursor out(pixels, range.begin);
    for (Size i = range.begin; i < range.end; ++i, out.advance()) {
      const std::int32_t* box[3];
      Size sample = i;
      for (int axis = 2; axis >= 0; sample /= y.shape[axis--])
        box[axis] = spans[axis] + 2 * (sample % y.shape[axis]);
      auto flat = [&](Size d, Size h, Size w) {
        return Lane<Places>((d * x.shape[1] + h) * x.shape[2] + w);
      };
      each_vector<T>(y.channels, [&](auto at) INLINED {
        Vec<T> best = splat(-kInfinity<T>);
        Places where = Places{} + flat(box[0][0], box[1][0], box[2][0]);
        for (Size d = box[0][0]; d < box[0][1]; ++d)
          for (Size h = box[1][0]; h < box[1][1]; ++h) {
            const T* row = x.data + sample * x.batch_stride + d * x.strides[0] + h * x.strides[1];
            for (Size w = box[2][0]; w < box[2][1]; ++w) {
              Vec<T> value = at(row + w * x.strides[2]);
              auto wins = ~(value <= best) & (best == best);
              best = wins ? value : best, where = wins ? Places{} + flat(d, h, w) : where;
            }
          }
        at.put(y.data + out.offset, best);
        for (Size c = 0; c < at.count; ++c) places[out.offset + at.index + c] = where[c];
      });
    }
  });
}

INLINE void check_place(Size place, Size plane) {
  if (place < -1 || place >= plane) throw std::out_of_range("a place must lie in the plane");
}

// The least range that holds all of these places but -1.
Range reach(const std::int32_t* places, Size count, Size plane) {
  using Places = Vec<std::int32_t>;
  using Unsigned = Vec<std::uint32_t>;
  Unsigned low = ~Unsigned{}, high{};  // -1 is the largest of the one, and the least of the other
  each_vector<std::int32_t>(count, [&](auto at) INLINED {
    Unsigned place = Unsigned(Places(at.pad(at(places), -1)));
    low = place < low ? place : low, high = place + 1 > high ? place + 1 : high;
  });
  Range found{plane, 0};
  for (Size i = 0; i < kLanes<std::int32_t>; ++i)
    found = {std::min<Size>(found.begin, low[i]), std::max<Size>(found.end, high[i])};
  check_place(found.end - 1, plane);
  return found;
}

// pool_scatter(x, y, places): zeros, with each value of y added at its place; -1 adds nothing.
// With few samples, a task owns a stretch of one's plane, and reads the blocks of y that reach it.
template <class T>
void pool_scatter(const Call& call) {
  Image<T> x(call[0]), y(call[1]);
  check_places(x, y, call[1], call[2]);
  const auto* places = call[2].as<std::int32_t>();
  const Size channels = x.channels, plane = x.plane(), size = y.plane() * channels;
  for (const Image<T>* image : {&x, &y})
    require(image->pixels().append(channels, 1).dense(), "pool_scatter: needs images with no gaps");
  if (x.batch == 0 || channels == 0) return;
  const Size work = plane * channels + size, threads = threads_for(x.batch * work);
  const Size stretches = x.batch >= 4 * threads ? 1 : threads / std::gcd(threads, x.batch);
  const Size block = stretches > 1 ? round_up(1024, channels) : std::max<Size>(size, 1);
  const Size blocks = ceil_div(size, block);
  auto elements = [&](Size sample, Size i) {
    return Range{sample * size + i * block, sample * size + std::min(size, (i + 1) * block)};
  };
  Scratch<Range> reaches(x.batch * blocks);
  parallel_ranges(stretches > 1 ? x.batch * blocks : 0, block / 4, [&](Range range) {
    for (Size i = range.begin; i < range.end; ++i) {
      Range some = elements(i / blocks, i % blocks);
      reaches[i] = reach(places + some.begin, some.size(), plane);
    }
  });
  parallel_ranges(x.batch * stretches, ceil_div(work, stretches), [&](Range range) {
    for (Size sample = range.begin / stretches; sample * stretches < range.end; ++sample) {
      Size first = std::max<Size>(range.begin - sample * stretches, 0);
      Size end = std::min(range.end - sample * stretches, stretches);
      const Range own{plane * first / stretches, plane * end / stretches};
      T* to = x.data + (sample * plane + own.begin) * channels;
      fill_row(to, T(0), own.size() * channels);
      for (Size b = 0; b < blocks; ++b) {
        const Range &reached = reaches[sample * blocks + b], some = elements(sample, b);
        if (stretches > 1 && (reached.end <= own.begin || reached.begin >= own.end)) continue;
        for (Size i = some.begin; i < some.end; i += channels)
          for (Size c = 0; c < channels; ++c)
            if (Size place = places[i + c] - own.begin;
                std::uint64_t(place) < std::uint64_t(own.size()))
              to[place * channels + c] += y.data[i + c];
            else
              check_place(places[i + c], plane);
      }
    }
  });
}

OARLOCK_KERNEL(max_pool);
OARLOCK_KERNEL(box_max);
OARLOCK_KERNEL(pool_scatter);

}  // namespace
}  // namespace oarlock
