// Gaussian elimination on many small matrices, one in each lane of a vector of doubles.
#include "kernels/simd.h"
#include "runtime/pool.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

// Turns the rows [a | b] into [upper triangle | solution], and gives the determinants.
inline Vec<double> eliminate_lanes(Vec<double>* rows, Size n, Size width, bool solves) {
  using V = Vec<double>;
  V determinant = V{} + 1;
  for (Size k = 0; k < n; ++k) {
    V* head = rows + k * width;
    for (V* row = head + width; row < rows + n * width; row += width) {
      auto larger = absolute(row[k]) > absolute(head[k]);
      determinant = larger ? -determinant : determinant;
      for (Size j = k; j < width; ++j) {
        V above = head[j], below = row[j];
        head[j] = larger ? below : above, row[j] = larger ? above : below;
      }
    }
    require(!solves || !any(head[k] == 0), "Singular matrix");
    determinant *= head[k];
    for (V* row = head + width; row < rows + n * width; row += width) {
      V factor = head[k] == 0 ? V{} : row[k] / head[k];
      for (Size j = k + 1; j < width; ++j) {
        V product = factor * head[j];
        asm("" : "+m"(product));  // rounded, so that a row which is a multiple cancels exactly
        row[j] -= product;
      }
    }
  }
  for (Size k = n - 1; k >= 0; --k)
    for (Size j = n; j < width; ++j) {
      V rest = rows[k * width + j];
      for (Size i = k + 1; i < n; ++i) rest -= rows[k * width + i] * rows[i * width + j];
      rows[k * width + j] = rest / rows[k * width + k];
    }
  return determinant + 0.0;
}

// eliminate(out, a, b): for [count, n, n] and [count, n, m], the solutions. Without `b`, the
// inverses, or for a vector `out` the determinants.
template <class T>
void eliminate(const Call& call) {
  constexpr Size kTogether = kLanes<double>;
  const Size count = call[1].extent(0), n = call[1].extent(1);
  const Size m = call[0].rank == 1 ? 0 : call[0].extent(2), width = n + m;
  require(n > 0 && n <= 64 && count > 0 && m <= call[0].size(), "eliminate: needs small matrices");
  const T *a = call[1].flat<T>(count * n * n), *b = call[2].flat_or_null<T>(count * n * m);
  T* out = call[0].flat<T>(m ? count * n * m : count);
  parallel_ranges(ceil_div(count, kTogether), 2 * n * n * width, [=](Range range) {
    Scratch<Vec<double>> rows(n * width);
    double* lanes = reinterpret_cast<double*>(&rows[0]);
    for (Size first = range.begin * kTogether; first < range.end * kTogether; first += kTogether) {
      for (Size lane = 0; lane < kTogether; ++lane)
        for (Size i = 0, row = std::min(first + lane, count - 1) * n; i < n; ++i, ++row) {
          double* to = lanes + i * width * kTogether + lane;
          for (Size j = 0; j < n; ++j) to[j * kTogether] = a[row * n + j];
          for (Size j = 0; j < m; ++j) to[(n + j) * kTogether] = b ? b[row * m + j] : T(i == j);
        }
      Vec<double> determinants = eliminate_lanes(rows, n, width, m > 0);
      for (Size lane = 0; lane < std::min(kTogether, count - first); ++lane) {
        if (!m) out[first + lane] = T(determinants[lane]);
        for (Size i = 0; i < n; ++i)
          for (Size j = 0; j < m; ++j)
            out[((first + lane) * n + i) * m + j] =
                T(lanes[(i * width + n + j) * kTogether + lane]);
      }
    }
  });
}

OARLOCK_KERNEL(eliminate);

}  // namespace
}  // namespace oarlock
