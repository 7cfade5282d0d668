#include "runtime/scratch.h"

#include <memory>
#include <new>

#include "runtime/buffers.h"

namespace oarlock {
namespace {

// A thread keeps its small blocks. Large ones go back to the cache, and from there to the system.
struct ScratchStack {
  static constexpr Size kMostKept = 2 << 20;

  struct Release {
    void operator()(void* data) const { buffers::release(data); }
  };
  struct Level {
    std::unique_ptr<void, Release> data;
    Size bytes = 0;
  };

  std::vector<Level> levels;
  std::size_t depth = 0;
};

thread_local ScratchStack scratch_stack;

}  // namespace

void* push_scratch(Size bytes) {
  ScratchStack& stack = scratch_stack;
  if (stack.depth == stack.levels.size()) stack.levels.emplace_back();
  ScratchStack::Level& level = stack.levels[stack.depth];
  if (level.bytes < bytes) {
    level = {};
    level.data.reset(buffers::allocate(bytes, false, bytes > ScratchStack::kMostKept));
    if (!level.data) throw std::bad_alloc();
    level.bytes = bytes;
  }
  ++stack.depth;
  buffers::fence(level.data.get(), bytes, level.bytes);
  return level.data.get();
}

void pop_scratch() {
  ScratchStack& stack = scratch_stack;
  ScratchStack::Level& level = stack.levels[--stack.depth];
  if (level.bytes > ScratchStack::kMostKept) level = {};
}

}  // namespace oarlock
