#include "runtime/buffers.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <new>
#include <set>
#include <thread>

#ifndef _WIN32
#include <pthread.h>
#endif
#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace oarlock::buffers {

// Lies just before the data.
struct Header {
  void* allocation;
  std::size_t capacity;
  std::uint64_t turn, second;  // when it became idle, by the counts of requests and of seconds
  Header *older, *newer;
  std::size_t room;  // how far an arena's capacity may grow: untouched pages cost nothing
  Arena* arena;      // that this is a part of
};

namespace {

constexpr std::size_t kLine = 64, kHugePage = 2 << 20;
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kLeastMapped = SIZE_MAX;  // the sanitizer watches malloc alone
#else
[[maybe_unused]] constexpr std::size_t kLeastMapped = 1 << 20;
#endif
// Idle buffers may bring the total to a quarter above the peak in use, plus this.
constexpr std::size_t kSlack = 32 << 20;
// A buffer that this many requests have passed over goes back to the system.
constexpr std::uint64_t kMostAge = 20000;
// So does one that has been idle for so many seconds, and all of them after a quiet spell.
constexpr std::uint64_t kMostSeconds = 10, kQuietSeconds = 2;

static_assert(sizeof(Header) <= kLine);
constexpr std::size_t kMargin = sizeof(Header) + kLine;
// The addresses that an arena reserves.
#if defined(_WIN32) || defined(__SANITIZE_ADDRESS__)  // there even untouched memory counts
constexpr std::size_t kRoom = 128 << 20;
#else
constexpr std::size_t kRoom = 1 << 30;
#endif

Header* header_of(void* data) { return static_cast<Header*>(data) - 1; }

// Large buffers bypass malloc, which would keep them in its heap once they are dropped.
void* from_system(std::size_t bytes, bool zeroed, bool huge) {
#ifdef __linux__
  if (bytes >= kLeastMapped) {
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return nullptr;
    if (huge && bytes >= 2 * kHugePage) madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
  }
#endif
  return zeroed ? std::calloc(bytes, 1) : std::malloc(bytes);
}

Header* create(std::size_t bytes, bool zeroed, bool huge = true) {
  void* allocation = from_system(bytes + kMargin, zeroed, huge);
  if (!allocation) return nullptr;
  auto address = reinterpret_cast<std::uintptr_t>(allocation);
  Header* header = header_of(reinterpret_cast<void*>((address + kMargin) / kLine * kLine));
  *header = {allocation, bytes};
  fence(header + 1, bytes, address + bytes + kMargin - std::uintptr_t(header + 1));
  return header;
}

void destroy(Header* header) {
#ifdef __linux__
  if (std::size_t bytes = std::max(header->capacity, header->room) + kMargin; bytes >= kLeastMapped)
    return void(munmap(header->allocation, bytes));
#endif
  std::free(header->allocation);
}

// glibc keeps the pages of freed blocks that lie below a live one.
void trim_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

std::mutex guard;  // of all that follows
using Lock = std::lock_guard<std::mutex>;

std::size_t idle, in_use, peak;  // bytes
std::size_t open_arenas;
std::uint64_t requests, seconds, compared;
bool watched;  // whether a thread runs `watch`

// Of equal ones the most recently used comes first, being the likeliest to be in a CPU cache.
struct SmallerFirst {
  bool operator()(const Header* a, const Header* b) const {
    ++compared;
    if (a->capacity != b->capacity) return a->capacity < b->capacity;
    return a->turn != b->turn ? a->turn > b->turn : a < b;
  }
};

// The idle buffers, by size and by age. Never destroyed, since arrays may be freed during exit.
auto& by_size = *new std::set<Header*, SmallerFirst>;
Header *oldest, *newest;

void unlist(Header* header) {
  by_size.erase(header);
  (header->older ? header->older->newer : oldest) = header->newer;
  (header->newer ? header->newer->older : newest) = header->older;
  idle -= header->capacity;
}

void drop(Header* header) {
  unlist(header);
  destroy(header);
}

template <class Condition>
void drop_oldest_while(const Condition& holds) {
  while (oldest && holds(*oldest)) drop(oldest);
}

// For runs of varying size, whose inputs and outputs would pile up. It spares the arenas.
void drop_idle_before(std::uint64_t turn) {
  for (Header *header = oldest, *next; header && header->turn < turn; header = next) {
    next = header->newer;
    if (!header->room) drop(header);
  }
}

void drop_all() {
  drop_oldest_while([](const Header&) { return true; });
  peak = in_use;
}

// The smallest idle buffer with a capacity from `bytes` to `most`, or null.
Header* reuse(std::size_t bytes, std::size_t most) {
  Header wanted{nullptr, bytes, UINT64_MAX};
  auto found = by_size.lower_bound(&wanted);
  if (found == by_size.end() || (*found)->capacity > most) return nullptr;
  Header* header = *found;
  unlist(header);
  fence(header + 1, bytes, header->capacity);
  return header;
}

// An idle buffer that was an arena, with its capacity raised to `bytes`.
Header* reuse_room(std::size_t bytes) {
  Header* header = newest;
  while (header && header->room < bytes) header = header->older;
  if (!header) return nullptr;
  unlist(header);
  header->capacity = std::max(header->capacity, bytes);
  fence(header + 1, bytes, header->capacity);
  return header;
}

// Ages the idle buffers by the clock, since the program may never ask for a buffer again. It runs
// in a thread of its own, for as long as much is idle.
void watch() {
  for (std::uint64_t seen = 0, quiet = 0;;) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    Lock lock(guard);
    ++seconds;
    quiet = requests == seen ? quiet + 1 : 0;
    seen = requests;
    std::size_t before = idle;
    if (quiet >= kQuietSeconds) drop_all();
    drop_oldest_while([](const Header& header) { return seconds - header.second > kMostSeconds; });
    if (before - idle > kSlack) trim_heap();
    watched = idle > kSlack;
    if (!watched) return;
  }
}

#ifndef _WIN32
const int fork_handlers = pthread_atfork([] { guard.lock(); }, [] { guard.unlock(); },
                                         [] { watched = false, guard.unlock(); });
#endif

}  // namespace

class Arena {
 public:
  explicit Arena(Header* block) : block_(block), touched_(block->capacity) {}

  Header* take(std::size_t bytes) {
    std::size_t size = kLine + (bytes + kLine - 1) / kLine * kLine, start = 0;
    Lock lock(guard);
    auto next = parts_.begin();
    for (; next != parts_.end() && next->first - start < size; ++next) start = next->second;
    if (size > block_->room - start) return nullptr;
    parts_.emplace_hint(next, start, start + size);
    touched_ = std::max(touched_, start + size);
    Header* part = header_of(data() + start + kLine);
    fence(data() + start, kLine + bytes, size);
    *part = {nullptr, bytes}, part->arena = this;
    return part;
  }

  void give_back(Header* part) {
    std::unique_lock<std::mutex> lock(guard);
    parts_.erase(reinterpret_cast<char*>(part + 1) - kLine - data());
    end_if_unused(std::move(lock));
  }

  void close() {
    std::unique_lock<std::mutex> lock(guard);
    open_ = false;
    --open_arenas;
    end_if_unused(std::move(lock));
  }

 private:
  char* data() const { return reinterpret_cast<char*>(block_ + 1); }

  // Once it is closed and has no parts, the block goes to the cache, with the size that was
  // touched.
  void end_if_unused(std::unique_lock<std::mutex> lock) {
    if (open_ || !parts_.empty()) return;
    in_use += touched_ - block_->capacity;
    peak = std::max(peak, in_use);
    block_->capacity = touched_;
    lock.unlock();
    release(block_ + 1);
    delete this;
  }

  Header* block_;
  std::size_t touched_;                       // the bytes that parts have ever reached
  std::map<std::size_t, std::size_t> parts_;  // the end of each part in use, by its start
  bool open_ = true;
};

Arena* open_arena() {
  Lock lock(guard);
  ++requests;
  Header* block = reuse_room(kLeastCached);
  static std::uint64_t last_opened;
  drop_idle_before(last_opened);  // what the last run had no use for
  last_opened = requests;
  if (!block) {
    block = create(kRoom, false);
    if (!block) return nullptr;
    block->room = kRoom, block->capacity = kLeastCached;
  }
  in_use += block->capacity, ++open_arenas;
  return new Arena(block);
}

void* allocate_in(Arena* arena, std::size_t bytes) {
  Header* part = arena && bytes < kRoom ? arena->take(bytes) : nullptr;
  return part ? part + 1 : allocate(bytes);
}

void close_arena(Arena* arena) {
  if (arena) arena->close();
}

void* allocate(std::size_t bytes, bool zeroed, bool brief) {
  if (bytes > SIZE_MAX / 2) return nullptr;
  if (bytes < kLeastCached) {
    Header* header = create(bytes, zeroed);
    return header ? header + 1 : nullptr;
  }
  std::unique_lock<std::mutex> lock(guard);
  ++requests;
  Header* header = reuse(bytes, brief && bytes >= kHugePage ? SIZE_MAX : bytes + bytes / 4);
  if (!header && brief && bytes >= kHugePage) header = reuse_room(bytes);
  if (!header && open_arenas && bytes >= kHugePage) drop_idle_before(requests);
  bool dirty = header;
  std::size_t needed = in_use + (header ? header->capacity : bytes);
  std::size_t most = std::max(peak, needed);
  drop_oldest_while([&](const Header& old) {
    return needed + idle > most + most / 4 + kSlack || requests - old.turn > kMostAge;
  });
  if (!header) header = create(bytes, zeroed);
  if (!header) {
    drop_all();
    header = create(bytes, zeroed);
    if (!header) return nullptr;
  }
  in_use = needed, peak = most;
  lock.unlock();
  if (dirty && zeroed) std::memset(header + 1, 0, bytes);
  return header + 1;
}

void* reallocate(void* data, std::size_t bytes) {
  void* moved = allocate(bytes);
  if (moved && data) {
    fence(data, header_of(data)->capacity, 0);
    std::memcpy(moved, data, std::min(bytes, header_of(data)->capacity));
    release(data);
  }
  return moved;
}

void release(void* data) {
  if (!data) return;
  Header* header = header_of(data);
  if (header->arena) return header->arena->give_back(header);
  if (header->capacity < kLeastCached) return std::free(header->allocation);
  Lock lock(guard);
  in_use -= header->capacity;
  header->turn = requests, header->second = seconds;
  try {
    by_size.insert(header);
  } catch (const std::bad_alloc&) {
    return destroy(header);
  }
  fence(data, 0, header->capacity);
  header->older = newest, header->newer = nullptr;
  (newest ? newest->newer : oldest) = header;
  newest = header, idle += header->capacity;
  if (watched || idle <= kSlack) return;
  watched = true;
  try {
    std::thread(watch).detach();
  } catch (const std::exception&) {  // at the limit of threads, only requests age the buffers
  }
}

void* reserve(std::size_t bytes) {
  Header* header = bytes < SIZE_MAX / 2 ? create(bytes, false, false) : nullptr;
  return header ? header + 1 : nullptr;
}

void unreserve(void* data) { destroy(header_of(data)); }

std::size_t idle_bytes() {
  Lock lock(guard);
  return idle;
}

std::uint64_t comparisons() {
  Lock lock(guard);
  return compared;
}

void drop_idle() {
  Lock lock(guard);
  drop_all();
}

std::size_t give_back() {
  Lock lock(guard);
  std::size_t before = idle;
  drop_all();
  trim_heap();
  return before;
}

}  // namespace oarlock::buffers
