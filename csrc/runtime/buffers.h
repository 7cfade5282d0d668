// A cache of large buffers: touching a fresh page costs more than the arithmetic on it.
// Any thread may call these.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace oarlock::buffers {

constexpr std::size_t kLeastCached = 16 << 10;

// Aligned to a cache line; null if there is no memory. A `brief` user may get a far larger buffer.
void* allocate(std::size_t bytes, bool zeroed = false, bool brief = false);
void* reallocate(void* data, std::size_t bytes);
void release(void* data);

// For a run whose sizes are new: one large buffer, of which each array takes the lowest free part.
// So its pages serve any size. It goes back to the cache once it is closed and all parts are free.
class Arena;
Arena* open_arena();                                 // null if there is no memory
void* allocate_in(Arena* arena, std::size_t bytes);  // freed by `release`
void close_arena(Arena* arena);

// Addresses whose memory nothing will touch. They pass by the cache, and are no part of its peak.
void* reserve(std::size_t bytes);
void unreserve(void* data);

std::size_t idle_bytes();
// How often two idle buffers have been compared: the cost of the cache's searches.
std::uint64_t comparisons();

void drop_idle();
// Also returns the C heap's free pages to the system, which takes longer. Gives the idle bytes.
std::size_t give_back();

// Tells ASan which part of a reused block is in bounds. In other builds it does nothing.
inline void fence(void* data, std::size_t usable, std::size_t capacity) {
#ifdef __SANITIZE_ADDRESS__
  ASAN_POISON_MEMORY_REGION(data, capacity);
  ASAN_UNPOISON_MEMORY_REGION(data, usable);
#endif
}

}  // namespace oarlock::buffers
