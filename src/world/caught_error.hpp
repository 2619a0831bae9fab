#pragma once

#include <utility>

#include "terrapin/base/result.hpp"
#include "world/owner_check.hpp"

namespace terrapin::streaming {

/// Calls the caller's own code, and turns what that throws into an error.
template <class Call>
[[nodiscard]] auto catch_all(const char* who, Call call) -> decltype(call()) {
  try {
    return call();
  } catch (const std::exception& thrown) {
    return fail(std::string(who) + " failed: " + thrown.what());
  } catch (...) {
    return fail(std::string(who) + " threw something that is no std::exception");
  }
}

/// The first thing that went wrong in the owner's own code, in the middle of the world's work.
class CaughtError {
 public:
  explicit CaughtError(OwnerCheck& owner) : owner_(owner) {}

  template <class Call>
  void guard(const char* who, Call call) {
    owner_.callbacks.fetch_add(1, std::memory_order_relaxed);
    note(catch_all(who, [&] {
      call();
      return Result<>();
    }));
    owner_.callbacks.fetch_sub(1, std::memory_order_relaxed);
  }
  void note(const Result<>& outcome) { outcome_ = outcome_ ? outcome : outcome_; }
  [[nodiscard]] Result<> take() { return std::exchange(outcome_, {}); }

 private:
  OwnerCheck& owner_;
  Result<> outcome_;
};

}  // namespace terrapin::streaming
