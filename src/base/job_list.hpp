#pragma once

#include "terrapin/base/jobs.hpp"

namespace terrapin {

/// A queue threaded through Job::next. It owns nothing and never allocates.
template <class T>
class JobList {
 public:
  bool empty() const { return first_ == nullptr; }

  void push(T& job) {
    job.next = nullptr;
    if (empty()) {
      first_ = &job;
    } else {
      last_->next = &job;
    }
    last_ = &job;
  }

  /// Null when empty.
  T* pop() {
    T* job = first_;
    if (job != nullptr) {
      first_ = static_cast<T*>(job->next);
    }
    return job;
  }

 private:
  T* first_ = nullptr;
  T* last_ = nullptr;
};

}  // namespace terrapin
