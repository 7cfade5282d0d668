#include "kernels/product.h"
#include "kernels/sums.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

// A thin product whose operands both run along the depth is a set of dot products.
template <class T>
void dot_products(Sizes sizes, const Product<T>& p) {
  const Result<T>& c = p.c;
  auto dot = [&](Size i, Size j) {
    const T *a = p.a.data + i * p.a.rows.step(), *b = p.b.data + j * p.b.column;
    c.data[c.offset + i * sizes.columns + j] =
        sum_row<T>(sizes.depth, [=](auto at) INLINED { return at(a) * at(b); }) +
        (c.bias ? c.bias[j] : 0);
  };
  bool tall = sizes.rows > sizes.columns;
  Size many = tall ? sizes.rows : sizes.columns, few = tall ? sizes.columns : sizes.rows;
  parallel_ranges(many, few * sizes.depth, [&](Range range) {
    for (Size u = range.begin; u < range.end; ++u)
      for (Size v = 0; v < few; ++v) tall ? dot(u, v) : dot(v, u);
  });
  c.epilogue.finish(c.data + c.offset, sizes.columns, sizes.rows);
}

// matmul(out, x, y, bias, *epilogue)
template <class T>
void matmul(const Call& call) {
  const Array &out = call[0], &x = call[1], &y = call[2];
  Batches batches(out, x, y);
  const Axes& rows = batches.rows;
  Size count = batches.count;
  Sizes sizes{rows.size(), out.extent(-1), x.extent(-1)};
  T* data = out.flat<T>(count * sizes.rows * sizes.columns);
  if (out.size() == 0) return;
  const T* bias = call[3].flat_or_null<T>(sizes.columns);
  Epilogue<T> epilogue(call, sizes.columns);
  const Size x_depth = x.strides[x.rank - 1], *y_strides = y.strides + y.rank - 2;
  auto make = [&](Size i) {
    return Product<T>{
        {x.as<T>() + Cursor(batches.left, i).offset, rows, Axes(sizes.depth, x_depth)},
        {y.as<T>() + Cursor(batches.right, i).offset, Axes(sizes.depth, y_strides[0]),
         y_strides[1]},
        {data, i * sizes.rows * sizes.columns, Axes(sizes.rows, sizes.columns), bias, epilogue}};
  };
  bool thin = std::min(sizes.rows, sizes.columns) <= 3 && sizes.depth >= 32 && rows.rank == 1;
  if (!thin || x_depth != 1 || y_strides[0] != 1) return multiply<T>(count, sizes, std::ref(make));
  parallel_ranges(count, count > 1 ? sizes.rows * sizes.columns * sizes.depth : 0,
                  [&](Range range) {
                    for (Size i = range.begin; i < range.end; ++i) dot_products(sizes, make(i));
                  });
}

// pack_whole(panels, weight): the weight's last axis is the columns, and the others are the rows.
template <class T>
void pack_whole(const Call& call) {
  const Array& weight = call[1];
  Size columns = weight.extent(-1);
  Right<T> b{weight.as<T>(), Axes(weight, 0, weight.rank - 1), weight.strides[weight.rank - 1]};
  Size depth = b.rows.size(), whole = columns / kPanel<T> * kPanel<T>, rest = columns - whole;
  T* panels = const_cast<T*>(packed_right<T>(call[0], depth, columns).data);
  parallel_ranges(
      whole, depth, [&](Range part) { pack(panels + part.begin * depth, b, {0, depth}, part); },
      kPanel<T>);
  Scratch<T> last(Panels<T>::elements(depth, rest));
  pack<T>(last, b, {0, depth}, {whole, columns});
  for (Size k = 0; rest && k < depth; ++k) {
    T* row = panels + whole * depth + k * kPanel<T>;
    fill_row(row, T(0), kPanel<T>);
    copy_row<T>(row, last + k * round_up(rest, kLanes<T>), rest);
  }
}

// matmul_packed(out, x, panels, bias, *epilogue)
template <class T>
void matmul_packed(const Call& call) {
  const Array &out = call[0], &x = call[1];
  Size depth = x.extent(-1), columns = out.extent(-1);
  Axes rows(x, 0, x.rank - 1);
  Product<T> p{{x.as<T>(), rows, Axes(depth, x.strides[x.rank - 1])},
               packed_right<T>(call[2], depth, columns),
               {out.flat<T>(rows.size() * columns), 0, Axes(rows.size(), columns),
                call[3].flat_or_null<T>(columns), Epilogue<T>(call, columns)}};
  multiply<T>(1, {rows.size(), columns, depth}, [&](Size) { return p; });
}

OARLOCK_KERNEL(matmul);
OARLOCK_KERNEL(matmul_packed);
OARLOCK_KERNEL(pack_whole);

}  // namespace
}  // namespace oarlock
