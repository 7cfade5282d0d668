// Normalisation. Weights, biases and statistics have the type A.

// `count` elements that lie in runs of `run`, each `gap` after the last: a row, or a channel.
struct Set {
  Size start, count, run, gap;
  __device__ Size operator[](Size i) const { return start + i / run * gap + i % run; }
};

struct Moments {
  A mean, variance;
};

INLINE Moments moments(const T* x, Set set, bool centred) {
  A sum = 0, squares = 0;
  if (centred) {
    ALONG(i, set.count) sum += A(x[set[i]]);
    sum = block_sum(sum);
  }
  A mean = sum / set.count;
  ALONG(i, set.count) squares += (A(x[set[i]]) - mean) * (A(x[set[i]]) - mean);
  return {mean, block_sum(squares) / set.count};
}

// Layer, RMS and group norm. A weight serves `inner` neighbours, and `groups` rows use them all.
KERNEL row_norm(T* out, A* scales, const T* x, const A* weight, const A* bias, Size rows,
                Size width, Size groups, Size inner, Size centred, double epsilon) {
  EACH_ROW(row, rows) {
    Size start = row * width;
    Moments m = moments(x, {start, width, width, 0}, centred);
    A scale = 1 / sqrt(m.variance + A(epsilon));
    if (threadIdx.x == 0) scales[row] = scale;
    ALONG(i, width) {
      Size channel = (row % groups * width + i) / inner;
      A y = (A(x[start + i]) - m.mean) * scale * weight[channel];
      out[start + i] = T(centred ? y + bias[channel] : y);
    }
  }
}

// `terms` is summed over each channel to give the weight's gradient.
KERNEL row_norm_grad(T* dx, A* terms, const T* g, const T* x, const A* weight, Size rows,
                     Size width, Size groups, Size inner, Size centred, double epsilon) {
  EACH_ROW(row, rows) {
    Size start = row * width;
    Moments m = moments(x, {start, width, width, 0}, centred);
    A scale = 1 / sqrt(m.variance + A(epsilon)), level = 0, along = 0;
    ALONG(i, width) {
      A slope = A(g[start + i]) * weight[(row % groups * width + i) / inner];
      level += slope;
      along += slope * (A(x[start + i]) - m.mean) * scale;
    }
    level = centred ? block_sum(level) / width : A(0);
    along = block_sum(along) / width;
    ALONG(i, width) {
      A slope = A(g[start + i]), unit = (A(x[start + i]) - m.mean) * scale;
      Size channel = (row % groups * width + i) / inner;
      dx[start + i] = T((slope * weight[channel] - level - unit * along) * scale);
      terms[start + i] = slope * unit;
    }
  }
}

KERNEL batch_norm(T* out, A* next_mean, A* next_variance, A* used_mean, A* scales, const T* x,
                  const A* weight, const A* bias, const A* mean, const A* variance, Size batch,
                  Size channels, Size plane, Size training, double momentum, double epsilon) {
  EACH_ROW(c, channels) {
    Set set = {c * plane, batch * plane, plane, channels * plane};
    Moments m = {mean[c], variance[c]};
    if (training) m = moments(x, set, true);
    A scale = 1 / sqrt(m.variance + A(epsilon)), keep = A(momentum), take = A(1 - momentum);
    if (threadIdx.x == 0) {
      next_mean[c] = training ? mean[c] * keep + m.mean * take : m.mean;
      next_variance[c] = training ? variance[c] * keep + m.variance * take : m.variance;
      used_mean[c] = m.mean;
      scales[c] = scale;
    }
    ALONG(i, set.count) out[set[i]] = T((A(x[set[i]]) - m.mean) * (scale * weight[c]) + bias[c]);
  }
}

KERNEL batch_norm_grad(T* dx, A* dweight, A* dbias, const T* g, const T* x, const A* weight,
                       const A* mean, const A* scale, Size batch, Size channels, Size plane,
                       Size training) {
  EACH_ROW(c, channels) {
    Set set = {c * plane, batch * plane, plane, channels * plane};
    A level = 0, along = 0;
    ALONG(i, set.count) {
      level += A(g[set[i]]);
      along += A(g[set[i]]) * (A(x[set[i]]) - mean[c]) * scale[c];
    }
    level = block_sum(level);
    along = block_sum(along);
    if (threadIdx.x == 0) {
      dweight[c] = along;
      dbias[c] = level;
    }
    ALONG(i, set.count) {
      A unit = (A(x[set[i]]) - mean[c]) * scale[c];
      A absorbed = training ? (level + unit * along) / set.count : A(0);
      dx[set[i]] = T((A(g[set[i]]) - absorbed) * (scale[c] * weight[c]));
    }
  }
}
