#include "runtime/pool.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>
#include <utility>

#include "runtime/buffers.h"

#ifndef _WIN32
#include <pthread.h>
#endif

namespace oarlock {
namespace {

constexpr int kMaxThreads = 256;
// Long enough to outlast the Python between two kernels.
constexpr std::chrono::microseconds kSpinTime{1000};

std::atomic<int> thread_count{1}, core_count{1};
thread_local int own_count = 0;
thread_local bool in_task = false;

// Spins until `ready()` or for about a microsecond, then offers the core to other processes.
template <class Ready>
bool spin(const Ready& ready) {
  for (int i = 0; i < 64; ++i) {
    if (ready()) return true;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
  }
  std::this_thread::yield();
  return false;
}

// Each thread begins on its own stretch of the tasks, whose data its cache is likely to hold, and
// then takes from the others'. So the caller never waits for a worker that has not woken.
struct Job {
  struct alignas(64) Stretch {
    std::atomic<Size> next;
    Size end;
  };

  void (*task)(const void*, Size);
  const void* context;
  int width;
  std::atomic<int> helpers{0};
  std::atomic<bool> failed{false};
  std::exception_ptr error;
  Stretch stretches[kMaxThreads];

  void work(int thread) {
    in_task = true;
    try {
      for (int turn = 0; turn < width; ++turn) {
        Stretch& stretch = stretches[(thread + turn) % width];
        // A look costs far less than a write, and most stretches are done by now.
        for (Size i; stretch.next < stretch.end && (i = stretch.next++) < stretch.end;)
          task(context, i);
      }
    } catch (...) {
      if (!failed.exchange(true)) error = std::current_exception();
    }
    in_task = false;
  }
};

// Each caller posts its job at a desk, and a worker helps at any while there is a core for it.
class Pool {
 public:
  void run(Job& job) {
    Desk* desk =
        std::find_if(desks_, desks_ + kDesks, [](Desk& d) { return !d.taken.exchange(true); });
    if (desk == desks_ + kDesks) return job.work(0);
    int cores = std::max<int>(core_count, job.width);
    if (int wanted = std::min(wanted_ += job.width, cores) - 1; wanted > workers_) hire(wanted);
    for (int used = used_; used <= desk - desks_;) used_.compare_exchange_weak(used, used + 1);
    bool crowded = ++busy_ >= cores;
    desk->job = &job;
    ++round_;
    if (sleeping_ > 0 && !crowded) {
      std::lock_guard<std::mutex> lock(bed_);
      alarm_.notify_all();
    }
    job.work(0);
    desk->job = nullptr;
    while (!spin([&] { return desk->visitors == 0; })) continue;
    --busy_, wanted_ -= job.width;
    desk->taken = false;
  }

 private:
  static constexpr int kDesks = 64;
  struct alignas(64) Desk {
    std::atomic<Job*> job{nullptr};
    std::atomic<int> visitors{0};
    std::atomic<bool> taken{false};
  };

  void hire(int count) {
    std::lock_guard<std::mutex> lock(bed_);
    try {
      for (; workers_ < count; ++workers_) std::thread(&Pool::serve, this, workers_ + 1).detach();
    } catch (const std::system_error&) {  // at the limit of threads, make do with those there are
      thread_count = core_count = workers_ + 1;
    }
  }

  void serve(int thread) {
    bool crowded = false;
    for (unsigned seen = round_ - 1;;) {
      wait([&] { return round_ != seen; }, crowded);
      seen = round_, crowded = false;
      for (int turn = 0, used = used_; turn < used; ++turn) {
        Desk& desk = desks_[(thread + turn) % used];
        ++desk.visitors;
        // The first desk keeps the same workers, whose caches hold its data.
        if (Job* job = desk.job; job && (&desk != desks_ || thread < job->width)) {
          crowded = ++busy_ > std::max<int>(core_count, job->width);
          if (!crowded && ++job->helpers < job->width) job->work(thread);
          --busy_;
        }
        --desk.visitors;
      }
    }
  }

  // With no core to spare, a worker that spins would slow the callers.
  template <class Ready>
  void wait(const Ready& ready, bool crowded) {
    auto bedtime = std::chrono::steady_clock::now() + kSpinTime;
    while (!crowded && std::chrono::steady_clock::now() < bedtime)
      if (spin(ready)) return;
    std::unique_lock<std::mutex> lock(bed_);
    ++sleeping_;
    crowded ? alarm_.wait(lock) : alarm_.wait(lock, ready);
    --sleeping_;
  }

  Desk desks_[kDesks];
  std::mutex bed_;
  std::condition_variable alarm_;
  alignas(64) std::atomic<unsigned> round_{0};
  std::atomic<int> used_{0}, workers_{0}, sleeping_{0};  // `used_` counts desks
  alignas(64) std::atomic<int> busy_{0}, wanted_{0};     // threads
};

// Never destroyed, so exit need not join the workers. A forked child has none, and starts anew.
Pool* pool = new Pool;
#ifndef _WIN32
const int fork_handler = pthread_atfork(nullptr, nullptr, [] { pool = new Pool; });
#endif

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

void set_threads(int count) { thread_count = std::clamp(count, 1, kMaxThreads); }

int set_own_threads(int count) {
  return std::exchange(own_count, std::clamp(count, 0, kMaxThreads));
}

void set_cores(int count) { core_count = std::clamp(count, 1, kMaxThreads); }

int threads() { return in_task ? 1 : own_count ? own_count : thread_count.load(); }

void run_tasks(Size count, void (*task)(const void*, Size), const void* context) {
  int width = int(std::min<Size>(threads(), count));
  if (width <= 1) {
    for (Size i = 0; i < count; ++i) task(context, i);
    return;
  }
  Job job;
  job.task = task, job.context = context, job.width = width;
  for (int thread = 0; thread < width; ++thread) {
    Range range = share(count, width, thread);
    job.stretches[thread].next.store(range.begin, std::memory_order_relaxed);
    job.stretches[thread].end = range.end;
  }
  pool->run(job);
  if (job.error) std::rethrow_exception(job.error);
}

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
