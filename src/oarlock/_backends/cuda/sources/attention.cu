// The weights of attention for the queries `first` to `first + count` of each head.

struct Band {
  Size heads, queries, keys, first, count, causal;
};

// One query. `scores` has its products with the keys, and a block takes it.
struct Row {
  Size start, position, seen;  // in the band and in all weights; and how many keys it sees
  __device__ Row(Band band, Size row) : start(row * band.keys) {
    Size query = band.first + row % band.count;
    position = (row / band.count * band.queries + query) * band.keys;
    seen = band.causal && query < band.keys ? query + 1 : band.keys;
  }
};

// Turns the scores that the row sees into its softmax. Each thread reads only what it wrote.
INLINE void normalize(A* scores, Row row, const T* mask, const Layout& layout, A scale) {
  A peak = -infinity(), total = 0;
  ALONG(i, row.seen) {
    A added = mask ? A(mask[offset(row.position + i, layout)]) : A(0);
    peak = larger(peak, scores[i] = scores[i] * scale + added);
  }
  peak = block_max(peak);
  bool blind = mask && peak == -infinity();
  ALONG(i, row.seen) total += scores[i] = exp(scores[i] - peak);
  total = block_sum(total);
  ALONG(i, row.seen) scores[i] = blind ? A(0) : scores[i] / total;
}

KERNEL attention(T* weights, A* scores, const T* mask, Layout layout, Band band, double scale,
                 Key key, Size threshold, double boost) {
  Dropout dropout(key, threshold, boost);
  EACH_ROW(number, band.heads * band.count) {
    Row row(band, number);
    normalize(scores + row.start, row, mask, layout, scale);
    ALONG(i, band.keys) {
      weights[row.start + i] = T(i < row.seen ? dropout(scores[row.start + i], row.position + i) : A(0));
    }
  }
}

// `slopes` is the gradient of the weights after dropout.
KERNEL attention_grad(T* weights, T* d_scores, A* scores, const A* slopes, const T* mask,
                      Layout layout, Band band, double scale, Key key, Size threshold,
                      double boost) {
  Dropout dropout(key, threshold, boost);
  EACH_ROW(number, band.heads * band.count) {
    Row row(band, number);
    normalize(scores + row.start, row, mask, layout, scale);
    A total = 0;
    ALONG(i, row.seen) total += dropout(slopes[row.start + i], row.position + i) * scores[row.start + i];
    total = block_sum(total);
    ALONG(i, band.keys) {
      Size at = row.start + i;
      A weight = i < row.seen ? scores[at] : A(0);
      A slope = i < row.seen ? dropout(slopes[at], row.position + i) : A(0);
      weights[at] = T(dropout(weight, row.position + i));
      d_scores[at] = T(weight * (slope - total) * A(scale));
    }
  }
}
