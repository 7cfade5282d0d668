#include "runtime/pool.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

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

struct Rehearsal {
  int threads;
  Timetable timetable;
};
thread_local Rehearsal* rehearsal = nullptr;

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

// The tasks are cut into a stretch for each of `width` seats. A thread begins on the stretch of its
// seat, whose data its cache is likely to hold. Then it draws tickets, each of which names a
// stretch that it must see to its end. So the caller never waits for a worker that has not woken.
// With a fixed number of tickets for each stretch, the threads need not each look at all the
// others'.
struct Job {
  static constexpr int kTicketsEach = 2;
  struct alignas(64) Stretch {
    std::atomic<Size> next;
    Size end;
  };

  void (*task)(const void*, Size);
  const void* context;
  int width;
  std::atomic<bool> failed{false};
  std::exception_ptr error;
  alignas(64) std::atomic<int> helpers{0}, tickets{0};
  Stretch stretches[kMaxThreads];

  void work(int seat) {
    in_task = true;
    try {
      finish(stretches[seat]);
      const int end = kTicketsEach * width;
      for (int ticket; tickets < end && (ticket = tickets++) < end;)
        finish(stretches[ticket % width]);
    } catch (...) {
      if (!failed.exchange(true)) error = std::current_exception();
    }
    in_task = false;
  }

  void finish(Stretch& stretch) {
    // The counter is read before it is raised, since a read costs far less than a write.
    for (Size i; stretch.next < stretch.end && (i = stretch.next++) < stretch.end;)
      task(context, i);
  }
};

// Each caller posts its job at a desk and takes seat 0 there. The other seats of the first desk
// belong to the workers of those numbers, whose caches hold its data. At the other desks any worker
// helps while there is a core for it.
class Pool {
 public:
  void run(Job& job) {
    Desk* desk =
        std::find_if(desks_, desks_ + kDesks, [](Desk& d) { return !d.taken.exchange(true); });
    if (desk == desks_ + kDesks) return job.work(0);
    int cores = std::max<int>(core_count, job.width);
    int seats = wanted_.fetch_add(job.width) + job.width;
    if (int needed = std::min(seats, cores) - 1; needed > workers_) hire(needed);
    for (int used = used_; used <= desk - desks_;) used_.compare_exchange_weak(used, used + 1);
    bool crowded = ++busy_ >= cores;
    desk->job = &job, desk->width = job.width;
    ++round_;
    if (!crowded) wake_next(*desk, 0, job.width);
    job.work(0);
    desk->width = 0, desk->job = nullptr;
    while (!spin([&] { return desk->visitors == 0; })) continue;
    --busy_, wanted_ -= job.width;
    desk->taken = false;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr int kDesks = 64, kWokenByEach = 4;
  struct alignas(64) Desk {
    std::atomic<Job*> job{nullptr};
    std::atomic<int> width{0}, visitors{0};
    std::atomic<bool> taken{false};
  };
  struct alignas(64) Bed {
    std::atomic<bool> sleeping{false};
    std::mutex mutex;
    std::condition_variable alarm;
  };

  void hire(int count) {
    std::lock_guard<std::mutex> lock(hiring_);
    try {
      for (; workers_ < count; ++workers_) std::thread(&Pool::serve, this, workers_ + 1).detach();
    } catch (const std::system_error&) {  // at the limit of threads, make do with those there are
      thread_count = core_count = workers_ + 1;
    }
  }

  // A thread that takes a seat wakes the workers for a few more, so waking spreads as a tree. The
  // other desks wake the last workers, which the first desk is least likely to need.
  void wake_next(const Desk& desk, int seat, int width) {
    const int workers = workers_, first = kWokenByEach * seat + 1;
    for (int next = first; next < std::min({first + kWokenByEach, width, workers + 1}); ++next) {
      Bed& bed = beds_[&desk == desks_ ? next : workers + 1 - next];
      if (!bed.sleeping) continue;
      std::lock_guard<std::mutex> lock(bed.mutex);
      bed.sleeping = false;
      bed.alarm.notify_one();
    }
  }

  void serve(int worker) {
    // Only work puts bedtime off, so the workers that narrow jobs leave out fall asleep.
    for (auto bedtime = Clock::now() + kSpinTime;;) {
      const unsigned seen = round_;
      bool crowded = false;
      for (int turn = 0, used = used_; turn < used; ++turn) {
        Desk& desk = desks_[(worker + turn) % used];
        if (desk.width <= (&desk == desks_ ? worker : 0)) continue;
        crowded = !visit(desk, worker);
        bedtime = Clock::now() + kSpinTime;
      }
      // With no core to spare, a worker that spins would slow the callers.
      auto posted = [&] { return round_ != seen; };
      bool called = false;
      while (!crowded && !called && Clock::now() < bedtime) called = spin(posted);
      if (called) continue;
      Bed& bed = beds_[worker];
      std::unique_lock<std::mutex> lock(bed.mutex);
      bed.sleeping = true;
      if (!crowded && posted()) {  // its caller may have found this bed empty
        bed.sleeping = false;
        continue;
      }
      bed.alarm.wait(lock, [&] { return !bed.sleeping; });
      bedtime = Clock::now() + kSpinTime;  // even if the job that woke it is over by now
    }
  }

  // Helps with the desk's job, if that has a seat left. False if there is no core for this worker.
  bool visit(Desk& desk, int worker) {
    bool room = true;
    ++desk.visitors;
    if (Job* job = desk.job) {
      int cores = std::max<int>(core_count, job->width);
      bool contended = wanted_ > cores;  // only then is it worth counting the workers
      room = !contended || ++busy_ <= cores;
      if (room) {
        int seat = &desk == desks_ ? worker : ++job->helpers;
        if (seat < job->width) {
          wake_next(desk, seat, job->width);
          job->work(seat);
        }
      }
      if (contended) --busy_;
    }
    --desk.visitors;
    return room;
  }

  Desk desks_[kDesks];
  Bed beds_[kMaxThreads];
  std::mutex hiring_;
  alignas(64) std::atomic<unsigned> round_{0};  // counts the jobs posted, for workers to spin on
  std::atomic<int> used_{0}, workers_{0};       // the desks ever used, and the workers hired
  // The threads at work, and the seats of all the jobs that are posted.
  alignas(64) std::atomic<int> busy_{0}, wanted_{0};
};

void rehearse_job(Size count, void (*task)(const void*, Size), const void* context) {
  std::vector<double>& times = rehearsal->timetable.emplace_back();
  times.reserve(count + 1);
  Swapped<bool> nested(in_task, true);
  for (Size i = 0; i <= count; ++i) {
    auto now = std::chrono::steady_clock::now().time_since_epoch();
    times.push_back(std::chrono::duration<double>(now).count());
    if (i < count) task(context, i);
  }
}

// Never destroyed, so exit need not join the workers. A forked child has none, and starts anew.
Pool* pool = new Pool;
#ifndef _WIN32
const int fork_handler = pthread_atfork(nullptr, nullptr, [] { pool = new Pool; });
#endif

}  // namespace

void set_threads(int count) { thread_count = std::clamp(count, 1, kMaxThreads); }

int set_own_threads(int count) {
  return std::exchange(own_count, std::clamp(count, 0, kMaxThreads));
}

void set_cores(int count) { core_count = std::clamp(count, 1, kMaxThreads); }

int threads() {
  if (in_task) return 1;
  return rehearsal ? rehearsal->threads : own_count ? own_count : thread_count.load();
}

Timetable rehearse(int count, const std::function<void()>& body) {
  Rehearsal own{std::clamp(count, 1, kMaxThreads), {}};
  Swapped<Rehearsal*> begun(rehearsal, &own);
  body();
  return std::move(own.timetable);
}

void run_tasks(Size count, void (*task)(const void*, Size), const void* context) {
  int width = int(std::min<Size>(threads(), count));
  if (width <= 1) {
    for (Size i = 0; i < count; ++i) task(context, i);
    return;
  }
  if (rehearsal) return rehearse_job(count, task, context);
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

}  // namespace oarlock
