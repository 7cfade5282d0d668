// A cache of large buffers: touching a fresh page costs more than the arithmetic on it.
// The GIL guards it.
#pragma once

#include <cstddef>

namespace oarlock::buffers {

constexpr std::size_t kLeastCached = 16 << 10;

// Aligned to a cache line; null if there is no memory.
void* allocate(std::size_t bytes, bool zeroed = false);
void* reallocate(void* data, std::size_t bytes);
void release(void* data);

std::size_t idle_bytes();
void drop_idle();

}  // namespace oarlock::buffers
