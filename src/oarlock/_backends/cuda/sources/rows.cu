// Softmax and cross-entropy. One block takes a row.

struct Exponentials {
  A peak, total;  // the row's maximum, and the sum of exp(x - peak)
};

INLINE Exponentials exponentials(const T* x, Size width) {
  A peak = -infinity(), total = 0;
  ALONG(i, width) peak = larger(peak, A(x[i]));
  peak = block_max(peak);
  ALONG(i, width) total += exp(A(x[i]) - peak);
  return {peak, block_sum(total)};
}

KERNEL softmax(T* out, const T* x, Size rows, Size width, Size logarithmic) {
  EACH_ROW(row, rows) {
    Size start = row * width;
    Exponentials e = exponentials(x + start, width);
    ALONG(i, width) {
      A shifted = A(x[start + i]) - e.peak;
      out[start + i] = T(logarithmic ? shifted - log(e.total) : exp(shifted) / e.total);
    }
  }
}

KERNEL softmax_grad(T* out, const T* g, const T* y, Size rows, Size width, Size logarithmic) {
  EACH_ROW(row, rows) {
    Size start = row * width;
    A total = 0;
    ALONG(i, width) total += A(g[start + i]) * (logarithmic ? A(1) : A(y[start + i]));
    total = block_sum(total);
    ALONG(i, width) {
      A slope = A(g[start + i]), value = A(y[start + i]);
      out[start + i] = T(logarithmic ? slope - exp(value) * total : value * (slope - total));
    }
  }
}

KERNEL cross_entropy(T* out, const T* logits, const Size* labels, Size rows, Size width,
                     Size ignored, double* fault, Size code) {
  EACH_ROW(row, rows) {
    const T* x = logits + row * width;
    Exponentials e = exponentials(x, width);
    if (threadIdx.x != 0) continue;
    Size label = labels[row];
    bool counts = label != ignored && 0 <= label && label < width;
    if (!counts && label != ignored) report(fault, code, label, 0, width);
    out[row] = T(counts ? log(e.total) - (A(x[label]) - e.peak) : A(0));
  }
}

KERNEL cross_entropy_grad(T* out, const T* g, const T* logits, const Size* labels, Size rows,
                          Size width, Size ignored) {
  EACH_ROW(row, rows) {
    const T* x = logits + row * width;
    Exponentials e = exponentials(x, width);
    Size label = labels[row];
    A weight = label != ignored && 0 <= label && label < width ? A(g[row]) : A(0);
    ALONG(i, width) {
      out[row * width + i] = T((exp(A(x[i]) - e.peak) / e.total - (i == label)) * weight);
    }
  }
}
