// Attention for a block of queries at a time, so that memory is linear in the length.
// The gradient computes the weights again.
#include <optional>

#include "kernels/dropout.h"
#include "kernels/product.h"
#include "kernels/softmax.h"
#include "kernels/widening.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

// The call ends in q, k, v, mask, key, scale, causal, p, and dropout's scale.
template <class T>
class Attention {
 public:
  const Array &q, &k, &v, &mask;
  Size batch, heads, queries, keys, depth, width, block, stride;
  T scale;

  Attention(const Call& call, int first)
      : q(call[first]), k(call[first + 1]), v(call[first + 2]), mask(call[first + 3]) {
    batch = q.extent(0), heads = q.extent(1), queries = q.extent(2), depth = q.extent(3);
    keys = k.extent(2), width = v.extent(3);
    q.as<T>({batch, heads, queries, depth}), k.as<T>({batch, heads, keys, depth});
    v.as<T>({batch, heads, keys, width});
    if (mask) mask.as<T>({batch, heads, queries, keys});
    require(q.size() > 0 && v.size() > 0, "attention: needs arrays that are not empty");
    scale = T(call.number(0)), causal_ = call.number(1);
    if (call[first + 4]) dropout_.emplace(call[first + 4], call.number(2), call.number(3));
    stride = round_up(keys, 16) + 16;
    block = block_size(queries, std::clamp<Size>(block_bytes() / (4 * stride), 48, 192), kTileRows);
  }

  Size work() const { return queries * keys * (depth + width + 32) / 8; }

  Matrix<T> of(const Array& array, Size head) const {
    const Size* strides = array.strides;
    return {array.as<T>() + head / heads * strides[0] + head % heads * strides[1], strides[2],
            strides[3]};
  }

  // Where a head's results begin, in an array with the shape of `like` and `columns` in each row.
  T* result(const Array& array, const Array& like, Size columns, Size head) const {
    array.as<T>({batch, heads, like.shape[2], columns});
    require(array.unit_stride(3), "attention: the rows of a result must have stride 1");
    return const_cast<T*>(of(array, head).data);
  }

  // How many keys the last of these queries sees.
  Size seen(Range rows) const { return causal_ ? std::min(keys, rows.end) : keys; }

  void find_weights(T* weights, Size head, Range rows) const {
    Size count = seen(rows);
    multiply_dense<T>({rows.size(), count, depth}, of(q, head).from(rows.begin, 0),
                      of(k, head).transposed(), weights, stride);
    Scratch<T> scratch(mask ? count : 0);
    T* added = scratch;
    for (Size i = rows.begin; i < rows.end; ++i, weights += stride) {
      Size own = seen({i, i + 1});
      if (mask) read_run(added, of(mask, head).from(i, 0).data, mask.strides[3], own);
      each_vector<T>(own, [=, scale = scale, masked = bool(mask)](auto at) INLINED {
        at.put(weights, masked ? at(weights) * scale + at(added) : at(weights) * scale);
      });
      if (mask && std::all_of(added, added + own, [](T x) { return x == -kInfinity<T>; })) own = 0;
      if (own) softmax_row(weights, weights, own);
      fill_row(weights + own, T(0), count - own);
    }
  }

  // Gives `from` itself where there is no dropout.
  const T* drop(T* to, const T* from, Size head, Range rows) const {
    if (!dropout_) return from;
    for (Size i = 0; i < rows.size(); ++i)
      (*dropout_)(to + i * stride, from + i * stride, (head * queries + rows.begin + i) * keys,
                  seen(rows));
    return to;
  }

 private:
  bool causal_;
  std::optional<Dropout<T>> dropout_;
};

// attention(out, q, k, v, ...)
template <class T>
void attention(const Call& call) {
  Attention<T> a(call, 1);
  Size blocks = ceil_div(a.queries, a.block), row = call[0].strides[2];
  parallel_ranges(a.batch * a.heads * blocks, a.work() / blocks, [&](Range tasks) {
    Scratch<T> weights(a.block * a.stride);
    for (Size task = tasks.begin; task < tasks.end; ++task) {
      Size head = task / blocks, first = task % blocks * a.block;
      Range rows{first, std::min(a.queries, first + a.block)};
      a.find_weights(weights, head, rows);
      multiply_dense<T>({rows.size(), a.width, a.seen(rows)},
                        {a.drop(weights, weights, head, rows), a.stride, 1}, a.of(a.v, head),
                        a.result(call[0], a.q, a.width, head) + first * row, row);
    }
  });
}

// attention_grad(dq, dk, dv, g, q, k, v, ...)
template <class T>
void attention_grad(const Call& call) {
  Attention<T> a(call, 4);
  call[3].as<T>({a.batch, a.heads, a.queries, a.width});
  Size dq_row = call[0].strides[2], dk_row = call[1].strides[2], dv_row = call[2].strides[2];
  parallel_ranges(a.batch * a.heads, 3 * a.work(), [&](Range heads) {
    Scratch<T> weights(a.block * a.stride), other(a.block * a.stride);
    for (Size head = heads.begin; head < heads.end; ++head) {
      T *dq = a.result(call[0], a.q, a.depth, head), *dk = a.result(call[1], a.k, a.depth, head);
      T* dv = a.result(call[2], a.v, a.width, head);
      for (Size i = a.seen({0, std::min(a.queries, a.block)}); i < a.keys; ++i)
        fill_row(dk + i * dk_row, T(0), a.depth), fill_row(dv + i * dv_row, T(0), a.width);
      for (Size first = 0; first < a.queries; first += a.block) {
        Range rows{first, std::min(a.queries, first + a.block)};
        Size count = rows.size(), seen = a.seen(rows);
        Matrix<T> g = a.of(call[3], head).from(first, 0), scores{other, a.stride, 1};
        a.find_weights(weights, head, rows);
        multiply_dense<T>({seen, a.width, count}, {a.drop(other, weights, head, rows), 1, a.stride},
                          g, dv, dv_row, first > 0);
        multiply_dense<T>({count, seen, a.width}, g, a.of(a.v, head).transposed(), other, a.stride);
        a.drop(other, other, head, rows);
        for (Size i = 0; i < count * a.stride; i += a.stride)
          softmax_grad_row<T>(other + i, other + i, weights + i, seen, a.scale);
        multiply_dense<T>({count, a.depth, seen}, scores, a.of(a.k, head), dq + first * dq_row,
                          dq_row);
        multiply_dense<T>({seen, a.depth, count}, scores.transposed(),
                          a.of(a.q, head).from(first, 0), dk, dk_row, first > 0);
      }
    }
  });
}

OARLOCK_WIDENING_KERNEL(attention, 1, 5, 2);
OARLOCK_KERNEL(attention_grad);

}  // namespace
}  // namespace oarlock
