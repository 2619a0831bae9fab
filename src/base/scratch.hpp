#pragma once

#include <memory>

namespace terrapin {

/// This thread's own T, for working memory too large for a stack and too dear to allocate each
/// time. Nothing may be carried in it from one use to the next.
template <class T>
T& scratch() {
  thread_local const std::unique_ptr<T> memory = std::make_unique<T>();
  return *memory;
}

}  // namespace terrapin
