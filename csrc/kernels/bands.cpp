#include "kernels/bands.h"

#include <cstring>

#include "kernels/stages.h"
#include "kernels/tile.h"
#include "runtime/scratch.h"

namespace oarlock::bands {
namespace {

constexpr Size kFar = Size(1) << 56, kLine = 64;
constexpr Range kNothing{kFar, -kFar};

Range hull(Range a, Range b) { return {std::min(a.begin, b.begin), std::max(a.end, b.end)}; }

// The rows that each stage computes, and the bytes that each inner buffer holds meanwhile.
struct Band {
  std::vector<Range> rows, held;
};

// Cuts the result into bands, and runs the stages on them. It counts the result's rows in "units",
// the groups of rows that the last stage does best with.
class Pipeline {
 public:
  explicit Pipeline(const Call& call) : stages_(stages_of(call)) {
    if (stages_.empty()) return;
    samples_ = last().operands[0].array.shape[0];
    for (const Stage& stage : stages_) {
      for (const Operand& x : stage.operands) {
        buffers_ = std::max(buffers_, x.buffer + 1);
        if (x.array && x.array.rank != stage.operands[0].array.rank) weights_ += x.bytes();
      }
      if (const Operand& x = stage.operands[stage.results]; x.inner())
        kept_ += std::max<Size>(stage.span - stage.stride, 0) * double(x.pitch);
    }
    units_ = ceil_div(last().rows, last().unit);
    written_ = written({0, units_});
    cut_ = written({0, units_ / 2}) + written({units_ / 2, units_}) - written_;
  }

  // Bands pay if the threads get even shares, the images are large, and few rows are done twice.
  bool gains() const {
    if (stages_.empty()) return false;
    Size count = threads(), units = samples_ * units_;
    bool even = units % count == 0 || units >= 7 * count;
    return even && moved() > fewest_bytes(weights_) && repeated(count) < 0.1;
  }

  void run() const {
    require(!stages_.empty(), "in_bands: these launches cannot go by rows");
    // More tasks let a free thread relieve a delayed one, but each begins with rows of its own.
    Size units = samples_ * units_, tasks = threads();
    for (Size more = tasks, most = 4 * tasks; tasks > 1 && more <= most; more += threads())
      if ((units % more == 0 || units >= 4 * more) && repeated(more) < 0.03) tasks = more;
    parallel(tasks, [&](Size task) {
      for (auto [at, end] = share(units, tasks, task); at < end;) {
        Size sample = at / units_, stop = std::min(end, (sample + 1) * units_);
        run_part(sample, {at - sample * units_, stop - sample * units_});
        at = stop;
      }
    });
  }

 private:
  const Stage& last() const { return stages_.back(); }

  // The bytes that the stages write for these units of a sample, if that is all they are asked for.
  double written(Range units) const {
    double bytes = 0;
    Band band = after(no_band(), units);
    for (std::size_t i = 0; i < stages_.size(); ++i)
      bytes += double(band.rows[i].size()) * stages_[i].operands[0].row_bytes();
    return bytes;
  }

  // The bytes of the first input and of all results, which is what passes through memory unbanded.
  double moved() const {
    const Stage& stage = stages_[0];
    const Operand& x = stage.operands[stage.results];
    return samples_ * written_ + x.bytes();
  }

  // The share of the work that so many tasks would do twice.
  double repeated(Size tasks) const {
    return samples_ % tasks ? (tasks - 1) * cut_ / (samples_ * written_) : 0;
  }

  // The band before all others, which has no rows.
  Band no_band() const {
    return {std::vector<Range>(stages_.size()), std::vector<Range>(buffers_, kNothing)};
  }

  // The band that follows `before` and gives these units of the result. From the last stage back,
  // each computes what the later ones read, less the rows that it has done, which may leave none.
  Band after(const Band& before, Range units) const {
    Band band = no_band();
    std::vector<Range> needed = band.held;
    for (Size i = Size(stages_.size()) - 1; i >= 0; --i) {
      const Stage& stage = stages_[i];
      auto row = [&](Size unit) {
        return std::min(unit * last().unit, last().rows) * stage.rows / last().rows;
      };
      Range wanted = stage.is_last() ? Range{row(units.begin), row(units.end)} : kNothing;
      for (Size at = 0; at < stage.results; ++at)
        if (const Operand& y = stage.operands[at]; y.inner() && needed[y.buffer].size() >= 0)
          wanted = hull(wanted, y.rows_that_touch(needed[y.buffer], stage.rows));
      if (wanted.begin == kFar) continue;
      Size begin = std::max(wanted.begin, before.rows[i].end);
      Size count = round_up(std::max<Size>(wanted.end - begin, 0), stage.unit);
      band.rows[i] = {begin, std::min(begin + count, stage.rows)};
      for (Size at = 0; at < Size(stage.operands.size()); ++at) {
        const Operand& x = stage.operands[at];
        if (!x.inner()) continue;
        Range bytes = x.place_of(stage.rows_of(at, band.rows[i]));
        if (at >= stage.results) needed[x.buffer] = hull(needed[x.buffer], bytes);
        band.held[x.buffer] = hull(band.held[x.buffer], {bytes.begin / kLine * kLine, bytes.end});
      }
    }
    for (Size i = 0; i < buffers_; ++i)
      band.held[i].end = std::max(band.held[i].end, before.held[i].end);
    return band;
  }

  // One thread's units of a sample. Before each band, the rows that it takes over from the last one
  // move to the top of their buffers' windows.
  void run_part(Size sample, Range units) const {
    double bytes = moved() / samples_ * units.size() / units_;
    double each = 2 * std::max<double>(block_bytes(), kept_);
    Size count = std::min(Size(bytes / each) + 1, units.size());
    std::vector<Band> bands{no_band()};
    std::vector<Size> starts(buffers_ + 1);  // of each buffer's window
    for (Size i = 0; i < count; ++i) {
      Range some = share(units.size(), count, i);
      bands.push_back(after(bands.back(), {units.begin + some.begin, units.begin + some.end}));
    }
    for (Size i = 0; i < buffers_; ++i) {
      Size most = 0;
      for (const Band& band : bands) most = std::max(most, band.held[i].size());
      starts[i + 1] = starts[i] + round_up(most, kLine);
    }
    Scratch<char> memory(starts.back());
    Scratch<Held> windows(buffers_);
    for (const Band* band = &bands[1]; band <= &bands.back(); ++band) {
      for (Size i = 0; i < buffers_; ++i) {
        Range old = band[-1].held[i], held = band->held[i];
        windows[i] = {memory + starts[i], held.begin};
        if (Size kept = std::max(old.begin, held.begin); kept < old.end)
          std::memmove(windows[i].at(kept), windows[i].data + (kept - old.begin), old.end - kept);
      }
      for (std::size_t i = 0; i < stages_.size(); ++i)
        if (band->rows[i].size() > 0) stages_[i].run(sample, band->rows[i], windows);
    }
  }

  std::vector<Stage> stages_;
  Size samples_ = 0, buffers_ = 0;
  Size units_ = 0;  // in one sample
  // These four count bytes.
  double weights_ = 0;  // that each band reads again
  double kept_ = 0;     // that a band takes over from the one before
  double written_ = 0;  // by all stages, for one sample
  double cut_ = 0;      // that are written twice if two threads share a sample
};

// in_bands(*arrays, *numbers): see Note [Bands].
template <class>
void in_bands(const Call& call) {
  Pipeline(call).run();
}

OARLOCK_KERNEL(in_bands);

}  // namespace

// A thread's share must be too large for its cache, and outweigh the weights, all of which it
// reads.
double fewest_bytes(double weights) {
  return threads() * std::max<double>(block_bytes(), 2 * weights);
}

bool gains(const Call& call) { return Pipeline(call).gains(); }

}  // namespace oarlock::bands
