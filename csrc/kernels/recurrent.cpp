// Recurrent layers over a whole sequence. An LSTM has a second state, a GRU three gates, and a
// simple layer one.
#include "kernels/sums.h"
#include "kernels/tile.h"
#include "kernels/vector_math.h"
#include "runtime/scratch.h"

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

// Only an LSTM has a second state, and only a simple layer a square weight.
Size gate_count(const Call& call) {
  if (call[1]) return 4;
  return call[3].extent(0) == call[0].extent(1) ? 1 : 3;
}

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
        gates(gate_count(call) * hidden),
        h(call[0].flat<T>(batch * hidden)),
        c(call[1].flat_or_null<T>(batch * hidden)),
        lengths(call[4].flat_or_null<std::int64_t>(batch)),
        saved(call[2], time, batch, gates + 2 * hidden),
        weight{call[3].as<T>({gates, hidden}), call[3].strides[0], call[3].strides[1]},
        reverse(call.number(0)),
        rectifies(call.number(1)) {}

  bool live(Size t, Size i) const { return !lengths || t < lengths[i]; }
  Size time_of(Size step) const { return reverse ? time - 1 - step : step; }
};

// Threads share out the batch where each gets rows enough, and then never wait for a step. Else
// they share out the hidden units too, so each reads only its own part of the weight, and a step is
// a job.
template <class T>
class Schedule {
 public:
  explicit Schedule(const Recurrence<T>& r) : batch_(r.batch), hidden_(r.hidden) {
    Size work = r.batch * r.gates * r.hidden / 8;  // of a step
    Size for_all = threads_for(r.time * work), for_step = threads_for(work / 2);
    rows_ = std::min(r.batch, for_all);
    if (r.batch >= kTileRows * for_all || 2 * for_step <= rows_) return;
    Size panels = ceil_div(r.hidden, kPanel<T>);
    Size least = std::max(ceil_div(r.batch, rows_), kFewestRows) * panels;  // a task's size
    // Waiting for each step must be paid for: by smaller tasks, or a weight that now fits the
    // caches.
    if (r.gates * r.hidden * Size(sizeof(T)) <= block_bytes()) least = least * 2 / 3;
    for (Size columns = 2; columns <= std::min(panels, for_step); ++columns) {
      Size rows = std::min(for_step / columns, ceil_div(r.batch, kFewestRows));
      if (Size part = ceil_div(r.batch, rows) * ceil_div(panels, columns); part <= least)
        least = part, rows_ = rows, columns_ = columns;
    }
  }

  bool cuts_units() const { return columns_ > 1; }

  // Calls body(step, samples, units). A step sees all that the one before did for its samples.
  template <class Body>
  void run(Size steps, const Body& body) const {
    Size together = cuts_units() ? 1 : steps;
    for (Size first = 0; first < steps; first += together)
      parallel(rows_ * columns_, [&](Size task) {
        for (Size step = first; step < first + together; ++step)
          body(step, share(batch_, rows_, task % rows_),
               share(hidden_, columns_, task / rows_, kPanel<T>));
      });
  }

 private:
  static constexpr Size kFewestRows = kTileRows / 2;  // the tile is no faster with fewer
  Size batch_, hidden_, rows_, columns_ = 1;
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

// Computes these columns of c = a b. The weight may exceed the cache, so each panel serves all rows
// while it is there.
template <class T>
void multiply_by_panel(Size rows, const T* a, Size a_stride, const Size* offsets,
                       const Panels<T>& b, Range columns, T* c, Size c_stride, bool add,
                       const T* bias) {
  Size width = rows > kTileRows ? kPanel<T> : columns.size();
  for (Size j = columns.begin; j < columns.end; j += width)
    multiply_rows<T>(rows, a, a_stride, offsets, b.columns({j, std::min(columns.end, j + width)}),
                     c + j, c_stride, add, bias ? bias + j : nullptr, even_height(rows));
}

// The same from the weight as it lies, with a row for each column of c.
template <class T>
void dot_rows(Size rows, const T* a, Size depth, Matrix<T> b, Range columns, T* c, Size c_stride,
              const T* bias) {
  for (Size i = 0; i < rows; ++i, a += depth, c += c_stride)
    for (Size j = columns.begin; j < columns.end; ++j) {
      const T* row = b.from(j, 0).data;
      c[j] = sum_row<T>(depth, [=](auto at) INLINED { return at(a) * at(row); }) +
             (bias ? bias[j] : 0);
    }
}

// The steps do `count` of the `n` hidden units, and their pointers are at the first of those.
template <class T>
void lstm_step(T* h, T* c, T* saved, const T* from_x, const T* from_h, Size n, Size count) {
  // In two loops, each short enough for the processor to overlap its turns.
  for (Size gate = 0, i = 0; gate < 4; ++gate, i += n)
    each_vector<T>(count, [=](auto at) INLINED {
      Vec<T> sum = at(from_x + i) + at(from_h + i);
      at.put(saved + i, gate == 2 ? tanh(sum) : sigmoid(sum));
    });
  each_vector<T>(count, [=](auto at) INLINED {
    Vec<T> cell = at(saved + n) * at(c) + at(saved) * at(saved + 2 * n);
    at.put(saved + 5 * n, at(c)), at.put(c, cell), at.put(h, at(saved + 3 * n) * tanh(cell));
  });
}

template <class T>
void gru_step(T* h, T* saved, const T* from_x, const T* from_h, Size n, Size count) {
  for (Size i : {Size(0), n})
    each_vector<T>(count, [=](auto at) INLINED {
      at.put(saved + i, sigmoid(at(from_x + i) + at(from_h + i)));
    });
  each_vector<T>(count, [=](auto at) INLINED {
    Vec<T> term = at(from_h + 2 * n), candidate = tanh(at(from_x + 2 * n) + at(saved) * term);
    at.put(saved + 2 * n, candidate), at.put(saved + 4 * n, term);
    at.put(h, (at(h) - candidate) * at(saved + n) + candidate);
  });
}

template <class T>
void simple_step(T* h, T* saved, const T* from_x, const T* from_h, Size count, bool rectifies) {
  each_vector<T>(count, [=](auto at) INLINED {
    Vec<T> sum = at(from_x) + at(from_h), out = rectifies ? maximum(sum, Vec<T>{}) : tanh(sum);
    at.put(saved, out), at.put(h, out);
  });
}

// These leave in `dh` the part of its gradient that bypasses the weight.
template <class T>
void lstm_step_grad(T* dh, T* dc, T* d, const T* saved, Size n, Size count) {
  each_vector<T>(count, [=](auto at) INLINED {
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
void gru_step_grad(T* dh, T* d_x, T* d_h, const T* saved, Size n, Size count) {
  each_vector<T>(count, [=](auto at) INLINED {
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
void simple_step_grad(T* dh, T* d, const T* saved, Size count, bool rectifies) {
  each_vector<T>(count, [=](auto at) INLINED {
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
  if (r.time == 0 || r.batch == 0 || n == 0) return;
  bool brief = r.time * r.batch <= 3 && r.weight.column == 1;  // too brief to pay for packing
  Schedule<T> schedule(r);
  // Where the units are cut, each gate begins a panel of its own.
  Size span = schedule.cuts_units() ? n : r.gates, area = Panels<T>::elements(n, span);
  Scratch<T> packed(brief ? 0 : r.gates / span * area), from_h(r.batch * r.gates);
  for (Size j = 0; !brief && j < r.gates; j += span)
    pack_in_parallel<T>(packed + j / span * area, r.weight.from(j, 0).transposed(), n, span);
  // A step reads the whole of the state before it from one of these, and leaves its own in the
  // other.
  Scratch<T> states(2 * r.batch * n);
  copy_row<T>(states, r.h, r.batch * n);
  Offsets offsets(n, 1);
  schedule.run(r.time, [&](Size step, Range samples, Range units) {
    const Size t = r.time_of(step), u = units.begin, count = units.size();
    const T* before = states + step % 2 * r.batch * n;
    T* after = step + 1 < r.time ? states + (step + 1) % 2 * r.batch * n : r.h;
    Range columns = schedule.cuts_units() ? units : Range{0, span};
    for (Size j = 0; j < r.gates; j += span) {
      T* terms = from_h + samples.begin * r.gates + j;
      const T *h = before + samples.begin * n, *shift = bias ? bias + j : nullptr;
      if (brief)
        dot_rows(samples.size(), h, n, r.weight.from(j, 0), columns, terms, r.gates, shift);
      else
        multiply_by_panel<T>(samples.size(), h, n, offsets, {packed + j / span * area, n, span},
                             columns, terms, r.gates, false, shift);
    }
    for (Size i = samples.begin; i < samples.end; ++i) {
      T *h = after + i * n + u, *saved = r.saved(t, i) + u, *terms = from_h + i * r.gates + u;
      copy_row(h, before + i * n + u, count), copy_row(saved + r.gates, h, count);
      if (!r.live(t, i)) {
        fill_row(y(t, i) + u, T(0), count);
        continue;
      }
      if (r.c)
        lstm_step(h, r.c + i * n + u, saved, from_x(t, i) + u, terms, n, count);
      else if (r.gates == n)
        simple_step(h, saved, from_x(t, i) + u, terms, count, r.rectifies);
      else
        gru_step(h, saved, from_x(t, i) + u, terms, n, count);
      copy_row(y(t, i) + u, h, count);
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
  if (r.time == 0 || r.batch == 0 || n == 0) return;
  Scratch<T> packed(Panels<T>::elements(r.gates, n));
  Panels<T> weight = pack_in_parallel<T>(packed, r.weight, r.gates, n);
  Schedule<T> schedule(r);
  // Copies of d_h, whose rows may lie a power of two apart and fight for the same sets of the
  // cache. Where the units are cut, a step's are written while those of the one before are still
  // read.
  Size row = r.gates + 16, copies = 1 + schedule.cuts_units();
  Scratch<T> memory(copies * r.batch * row);
  auto terms = [&](Size step, Size i) { return memory + (step % copies * r.batch + i) * row; };
  Offsets offsets(r.gates, 1);
  // Each step begins with the product that ends the one before, which needs all of its units.
  schedule.run(r.time + 1, [&](Size step, Range samples, Range units) {
    if (step > 0)
      multiply_by_panel<T>(samples.size(), terms(step - 1, samples.begin), row, offsets, weight,
                           units, r.h + samples.begin * n, n, true, nullptr);
    const Size t = r.time_of(r.time - 1 - step), u = units.begin, count = units.size();
    for (Size i = samples.begin; step < r.time && i < samples.end; ++i) {
      T *dh = r.h + i * n + u, *to_x = d_x(t, i) + u, *to_h = d_h(t, i) + u;
      if (r.live(t, i)) {
        if (dy.data) add_row(dh, dy(t, i) + u, count);
        if (r.c)
          lstm_step_grad(dh, r.c + i * n + u, to_h, r.saved(t, i) + u, n, count);
        else if (r.gates == n)
          simple_step_grad(dh, to_h, r.saved(t, i) + u, count, r.rectifies);
        else
          gru_step_grad(dh, to_x, to_h, r.saved(t, i) + u, n, count);
      } else {
        for (Size j = 0; j < r.gates; j += n)
          fill_row(to_x + j, T(0), count), fill_row(to_h + j, T(0), count);
      }
      for (Size j = 0; j < r.gates; j += n) copy_row<T>(terms(step, i) + u + j, to_h + j, count);
    }
  });
}

OARLOCK_KERNEL(recur);
OARLOCK_KERNEL(recur_grad);

}  // namespace
}  // namespace oarlock
