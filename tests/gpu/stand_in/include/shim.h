// Lets the host's C++ compiler build our CUDA sources. Blocks run one after another, and the
// threads of a block take turns from one barrier to the next.
#define _XOPEN_SOURCE 700
#include <ucontext.h>

#define __global__
#define __device__
#define __launch_bounds__(threads)
#define __shared__ static

static struct { unsigned x; } threadIdx, blockIdx, blockDim, gridDim;

#define MATH(name)                                               \
  inline float name(float x) { return __builtin_##name##f(x); } \
  inline double name(double x) { return __builtin_##name(x); }
#define MATH2(name)                                                          \
  inline float name(float x, float y) { return __builtin_##name##f(x, y); } \
  inline double name(double x, double y) { return __builtin_##name(x, y); }

namespace kernels {

MATH(cos) MATH(erf) MATH(erfc) MATH(exp) MATH(expm1) MATH(fabs) MATH(floor) MATH(log) MATH(log1p) MATH(sin)
MATH(sqrt) MATH(tanh) MATH(ceil) MATH(trunc) MATH(rint) MATH(log2) MATH(log10) MATH(lgamma) MATH(tan)
MATH(asin) MATH(acos) MATH(atan) MATH(sinh) MATH(cosh) MATH(asinh) MATH(acosh) MATH(atanh)
MATH2(fmod) MATH2(copysign) MATH2(pow) MATH2(atan2) MATH2(hypot)

// C has none, so by bisection.
template <class T>
T erfinv(T y) {
  if (!(fabs(y) < 1)) return y * (fabs(y) == 1 ? __builtin_inf() : __builtin_nan(""));
  double low = 0, high = 6;
  for (int i = 0; i < 80; ++i) {
    double middle = (low + high) / 2;
    (erf(middle) < fabs(y) ? low : high) = middle;
  }
  return copysign(T(low), y);
}

typedef unsigned long long Word;
inline float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
inline Word __umul64hi(Word x, Word y) { return (unsigned __int128)x * y >> 64; }
inline void atomicAdd(float* to, float x) { *to += x; }
inline void atomicAdd(double* to, double x) { *to += x; }
inline void atomicAdd(Word* to, Word x) { *to += x; }
inline void atomicMax(Word* to, Word x) { *to = x > *to ? x : *to; }

static ucontext_t scheduler, threads[1024];
static char stacks[1024][32768];
static bool finished[1024];
static void (*kernel)(void**);
static void** arguments;

inline void __syncthreads() { swapcontext(&threads[threadIdx.x], &scheduler); }

static void run_thread() {
  kernel(arguments);
  finished[threadIdx.x] = true;
}

static void start_thread() {
  ucontext_t* thread = &threads[threadIdx.x];
  getcontext(thread);
  thread->uc_stack.ss_sp = stacks[threadIdx.x];
  thread->uc_stack.ss_size = sizeof stacks[0];
  thread->uc_link = &scheduler;
  makecontext(thread, run_thread, 0);
  finished[threadIdx.x] = false;
}

// Last thread first, so that no result can rely on their order. False if some miss a barrier.
static bool run_block() {
  for (bool first = true;; first = false) {
    unsigned done = 0;
    for (threadIdx.x = blockDim.x; threadIdx.x-- > 0;) {
      if (first && done) {  // one has met no barrier, so the others need no stacks
        kernel(arguments);
        ++done;
        continue;
      }
      if (first) start_thread();
      swapcontext(&scheduler, &threads[threadIdx.x]);
      done += finished[threadIdx.x];
    }
    if (done) return done == blockDim.x;
  }
}

// CuPy compiles with -ftz=true, which takes a denormal float, and no double, for zero.
struct Flushing {
#ifdef __SSE__
  unsigned before = __builtin_ia32_stmxcsr();
  Flushing(bool floats) { __builtin_ia32_ldmxcsr(before | (floats ? 0x8040 : 0)); }
  ~Flushing() { __builtin_ia32_ldmxcsr(before); }
#else
  Flushing(bool) {}
#endif
};

static bool launch(void (*function)(void**), unsigned blocks, unsigned size, void** values) {
  kernel = function, arguments = values, gridDim.x = blocks, blockDim.x = size;
  for (blockIdx.x = blocks; blockIdx.x-- > 0;) {
    if (!run_block()) return false;
  }
  return true;
}

}  // namespace kernels
