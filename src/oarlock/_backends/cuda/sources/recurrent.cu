// One step of an LSTM or, without `c`, of a GRU. A thread takes one unit of one sample.
// `saved` has for each sample its gates, the hidden state before the step, and one more vector:
// the cell state before the step, or the hidden state's term of a GRU's candidate.

KERNEL recur(T* y, T* saved, T* h, T* c, const T* from_x, const T* from_h, const T* bias,
            const Size* lengths, Size t, Size count, Size width) {
  Size gates = c ? 4 : 3;
  EACH(i, count) {
    Size n = i / width, unit = i % width, first = n * gates * width + unit;
    auto own = [&](Size gate) { return A(from_x[first + gate * width]); };
    auto carried = [&](Size gate) {
      return A(from_h[first + gate * width]) + (bias ? A(bias[gate * width + unit]) : A(0));
    };
    T* kept = saved + n * (gates + 2) * width + unit;
    A reset = logistic(own(0) + carried(0)), keep = logistic(own(1) + carried(1));
    A candidate = tanh(own(2) + carried(2) * (c ? A(1) : reset));
    kept[0] = T(reset), kept[width] = T(keep), kept[2 * width] = T(candidate);
    kept[gates * width] = h[i];
    kept[(gates + 1) * width] = c ? c[i] : T(carried(2));
    A emit = c ? logistic(own(3) + carried(3)) : A(0);
    if (c) kept[3 * width] = T(emit);
    if (lengths && t >= lengths[n]) {
      y[i] = T(A(0));
    } else if (c) {  // whose first gate admits the candidate
      A cell = keep * A(c[i]) + reset * candidate;
      c[i] = T(cell);
      y[i] = h[i] = T(emit * tanh(cell));
    } else {
      y[i] = h[i] = T((A(h[i]) - candidate) * keep + candidate);
    }
  }
}

// Leaves in `dh` what does not pass through the weights. For an LSTM, `d_x` and `d_h` may be one.
KERNEL recur_grad(T* d_x, T* d_h, T* dh, T* dc, const T* saved, const T* dy, const Size* lengths,
                 Size t, Size count, Size width) {
  Size gates = dc ? 4 : 3;
  EACH(i, count) {
    Size n = i / width, unit = i % width, first = n * gates * width + unit;
    const T* kept = saved + n * (gates + 2) * width + unit;
    A reset = A(kept[0]), keep = A(kept[width]), candidate = A(kept[2 * width]);
    A last = A(kept[(gates + 1) * width]), slope = A(dh[i]) + (dy ? A(dy[i]) : A(0)), d[4] = {};
    bool live = !lengths || t < lengths[n];
    if (live && dc) {
      A emit = A(kept[3 * width]), shown = tanh(keep * last + reset * candidate);
      A cell = A(dc[i]) + slope * emit * (1 - shown * shown);
      d[0] = cell * candidate * reset * (1 - reset);
      d[1] = cell * last * keep * (1 - keep);
      d[2] = cell * reset * (1 - candidate * candidate);
      d[3] = slope * shown * emit * (1 - emit);
      dc[i] = T(cell * keep), dh[i] = T(A(0));
    } else if (live) {
      d[2] = slope * (1 - keep) * (1 - candidate * candidate);
      d[1] = slope * (A(kept[3 * width]) - candidate) * keep * (1 - keep);
      d[0] = d[2] * last * reset * (1 - reset);
      dh[i] = T(slope * keep);
    }
    for (Size gate = 0; gate < gates; ++gate) {
      d_x[first + gate * width] = T(d[gate]);
      d_h[first + gate * width] = T(live && !dc && gate == 2 ? d[gate] * reset : d[gate]);
    }
  }
}
