// The forward variables of CTC, and their gradient. See `_fused/alignment.py`.
#include "kernels/vector_math.h"
#include "runtime/pool.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

template <class T>
constexpr T kImpossible = T(-1e30);

// The three ways into a vector of states: staying, advancing, and skipping one.
template <class T>
struct Ways {
  Vec<T> peak, shares[3], total;

  // `last` has two impossible states before its first.
  template <class Place>
  INLINE Ways(Place at, const T* last, const T* skips) {
    Vec<T> terms[] = {at(last), at(last - 1),
                      at(skips) != 0 ? at(last - 2) : splat(kImpossible<T>)};
    peak = maximum(maximum(terms[0], terms[1]), terms[2]);
    UNROLLED for (int k = 0; k < 3; ++k) shares[k] = exp(terms[k] - peak);
    total = shares[0] + shares[1] + shares[2];
  }
};

// Calls body(sample, its skips as numbers, room for a row with two states before it, three more
// rows). The paths are [time + 1, batch, states], and the skips [batch, states].
template <class T, class Body>
void each_sample(const Array& paths, const Array& skips, const Body& body) {
  require(paths.rank == 3 && paths.size() > 0, "ctc: needs [time, batch, states]");
  Size batch = paths.shape[1], states = paths.shape[2];
  const auto* flags = reinterpret_cast<const std::uint8_t*>(skips.flat<bool>(batch * states));
  parallel_ranges(batch, 16 * paths.shape[0] * states, [&](Range range) {
    Scratch<T> memory(5 * (states + 2));
    T *own = memory, *last = own + states + 4;
    last[-1] = last[-2] = kImpossible<T>;
    for (Size i = range.begin; i < range.end; ++i) {
      std::copy_n(flags + i * states, states, own);
      body(i, own, last, last + states);
    }
  });
}

// ctc_paths(paths, emissions, skips)
template <class T>
void ctc_paths(const Call& call) {
  const Size time = call[0].extent(0) - 1, states = call[0].extent(2);
  const Size row = call[0].extent(1) * states;
  T* paths = call[0].flat<T>((time + 1) * row);
  const T* emissions = call[1].flat<T>(time * row);
  each_sample<T>(call[0], call[2], [=](Size i, const T* skips, T* last, T*) {
    T* now = paths + i * states;
    fill_row(now, kImpossible<T>, states), now[0] = 0;
    for (Size t = 0; t < time; ++t) {
      copy_row(last, now, states), now += row;
      each_vector<T>(states, [=](auto at) INLINED {
        Ways<T> ways(at, last, skips);
        at.put(now, ways.peak + log(ways.total) + at(emissions + t * row + i * states));
      });
    }
  });
}

// ctc_paths_grad(gradient of the emissions, gradient of the paths, paths, skips)
template <class T>
void ctc_paths_grad(const Call& call) {
  const Size time = call[2].extent(0) - 1, states = call[2].extent(2);
  const Size row = call[2].extent(1) * states;
  const T *paths = call[2].flat<T>((time + 1) * row), *seeds = call[1].flat<T>((time + 1) * row);
  T* out = call[0].flat<T>(time * row);
  each_sample<T>(call[2], call[3], [=](Size i, const T* skips, T* last, T* room) {
    T* sent[] = {room, room + states + 2, room + 2 * (states + 2)};  // back along each way
    fill_row(room, T(0), 3 * (states + 2));
    for (Size t = time - 1; t >= 0; --t) {
      Size first = t * row + i * states;
      copy_row(last, paths + first, states);
      each_vector<T>(states, [&](auto at) INLINED {
        Ways<T> ways(at, last, skips);
        Vec<T> g = at(seeds + first + row) + at(sent[0]) + at(sent[1] + 1) + at(sent[2] + 2);
        at.put(out + first, g);
        ways.shares[2] = at(skips) != 0 ? ways.shares[2] : Vec<T>{};
        UNROLLED for (int k = 0; k < 3; ++k) at.put(sent[k], g / ways.total * ways.shares[k]);
      });
    }
  });
}

OARLOCK_KERNEL(ctc_paths);
OARLOCK_KERNEL(ctc_paths_grad);

}  // namespace
}  // namespace oarlock
