// Sliding windows over [N, C, depth, height, width]. A thread walks a whole window, so that it
// divides only to find where that is.

struct Window {
  Size input[3], output[3], size[3], stride[3], dilation[3], before[3];
};

INLINE Size volume(const Size* sizes) { return sizes[0] * sizes[1] * sizes[2]; }

struct Point {
  Size at[3];
};

INLINE Point point(Size index, const Size* sizes) {
  Size row = index / sizes[2], layer = row / sizes[1];
  return {{layer, row - layer * sizes[1], index - row * sizes[2]}};
}

// Along one axis: where a tap of the window at `position` reads, or -1 for padding.
INLINE Size read_at(const Window& w, int axis, Size position, Size tap) {
  Size at = position * w.stride[axis] + tap * w.dilation[axis] - w.before[axis];
  return at < 0 || at >= w.input[axis] ? -1 : at;
}

// Along one axis: the position whose window reads `pixel` with that tap, or -1 if there is none.
INLINE Size reader_at(const Window& w, int axis, Size pixel, Size tap) {
  Size at = pixel + w.before[axis] - tap * w.dilation[axis];
  if (at < 0) return -1;
  Size position = w.stride[axis] == 1 ? at : at / w.stride[axis];
  return position * w.stride[axis] == at && position < w.output[axis] ? position : -1;
}

INLINE Size joined(Size z, Size y, Size x, const Size* sizes) {
  return z < 0 || y < 0 || x < 0 ? -1 : (z * sizes[1] + y) * sizes[2] + x;
}

// Calls `visit(tap, pixel)` for the window at a position or, if `Back`, `visit(tap, position)` for
// the windows that read a pixel.
template <bool Back, class Visit>
INLINE void each_tap(const Window& w, Size index, Visit visit) {
  Point p = point(index, Back ? w.input : w.output);
  auto along = [&](int axis, Size tap) {
    return Back ? reader_at(w, axis, p.at[axis], tap) : read_at(w, axis, p.at[axis], tap);
  };
  Size tap = 0;
  for (Size a = 0; a < w.size[0]; ++a) {
    Size z = along(0, a);
    for (Size b = 0; b < w.size[1]; ++b) {
      Size y = along(1, b);
      for (Size c = 0; c < w.size[2]; ++c) {
        visit(tap++, joined(z, y, along(2, c), Back ? w.output : w.input));
      }
    }
  }
}

// The columns are [C, taps, N, positions]. `count` is N * C * positions.
KERNEL to_columns(T* columns, const T* x, Size count, Size batch, Size channels, Window w) {
  Size positions = volume(w.output), taps = volume(w.size);
  EACH(i, count) {
    Size plane = i / positions, position = i % positions;
    T* first = columns + (plane % channels * taps * batch + plane / channels) * positions + position;
    each_tap<false>(w, position, [&](Size tap, Size pixel) {
      first[tap * batch * positions] = pixel < 0 ? T(A(0)) : x[plane * volume(w.input) + pixel];
    });
  }
}

KERNEL from_columns(T* x, const T* columns, Size count, Size batch, Size channels, Window w) {
  Size pixels = volume(w.input), positions = volume(w.output), taps = volume(w.size);
  EACH(i, count) {
    Size plane = i / pixels;
    const T* first = columns + (plane % channels * taps * batch + plane / channels) * positions;
    A total = 0;
    each_tap<true>(w, i % pixels, [&](Size tap, Size position) {
      if (position >= 0) total += A(first[tap * batch * positions + position]);
    });
    x[i] = T(total);
  }
}

// A filter for each channel; with `back`, the gradient of its input.
KERNEL depthwise(T* out, const T* x, const T* weight, Size count, Size channels, Size back,
                 Window w) {
  Size written = volume(back ? w.input : w.output), read = volume(back ? w.output : w.input);
  EACH(i, count) {
    Size plane = i / written;
    const T* filter = weight + plane % channels * volume(w.size);
    A total = 0;
    auto add = [&](Size tap, Size at) {
      if (at >= 0) total += A(filter[tap]) * A(x[plane * read + at]);
    };
    back ? each_tap<true>(w, i % written, add) : each_tap<false>(w, i % written, add);
    out[i] = T(total);
  }
}

// A block gives one sample's term of one weight.
KERNEL depthwise_weight_grad(A* terms, const T* g, const T* x, Size count, Window w) {
  Size positions = volume(w.output), taps = volume(w.size);
  EACH_ROW(row, count) {
    Size plane = row / taps;
    Point tap = point(row % taps, w.size);
    A total = 0;
    ALONG(i, positions) {
      Point p = point(i, w.output);
      Size pixel = joined(read_at(w, 0, p.at[0], tap.at[0]), read_at(w, 1, p.at[1], tap.at[1]),
                          read_at(w, 2, p.at[2], tap.at[2]), w.input);
      if (pixel >= 0) total += A(g[plane * positions + i]) * A(x[plane * volume(w.input) + pixel]);
    }
    total = block_sum(total);
    if (threadIdx.x == 0) terms[row] = total;
  }
}

KERNEL max_pool(T* out, int* where, const T* x, Size count, Window w) {
  Size positions = volume(w.output);
  EACH(i, count) {
    const T* plane = x + i / positions * volume(w.input);
    A best = -infinity();
    Size place = -1;
    each_tap<false>(w, i % positions, [&](Size, Size pixel) {
      if (pixel < 0) return;
      A value = A(plane[pixel]);
      if (value > best || value != value || place < 0) {
        best = value;
        place = pixel;
      }
    });
    out[i] = T(best);
    where[i] = int(place);
  }
}

// `counts` has the divisor of each position. With `back`, this is the transpose.
KERNEL avg_pool(T* out, const T* x, const A* counts, Size count, Size back, Window w) {
  Size written = volume(back ? w.input : w.output), read = volume(back ? w.output : w.input);
  EACH(i, count) {
    const T* plane = x + i / written * read;
    A total = 0;
    auto add = [&](Size, Size at) {
      if (at >= 0) total += back ? A(plane[at]) / counts[at] : A(plane[at]);
    };
    back ? each_tap<true>(w, i % written, add) : each_tap<false>(w, i % written, add);
    out[i] = T(back ? total : total / counts[i % written]);
  }
}
