// Products with weights of 8 or 4 bits, in the layout that Paddle's `weight_quantize` gives.
//
// A block of 128 bytes holds 64 rows of 2 or 4 neighbouring columns, one column after the other,
// and the blocks go down the rows first. Each 16 bits hold the rows k, k + 8 and so on, from the
// lowest bits up, and the next 16 those from k + 1. A number is stored plus 128, or plus 8.
#include "kernels/narrow.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

template <int Width>  // of a number, in bits
struct Coded {
  static constexpr int kColumns = 16 / Width, kPieces = 32 / Width, kWords = 64 / kPieces;
  static constexpr int kLanes = oarlock::kLanes<float>, kSpan = std::max(kWords, kLanes);
  static constexpr std::uint32_t kMask = (1 << Width) - 1;
  static constexpr float kOffset = 1 << (Width - 1);

  const char* data;
  const Array& scales;  // [groups, columns]
  Size blocks, group;   // how many blocks go down the rows, and how many of them share a scale

  const char* block(Size down, Size column) const {
    return data + (column / kColumns * blocks + down) * 128;
  }

  // The row, within a block, of a piece of one of a column's words.
  static constexpr int row_of(int word, int piece) {
    int half = 2 * word + piece / kColumns;
    return half / 8 * 8 * kColumns + piece % kColumns * 8 + half % 8;
  }

  void read_scales(float* to, Size number, Range columns) const {
    with_floats<float>(scales, [&](auto* from) {
      from += number * scales.strides[0] + columns.begin * scales.strides[1];
      read_run(to, from, scales.strides[1], columns.size());
    });
  }

  Matrix<float> decoded(float* buffer, Range depth, Range columns) const {
    using Eight = Vec<std::int32_t, 8>;
    Scratch<float> scale(columns.size());
    for (Size k = depth.begin; k < depth.end; k += 64) {
      read_scales(scale, k / 64 / group, columns);
      for (Size j = 0; j < columns.size(); ++j) {
        const char* from = block(k / 64, columns.begin + j) + j % kColumns * 4 * kWords;
        float* to = buffer + j * depth.size() + (k - depth.begin);
        __builtin_prefetch(from + 256);
        UNROLLED for (int part = 0; part < 8 / kColumns; ++part) {
          Vec<std::uint16_t, 8> halves;
          std::memcpy(&halves, from + part * sizeof halves, sizeof halves);
          Eight wide = __builtin_convertvector(halves, Eight);
          UNROLLED for (int piece = 0; piece < kColumns; ++piece, to += 8) {
            auto values =
                __builtin_convertvector(wide >> piece * Width & int(kMask), Vec<float, 8>);
            values = (values - kOffset) * scale[j];
            std::memcpy(to, &values, sizeof values);
          }
        }
      }
    }
    return {buffer, 1, depth.size()};
  }

  // For each block, a row of the left operand in the order of the pieces, and then its share of the
  // offset. A piece is only masked, not shifted, so its factor is divided to match.
  static constexpr Size kArranged = (kPieces + 1) * kSpan;

  void arrange(float* to, const float* row) const {
    for (Size down = 0; down < blocks; ++down, to += kArranged, row += 64)
      UNROLLED for (int word = 0; word < kSpan; ++word) {
        float total = 0;
        UNROLLED for (int piece = 0; piece < kPieces; ++piece) {
          float x = row[row_of(word % kWords, piece)];
          to[piece * kSpan + word] = piece + 1 < kPieces ? x * (1.f / (1 << piece * Width)) : x;
          total += x;
        }
        to[kPieces * kSpan + word] = total * -kOffset;
      }
  }

  // The products of an arranged row with the columns of one run of blocks.
  INLINE void dots(float* sums, const float* x, Size column, const float* scale,
                   Size stride) const {
    constexpr int kVectors = 32 / kLanes;
    Vec<float> totals[kVectors] = {};
    const char* from = block(0, column);
    for (Size down = 0; down < blocks; scale += stride) {
      Vec<float> parts[kVectors] = {};
      for (Size end = std::min(blocks, down + group); down < end;
           ++down, from += 128, x += kArranged) {
        fetch_ahead(from), fetch_ahead(from + 64);
        UNROLLED for (int v = 0; v < kVectors; ++v) {
          Bits words;
          std::memcpy(&words, from + v * sizeof words, sizeof words);
          const float* own = x + v * kLanes % kSpan;
          Vec<float> sum = load(own + kPieces * kSpan);
          UNROLLED for (int piece = 0; piece < kPieces; ++piece) {
            Bits code =
                piece + 1 < kPieces ? words & kMask << piece * Width : words >> (32 - Width);
            sum += load(own + piece * kSpan) *
                   __builtin_convertvector(Vec<std::int32_t>(code), Vec<float>);
          }
          parts[v] += sum;
        }
      }
      UNROLLED for (int v = 0; v < kVectors; ++v) {
        const float* own = scale + v * kLanes / kWords;
        Vec<float> factor = splat(own[0]);
        if constexpr (kLanes > kWords) factor = first_lanes<float>(kWords) ? factor : splat(own[1]);
        totals[v] += parts[v] * factor;
      }
    }
    Vec<float, kWords> by_column[kColumns];
    std::memcpy(by_column, totals, sizeof totals);
    UNROLLED for (int j = 0; j < kColumns; ++j) sums[j] = sum_lanes(by_column[j]);
  }

  void multiply(const NarrowRows& p) const {
    const Sizes sizes = p.sizes;
    if (sizes.rows > 2 * kFewRows)
      return p.multiply([this](float* buffer, Range k, Range j) { return decoded(buffer, k, j); });
    Scratch<float> row(sizes.depth), arranged(sizes.rows * blocks * kArranged);
    for (Size i = 0; i < sizes.rows; ++i) {
      p.read<float>(row, i, {0, sizes.depth});
      arrange(arranged + i * blocks * kArranged, row);
    }
    auto part = [&](Range columns) {
      Size width = columns.size();
      Scratch<float> scale(scales.shape[0] * width), sums(sizes.rows * width);
      for (Size g = 0; g < scales.shape[0]; ++g) read_scales(scale + g * width, g, columns);
      for (Size j = 0; j < width; j += kColumns)
        for (Size i = 0; i < sizes.rows; ++i)
          dots(sums + i * width + j, arranged + i * blocks * kArranged, columns.begin + j,
               scale + j, width);
      for (Size i = 0; i < sizes.rows; ++i) p.write(sums + i * width, i, columns);
    };
    parallel_ranges(sizes.columns, sizes.depth, part, kColumns);
  }
};

// weight_only_linear(out, x, codes, scales, bias, the bits of a number, the rows of a group)
template <class>
void weight_only_linear(const Call& call) {
  const Array &out = call[0], &x = call[1], &scales = call[3];
  NarrowRows p(out, 0, x, 0, Axes(x, 0, x.rank - 1), call[4]);
  Size bits = call.integer(0), group = call.integer(1), depth = p.sizes.depth;
  require((bits == 8 || bits == 4) && p.sizes.columns * bits % 16 == 0 && depth % 64 == 0 &&
              group > 0 && group % 64 == 0 && scales.rank == 2 &&
              scales.shape[0] == ceil_div(depth, group) && scales.shape[1] == p.sizes.columns,
          "weight_only_linear: needs whole blocks, and a scale for each group and column");
  auto* codes =
      reinterpret_cast<char*>(call[2].flat<std::int8_t>(depth * p.sizes.columns * bits / 8));
  if (bits == 8) return Coded<8>{codes, scales, depth / 64, group / 64}.multiply(p);
  Coded<4>{codes, scales, depth / 64, group / 64}.multiply(p);
}

OARLOCK_KERNEL(weight_only_linear);

}  // namespace
}  // namespace oarlock
