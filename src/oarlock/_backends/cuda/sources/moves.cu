// Rows of `width` words, moved by their places. T is an unsigned integer.

KERNEL take_rows(T* out, const T* x, const Size* places, Size count, Size width) {
  EACH(i, count) out[i] = places[i / width] < 0 ? T(0) : x[places[i / width] * width + i % width];
}

KERNEL put_rows(T* out, const T* values, const Size* places, const Bits* last, Size count,
                Size width) {
  EACH(i, count) {
    Size row = i / width, place = places[row];
    if (place >= 0 && last[place] == Bits(row + 1)) out[place * width + i % width] = values[i];
  }
}
