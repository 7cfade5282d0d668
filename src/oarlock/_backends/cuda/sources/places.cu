// Checks of indices and of values. A place is a row number, or -1 for none.

// Takes one more axis, of `size`, into each place.
KERNEL locate(Size* places, const Size* index, Size count, Size size, Size first, double* fault,
              Size code) {
  EACH(i, count) {
    Size at = index[i], outer = first ? 0 : places[i];
    bool inside = -size <= at && at < size;
    if (!inside) report(fault, code, at, -size, size);
    places[i] = inside && outer >= 0 ? outer * size + (at < 0 ? at + size : at) : -1;
  }
}

// For each place, one more than the number of the last value that is sent to it.
KERNEL last_sent(Bits* last, const Size* places, Size count) {
  EACH(i, count) {
    if (places[i] >= 0) atomicMax(last + places[i], Bits(i + 1));
  }
}

KERNEL check_classes(Size* out, const Size* labels, Size count, Size classes, Size ignores,
                     Size ignored, double* fault, Size code) {
  EACH(i, count) {
    bool kept = !ignores || labels[i] != ignored, inside = 0 <= labels[i] && labels[i] < classes;
    if (kept && !inside) report(fault, code, labels[i], 0, classes);
    out[i] = kept && inside ? labels[i] : 0;
  }
}

KERNEL check_range(const double* x, Size count, double low, double high, double* fault, Size code) {
  EACH(i, count) {
    if (x[i] < low || x[i] > high) report(fault, code, x[i], low, high);
  }
}
