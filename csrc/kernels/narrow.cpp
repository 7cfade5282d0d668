#include "kernels/narrow.h"

#include "runtime/scratch.h"

namespace oarlock {

NarrowRows::NarrowRows(const Array& out, Size first, const Array& x, Size offset, const Axes& rows,
                       const Array& bias)
    : sizes{rows.size(), out.extent(-1), x.extent(-1)},
      out_(out),
      x_(x),
      bias_(bias),
      first_(first),
      offset_(offset),
      rows_(rows) {
  require(out.row_major() && x.size() > 0 && sizes.columns > 0 &&
              first + sizes.rows <= out.size() / sizes.columns,
          "a product needs a row-major result with its rows, and no empty operand");
  require(!bias || (bias.rank == 1 && bias.shape[0] == sizes.columns),
          "a product needs a bias for each column");
}

void NarrowRows::write(float* sums, Size row, Range columns) const {
  if (bias_) {
    Scratch<float> bias(columns.size());
    with_floats<float>(bias_, [&](auto* from) {
      Size step = bias_.strides[0];
      read_run<float>(bias, from + columns.begin * step, step, columns.size());
    });
    add_row<float>(sums, bias, columns.size());
  }
  with_floats<float>(out_, [&](auto* to) {
    read_run(to + (first_ + row) * sizes.columns + columns.begin, sums, 1, columns.size());
  });
}

void NarrowRows::multiply_part(const Block& block, Words words, Range rows, Range columns) const {
  bool pairs = words == Words::kBfloat16Pairs;
  Size deep = round_up(block_size(sizes.depth, pairs ? 512 : 256, 64), 64), stride = deep + 16;
  Size width = round_up(columns.size(), kLanes<float>);
  Scratch<float> left(rows.size() * stride), sums(rows.size() * width);
  constexpr Size kWide = 128;  // two such blocks stay in the second cache
  Scratch<float> dense(deep * kWide), packed(deep * kWide);
  Offsets offsets(deep, 1);
  for (Size k = 0; k < sizes.depth; k += deep) {
    Range depth{k, std::min(sizes.depth, k + deep)};
    for (Size i = 0; i < rows.size(); ++i) {
      auto* halves = reinterpret_cast<Bfloat16*>(left + i * stride);
      if (pairs) {
        halves[depth.size()] = {};  // with an odd depth, this completes the last pair
        read(halves, rows.begin + i, depth);
      } else {
        read(left + i * stride, rows.begin + i, depth);
      }
    }
    for (Size j = columns.begin; j < columns.end; j += kWide) {
      Range across{j, std::min(columns.end, j + kWide)};
      Size down = ceil_div(depth.size(), 1 + pairs);
      Panels<float> b = pack<float>(packed, block(dense, depth, across), down, across.size());
      b.words = words;
      multiply_rows<float>(rows.size(), left, stride, offsets, b, sums + (j - columns.begin), width,
                           k > 0);
    }
  }
  for (Size i = 0; i < rows.size(); ++i) write(sums + i * width, rows.begin + i, columns);
}

void NarrowRows::multiply(const Block& block, Words words) const {
  double work = double(sizes.rows + 8) * sizes.columns * sizes.depth / kLanes<float>;
  Size threads = threads_for(Size(std::min(work, 1e15)));
  Size down = ceil_div(sizes.rows, 384), across = ceil_div(sizes.columns, 512);
  if (down * across < 4 * threads)
    across = std::min(round_up(across, threads), ceil_div(sizes.columns, 64));
  if (down * across < threads) down = std::min(threads / across, ceil_div(sizes.rows, kTileRows));
  auto part = [&](Size task) {
    multiply_part(block, words, share(sizes.rows, down, task / across, kTileRows),
                  share(sizes.columns, across, task % across, 16));
  };
  if (threads > 1) return parallel(down * across, part);
  for (Size task = 0; task < down * across; ++task) part(task);
}

namespace {

constexpr Size kW = kLanes<float>;

INLINE Vec<float> load_wide(const std::int8_t* from) {
#if defined(__AVX512F__)  // GCC's own conversion goes lane by lane
  auto wide = Vec<std::int32_t>(
      _mm512_maskz_cvtepi8_epi32(0xFFFF, _mm_loadu_si128(reinterpret_cast<const __m128i*>(from))));
#elif defined(__AVX2__) && !defined(OARLOCK_VECTOR_BYTES)
  auto wide = Vec<std::int32_t>(_mm256_cvtepi8_epi32(_mm_loadu_si64(from)));
#else
  Vec<std::int8_t, kW> bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  auto wide = __builtin_convertvector(bytes, Vec<std::int32_t>);
#endif
  return __builtin_convertvector(wide, Vec<float>);
}
INLINE Vec<float> load_wide(const float* from) { return load(from); }
using oarlock::load_wide;

// The first `count` lanes, and zeros.
template <class S>
INLINE Vec<float> load_wide(const S* from, Size count) {
  S some[kW] = {};
  std::copy_n(from, count, some);
  return load_wide(&some[0]);
}

// A product of few rows, for a right operand whose columns have no gaps.
template <class S>
void by_dot_products(const NarrowRows& p, const float* left, Size stride, Matrix<S> b) {
  const Size rows = p.sizes.rows, depth = p.sizes.depth;
  parallel_ranges(p.sizes.columns, depth, [&](Range range) {
    Scratch<float> sums(rows * range.size());
    for (Size j = 0; j < range.size(); ++j)
      for (Size i = 0, k; i < rows; ++i) {
        const S* column = b.from(0, range.begin + j).data;
        const float* row = left + i * stride;
        Vec<float> sum[4] = {};
        for (k = 0; k + 4 * kW <= depth; k += 4 * kW) UNROLLED for (Size v = 0; v < 4; ++v) {
            if (v * kW * sizeof(S) % 64 == 0) fetch_ahead(column + k + v * kW);
            sum[v] += load(row + k + v * kW) * load_wide(column + k + v * kW);
          }
        for (; k + kW <= depth; k += kW) sum[0] += load(row + k) * load_wide(column + k);
        if (k < depth) sum[1] += load(row + k, depth - k) * load_wide(column + k, depth - k);
        sums[i * range.size() + j] = sum_lanes((sum[0] + sum[1]) + (sum[2] + sum[3]));
      }
    for (Size i = 0; i < rows; ++i) p.write(sums + i * range.size(), i, range);
  });
}

// sums += so many rows of `b`, each times its factor. The sums have room for whole vectors.
template <int Rows, class S>
INLINE void add_band(float* sums, const float* factors, Matrix<S> b, Size width) {
  constexpr Size kLine = 64 / sizeof(S);
  Vec<float> factor[Rows];
  UNROLLED for (int k = 0; k < Rows; ++k) factor[k] = splat(factors[k]);
  auto add = [&](Size j, auto... count) INLINED {
    Vec<float> sum = load(sums + j);
    UNROLLED for (int k = 0; k < Rows; ++k) sum +=
        factor[k] * load_wide(b.from(k, 0).data + j, count...);
    store(sums + j, sum);
  };
  // The next band is asked for in the order of memory, if its rows follow each other there.
  Size j = 0, apart = b.row == width ? kLine : b.row, pace = b.row == width ? Rows : 1;
  Size later = std::max<Size>(Rows * b.row, b.row == width ? 2048 : 0);
  for (; j + kLine <= width; j += kLine) {
    UNROLLED for (int k = 0; k < Rows; ++k)
        fetch_ahead(b.data, (later + j * pace + k * apart) * Size(sizeof(S)));
    UNROLLED for (Size v = 0; v < kLine; v += kW) add(j + v);
  }
  for (; j + kW <= width; j += kW) add(j);
  if (j < width) add(j, width - j);
}

// A product of few rows, for a right operand whose rows have no gaps. A thread reads whole rows
// unless they are long, since memory is fastest in long runs.
template <class S>
void by_bands(const NarrowRows& p, const float* left, Size stride, Matrix<S> b) {
  constexpr Size kBand = 4, kRun = 4096;
  const Sizes sizes = p.sizes;
  Size across = ceil_div(sizes.columns, kRun), width = round_up(sizes.columns, kW);
  Size layers = ceil_div(threads_for(sizes.columns * sizes.depth), across),
       area = sizes.rows * width;
  Scratch<float> sums(layers * area);
  parallel(layers * across, [&](Size task) {
    Range columns = share(sizes.columns, across, task % across, 64);
    Range depth = share(sizes.depth, layers, task / across, kBand);
    float* own = sums + task / across * area + columns.begin;
    for (Size i = 0; i < sizes.rows; ++i)
      fill_row(own + i * width, 0.f, round_up(columns.size(), kW));
    for (Size k = depth.begin, count; k < depth.end; k += count) {
      count = k + kBand <= depth.end ? kBand : 1;
      const Matrix<S> band = b.from(k, columns.begin);
      for (Size i = 0; i < sizes.rows; ++i)
        if (count == 1)
          add_band<1>(own + i * width, left + i * stride + k, band, columns.size());
        else
          add_band<kBand>(own + i * width, left + i * stride + k, band, columns.size());
    }
  });
  for (Size layer = 1; layer < layers; ++layer) add_row<float>(sums, sums + layer * area, area);
  for (Size i = 0; i < sizes.rows; ++i) p.write(sums + i * width, i, {0, sizes.columns});
}

// A block's rows are too short for the hardware to fetch the next in time.
template <class S>
INLINE void fetch_later_row(Matrix<S> b, Size row, Size rows, Size columns) {
  for (Size at = 0; b.column == 1 && row + 8 < rows && at < columns; at += 64 / sizeof(S))
    __builtin_prefetch(b.from(row + 8, at).data);
}

template <class S>
Matrix<float> widened_block(float* buffer, Matrix<S> b, Size rows, Size columns) {
  if (std::abs(b.row) < std::abs(b.column))
    return widened_block(buffer, b.transposed(), columns, rows).transposed();
  for (Size k = 0; k < rows; ++k) {
    fetch_later_row(b, k, rows, columns);
    read_run(buffer + k * columns, b.from(k, 0).data, b.column, columns);
  }
  return {buffer, columns, 1};
}

// See Note [Words]. An odd last row is paired with zeros.
Matrix<float> paired_block(float* buffer, Matrix<Bfloat16> b, Size rows, Size columns) {
  Size down = ceil_div(rows, 2);
  if (std::abs(b.row) < std::abs(b.column)) {
    for (Size j = 0; j < columns; ++j) {
      auto* halves = reinterpret_cast<Bfloat16*>(buffer + j * down);
      halves[2 * down - 1] = {};
      read_run(halves, b.from(0, j).data, b.row, rows);
    }
    return {buffer, 1, down};
  }
  Scratch<float> first(columns), second(columns);
  for (Size k = 0; k < rows; k += 2) {
    fetch_later_row(b, k, rows, columns), fetch_later_row(b, k + 1, rows, columns);
    read_run<float>(first, b.from(k, 0).data, b.column, columns);
    if (k + 1 < rows)
      read_run<float>(second, b.from(k + 1, 0).data, b.column, columns);
    else
      fill_row<float>(second, 0, columns);
    each_vector<float>(columns, [&](auto at) INLINED {
      Bits pairs = Bits(at(&first[0])) >> 16 | Bits(at(&second[0]));
      at.put(buffer + k / 2 * columns, Vec<float>(pairs));
    });
  }
  return {buffer, columns, 1};
}

template <class S>
void multiply_narrow(const NarrowRows& p, Matrix<S> b, bool pairs) {
  if (p.sizes.rows <= kFewRows && (b.row == 1 || b.column == 1)) {
    Size depth = p.sizes.depth;
    Scratch<float> left(p.sizes.rows * depth);
    for (Size i = 0; i < p.sizes.rows; ++i) p.read(left + i * depth, i, {0, depth});
    return (b.row == 1 ? by_dot_products<S> : by_bands<S>)(p, left, depth, b);
  }
  auto block = [=](float* buffer, Range depth, Range columns) {
    Matrix<S> part = b.from(depth.begin, columns.begin);
    if constexpr (std::is_same_v<S, Bfloat16>)
      if (pairs) return paired_block(buffer, part, depth.size(), columns.size());
    return widened_block(buffer, part, depth.size(), columns.size());
  };
  p.multiply(std::ref(block), pairs ? Words::kBfloat16Pairs : Words::kPlain);
}

// matmul_narrow(out, x, y, bias, whether to multiply bfloat16 in pairs). Each holds halves or
// float32, and `y` may hold int8.
template <class>
void matmul_narrow(const Call& call) {
  const Array &out = call[0], &x = call[1], &y = call[2];
  Batches batches(out, x, y);
  bool pairs = call.number(0) && x.type == Type::kBfloat16 && y.type == Type::kBfloat16;
  pairs &= has_pair_dot() || kEmulatesPairDot;
  Size rows = batches.rows.size(), each = y.extent(-1) * y.extent(-2) * ceil_div(rows, kW);
  with_type<Bfloat16, Float16, std::int8_t, float>(y.type, [&](auto sample) {
    using S = decltype(sample);
    parallel_ranges(batches.count, batches.count < threads() ? 0 : each, [&](Range range) {
      for (Size i = range.begin; i < range.end; ++i) {
        NarrowRows p(out, i * rows, x, Cursor(batches.left, i).offset, batches.rows, call[3]);
        const S* right = y.as<S>() + Cursor(batches.right, i).offset;
        multiply_narrow<S>(p, {right, y.strides[y.rank - 2], y.strides[y.rank - 1]}, pairs);
      }
    });
  });
}

OARLOCK_KERNEL(matmul_narrow);

}  // namespace
}  // namespace oarlock
