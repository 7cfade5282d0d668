// Elementwise ops on integers and bools. Each is a kernel: integer_NAME(out, *operands).
#include "kernels/lines.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

constexpr Size kIntegerTile = 1024;

using IntegerLoop = void (*)(void* out, const void* const* operands, Size count);

// Runs a loop over tiles of operands in any layout.
void run_tiles(const Call& call, IntegerLoop loop) {
  const Array& out = call[0];
  const Order order(out);
  const Size arity = call.array_count - 1;
  require(out.size() > 0 && walk(out, out, order).dense(), "the result must have no gaps");
  Axes walks[3];
  for (Size k = 0; k < arity; ++k) walks[k] = walk(call[k + 1], out, order);
  Size bytes = 0;
  with_size_of(out, [&](auto sample) { bytes = sizeof sample; });
  auto part = [&](Range range) {
    Scratch<std::int64_t> buffers(arity * kIntegerTile);
    const void* operands[3];
    for (Size at = range.begin; at < range.end; at += kIntegerTile) {
      Size count = std::min(kIntegerTile, range.end - at);
      for (Size k = 0; k < arity; ++k)
        with_size_of(call[k + 1], [&](auto sample) {
          using T = decltype(sample);
          T* buffer = reinterpret_cast<T*>(buffers + k * kIntegerTile);
          const T* from = reinterpret_cast<const T*>(call[k + 1].data);
          Cursor cursor(walks[k], at);
          bool in_place = walks[k].step() == 1 && cursor.run() >= count;
          bool kept = walks[k].rank == 1 && walks[k].step() == 0 && at > range.begin;
          if (!in_place && !kept) read_elements(buffer, from, walks[k], at, count);
          operands[k] = in_place ? from + cursor.offset : buffer;
        });
      loop(out.data + at * bytes, operands, count);
    }
  };
  parallel_ranges(out.size(), 1, part, 64);
}

template <class Op, class Out, class... In>
void map_integers(Out* __restrict out, Size count, const In* __restrict... in) {
  Size i = 0;
  for (; i + 32 <= count; i += 32)  // a fixed count, so that the compiler uses vectors
    for (int j = 0; j < 32; ++j) out[i + j] = Out(Op()(in[i + j]...));
  for (; i < count; ++i) out[i] = Out(Op()(in[i]...));
}

// A bool is a byte of 0 or 1, so that it needs no loops of its own.
template <class Op>
void integer_kernel(const Call& call) {
  require(call.array_count == Op::kArity + 1, "an integer kernel got a wrong count of arrays");
  const Type type = call[Op::kArity].type;
  for (int k = 0; k <= Op::kArity; ++k) {
    bool is_flag = (k == 0 && Op::kCompares) || (k == 1 && Op::kChooses);
    require(call[k].type == (is_flag ? Type::kBool : type), "an integer kernel got two types");
  }
  using Byte = std::uint8_t;
  with_type<std::int64_t, std::int32_t, Byte>(
      type == Type::kBool ? Type::kUint8 : type, [&](auto x) {
        using T = decltype(x);
        run_tiles(call, [](void* to, const void* const* from, Size count) {
          auto* out = static_cast<std::conditional_t<Op::kCompares, Byte, T>*>(to);
          using First [[maybe_unused]] = std::conditional_t<Op::kChooses, Byte, T>;
          auto in = [=](int k) { return static_cast<const T*>(from[k]); };
          if constexpr (Op::kArity == 1) map_integers<Op>(out, count, in(0));
          if constexpr (Op::kArity == 2) map_integers<Op>(out, count, in(0), in(1));
          if constexpr (Op::kArity == 3)
            map_integers<Op>(out, count, static_cast<const First*>(from[0]), in(1), in(2));
        });
      });
}

// Python's x // y. Where both fit in 32 bits, a division of doubles is exact, and faster.
template <class T>
INLINE T floor_quotient(T x, T y) {
  require(y != 0, "an integer divisor must not be zero");
  if (y == T(-1) && std::is_signed_v<T>) return T(-Wrapping<T>(x));
  bool small = x == std::int32_t(x) && y == std::int32_t(y);
  T quotient = small ? T(double(x) / double(y)) : T(x / y);
  return quotient - ((quotient * y != x) & ((x ^ y) < 0));
}

// `types` has a letter for the result and each operand: i for an integer, and b for a bool.
#define INTEGER_KERNEL(name, types, expression)                                             \
  struct name##_of_integers {                                                               \
    static constexpr int kArity = sizeof(types) - 2;                                        \
    static constexpr bool kCompares = types[0] == 'b', kChooses = types[1] == 'b';          \
    template <class X, class Y = X, class U = Wrapping<Y>>                                  \
    INLINE auto operator()(X x, [[maybe_unused]] Y y = 0, [[maybe_unused]] Y z = 0) const { \
      return expression;                                                                    \
    }                                                                                       \
  };                                                                                        \
  template <class>                                                                          \
  void integer_##name(const Call& call) {                                                   \
    integer_kernel<name##_of_integers>(call);                                               \
  }                                                                                         \
  OARLOCK_KERNEL(integer_##name)

INTEGER_KERNEL(add, "iii", U(x) + U(y));
INTEGER_KERNEL(subtract, "iii", U(x) - U(y));
INTEGER_KERNEL(multiply, "iii", U(x) * U(y));
INTEGER_KERNEL(floor_divide, "iii", floor_quotient(x, y));
INTEGER_KERNEL(remainder, "iii", U(x) - U(floor_quotient(x, y)) * U(y));
INTEGER_KERNEL(maximum, "iii", x < y ? y : x);
INTEGER_KERNEL(minimum, "iii", x < y ? x : y);
INTEGER_KERNEL(clamp, "iiii", x <= y ? y : x >= z ? z : x);
INTEGER_KERNEL(negative, "ii", -U(x));
INTEGER_KERNEL(abs, "ii", x < 0 ? -U(x) : U(x));
INTEGER_KERNEL(bitwise_and, "iii", (x & y));
INTEGER_KERNEL(bitwise_or, "iii", x | y);
INTEGER_KERNEL(bitwise_xor, "iii", x ^ y);
INTEGER_KERNEL(bitwise_not, "ii", ~x);
INTEGER_KERNEL(equal, "bii", x == y);
INTEGER_KERNEL(not_equal, "bii", x != y);
INTEGER_KERNEL(less, "bii", x < y);
INTEGER_KERNEL(less_equal, "bii", x <= y);
INTEGER_KERNEL(select, "ibii", (y & -U(x != 0)) | (z & -U(x == 0)));

#undef INTEGER_KERNEL

}  // namespace
}  // namespace oarlock
