#pragma once

#include <atomic>
#include <thread>

#include "base/assert.hpp"

namespace terrapin::streaming {

/// Catches two threads in one world at once. It remembers a thread only for the length of a call,
/// so the world may be handed on. Its atomics are relaxed, and so hide no race from a sanitiser.
class OwnerCheck {
 public:
  /// Lives through a call that may change the world.
  class Call {
   public:
    explicit Call(OwnerCheck& check) : check_(check) {
      std::thread::id inside;
      is_outermost_ = check.inside_.compare_exchange_strong(inside, std::this_thread::get_id(),
                                                            std::memory_order_relaxed);
      TERRAPIN_ASSERT(is_outermost_ || inside == std::this_thread::get_id(), two_threads);
    }
    ~Call() {
      if (is_outermost_) {
        check_.inside_.store({}, std::memory_order_relaxed);
      }
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

   private:
    OwnerCheck& check_;
    bool is_outermost_;
  };

  /// Any thread may read while nothing is changing, as it is not while the owner's own code runs.
  void check_read() const {
    const std::thread::id inside = inside_.load(std::memory_order_relaxed);
    TERRAPIN_ASSERT(inside == std::thread::id() || inside == std::this_thread::get_id() ||
                        callbacks.load(std::memory_order_relaxed) > 0,
                    two_threads);
  }

  std::atomic<int> callbacks = 0;  ///< How many of the owner's own are running.

 private:
  static constexpr const char* two_threads =
      "a second thread used a World while another was inside it; one thread at a time makes every "
      "call";

  std::atomic<std::thread::id> inside_;
};

}  // namespace terrapin::streaming
