// Sliding windows over [N, C, depth, height, width].

struct Window {
  Size input[3], output[3], size[3], stride[3], dilation[3], before[3];
};

INLINE Size volume(const Size* sizes) { return sizes[0] * sizes[1] * sizes[2]; }

// The pixel that a tap of the window at `position` reads, or -1 for padding.
INLINE Size pixel_read(const Window& w, Size position, Size tap) {
  Size pixel = 0, step = 1;
#pragma unroll
  for (int axis = 2; axis >= 0; --axis) {
    Size at = position % w.output[axis] * w.stride[axis] + tap % w.size[axis] * w.dilation[axis] -
              w.before[axis];
    if (at < 0 || at >= w.input[axis]) return -1;
    pixel += at * step;
    step *= w.input[axis];
    position /= w.output[axis];
    tap /= w.size[axis];
  }
  return pixel;
}

// The position whose window reads `pixel` with that tap, or -1 if there is none.
INLINE Size reader(const Window& w, Size pixel, Size tap) {
  Size position = 0, step = 1;
#pragma unroll
  for (int axis = 2; axis >= 0; --axis) {
    Size at = pixel % w.input[axis] + w.before[axis] - tap % w.size[axis] * w.dilation[axis];
    if (at < 0 || at % w.stride[axis] != 0 || at / w.stride[axis] >= w.output[axis]) return -1;
    position += at / w.stride[axis] * step;
    step *= w.output[axis];
    pixel /= w.input[axis];
    tap /= w.size[axis];
  }
  return position;
}

// The columns are [C, taps, N, positions].
KERNEL to_columns(T* columns, const T* x, Size count, Size batch, Size channels, Window w) {
  Size positions = volume(w.output), taps = volume(w.size);
  EACH(i, count) {
    Size n = i / positions % batch, row = i / positions / batch;
    Size pixel = pixel_read(w, i % positions, row % taps);
    columns[i] = pixel < 0 ? T(A(0)) : x[(n * channels + row / taps) * volume(w.input) + pixel];
  }
}

KERNEL from_columns(T* x, const T* columns, Size count, Size batch, Size channels, Window w) {
  Size pixels = volume(w.input), taps = volume(w.size);
  EACH(i, count) {
    Size c = i / pixels % channels, n = i / pixels / channels;
    A total = 0;
    for (Size tap = 0; tap < taps; ++tap) {
      Size position = reader(w, i % pixels, tap), row = c * taps + tap;
      if (position >= 0) total += A(columns[(row * batch + n) * volume(w.output) + position]);
    }
    x[i] = T(total);
  }
}

KERNEL max_pool(T* out, int* where, const T* x, Size count, Window w) {
  Size positions = volume(w.output), taps = volume(w.size);
  EACH(i, count) {
    A best = -infinity();
    Size place = -1;
    for (Size tap = 0; tap < taps; ++tap) {
      Size pixel = pixel_read(w, i % positions, tap);
      if (pixel < 0) continue;
      A value = A(x[i / positions * volume(w.input) + pixel]);
      if (value > best || value != value || place < 0) {
        best = value;
        place = pixel;
      }
    }
    out[i] = T(best);
    where[i] = int(place);
  }
}
