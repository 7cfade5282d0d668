// Where each value belongs in its row of sorted edges. As in NumPy, NaN comes last.

INLINE bool precedes(A x, A y) { return x < y || (y != y && x == x); }

KERNEL search(Size* out, const T* edges, const T* values, Size count, Size per_row, Size width,
              Size right) {
  EACH(i, count) {
    const T* row = edges + i / per_row * width;
    Size low = 0, high = width;
    while (low < high) {
      Size middle = (low + high) / 2;
      A edge = A(row[middle]), value = A(values[i]);
      if (right ? !precedes(value, edge) : precedes(edge, value)) low = middle + 1;
      else high = middle;
    }
    out[i] = low;
  }
}
