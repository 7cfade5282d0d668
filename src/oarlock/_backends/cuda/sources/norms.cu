// Normalisation. Weights, biases and statistics have the type A.

// The `count` sets that are normalised, each of `size` elements: rows, or channels. A set lies in
// runs of `run`, each `gap` after the last. Where the sets alone would leave the card idle, each is
// cut into `parts` for as many blocks. A weight serves `inner` neighbours.
struct Sets {
  Size count, size, run, gap, parts, inner, channels;
};

// One block's share of one set.
struct Part {
  Sets sets;
  Size set, first, size;
  __device__ Part(Sets sets, Size number) : sets(sets), set(number / sets.parts) {
    Size part = number % sets.parts;
    first = sets.size * part / sets.parts;
    size = sets.size * (part + 1) / sets.parts - first;
  }
  __device__ Size operator[](Size i) const {
    i += first;
    return set * sets.run + (sets.gap ? i / sets.run * sets.gap + i % sets.run : i);
  }
  __device__ Size channel(Size at) const { return sets.gap ? set : at / sets.inner % sets.channels; }
};

#define EACH_PART(part, sets) \
  EACH_ROW(number, sets.count* sets.parts) if (Part part(sets, number); true)

// `level` is the sum of the slopes, and `along` that of each slope times `x - mean`.
struct Sums {
  A mean, squares, level, along;
};

// A slope is `g`, times its weight if there are any. Without `g`, there are no slopes.
INLINE Sums sums_of(Part part, const T* x, const T* g, const A* weight, bool centred) {
  Sums s = {};
  if (centred) {
    ALONG(i, part.size) s.mean += A(x[part[i]]);
    s.mean = block_sum(s.mean) / part.size;
  }
  ALONG(i, part.size) {
    Size at = part[i];
    A deviation = A(x[at]) - s.mean;
    s.squares += deviation * deviation;
    if (!g) continue;
    A slope = weight ? A(g[at]) * weight[part.channel(at)] : A(g[at]);
    s.level += slope;
    s.along += slope * deviation;
  }
  s.squares = block_sum(s.squares);
  if (g) {
    s.level = block_sum(s.level);
    s.along = block_sum(s.along);
  }
  return s;
}

// Runs first if the sets are cut, and leaves four numbers for each part.
KERNEL part_sums(A* parts, const T* x, const T* g, const A* weight, Sets sets, Size centred) {
  EACH_PART(part, sets) {
    Sums s = sums_of(part, x, g, weight, centred);
    if (threadIdx.x == 0) ((Sums*)parts)[number] = s;
  }
}

// Those of the whole set. Each part's are about its own mean, and are moved to the common one.
INLINE Sums whole(Part part, const A* parts, const T* x, const T* g, const A* weight, bool centred) {
  Sets sets = part.sets;
  if (sets.parts == 1) return sums_of(part, x, g, weight, centred);
  const Sums* own = (const Sums*)parts + part.set * sets.parts;
  Sums s = {};
  ALONG(i, sets.parts) s.mean += own[i].mean * Part(sets, i).size;
  s.mean = block_sum(s.mean) / sets.size;
  ALONG(i, sets.parts) {
    A shift = own[i].mean - s.mean;
    s.squares += own[i].squares + shift * shift * Part(sets, i).size;
    s.level += own[i].level;
    s.along += own[i].along + shift * own[i].level;
  }
  s.squares = block_sum(s.squares);
  s.level = block_sum(s.level);
  s.along = block_sum(s.along);
  return s;
}

// Layer, RMS and group norm. Without a bias, the rows are not centred.
KERNEL row_norm(T* out, A* scales, const T* x, const A* weight, const A* bias, const A* parts,
                Sets sets, double epsilon) {
  EACH_PART(part, sets) {
    Sums s = whole(part, parts, x, nullptr, nullptr, bias);
    A scale = 1 / sqrt(s.squares / sets.size + A(epsilon));
    if (threadIdx.x == 0 && part.first == 0) scales[part.set] = scale;
    ALONG(i, part.size) {
      Size at = part[i], channel = part.channel(at);
      A y = (A(x[at]) - s.mean) * scale * weight[channel];
      out[at] = T(bias ? y + bias[channel] : y);
    }
  }
}

// `terms` is summed over each channel to give the weight's gradient.
KERNEL row_norm_grad(T* dx, A* terms, const T* g, const T* x, const A* weight, const A* parts,
                     Sets sets, Size centred, double epsilon) {
  EACH_PART(part, sets) {
    Sums s = whole(part, parts, x, g, weight, centred);
    A scale = 1 / sqrt(s.squares / sets.size + A(epsilon));
    A level = centred ? s.level / sets.size : A(0), along = s.along * scale / sets.size;
    ALONG(i, part.size) {
      Size at = part[i];
      A slope = A(g[at]), unit = (A(x[at]) - s.mean) * scale;
      dx[at] = T((slope * weight[part.channel(at)] - level - unit * along) * scale);
      terms[at] = slope * unit;
    }
  }
}

KERNEL batch_norm(T* out, A* next_mean, A* next_variance, A* used_mean, A* scales, const T* x,
                  const A* weight, const A* bias, const A* means, const A* variances,
                  const A* parts, Sets sets, Size training, double momentum, double epsilon) {
  EACH_PART(part, sets) {
    Size c = part.set;
    A mean = means[c], variance = variances[c];
    if (training) {
      Sums s = whole(part, parts, x, nullptr, nullptr, true);
      mean = s.mean, variance = s.squares / sets.size;
    }
    A scale = 1 / sqrt(variance + A(epsilon)), keep = A(momentum), take = A(1 - momentum);
    if (threadIdx.x == 0 && part.first == 0) {
      next_mean[c] = training ? means[c] * keep + mean * take : mean;
      next_variance[c] = training ? variances[c] * keep + variance * take : variance;
      used_mean[c] = mean;
      scales[c] = scale;
    }
    ALONG(i, part.size) {
      Size at = part[i];
      out[at] = T((A(x[at]) - mean) * (scale * weight[c]) + bias[c]);
    }
  }
}

KERNEL batch_norm_grad(T* dx, A* dweight, A* dbias, const T* g, const T* x, const A* weight,
                       const A* mean, const A* scale, const A* parts, Sets sets, Size training) {
  EACH_PART(part, sets) {
    Size c = part.set;
    Sums s = whole(part, parts, x, g, nullptr, true);
    A along = (s.along + (s.mean - mean[c]) * s.level) * scale[c];
    if (threadIdx.x == 0 && part.first == 0) {
      dweight[c] = along;
      dbias[c] = s.level;
    }
    ALONG(i, part.size) {
      Size at = part[i];
      A unit = (A(x[at]) - mean[c]) * scale[c];
      A absorbed = training ? (s.level + unit * along) / sets.size : A(0);
      dx[at] = T((A(g[at]) - absorbed) * (scale[c] * weight[c]));
    }
  }
}
