// Functions of a float's bits, which the card's arithmetic would flush to zero where they are
// denormal. T is an unsigned integer.

KERNEL next_after(T* out, const T* from, const T* to, Size count, Size infinite) {
  const T sign = T(1) << (8 * sizeof(T) - 1);
  EACH(i, count) {
    T x = from[i], y = to[i], size_x = x & ~sign, size_y = y & ~sign;
    if (size_x > T(infinite)) out[i] = x;
    else if (size_y > T(infinite) || x == y || (size_x | size_y) == 0) out[i] = y;
    else if (size_x == 0) out[i] = (y & sign) | 1;
    else out[i] = size_x > size_y || ((x ^ y) & sign) ? x - 1 : x + 1;
  }
}
