// What every kernel shares. `launch.py` puts two types before it: T, in which elements are stored,
// and A, in which they are computed. Arrays are row-major, integers are Size and reals are double.

typedef long long Size;
typedef unsigned long long Bits;

#define KERNEL extern "C" __global__ void __launch_bounds__(512)
#define INLINE __device__ inline

// Shares `count` items among all threads, among the blocks, or among the threads of one block.
#define EACH(i, count)                                                  \
  for (Size i = Size(blockIdx.x) * blockDim.x + threadIdx.x; i < count; \
       i += Size(gridDim.x) * blockDim.x)
#define EACH_ROW(row, count) for (Size row = blockIdx.x; row < count; row += gridDim.x)
#define ALONG(i, count) for (Size i = threadIdx.x; i < count; i += blockDim.x)

INLINE A infinity() { return __int_as_float(0x7f800000); }
INLINE A larger(A x, A y) { return x > y || x != x ? x : y; }
INLINE A logistic(A x) { return 1 / (1 + exp(-x)); }

// Every thread of the block must call this, and each gets the result.
template <bool Largest>
INLINE A across_block(A value) {
  __shared__ A parts[512];
  parts[threadIdx.x] = value;
  __syncthreads();
  for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
    if (threadIdx.x < step) {
      A x = parts[threadIdx.x], y = parts[threadIdx.x + step];
      parts[threadIdx.x] = Largest ? larger(x, y) : x + y;
    }
    __syncthreads();
  }
  value = parts[0];
  __syncthreads();
  return value;
}

INLINE A block_sum(A value) { return across_block<false>(value); }
INLINE A block_max(A value) { return across_block<true>(value); }

// How an operand is read at each position of the result.
struct Layout {
  Size rank, sizes[8], steps[8];
};

INLINE Size offset(Size position, const Layout& layout) {
  Size total = 0;
#pragma unroll
  for (int axis = 7; axis > 0; --axis) {
    if (axis < layout.rank) {
      total += position % layout.sizes[axis] * layout.steps[axis];
      position /= layout.sizes[axis];
    }
  }
  return total + position * layout.steps[0];
}

struct Key {
  Size seed, counter;
};

INLINE unsigned mix(unsigned h) {
  h = (h ^ (h >> 16)) * 0x7FEB352Du;
  h = (h ^ (h >> 15)) * 0x846CA68Bu;
  return h ^ (h >> 16);
}

// The same mask as on the CPU: see `_backends/numpy/random.py`.
struct Dropout {
  unsigned first, second;
  Size threshold;
  A scale;
  __device__ Dropout(Key key, Size threshold, A scale) : threshold(threshold), scale(scale) {
    unsigned seed = mix(mix(unsigned(key.seed) + 0x9E3779B9u) ^ unsigned(Bits(key.seed) >> 32));
    first = mix(seed ^ unsigned(key.counter));
    second = mix(mix(first ^ unsigned(Bits(key.counter) >> 32)) + unsigned(key.counter));
  }
  __device__ A operator()(A x, Size position) const {
    return Size(mix(mix(unsigned(position) ^ first) + second) >> 8) >= threshold ? x * scale : A(0);
  }
};

// See Note [Faults].
INLINE void report(double* fault, Size code, double value, double low, double high) {
  if (fault[0] != 0) return;
  fault[1] = value;
  fault[2] = low;
  fault[3] = high;
  fault[0] = code;
}
