#include "kernels/elementwise.h"

#include "kernels/axes.h"
#include "kernels/vector_math.h"

namespace oarlock {
namespace {

template <class V>
INLINE V flag(Mask<V> mask) {
  return mask ? V{} + 1 : V{};
}

template <class V>
INLINE V clamp(V x, Lane<V> low, Lane<V> high) {
  return smaller_or_second(splat(high), larger_or_second(splat(low), x));
}

template <class V>
INLINE V silu_slope(V x) {
  V s = sigmoid(x);
  return s * (1 + x * (1 - s));
}

// Operands that an expression does not name are not loaded.
#define LOOP(name, types, expression)                                     \
  {#name, types,                                                          \
   [](T* out, const T* xs, const T* ys, const T* zs, Size count) {        \
     each_vector<T>(count, [=](auto at) INLINED {                         \
       [[maybe_unused]] V x = at(xs), y = sizeof(types) > 3 ? at(ys) : x, \
                          z = sizeof(types) > 4 ? at(zs) : x;             \
       at.put(out, V(expression));                                        \
     });                                                                  \
   },                                                                     \
   [](V x, [[maybe_unused]] V y, [[maybe_unused]] V z) { return V(expression); }}

// The names are those of the ops.
template <class T, class V = Vec<T>>
constexpr Loop<T> kLoops[] = {
    LOOP(copy, "ff", x),
    LOOP(add, "fff", x + y),
    LOOP(subtract, "fff", x - y),
    LOOP(multiply, "fff", (x * y)),
    LOOP(multiply_add, "ffff", (x * y + z)),  // no op: only the tails of epilogues have it
    LOOP(relu, "ff", x < 0 ? V{} : x),
    LOOP(divide, "fff", x / y),
    LOOP(power, "fff", power(x, y)),
    LOOP(maximum, "fff", maximum(x, y)),
    LOOP(minimum, "fff", minimum(x, y)),
    LOOP(negative, "ff", -x),
    LOOP(abs, "ff", absolute(x)),
    LOOP(sign, "ff", x != x ? x : flag<V>(x > 0) - flag<V>(x < 0)),
    LOOP(floor, "ff", round_down(x)),
    LOOP(square, "ff", (x * x)),
    LOOP(sqrt, "ff", square_root(x)),
    LOOP(rsqrt, "ff", 1 / square_root(x)),
    LOOP(exp, "ff", exp(x)),
    LOOP(expm1, "ff", expm1(x)),
    LOOP(log_sigmoid, "ff", (x < 0 ? x : V{}) - log1p(exp(-absolute(x)))),
    LOOP(log, "ff", log(x)),
    LOOP(log1p, "ff", log1p(x)),
    LOOP(sin, "ff", sine<0>(x)),
    LOOP(cos, "ff", sine<1>(x)),
    LOOP(erf, "ff", erf(x)),
    LOOP(tanh, "ff", tanh(x)),
    LOOP(tanh_grad, "fff", (x * (1 - y * y))),
    LOOP(sigmoid, "ff", sigmoid(x)),
    LOOP(sigmoid_grad, "fff", (x * y * (1 - y))),
    LOOP(relu_grad, "fff", y > 0 ? x : V{}),
    LOOP(leaky_relu, "fff", x > 0 ? x : x * y),
    LOOP(leaky_relu_grad, "ffff", y > 0 ? x : x * z),
    LOOP(clamp, "ffff",
         x <= y   ? y
         : x >= z ? z
                  : x),
    LOOP(inside, "ffff", flag<V>(~((x <= y) | (x >= z)))),
    LOOP(gelu, "ff", (x * Normal<V>(x).cumulative)),
    LOOP(gelu_grad, "fff", (x * Normal<V>(y).gelu_slope(y))),
    LOOP(silu, "ff", x / logistic_divisor(x)),
    LOOP(silu_grad, "fff", (x * silu_slope(y))),
    LOOP(hardswish, "ff", (x * clamp(x + 3, 0, 6) * T(1.0 / 6))),
    LOOP(hardswish_grad, "fff",
         y <= -3  ? V{}
         : y >= 3 ? x
                  : x * (y * T(1.0 / 3) + T(0.5))),
    LOOP(equal, "bff", flag<V>(x == y)),
    LOOP(not_equal, "bff", flag<V>(x != y)),
    LOOP(less, "bff", flag<V>(x < y)),
    LOOP(less_equal, "bff", flag<V>(x <= y)),
    LOOP(select, "fbff", x != 0 ? y : z),
};

#undef LOOP

// Whether the array has an element of its own for each of the result's.
bool spans(const Array& array, const Array& result) {
  bool spans = array.same_shape(result);
  for (int axis = 0; spans && axis < array.rank; ++axis)
    spans = array.shape[axis] == 1 || array.strides[axis] != 0;
  return spans;
}

}  // namespace

int loop_count() { return int(std::size(kLoops<float>)); }

template <class T>
const Loop<T>& loop_at(Size number) {
  require(0 <= number && number < loop_count(), "there is no loop of that number");
  return kLoops<T>[number];
}

std::uint32_t loop_named(std::string_view name) {
  std::uint32_t number = 0;
  while (loop_at<float>(number).name != name) ++number;
  return number;
}

bool plan_result(Array* arrays, Size operand_count) {
  const char* types = loop_at<float>(*arrays[operand_count + 1].flat<std::int32_t>(5)).types;
  Type precision = arrays[operand_count].type;
  if (Size(std::strlen(types)) != operand_count + 1 || precision < Type::kFloat16) return false;
  arrays[0].type = types[0] == 'b' ? Type::kBool : precision;
  for (Size i = 1; i <= operand_count; ++i)
    if (arrays[i].type != (types[i] == 'b' ? Type::kBool : precision)) return false;
  return lay_out_result(arrays[0], arrays + 1, operand_count);
}

bool lay_out_result(Array& result, const Array* operands, Size count) {
  result.rank = 0;
  for (Size i = 0; i < count; ++i) result.rank = std::max(result.rank, operands[i].rank);
  double size = 1;
  for (int axis = 0; axis < result.rank; size *= result.shape[axis++]) {
    result.shape[axis] = 1;
    for (const Array* x = operands; x < operands + count; ++x) {
      int own = axis - result.rank + x->rank;
      if (own < 0 || x->shape[own] == 1) continue;
      if (result.shape[axis] != 1 && result.shape[axis] != x->shape[own]) return false;
      result.shape[axis] = x->shape[own];
    }
  }
  if (size > 0x1p56) return false;
  // Row-major, unless a whole operand is laid out otherwise: channels-last must not be lost.
  const Array* leader = nullptr;
  for (Size i = count - 1; i >= 0; --i)
    if (!operands[i].row_major() && spans(operands[i], result)) leader = &operands[i];
  Size stride = 1;
  for (int axis = 0; axis < result.rank; ++axis) result.strides[axis] = result.rank - axis;
  Order order(leader ? *leader : result);
  for (int i = result.rank - 1; i >= 0; --i) {
    result.strides[order.axis[i]] = stride;
    stride *= std::max<Size>(result.shape[order.axis[i]], 1);
  }
  return true;
}

template const Loop<float>& loop_at(Size);
template const Loop<double>& loop_at(Size);

}  // namespace oarlock
