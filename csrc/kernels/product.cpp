// A block of the right operand is packed to stay in the second cache, and strips of the left one
// pass over it where they lie.
#include "kernels/product.h"

#include "runtime/scratch.h"

namespace oarlock {
namespace {

constexpr Size kGroup = 8;  // strips that are made compact together
// Threads share a packed right operand of up to so many bytes, if each has so many rows.
constexpr Size kMostShared = 4 << 20, kLeastRows = 96;

// A strip of a transposed operand uses little of each cache line. So neighbouring strips are copied
// to `buffer` together, and then read from there.
template <class T>
void make_compact(Strip<T>* strips, Size count, Size depth, T* buffer, const Size* compact) {
  const T* from[kGroup];
  T* to[kGroup];
  Size chosen = 0;
  const Size* offsets = strips->offsets;
  for (Strip<T>* strip = strips; strip < strips + count; ++strip) {
    bool adjacent = strip->height == kTileRows;
    for (int r = 1; adjacent && r < kTileRows; ++r) adjacent = strip->left[r] == strip->left[0] + r;
    if (!adjacent) continue;
    from[chosen] = strip->left[0], to[chosen] = buffer + chosen * kTileRows * depth;
    for (int r = 0; r < kTileRows; ++r) strip->left[r] = to[chosen] + r;
    strip->offsets = compact, ++chosen;
  }
  for (Size k = 0; k < depth && chosen; ++k) {
    const char* ahead =
        reinterpret_cast<const char*>(from[0] + offsets[std::min(k + 12, depth - 1)]);
    UNROLLED for (Size byte = 0; byte <= kGroup * kTileRows * Size(sizeof(T)); byte += 64)
        __builtin_prefetch(ahead + byte);
    for (Size s = 0; s < chosen; ++s)
      std::memcpy(to[s] + k * kTileRows, from[s] + offsets[k], kTileRows * sizeof(T));
  }
}

// Whether the left operand is stored transposed, so that a row's elements lie in different lines of
// the cache.
template <class T>
bool runs_down(const Left<T>& a) {
  return a.rows.step() == 1 && std::abs(a.columns.step()) >= 16;
}

// Multiplies these rows of the left operand by the block `b`, which lies at `depth` and `column` of
// the right one. Only the `last` block along the depth gets the epilogue. Meanwhile the next block
// is prefetched: by `ahead`, or from `later` if the operand was packed beforehand.
template <class T>
void multiply_block(const Product<T>& p, const Panels<T>& b, Range rows, Range depth, Size column,
                    bool add, bool last, Lookahead ahead, const T* later) {
  const Result<T>& c = p.c;
  bool regroup = runs_down(p.a) && b.width > kPanel<T>;
  Offsets offsets(p.a.columns, depth), compact(regroup * b.depth, kTileRows);
  Scratch<T> buffer(regroup * kGroup * kTileRows * b.depth);
  const Epilogue<T> epilogue = last ? c.epilogue.from_column(column) : Epilogue<T>();
  // Rows with no gaps get their tail together.
  bool adjoin = c.rows.rank == 1 && c.rows.step() == b.width;
  // One call takes as many strips as stay in the first cache, with their results.
  Size most_repeats = regroup || later ? 1 : 16384 / (kTileRows * (b.depth + b.width) * sizeof(T));
  const T* bias = c.bias ? c.bias + column : nullptr;
  // A narrow block gives the hardware too little time to fetch the next strips by itself.
  if (Size step = p.a.rows.step();
      !ahead && p.a.columns.dense() && p.a.rows.rank == 1 && b.depth * p.a.rows.size() > 65536)
    ahead = {p.a.data + (rows.begin + 2 * kTileRows) * step + depth.begin, rows.size(), step,
             b.depth, ceil_div(rows.size(), kTileRows) * ceil_div(b.width, kPanel<T>)};
  // The last strips each fetch a share of the later block.
  Size strips_left = ceil_div(rows.size(), kTileRows), shares = std::min(strips_left, kPanel<T>);
  Size pace = ceil_div(kPanel<T>, shares);
  Cursor source(p.a.rows, rows.begin), target(c.rows, rows.begin);
  Strip<T> strips[kGroup];
  for (Size left = rows.size(); left > 0;) {
    Strip<T>* end = strips;
    for (; end < strips + (regroup ? kGroup : 1) && left > 0; ++end) {
      end->height =
          left > 5 * kTileRows || regroup ? std::min<Size>(left, kTileRows) : even_height(left);
      end->offsets = offsets, end->ahead = ahead ? &ahead : nullptr, end->repeats = 1;
      if (epilogue.ending) end->ending = &epilogue.ending;
      if (later && --strips_left < ceil_div(kPanel<T>, pace))
        end->later = later, end->pace = pace, later += pace * b.depth;
      Size in_line = std::min({left - 4 * kTileRows, source.run(), target.run()});
      next_rows(end->left, p.a.data, source, p.a.rows.step(), end->height);
      next_rows(end->out, c.data + c.offset + column, target, c.rows.step(), end->height);
      if (Size repeats = std::min(in_line / kTileRows, most_repeats); repeats > 1) {
        end->repeats = repeats;
        end->left_step = kTileRows * p.a.rows.step(), end->out_step = kTileRows * c.rows.step();
        source.advance((repeats - 1) * kTileRows), target.advance((repeats - 1) * kTileRows);
      }
      left -= end->repeats * end->height;
    }
    if (regroup) make_compact<T>(strips, end - strips, b.depth, buffer, compact);
    for (Strip<T>* strip = strips; strip < end; ++strip) {
      multiply_strip(*strip, b, add, bias);
      if (!epilogue.has_tail()) continue;
      if (adjoin) epilogue.tail(strip->out[0], strip->repeats * strip->height * b.width);
      for (Size i = 0; !adjoin && i < strip->repeats; ++i)
        for (Size r = 0; r < strip->height; ++r)
          epilogue.tail(strip->out[r] + i * strip->out_step, b.width);
    }
  }
}

// How a part of the right operand is cut into blocks.
template <class T>
struct Blocks {
  Range columns, depth;
  Size width, deep;
  // With few rows, time goes to reading the operand. Its blocks are then small and have long runs,
  // and each is fetched while the one before is used.
  bool streamed;

  Blocks(const Product<T>& p, Range columns, Range depth, Size rows, bool in_place = false)
      : columns(columns), depth(depth) {
    Size budget = block_bytes() / sizeof(T);
    if (p.b.packed) {  // the next block must fit the cache too, unless that is far off
      deep = block_size(depth.size(), 640, 4), streamed = false;
      budget /= rows > 512 ? 1 : 2;
      width = round_up(block_size(columns.size(), budget / deep, kPanel<T>), kPanel<T>);
      return;
    }
    bool by_rows = p.b.column == 1;
    streamed = 4 <= rows && rows <= 56 && p.b.rows.rank == 1 && (by_rows || p.b.rows.step() == 1) &&
               columns.size() * depth.size() > budget;
    Size widest =
        std::max<Size>(1024 / sizeof(T), budget / std::clamp<Size>(depth.size(), 64, 256));
    if (streamed) widest = by_rows ? 1024 : 128, budget /= by_rows ? 2 : 4;
    width = block_size(columns.size(), in_place && !streamed ? 4096 : widest, kPanel<T>);
    Size deepest = in_place ? std::clamp<Size>(4096 / width, 16, 256)
                            : std::min<Size>(budget / width, runs_down(p.a) ? 256 : 640);
    deep = block_size(depth.size(), deepest, 4);
  }

  Range down(Size k) const { return {k, std::min(depth.end, k + deep)}; }

  // What to prefetch of the block after the one at row k and column j.
  Lookahead next(const Right<T>& b, Size k, Size j, Size rows) const {
    Size tiles = ceil_div(rows, kTileRows) * ceil_div(width, kPanel<T>);
    if ((k += deep) >= depth.end) k = depth.begin, j += width;
    if (!streamed || j >= columns.end) return {};
    const T* first = b.data + k * b.rows.step() + j * b.column;
    Size height = down(k).size(), breadth = std::min(width, columns.end - j);
    if (b.column == 1) return {first, height, b.rows.step(), breadth, tiles};
    return {first, breadth, b.column, height, tiles};
  }

  // The same, where it is packed. After the last comes the first of the next task.
  const T* later(const Right<T>& b, Size k, Size j) const {
    if ((k += deep) >= depth.end) k = depth.begin, j += width;
    j = std::min(j, columns.end);
    return j < b.packed ? b.data + j * b.rows.size() + k * kPanel<T> : nullptr;
  }

  // Multiplies these rows by each block, which is panels(its rows, its columns).
  template <class Source>
  void multiply(const Product<T>& p, Range rows, const Source& panels) const {
    for (Size j = columns.begin; j < columns.end; j += width)
      for (Size k = depth.begin; k < depth.end || k == depth.begin; k += deep)
        multiply_block(p, panels(down(k), Range{j, std::min(columns.end, j + width)}), rows,
                       down(k), j, p.c.add || k > depth.begin, k + deep >= depth.end,
                       next(p.b, k, j, rows.size()), later(p.b, k, j));
  }
};

// One thread's part of a product.
template <class T>
void multiply_part(const Product<T>& p, Range rows, Range columns, Range depth) {
  if (rows.size() <= 0 || columns.size() <= 0) return;
  if (Size whole = p.b.rows.size(); p.b.packed)
    return Blocks<T>(p, columns, depth, rows.size())
        .multiply(p, rows, [&](Range down, Range across) {
          const T* first = p.b.data + across.begin * whole + down.begin * kPanel<T>;
          return Panels<T>{first, down.size(), across.size(), kPanel<T>, whole, p.b.words};
        });
  // So few rows cannot pay for packing. They take the right operand as it lies, a few rows at once.
  bool in_place = rows.size() <= 2 * kTileRows && p.b.column == 1 && p.b.rows.rank == 1 &&
                  columns.size() >= kLanes<T>;
  if (Size ragged = columns.size() % kLanes<T>; in_place && ragged) {
    multiply_part(p, rows, {columns.end - ragged, columns.end}, depth);
    columns.end -= ragged;
  }
  Blocks<T> blocks(p, columns, depth, rows.size(), in_place);
  Scratch<T> buffer(in_place ? 0 : Panels<T>::elements(blocks.deep, blocks.width));
  blocks.multiply(p, rows, [&](Range down, Range across) {
    if (!in_place) return pack<T>(buffer, p.b, down, across);
    const T* first = p.b.data + down.begin * p.b.rows.step() + across.begin;
    return Panels<T>{first, down.size(), across.size(), p.b.rows.step(), 1};
  });
}

// The threads pack the right operand together. Then many small tasks cost no more than a few, and
// a fast core takes over from a slow one.
template <class T>
void multiply_packed_once(Sizes sizes, const Product<T>& p, Size threads) {
  Blocks<T> blocks(p, {0, sizes.columns}, {0, sizes.depth}, sizes.rows);
  Scratch<T> packed(Panels<T>::elements(sizes.depth, sizes.columns));
  auto place = [&](Range down, Size column) {
    return packed + Panels<T>::elements(down.begin, sizes.columns) + column * down.size();
  };
  Size panels = ceil_div(sizes.columns, kPanel<T>);
  parallel_ranges(
      ceil_div(sizes.depth, blocks.deep) * panels, blocks.deep * kPanel<T>, [&](Range range) {
        for (Size i = range.begin, count; i < range.end; i += count) {
          count = std::min(range.end - i, panels - i % panels);
          Range down = blocks.down(i / panels * blocks.deep);
          Size j = i % panels * kPanel<T>;
          pack(place(down, j), p.b, down, {j, std::min(sizes.columns, j + count * kPanel<T>)});
        }
      });
  Size tasks = threads * std::clamp<Size>(sizes.rows / (threads * kGroup * kTileRows), 1, 8);
  parallel(tasks, [&](Size task) {
    blocks.multiply(p, share(sizes.rows, tasks, task, kTileRows), [&](Range down, Range across) {
      return Panels<T>{place(down, across.begin), down.size(), across.size()};
    });
  });
}

// Into how many parts to cut each size, so that the slowest of `threads` finishes soonest. A weight
// that lies `by_rows` is best cut as its gradient and its update are, and so stays in one core's
// cache.
template <class T>
Sizes cut(Sizes sizes, Size threads, bool may_cut_depth, bool by_rows) {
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
                      (depth > 1 ? 4000 + 1.5 * m * n : by_rows * 2 * k * n);
      if (cycles < least) least = cycles, best = {rows, columns, depth};
    }
  }
  return best;
}

template <class T>
void multiply_packed(Sizes sizes, const Product<T>& p, Size threads) {
  const Grid grid(sizes, threads);
  parallel(grid.tasks(), [&](Size task) {
    multiply_part(p, grid.rows(task), grid.columns(task), {0, sizes.depth});
  });
}

// Each part of the depth but the first goes to scratch, and is added afterwards.
template <class T>
void multiply_cut_deep(Sizes sizes, Sizes parts, const std::function<Product<T>(Size)>& make) {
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
      c.epilogue.finish(c.data + c.offset + at.offset, sizes.columns);
    }
  });
}

}  // namespace

// No task has anything to pack, so many tasks cost little. With rows enough, each thread keeps to
// its own, which its cache holds from the layer before. Otherwise the threads share the smaller
// operand and cut the larger, or cut both where that would leave slivers.
Grid::Grid(Sizes sizes, Size threads) : sizes_(sizes) {
  constexpr Size kOwnRows = 48;
  Size strips = ceil_div(sizes.rows, kTileRows), panels = ceil_div(sizes.columns, kPanel<float>);
  bool by_columns = sizes.columns >= sizes.rows && sizes.rows < kOwnRows * threads;
  across_ = by_columns && panels >= 2 * threads ? threads : 1;
  if (across_ == 1 && strips < 8 * threads)
    across_ = cut<float>(sizes, threads, false, false).columns;
  down_ = std::min(threads / across_, strips);
  if (down_ > 1) down_ *= std::clamp<Size>(strips / down_ / 24, 1, 8);
  if (threads > 1) across_ *= std::clamp<Size>(sizes.columns / across_ / 192, 1, 4);
}

template <class T>
void multiply(Size count, Sizes sizes, const std::function<Product<T>(Size)>& make) {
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
  const Product<T> first = make(0);
  if (first.b.packed) return multiply_packed(sizes, first, threads);
  double right_bytes = double(sizes.depth) * sizes.columns * sizeof(T);
  bool by_rows = first.b.column == 1 && !runs_down(first.a) && right_bytes <= 2 * kMostShared;
  Sizes parts = cut<T>(sizes, threads, count == 1, by_rows);
  if (parts.depth > 1) {
    // More layers even out the threads' work, while they take little memory.
    if (sizes.rows * sizes.columns <= 65536)
      parts.depth *= std::clamp<Size>(sizes.depth / parts.depth / 1024, 1, 4);
    return multiply_cut_deep<T>(sizes, parts, make);
  }
  if (count == 1 && sizes.rows >= kLeastRows * threads && sizes.depth > 0 &&
      right_bytes <= kMostShared)
    return multiply_packed_once<T>(sizes, first, threads);
  // Finer columns let a free thread relieve a delayed one, and nothing is packed twice.
  parts.columns *=
      std::clamp<Size>(sizes.columns / parts.columns / (runs_down(first.a) ? 240 : 64), 1, 4);
  Size plane = parts.rows * parts.columns;
  parallel(count * plane, [&](Size task) {
    auto p = make(task / plane);
    multiply_part(p, share(sizes.rows, parts.rows, task % plane / parts.columns, kTileRows),
                  share(sizes.columns, parts.columns, task % parts.columns, kPanel<T>),
                  {0, sizes.depth});
  });
}

template <class T>
void multiply_dense(Sizes sizes, Matrix<T> a, Matrix<T> b, T* c, Size c_stride, bool add) {
  Product<T> p{{a.data, Axes(sizes.rows, a.row), Axes(sizes.depth, a.column)},
               {b.data, Axes(sizes.depth, b.row), b.column},
               {c, 0, Axes(sizes.rows, c_stride), nullptr, {}, add}};
  multiply_part(p, {0, sizes.rows}, {0, sizes.columns}, {0, sizes.depth});
}

template void multiply(Size, Sizes, const std::function<Product<float>(Size)>&);
template void multiply(Size, Sizes, const std::function<Product<double>(Size)>&);
template void multiply_dense(Sizes, Matrix<float>, Matrix<float>, float*, Size, bool);
template void multiply_dense(Sizes, Matrix<double>, Matrix<double>, double*, Size, bool);

}  // namespace oarlock
