// Working memory for kernels, from a stack of blocks that each thread has.
#pragma once

#include "runtime/call.h"

namespace oarlock {

void* push_scratch(Size bytes);
void pop_scratch();

// Uninitialised, aligned memory that lasts for a scope and is then reused by the same thread.
template <class T>
class Scratch {
 public:
  explicit Scratch(Size count) : data_(static_cast<T*>(push_scratch(count * Size(sizeof(T))))) {}
  Scratch(const Scratch&) = delete;
  ~Scratch() { pop_scratch(); }
  operator T*() const { return data_; }

 private:
  T* data_;
};

}  // namespace oarlock
