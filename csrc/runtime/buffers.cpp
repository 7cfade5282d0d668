#include "runtime/buffers.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace oarlock::buffers {
namespace {

constexpr std::size_t kLine = 64, kHugePage = 2 << 20;
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kLeastMapped = SIZE_MAX;  // the sanitizer watches malloc alone
#else
constexpr std::size_t kLeastMapped = 1 << 20;
#endif
// Idle buffers may bring the total to a quarter above the peak in use, plus this.
constexpr std::size_t kSlack = 32 << 20;
// A buffer that this many requests have passed over goes back to the system.
constexpr std::uint64_t kMostAge = 20000;

// Lies just before the data.
struct Header {
  void* allocation;
  std::size_t capacity;
  std::uint64_t idle_since;
  Header *older, *newer;
};

constexpr std::size_t kMargin = sizeof(Header) + kLine;

Header *oldest, *newest;
std::size_t idle, in_use, peak;
std::uint64_t requests;

Header* header_of(void* data) { return static_cast<Header*>(data) - 1; }

void unlist(Header* header) {
  (header->older ? header->older->newer : oldest) = header->newer;
  (header->newer ? header->newer->older : newest) = header->older;
  idle -= header->capacity;
}

void drop_oldest() {
  Header* header = oldest;
  unlist(header);
#ifdef __linux__
  if (std::size_t bytes = header->capacity + kMargin; bytes >= kLeastMapped)
    return void(munmap(header->allocation, bytes));
#endif
  std::free(header->allocation);
}

// The most recently used that fits, being the likeliest to be in a CPU cache.
Header* reuse(std::size_t bytes, std::size_t most) {
  for (Header* header = newest; header; header = header->older) {
    if (bytes <= header->capacity && header->capacity <= most) {
      unlist(header);
      fence(header + 1, bytes, header->capacity);
      return header;
    }
  }
  return nullptr;
}

// Large buffers bypass malloc, which would keep them in its heap once they are dropped.
void* from_system(std::size_t bytes, bool zeroed) {
#ifdef __linux__
  if (bytes >= kLeastMapped) {
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return nullptr;
    if (bytes >= 2 * kHugePage) madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
  }
#endif
  return zeroed ? std::calloc(bytes, 1) : std::malloc(bytes);
}

Header* create(std::size_t bytes, bool zeroed) {
  void* allocation = from_system(bytes + kMargin, zeroed);
  if (!allocation) return nullptr;
  auto address = reinterpret_cast<std::uintptr_t>(allocation);
  Header* header = header_of(reinterpret_cast<void*>((address + kMargin) / kLine * kLine));
  header->allocation = allocation;
  header->capacity = bytes;
  fence(header + 1, bytes, address + bytes + kMargin - std::uintptr_t(header + 1));
  return header;
}

}  // namespace

void* allocate(std::size_t bytes, bool zeroed, bool brief) {
  if (bytes > SIZE_MAX / 2) return nullptr;
  if (bytes < kLeastCached) {
    Header* header = create(bytes, zeroed);
    return header ? header + 1 : nullptr;
  }
  ++requests;
  Header* header = reuse(bytes, bytes + bytes / 4);
  if (!header && brief && bytes >= kHugePage) header = reuse(bytes, SIZE_MAX);
  if (header && zeroed) std::memset(header + 1, 0, bytes);
  std::size_t needed = in_use + (header ? header->capacity : bytes);
  std::size_t most = std::max(peak, needed);
  while (oldest &&
         (needed + idle > most + most / 4 + kSlack || requests - oldest->idle_since > kMostAge))
    drop_oldest();
  if (!header && !(header = create(bytes, zeroed))) {
    drop_idle();
    if (!(header = create(bytes, zeroed))) return nullptr;
  }
  in_use = needed, peak = most;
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
  if (header->capacity < kLeastCached) return std::free(header->allocation);
  in_use -= header->capacity, idle += header->capacity;
  fence(data, 0, header->capacity);
  header->idle_since = requests;
  header->older = newest, header->newer = nullptr;
  (newest ? newest->newer : oldest) = header;
  newest = header;
}

std::size_t idle_bytes() { return idle; }

void drop_idle() {
  while (oldest) drop_oldest();
  peak = in_use;
}

}  // namespace oarlock::buffers
