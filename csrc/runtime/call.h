// The one signature of every kernel, and the table that holds them.
//
// A kernel gets arrays (results first) and numbers. It checks them, writes its results, and never
// touches Python. The caller allocates.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace oarlock {

using Size = std::int64_t;
constexpr int kMaxRank = 8;

// clang-format off
enum class Type {
  kAbsent, kBool, kUint8, kInt8, kInt32, kInt64, kFloat16, kBfloat16, kFloat32, kFloat64
};
// clang-format on

// See `kernels/halves.h`.
enum class Float16 : std::uint16_t {};
enum class Bfloat16 : std::uint16_t {};

template <class T>
constexpr Type kTypeOf = std::is_same_v<T, float>          ? Type::kFloat32
                         : std::is_same_v<T, double>       ? Type::kFloat64
                         : std::is_same_v<T, Bfloat16>     ? Type::kBfloat16
                         : std::is_same_v<T, Float16>      ? Type::kFloat16
                         : std::is_same_v<T, std::int64_t> ? Type::kInt64
                         : std::is_same_v<T, std::int32_t> ? Type::kInt32
                         : std::is_same_v<T, std::int8_t>  ? Type::kInt8
                         : std::is_same_v<T, std::uint8_t> ? Type::kUint8
                                                           : Type::kBool;

constexpr int kSizeBits[] = {0, 0, 0, 0, 2, 3, 1, 1, 2, 3};  // indexed by Type
constexpr Size item_size(Type type) { return Size(1) << kSizeBits[int(type)]; }

constexpr bool is_half(Type type) { return type == Type::kFloat16 || type == Type::kBfloat16; }

inline void require(bool holds, const char* message) {
  if (!holds) throw std::invalid_argument(message);
}

constexpr Size ceil_div(Size a, Size b) { return (a + b - 1) / b; }
constexpr Size round_up(Size a, Size b) { return ceil_div(a, b) * b; }

// Calls body(a value of that type), which must be one of these.
template <class... Types, class Body>
void with_type(Type type, const Body& body) {
  require((... || (type == kTypeOf<Types> && (body(Types()), true))),
          "a kernel got an array of another type than it needs");
}

template <class Body>
void with_any_type(Type type, const Body& body) {
  with_type<float, double, Bfloat16, Float16, std::int64_t, std::int32_t, std::int8_t, std::uint8_t,
            bool>(type, body);
}

struct Array {
  char* data;
  Type type;  // kAbsent for None
  int rank;
  Size shape[kMaxRank], strides[kMaxRank];  // strides count elements

  explicit operator bool() const { return type != Type::kAbsent; }

  Size size() const {
    Size count = 1;
    for (int axis = 0; axis < rank; ++axis) count *= shape[axis];
    return count;
  }

  bool unit_stride(int axis) const { return shape[axis] <= 1 || strides[axis] == 1; }

  bool row_major() const {
    Size expected = 1;
    for (int axis = rank - 1; axis >= 0; expected *= shape[axis--])
      if (shape[axis] > 1 && strides[axis] != expected) return size() == 0;
    return true;
  }

  bool same_shape(const Array& other) const {
    bool same = rank == other.rank;
    for (int axis = 0; same && axis < rank; ++axis) same = shape[axis] == other.shape[axis];
    return same;
  }

  bool same_layout(const Array& other) const {
    bool same = same_shape(other);
    for (int axis = 0; same && axis < rank; ++axis)
      same = shape[axis] <= 1 || strides[axis] == other.strides[axis];
    return same;
  }

  template <class T>
  T* as() const {
    require(type == kTypeOf<T>, "a kernel got an array of another type than it needs");
    return reinterpret_cast<T*>(data);
  }

  template <class T>
  T* as(std::initializer_list<Size> wanted) const {
    bool same = rank == int(wanted.size());
    for (int axis = 0; same && axis < rank; ++axis) same = shape[axis] == wanted.begin()[axis];
    require(same, "a kernel got an array of another shape than it needs");
    return as<T>();
  }

  // `count` elements in a row, of any shape.
  template <class T>
  T* flat(Size count) const {
    require(size() == count && row_major(), "a kernel needs a row-major array of another size");
    return as<T>();
  }

  template <class T>
  T* flat_or_null(Size count) const {
    return *this ? flat<T>(count) : nullptr;
  }

  // Counted from the end if negative.
  Size extent(int axis) const {
    require(-rank <= axis && axis < rank, "a kernel got an array with too few axes");
    return shape[axis < 0 ? axis + rank : axis];
  }
};

struct Call {
  const Array* arrays;
  Size array_count;
  const double* numbers;
  Size number_count;

  const Array& operator[](Size index) const {
    require(0 <= index && index < array_count, "a kernel got too few arrays");
    return arrays[index];
  }

  double number(Size index) const {
    require(index < number_count, "a kernel got too few numbers");
    return numbers[index];
  }

  Size integer(Size index) const {
    double value = number(index);
    require(-0x1p53 <= value && value <= 0x1p53, "an integer is too large for a kernel");
    return Size(value);
  }
};

struct Kernel {
  const char* name;
  void (*float32)(const Call&);
  void (*float64)(const Call&);

  // The first array of float32 or float64 decides the precision. Halves are computed in float32.
  void operator()(const Call& call) const {
    for (Size i = 0; i < call.array_count; ++i) {
      if (call.arrays[i].type == Type::kFloat64) return float64(call);
      if (call.arrays[i].type == Type::kFloat32) break;
    }
    float32(call);
  }
};

inline std::vector<Kernel>& kernel_table() {
  static auto& table = *new std::vector<Kernel>;  // daemon threads may use it during exit
  return table;
}

#define OARLOCK_KERNEL(name) \
  const bool name##_in_table = (kernel_table().push_back({#name, name<float>, name<double>}), true)

}  // namespace oarlock
