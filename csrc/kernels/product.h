// The driver of matrix products: it owns the blocking and the threads.
#pragma once

#include <functional>

#include "kernels/tile.h"

namespace oarlock {

// Both indices of the left operand may span several axes, as those of a matrix of patches do.
template <class T>
struct Left {
  const T* data;
  Axes rows, columns;
};

// Its columns have stride 1.
template <class T>
struct Result {
  T* data;
  Size offset;
  Axes rows;
  const T* bias = nullptr;
  Epilogue<T> epilogue = {};
  bool add = false;
};

template <class T>
struct Product {
  Left<T> a;
  Right<T> b;
  Result<T> c;
};

struct Sizes {
  Size rows, columns, depth;
};

// How tasks share a product in float32 whose right operand is packed.
class Grid {
 public:
  Grid(Sizes sizes, Size threads);
  Size tasks() const { return down_ * across_; }
  Range rows(Size task) const { return share(sizes_.rows, down_, task / across_); }
  Range columns(Size task) const {
    return share(sizes_.columns, across_, task % across_, kPanel<float>);
  }

 private:
  Sizes sizes_;
  Size down_, across_;
};

// The `count` products of matrices whose batch axes broadcast to those of `out`.
struct Batches {
  Axes left, right;  // where each one's operands begin
  Axes rows;         // of each left operand
  Size count;

  Batches(const Array& out, const Array& x, const Array& y) {
    require(x.rank <= out.rank && y.rank <= out.rank && x.extent(-2) == out.extent(-2) &&
                y.extent(-2) == x.extent(-1) && y.extent(-1) == out.extent(-1),
            "matmul: the sizes must agree");
    for (int axis = 0; axis < out.rank - 2; ++axis) {
      left.append(out.shape[axis], broadcast_stride(x, out, axis));
      right.append(out.shape[axis], broadcast_stride(y, out, axis));
    }
    // With one right operand for all, the batch is just more rows.
    if (y.rank == 2) rows = left;
    rows.append(out.extent(-2), x.strides[x.rank - 2]);
    count = y.rank == 2 ? 1 : left.size();
  }
};

// The even size, a multiple of `unit`, of the fewest blocks no larger than about `most`.
inline Size block_size(Size count, Size most, Size unit = 1) {
  return count <= most ? std::max<Size>(count, 1)
                       : round_up(ceil_div(count, ceil_div(count, most)), unit);
}

// The places of the next `count` rows.
template <class T>
INLINE void next_rows(T** rows, T* data, Cursor& at, Size step, Size count) {
  if (count == kTileRows && at.run() >= count) {
    UNROLLED for (int r = 0; r < kTileRows; ++r) rows[r] = data + at.offset + r * step;
    return at.advance(count);
  }
  for (Size r = 0; r < count; ++r, at.advance()) rows[r] = data + at.offset;
}

// The right operand of these sizes that `pack_whole` left in `panels`. Panels of int32 hold
// pairs of bfloat16, and so must the left operand: see Note [Words].
template <class T>
Right<T> packed_right(const Array& panels, Size depth, Size columns) {
  Size words = ceil_div(columns, kPanel<T>) * depth * kPanel<T>;
  if (std::is_same_v<T, float> && panels.type == Type::kInt32) {
    require(has_pair_dot() || kEmulatesPairDot, "this processor cannot multiply bfloat16");
    auto* data = reinterpret_cast<const T*>(panels.flat<std::int32_t>(words));
    return {data, Axes(depth, kPanel<T>), 1, columns, Words::kBfloat16Pairs};
  }
  return {panels.flat<T>(words), Axes(depth, kPanel<T>), 1, columns};
}

// Computes the products make(0) to make(count - 1), which all have these sizes.
template <class T>
void multiply(Size count, Sizes sizes, const std::function<Product<T>(Size)>& make);

// c = a b, or c += a b, on the calling thread.
template <class T>
void multiply_dense(Sizes sizes, Matrix<T> a, Matrix<T> b, T* c, Size c_stride, bool add = false);

}  // namespace oarlock
