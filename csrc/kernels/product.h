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

// The even size, a multiple of `unit`, of the fewest blocks no larger than about `most`.
inline Size block_size(Size count, Size most, Size unit = 1) {
  return count <= most ? std::max<Size>(count, 1)
                       : round_up(ceil_div(count, ceil_div(count, most)), unit);
}

// The right operand of these sizes that `pack_whole` left in `panels`.
template <class T>
Right<T> packed_right(const Array& panels, Size depth, Size columns) {
  const T* data = panels.flat<T>(ceil_div(columns, kPanel<T>) * depth * kPanel<T>);
  return {data, Axes(depth, kPanel<T>), 1, true};
}

// Computes the products make(0) to make(count - 1), which all have these sizes.
template <class T>
void multiply(Size count, Sizes sizes, const std::function<Product<T>(Size)>& make);

// c = a b, or c += a b, on the calling thread.
template <class T>
void multiply_dense(Sizes sizes, Matrix<T> a, Matrix<T> b, T* c, Size c_stride, bool add = false);

}  // namespace oarlock
