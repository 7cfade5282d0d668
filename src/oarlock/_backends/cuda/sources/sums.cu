// Adds rows of `width` at their places, in no fixed order. T is float, double or Bits.

KERNEL add_rows(T* out, const T* values, const Size* places, Size count, Size width) {
  EACH(i, count) {
    if (places[i / width] >= 0) atomicAdd(out + places[i / width] * width + i % width, values[i]);
  }
}
