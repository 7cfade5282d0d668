struct __nv_bfloat16 {
  unsigned short bits;
  explicit __nv_bfloat16(float x) {
    unsigned word = __builtin_bit_cast(unsigned, x);
    bits = x != x ? 0x7FFF : (word + 0x7FFF + (word >> 16 & 1)) >> 16;
  }
  explicit operator float() const { return __builtin_bit_cast(float, unsigned(bits) << 16); }
};
