// Random numbers as pure functions of a key and a position.

struct Draw {
  Bits first, second;
};

// Philox 4x32 with ten rounds.
INLINE Draw draw(Key key, Size position) {
  unsigned a = position, b = Bits(position) >> 32, c = key.counter, d = Bits(key.counter) >> 32;
  unsigned low = key.seed, high = Bits(key.seed) >> 32;
  for (int round = 0; round < 10; ++round) {
    Bits left = Bits(0xD2511F53u) * a, right = Bits(0xCD9E8D57u) * c;
    a = unsigned(right >> 32) ^ b ^ low;
    b = unsigned(right);
    c = unsigned(left >> 32) ^ d ^ high;
    d = unsigned(left);
    low += 0x9E3779B9u;
    high += 0xBB67AE85u;
  }
  return {Bits(a) << 32 | b, Bits(c) << 32 | d};
}

// In [0, 1), with no more digits than the type holds, so that rounding cannot give 1.
INLINE A fraction(Bits bits, Size digits) { return A(bits >> (64 - digits)) / A(1ull << digits); }

KERNEL uniform(T* out, Size count, Key key, Size digits) {
  EACH(i, count) out[i] = T(fraction(draw(key, i).first, digits));
}

KERNEL normal(T* out, Size count, Key key) {
  const Size digits = sizeof(A) == 8 ? 53 : 24;
  EACH(i, count) {
    Draw bits = draw(key, i);
    A radius = sqrt(-2 * log(1 - fraction(bits.first, digits)));
    out[i] = T(radius * cos(A(6.28318530717958647693) * fraction(bits.second, digits)));
  }
}

// The top word of `span` times a fraction of 128 bits, which leaves no bias that could be seen.
KERNEL integers(Size* out, Size count, Key key, Size low, Size high) {
  Bits span = Bits(high) - Bits(low);
  EACH(i, count) {
    Draw bits = draw(key, i);
    Bits middle = bits.first * span;
    Bits carry = middle + __umul64hi(bits.second, span) < middle;
    out[i] = Size(Bits(low) + __umul64hi(bits.first, span) + carry);
  }
}

KERNEL dropout(T* out, const T* x, Size count, Key key, Size threshold, double scale) {
  Dropout drop(key, threshold, scale);
  EACH(i, count) out[i] = T(drop(A(x[i]), i));
}
