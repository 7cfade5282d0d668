// The driver of matrix products: it owns the blocking and the threads.
//
// A block of the right operand is packed to stay in the second cache, and strips of the left one
// pass over it. The left operand is anything that can give a block of itself, so a convolution
// gathers its patches a strip at a time and never as a whole.
#pragma once

#include "kernels/elementwise.h"
#include "kernels/tile.h"

namespace oarlock {

template <class T>
struct DenseLeft {
  Matrix<T> matrix;

  bool runs_down() const { return matrix.row == 1 && matrix.column != 1; }
  Matrix<T> block(Range rows, Range depth, T*) { return matrix.from(rows.begin, depth.begin); }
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

template <class T, class Left>
struct Product {
  Left a;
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

template <class T, class Left>
void multiply_block(Left& a, const Panels<T>& b, const Result<T>& c, Range rows, Range depth,
                    Size column, bool first, bool last, T* buffer) {
  bool regroup = a.runs_down() && b.width > kPanel<T>;
  Size chunk = kTileRows * (a.runs_down() ? 8 : std::clamp<Size>(512 / (b.depth + 1), 1, 8));
  T* strips = buffer + 8 * kTileRows * b.depth + kLanes<T>;
  Cursor target(c.rows, rows.begin);
  for (Size i = rows.begin; i < rows.end; i += chunk) {
    Size count = std::min(chunk, rows.end - i);
    Matrix<T> block = a.block({i, i + count}, depth, buffer);
    // A strip that runs down memory uses little of each cache line, so make it compact.
    Size compact = regroup ? count / kTileRows * kTileRows : 0;
    for (Size k = 0; k < b.depth && compact; ++k)
      for (Size r = 0; r < compact; r += kTileRows)
        std::memcpy(strips + r * b.depth + k * kTileRows, block.data + k * block.column + r,
                    kTileRows * sizeof(T));
    for (Size r = 0; r < count; r += kTileRows) {
      Size height = std::min<Size>(kTileRows, count - r);
      T* out[kTileRows];
      for (Size j = 0; j < height; ++j, target.advance())
        out[j] = c.data + c.offset + target.offset + column;
      multiply_strip(height,
                     r < compact ? Matrix<T>{strips + r * b.depth, 1, kTileRows} : block.from(r, 0),
                     b, out, c.add || !first, c.bias ? c.bias + column : nullptr);
      if (last && c.epilogue)
        for (Size j = 0; j < height; ++j)
          c.epilogue.from_column(column)(c.data, out[j] - c.data, b.width);
    }
  }
}

// One thread's part of a product.
template <class T, class Left>
void multiply_part(Product<T, Left>& p, Range rows, Range columns, Range depth) {
  if (rows.size() <= 0 || columns.size() <= 0) return;
  // So few rows cannot pay for packing. They take the right operand as it lies, a few rows at once.
  bool in_place = std::is_same_v<Left, DenseLeft<T>> && rows.size() <= 2 * kTileRows &&
                  p.b.column == 1 && p.b.rows.rank == 1 && columns.size() >= kLanes<T>;
  if (Size ragged = columns.size() % kLanes<T>; in_place && ragged) {
    multiply_part(p, rows, {columns.end - ragged, columns.end}, depth);
    columns.end -= ragged;
  }
  Size budget = block_bytes() / sizeof(T);
  Size widest = std::max<Size>(256, budget / std::clamp<Size>(depth.size(), 64, 256));
  Size width = block_size(columns.size(), in_place ? 4096 : widest, kPanel<T>);
  Size deepest = in_place ? 16 : std::min<Size>(budget / width, p.a.runs_down() ? 256 : 640);
  Size deep = block_size(depth.size(), deepest, 4);
  Scratch<T> panels(in_place ? 0 : Panels<T>::elements(deep, width));
  Scratch<T> buffer(16 * kTileRows * deep + kLanes<T>);
  for (Size j = columns.begin; j < columns.end; j += width) {
    Range across{j, std::min(columns.end, j + width)};
    for (Size k = depth.begin; k < depth.end || k == depth.begin; k += deep) {
      Range down{k, std::min(depth.end, k + deep)};
      Panels<T> b = in_place ? Panels<T>{p.b.data + k * p.b.rows.step() + j, down.size(),
                                         across.size(), false, p.b.rows.step()}
                             : pack<T>(panels, p.b, down, across);
      multiply_block<T>(p.a, b, p.c, rows, down, j, k == depth.begin, down.end == depth.end,
                        buffer);
    }
  }
}

// Into how many parts to cut each size, so that the slowest of `threads` finishes soonest.
template <class T>
Sizes cut(Sizes sizes, Size threads, bool may_cut_depth) {
  Sizes best{1, 1, 1};
  double least = kInfinity<double>;
  for (Size depth = 1; depth <= (may_cut_depth ? threads : 1); ++depth) {
    for (Size columns = 1; columns * depth <= threads; ++columns) {
      Size rows = threads / (columns * depth);
      double m = share(sizes.rows, rows, 0, kTileRows).size(), k = ceil_div(sizes.depth, depth);
      m = std::max<double>(m, ceil_div(sizes.rows, rows));
      double n = std::min(round_up(sizes.columns, kLanes<T>),
                          round_up(ceil_div(sizes.columns, columns), kPanel<T>));
      double cycles = m * n * k / (2 * kLanes<T>)+0.4 * k * (n + m * std::ceil(n / 256)) +
                      (depth > 1 ? 4000 + 1.5 * m * n : 0);
      if (cycles < least) least = cycles, best = {rows, columns, depth};
    }
  }
  return best;
}

// Each part of the depth but the first goes to scratch, and is added afterwards.
template <class T, class Make>
void multiply_cut_deep(Sizes sizes, Sizes parts, const Make& make) {
  Size area = sizes.rows * sizes.columns, plane = parts.rows * parts.columns;
  Scratch<T> partial((parts.depth - 1) * area);
  parallel(plane * parts.depth, [&](Size task) {
    auto p = make(0);
    Size layer = task / plane;
    p.c.epilogue = {};
    if (layer) p.c = {partial, (layer - 1) * area, Axes(sizes.rows, sizes.columns)};
    multiply_part(p, share(sizes.rows, parts.rows, task % plane / parts.columns, kTileRows),
                  share(sizes.columns, parts.columns, task % parts.columns, kPanel<T>),
                  share(sizes.depth, parts.depth, layer));
  });
  Result<T> c = make(0).c;
  parallel_ranges(sizes.rows, sizes.columns * parts.depth, [&](Range rows) {
    Cursor at(c.rows, rows.begin);
    for (Size i = rows.begin; i < rows.end; ++i, at.advance()) {
      for (Size layer = 1; layer < parts.depth; ++layer)
        add_row<T>(c.data + c.offset + at.offset, partial + (layer - 1) * area + i * sizes.columns,
                   sizes.columns);
      c.epilogue(c.data, c.offset + at.offset, sizes.columns);
    }
  });
}

// Computes the products make(0) to make(count - 1), which all have these sizes.
template <class T, class Make>
void multiply(Size count, Sizes sizes, const Make& make) {
  if (count == 0 || sizes.rows == 0 || sizes.columns == 0) return;
  double each = double(std::max<Size>(sizes.rows, 4)) * round_up(sizes.columns, kLanes<T>) *
                (sizes.depth + 8) / kLanes<T>;
  Size threads = threads_for(Size(std::min(count * each, 1e15)));
  if (threads == 1 || count % threads == 0 || count >= 4 * threads) {
    return parallel_ranges(count, threads == 1 ? 0 : Size(std::min(each, 1e9)), [&](Range range) {
      for (Size i = range.begin; i < range.end; ++i) {
        auto p = make(i);
        multiply_part(p, {0, sizes.rows}, {0, sizes.columns}, {0, sizes.depth});
      }
    });
  }
  Sizes parts = cut<T>(sizes, threads, count == 1);
  if (parts.depth > 1) return multiply_cut_deep<T>(sizes, parts, make);
  // Finer parts let a free thread relieve a delayed one, at the cost of packing again.
  parts.rows *= std::clamp<Size>(sizes.rows / parts.rows / 1024, 1, 4);
  Size plane = parts.rows * parts.columns;
  parallel(count * plane, [&](Size task) {
    auto p = make(task / plane);
    multiply_part(p, share(sizes.rows, parts.rows, task % plane / parts.columns, kTileRows),
                  share(sizes.columns, parts.columns, task % parts.columns, kPanel<T>),
                  {0, sizes.depth});
  });
}

// c = a b, or c += a b, on the calling thread.
template <class T>
void multiply_dense(Sizes sizes, Matrix<T> a, Matrix<T> b, T* c, Size c_stride, bool add = false) {
  Product<T, DenseLeft<T>> p{{a},
                             {b.data, Axes(sizes.depth, b.row), b.column},
                             {c, 0, Axes(sizes.rows, c_stride), nullptr, {}, add}};
  multiply_part(p, {0, sizes.rows}, {0, sizes.columns}, {0, sizes.depth});
}

}  // namespace oarlock
