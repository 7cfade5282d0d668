#include "kernels/elementwise.h"

#include "kernels/axes.h"
#include "kernels/rare_math.h"

namespace oarlock {
namespace {

template <class V>
INLINE V flag(Mask<V> mask) {
  return V(mask & Mask<V>(V{} + 1));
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

// Operands that an expression does not name are not loaded. A cheap expression takes several
// vectors in a turn, or counting the turns would cost as much as it does.
#define LOOP_BY(turn, name, types, expression)                            \
  {#name, types,                                                          \
   [](T* out, const T* xs, const T* ys, const T* zs, Size count) {        \
     auto body = [=](auto at) INLINED {                                   \
       [[maybe_unused]] V x = at(xs), y = sizeof(types) > 3 ? at(ys) : x, \
                          z = sizeof(types) > 4 ? at(zs) : x;             \
       at.put(out, V(expression));                                        \
     };                                                                   \
     each_vector<T, turn>(count, body);                                   \
   },                                                                     \
   [](V x, [[maybe_unused]] V y, [[maybe_unused]] V z) { return V(expression); }}
#define LOOP(...) LOOP_BY(1, __VA_ARGS__)
#define CHEAP(...) LOOP_BY(4, __VA_ARGS__)

// A loop serves the op of its name. Three have no op: `multiply_add` is for the tails of epilogues,
// and chains shorten a comparison and a choice to `first_if_less` or `second_if_less`.
template <class T, class V = Vec<T>>
constexpr Loop<T> kLoops[] = {
    CHEAP(copy, "ff", x),
    CHEAP(add, "fff", x + y),
    CHEAP(subtract, "fff", x - y),
    CHEAP(multiply, "fff", (x * y)),
    CHEAP(multiply_add, "ffff", (x * y + z)),
    CHEAP(relu, "ff", x < 0 ? V{} : x),
    LOOP(divide, "fff", x / y),
    LOOP(power, "fff", power(x, y)),
    CHEAP(maximum, "fff", maximum(x, y)),
    CHEAP(minimum, "fff", minimum(x, y)),
    CHEAP(first_if_less, "fff", smaller_or_second(x, y)),
    CHEAP(second_if_less, "fff", larger_or_second(y, x)),
    LOOP(floor_divide, "fff", floored<false>(x, y)),
    LOOP(remainder, "fff", floored<true>(x, y)),
    LOOP(copysign, "fff", with_sign(absolute(x), y)),
    CHEAP(negative, "ff", -x),
    CHEAP(abs, "ff", absolute(x)),
    LOOP(sign, "ff", x != x ? x : flag<V>(x > 0) - flag<V>(x < 0)),
    LOOP(floor, "ff", round_down(x)),
    LOOP(ceil, "ff", -round_down(-x)),
    LOOP(trunc, "ff", with_sign(round_down(absolute(x)), x)),
    LOOP(round, "ff", nearest(x)),
    CHEAP(square, "ff", (x * x)),
    LOOP(sqrt, "ff", square_root(x)),
    LOOP(rsqrt, "ff", 1 / square_root(x)),
    LOOP(exp, "ff", exp(x)),
    LOOP(expm1, "ff", expm1(x)),
    LOOP(log_sigmoid, "ff", (x < 0 ? x : V{}) - softplus_tail(x)),
    LOOP(log, "ff", log(x)),
    LOOP(log1p, "ff", log1p(x)),
    LOOP(sin, "ff", sine<0>(x)),
    LOOP(cos, "ff", sine<1>(x)),
    LOOP(log2, "ff", log<2>(x)),
    LOOP(log10, "ff", log<10>(x)),
    LOOP(logaddexp, "fff", maximum(x, y) + softplus_tail(x == y ? V{} : x - y)),
    LOOP(lgamma, "ff", lgamma(x)),
    LOOP(tan, "ff", sine<0>(x) / sine<1>(x)),
    LOOP(asin, "ff", angle(x, other_leg(x))),
    LOOP(acos, "ff", angle(other_leg(x), x)),
    LOOP(atan, "ff", angle(x, V{} + 1)),
    LOOP(atan2, "fff", angle(x, y)),
    LOOP(hypot, "fff", hypot(x, y)),
    LOOP(sinh, "ff", sinh(x)),
    LOOP(cosh, "ff", cosh(x)),
    LOOP(asinh, "ff", asinh(x)),
    LOOP(acosh, "ff", acosh(x)),
    LOOP(atanh, "ff", atanh(x)),
    LOOP(erf, "ff", erf(x)),
    LOOP(erfinv, "ff", erfinv(x)),
    LOOP(tanh, "ff", tanh(x)),
    LOOP(tanh_grad, "fff", (x * (1 - y * y))),
    LOOP(sigmoid, "ff", sigmoid(x)),
    LOOP(sigmoid_grad, "fff", (x * y * (1 - y))),
    CHEAP(relu_grad, "fff", y > 0 ? x : V{}),
    CHEAP(leaky_relu, "fff", x > 0 ? x : x * y),
    CHEAP(leaky_relu_grad, "ffff", y > 0 ? x : x * z),
    CHEAP(clamp, "ffff",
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
    CHEAP(equal, "bff", flag<V>(x == y)),
    CHEAP(not_equal, "bff", flag<V>(x != y)),
    CHEAP(less, "bff", flag<V>(x < y)),
    CHEAP(less_equal, "bff", flag<V>(x <= y)),
    LOOP(isnan, "bf", flag<V>(x != x)),
    LOOP(isinf, "bf", flag<V>(absolute(x) == kInfinity<T>)),
    LOOP(isfinite, "bf", flag<V>(absolute(x) < kInfinity<T>)),
    CHEAP(select, "fbff", x != 0 ? y : z),
};

#undef CHEAP
#undef LOOP
#undef LOOP_BY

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
