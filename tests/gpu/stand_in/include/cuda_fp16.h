struct __half {
  _Float16 value;
  explicit __half(float x) : value(x) {}
  explicit operator float() const { return value; }
};
