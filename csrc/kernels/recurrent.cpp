// Recurrent layers over a whole sequence. Threads share out the batch, so they never wait for a
// step. An LSTM has a second state, a GRU three gates, and a simple layer one.
#include "kernels/sums.h"
#include "kernels/tile.h"
#include "kernels/vector_math.h"

namespace oarlock {
namespace {

// An array [time, batch, width] whose rows have stride 1.
template <class T>
struct Sequence {
  T* data = nullptr;
  Size step = 0, sample = 0;

  Sequence(const Array& array, Size time, Size batch, Size width) {
    if (!array) return;
    data = array.as<T>({time, batch, width}), step = array.strides[0], sample = array.strides[1];
    require(array.unit_stride(2), "a sequence needs rows of stride 1");
  }

  T* operator()(Size t, Size i) const { return data + t * step + i * sample; }
};

// For each step and sample, `saved` holds the gates, the hidden state before the step, and the
// cell before it (LSTM) or the candidate's term from the hidden state (GRU).
template <class T>
struct Recurrence {
  Size time, batch, hidden, gates;
  T *h, *c;
  const std::int64_t* lengths;
  Sequence<T> saved;
  Matrix<T> weight;
  bool reverse, rectifies;  // a simple layer has relu, or else tanh

  // The call begins with h, c, saved, weight and lengths. The states are updated in place.
  explicit Recurrence(const Call& call)
      : time(call[2].extent(0)),
        batch(call[0].extent(0)),
        hidden(call[0].extent(1)),
        gates((call[1]                       ? 4
               : call[3].extent(0) == hidden ? 1
                                             : 3) *
              hidden),
        h(call[0].flat<T>(batch * hidden)),
        c(call[1].flat_or_null<T>(batch * hidden)),
        lengths(call[4].flat_or_null<std::int64_t>(batch)),
        saved(call[2], time, batch, gates + 2 * hidden),
        weight{call[3].as<T>({gates, hidden}), call[3].strides[0], call[3].strides[1]},
        reverse(call.number(0)),
        rectifies(call.number(1)) {}

  bool live(Size t, Size i) const { return !lengths || t < lengths[i]; }
  Size work() const { return time * gates * hidden / 8; }
};

template <class T>
Panels<T> pack_in_parallel(T* buffer, Matrix<T> b, Size rows, Size columns) {
  parallel_ranges(
      columns, rows,
      [&](Range part) {
        pack(buffer + part.begin * rows, b.from(0, part.begin), rows, part.size());
      },
      kPanel<T>);
  return {buffer, rows, columns};
}

// The weight may exceed the cache, so each panel serves all rows while it is there.
template <class T>
void multiply_by_panel(Size rows, Matrix<T> a, const Panels<T>& b, T* c, bool add, const T* bias) {
  Size width = rows > kTileRows ? kPanel<T> : b.width;
  Offsets offsets(b.depth, a.column);
  for (Size j = 0; j < b.width; j += width)
    multiply_rows<T>(rows, a.data, a.row, offsets, b.columns({j, std::min(b.width, j + width)}),
                     c + j, b.width, add, bias ? bias + j : nullptr,
                     ceil_div(rows, ceil_div(rows, kTileRows)));
}

template <class T>
void lstm_step(T* h, T* c, T* saved, const T* from_x, const T* from_h, Size n) {
  // In two loops, each short enough for the processor to overlap its turns.
  for (Size gate = 0, i = 0; gate < 4; ++gate, i += n)
    each_vector<T>(n, [=](auto at) INLINED {
      Vec<T> sum = at(from_x + i) + at(from_h + i);
      at.put(saved + i, gate == 2 ? tanh(sum) : sigmoid(sum));
    });
  each_vector<T>(n, [=](auto at) INLINED {
    Vec<T> cell = at(saved + n) * at(c) + at(saved) * at(saved + 2 * n);
    at.put(saved + 5 * n, at(c)), at.put(c, cell), at.put(h, at(saved + 3 * n) * tanh(cell));
  });
}

template <class T>
void gru_step(T* h, T* saved, const T* from_x, const T* from_h, Size n) {
  each_vector<T>(2 * n, [=](auto at) INLINED { at.put(saved, sigmoid(at(from_x) + at(from_h))); });
  each_vector<T>(n, [=](auto at) INLINED {
    Vec<T> term = at(from_h + 2 * n), candidate = tanh(at(from_x + 2 * n) + at(saved) * term);
    at.put(saved + 2 * n, candidate), at.put(saved + 4 * n, term);
    at.put(h, (at(h) - candidate) * at(saved + n) + candidate);
  });
}

template <class T>
void simple_step(T* h, T* saved, const T* from_x, const T* from_h, Size n, bool rectifies) {
  each_vector<T>(n, [=](auto at) INLINED {
    Vec<T> sum = at(from_x) + at(from_h), out = rectifies ? maximum(sum, Vec<T>{}) : tanh(sum);
    at.put(saved, out), at.put(h, out);
  });
}

// These leave in `dh` the part of its gradient that bypasses the weight.
template <class T>
void lstm_step_grad(T* dh, T* dc, T* d, const T* saved, Size n) {
  each_vector<T>(n, [=](auto at) INLINED {
    Vec<T> admit = at(saved), keep = at(saved + n), candidate = at(saved + 2 * n);
    Vec<T> emit = at(saved + 3 * n), before = at(saved + 5 * n);
    Vec<T> squashed = tanh(keep * before + admit * candidate);
    Vec<T> cell = at(dc) + at(dh) * emit * (1 - squashed * squashed);
    at.put(d, cell * candidate * admit * (1 - admit));
    at.put(d + n, cell * before * keep * (1 - keep));
    at.put(d + 2 * n, cell * admit * (1 - candidate * candidate));
    at.put(d + 3 * n, at(dh) * squashed * emit * (1 - emit));
    at.put(dc, cell * keep), at.put(dh, Vec<T>{});
  });
}

template <class T>
void gru_step_grad(T* dh, T* d_x, T* d_h, const T* saved, Size n) {
  each_vector<T>(n, [=](auto at) INLINED {
    Vec<T> reset = at(saved), keep = at(saved + n), candidate = at(saved + 2 * n);
    Vec<T> inner = at(dh) * (1 - keep) * (1 - candidate * candidate);
    Vec<T> d_reset = inner * at(saved + 4 * n) * reset * (1 - reset);
    Vec<T> d_keep = at(dh) * (at(saved + 3 * n) - candidate) * keep * (1 - keep);
    at.put(d_x, d_reset), at.put(d_x + n, d_keep), at.put(d_x + 2 * n, inner);
    at.put(d_h, d_reset), at.put(d_h + n, d_keep), at.put(d_h + 2 * n, inner * reset);
    at.put(dh, at(dh) * keep);
  });
}

template <class T>
void simple_step_grad(T* dh, T* d, const T* saved, Size n, bool rectifies) {
  each_vector<T>(n, [=](auto at) INLINED {
    Vec<T> out = at(saved), none{};
    at.put(d, rectifies ? (out > 0 ? at(dh) : none) : at(dh) * (1 - out * out)), at.put(dh, none);
  });
}

// recur(h, c, saved, weight, lengths, y, from_x, bias, reverse, rectifies)
template <class T>
void recur(const Call& call) {
  Recurrence<T> r(call);
  Size n = r.hidden;
  require(call[2] && call[5] && call[6], "recur: an array is missing");
  Sequence<T> y(call[5], r.time, r.batch, n), from_x(call[6], r.time, r.batch, r.gates);
  const T* bias = call[7].flat_or_null<T>(r.gates);
  bool brief = r.time * r.batch <= 3 && r.weight.column == 1;  // too brief to pay for packing
  Scratch<T> packed(brief ? 0 : Panels<T>::elements(n, r.gates));
  Panels<T> weight{};
  if (!brief) weight = pack_in_parallel<T>(packed, r.weight.transposed(), n, r.gates);
  Size parts = std::min(r.batch, threads_for(r.batch * r.work()));
  parallel(parts, [&](Size part) {
    Range own = share(r.batch, parts, part);
    Scratch<T> from_h(own.size() * r.gates);
    for (Size step = 0; step < r.time; ++step) {
      Size t = r.reverse ? r.time - 1 - step : step;
      if (!brief)
        multiply_by_panel<T>(own.size(), {r.h + own.begin * n, n, 1}, weight, from_h, false, bias);
      for (Size i = own.begin; i < own.end; ++i) {
        T *h = r.h + i * n, *saved = r.saved(t, i), *terms = from_h + (i - own.begin) * r.gates;
        copy_row(saved + r.gates, h, n);
        if (!r.live(t, i)) {
          fill_row(y(t, i), T(0), n);
          continue;
        }
        for (Size j = 0; brief && j < r.gates; ++j) {
          const T* row = r.weight.from(j, 0).data;
          terms[j] = sum_row<T>(n, [=](auto at) INLINED { return at(h) * at(row); }) +
                     (bias ? bias[j] : 0);
        }
        r.c            ? lstm_step(h, r.c + i * n, saved, from_x(t, i), terms, n)
        : r.gates == n ? simple_step(h, saved, from_x(t, i), terms, n, r.rectifies)
                       : gru_step(h, saved, from_x(t, i), terms, n);
        copy_row(y(t, i), h, n);
      }
    }
  });
}

// recur_grad(dh, dc, saved, weight, lengths, d_from_x, d_from_h, dy, reverse, rectifies). Except
// for a GRU, the two gradients of the gates' terms are one array. `dy` may be None.
template <class T>
void recur_grad(const Call& call) {
  Recurrence<T> r(call);
  Size n = r.hidden;
  require(call[2] && call[5] && call[6], "recur_grad: an array is missing");
  Sequence<T> d_x(call[5], r.time, r.batch, r.gates), d_h(call[6], r.time, r.batch, r.gates);
  Sequence<T> dy(call[7], r.time, r.batch, n);
  Scratch<T> packed(Panels<T>::elements(r.gates, n));
  Panels<T> weight = pack_in_parallel<T>(packed, r.weight, r.gates, n);
  Size parts = std::min(r.batch, threads_for(r.batch * r.work()));
  parallel(parts, [&](Size part) {
    Range own = share(r.batch, parts, part);
    Scratch<T> terms(own.size() * (r.gates + 16));
    for (Size step = 0; step < r.time; ++step) {
      Size t = r.reverse ? step : r.time - 1 - step;
      for (Size i = own.begin; i < own.end; ++i) {
        T* dh = r.h + i * n;
        if (r.live(t, i)) {
          if (dy.data) add_row(dh, dy(t, i), n);
          r.c            ? lstm_step_grad(dh, r.c + i * n, d_h(t, i), r.saved(t, i), n)
          : r.gates == n ? simple_step_grad(dh, d_h(t, i), r.saved(t, i), n, r.rectifies)
                         : gru_step_grad(dh, d_x(t, i), d_h(t, i), r.saved(t, i), n);
        } else {
          fill_row(d_x(t, i), T(0), r.gates), fill_row(d_h(t, i), T(0), r.gates);
        }
        // Rows a power of two apart would fight for the same sets of the cache.
        copy_row<T>(terms + (i - own.begin) * (r.gates + 16), d_h(t, i), r.gates);
      }
      multiply_by_panel<T>(own.size(), {terms, r.gates + 16, 1}, weight, r.h + own.begin * n, true,
                           nullptr);
    }
  });
}

OARLOCK_KERNEL(recur);
OARLOCK_KERNEL(recur_grad);

}  // namespace
}  // namespace oarlock
