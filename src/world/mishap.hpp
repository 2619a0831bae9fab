#pragma once

#include <utility>

#include "terrapin/base/result.hpp"

namespace terrapin::streaming {

/// The first thing that the owner's own code threw, in the middle of the world's work.
class Mishap {
 public:
  template <class Call>
  void guard(const char* who, Call call) {
    try {
      call();
    } catch (const std::exception& thrown) {
      outcome_ = outcome_ ? fail(std::string(who) + " failed: " + thrown.what()) : outcome_;
    }
  }
  Result<> take() { return std::exchange(outcome_, {}); }

 private:
  Result<> outcome_;
};

}  // namespace terrapin::streaming
