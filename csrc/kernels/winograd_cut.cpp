// Chooses how threads share a convolution by Winograd's method. Costs count multiplications.
#include "kernels/winograd.h"

namespace oarlock::tiled {
namespace {

constexpr double kTile = 450;     // to transform one channel of a tile
constexpr double kKernel = 400;   // to transform one kernel of 3 x 3
constexpr double kFetched = 100;  // to fetch either, if another thread transformed it
constexpr double kAdded = 100;    // to add either to that of another part
constexpr double kSkip = 4000;    // to skip to the next row of kernels in memory
constexpr double kJob = 50000;    // to start one more job of the pool, and wait for it

// Whether so many tiles' channels or kernels, which each of `users` needs, are transformed once.
// Two users do better without, as what each transforms stays in its own cache.
bool worth_sharing(Size users, Size count, Size most_bytes) {
  return users > 2 && count * kPoints * Size(sizeof(float)) <= most_bytes;
}

double part_size(Size count, Size parts, Size unit = 1) {
  return std::min(count, round_up(ceil_div(count, parts), unit));
}

// Keeps the cut with the least product of time and work, so that threads are left out where they
// would mostly repeat what others do.
class Choice {
 public:
  const Size threads;
  Cut best{1, 1, 1, false, false};

  Choice(const Convolution<float>& conv, const Tiling& tiling)
      : threads(threads_for(tiling.count * conv.inputs * conv.outputs)) {}

  // `common` is done by all threads, in a job before the tasks or after them.
  void offer(const Cut& cut, double task, double common) {
    double time = task + (common ? kJob + common / threads : 0);
    if (double cost = time * (task * cut.tasks() + common); cost < least_)
      least_ = cost, best = cut;
  }

 private:
  double least_ = kInfinity<double>;
};

}  // namespace

Cut cut_convolution(const Convolution<float>& conv, const Tiling& tiling) {
  Choice choice(conv, tiling);
  const Size image = tiling.count * conv.inputs, kernels = conv.inputs * conv.outputs;
  const Size panels = ceil_div(conv.outputs, kWidth),
             lines = ceil_div(conv.inputs, Cut::kInputUnit);
  auto offer = [&](Size rows, Size inputs, Size columns) {
    Cut cut{rows, inputs, columns, worth_sharing(columns, image, 16 << 20),
            worth_sharing(rows, kernels, 4 << 20)};
    double tiles = part_size(tiling.count, rows), out = part_size(conv.outputs, columns, kWidth);
    double in = part_size(conv.inputs, inputs, Cut::kInputUnit);
    double task = tiles * (kPoints * in * out + (cut.shares_image ? kFetched : kTile) * in +
                           (inputs > 1 ? kAdded : kTile) * out);
    task += cut.shares_weights ? kFetched * in * out : (kKernel * out + (columns > 2) * kSkip) * in;
    double common = cut.shares_image * kTile * image + cut.shares_weights * kKernel * kernels;
    if (inputs > 1) common += tiles * conv.outputs * (kTile + inputs * kAdded);
    choice.offer(cut, task, common);
  };
  bool few = choice.threads > 2 && are_few(conv, tiling.count);
  for (Size columns = 1; columns <= std::min(choice.threads, panels); ++columns) {
    Size rest = choice.threads / columns;
    for (Size rows = std::min(rest, tiling.count); rows > 0; rows /= 2) offer(rows, 1, columns);
    for (Size inputs = std::min(rest, lines); few && inputs > 1; inputs /= 2)
      offer(1, inputs, columns);
  }
  return choice.best;
}

Cut cut_weight_grad(const Convolution<float>& conv, const Tiling& tiling) {
  Choice choice(conv, tiling);
  const Size image = tiling.count * conv.outputs, kernels = conv.inputs * conv.outputs;
  const Size panels = ceil_div(conv.outputs, kWidth),
             lines = ceil_div(conv.inputs, Cut::kInputUnit);
  for (Size columns = 1; columns <= std::min(choice.threads, panels); ++columns) {
    for (Size inputs = 1; inputs <= std::min(choice.threads / columns, lines); ++inputs) {
      for (Size rows = std::min(choice.threads / columns / inputs, tiling.count); rows > 0;
           rows /= 2) {
        Cut cut{rows, inputs, columns, worth_sharing(inputs, image, 16 << 20), false};
        double tiles = part_size(tiling.count, rows),
               in = part_size(conv.inputs, inputs, Cut::kInputUnit);
        double out = part_size(conv.outputs, columns, kWidth);
        choice.offer(cut,
                     tiles * (kPoints * in * out + kTile * in +
                              (cut.shares_image ? kFetched : kTile) * out) +
                         kKernel * in * out,
                     cut.shares_image * kTile * image + (rows - 1) * kAdded * kernels);
      }
    }
  }
  return choice.best;
}

}  // namespace oarlock::tiled
