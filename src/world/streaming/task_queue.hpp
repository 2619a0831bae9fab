// Work that goes out to a worker and comes back to the world's owner.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "base/job_list.hpp"
#include "terrapin/base/result.hpp"

namespace terrapin::streaming {

class TaskQueue;

class Task : public Job {
 public:
  void run() noexcept final;

 protected:
  /// On a worker. It reads the task's own snapshot and what never changes, and nothing else.
  [[nodiscard]] virtual Result<> work() = 0;
  /// On the owner: takes the result in if there is one, and lets go of the snapshot.
  virtual void finish(bool succeeded) = 0;

 private:
  friend class TaskQueue;
  template <class T>
  friend class TaskPool;

  TaskQueue* queue_ = nullptr;
  JobList<Task>* home_ = nullptr;
  Urgency urgency_ = Urgency::normal;
  Result<> outcome_;
};

/// Only the owner calls it.
class TaskQueue {
 public:
  /// Enough to keep workers busy through a slow frame; few enough that the order stays fresh.
  static constexpr int normal_capacity = 96;
  static constexpr int capacity = normal_capacity + 32;

  explicit TaskQueue(JobRunner& runner) : runner_(runner) {}

  bool has_room(Urgency urgency) const {
    return out_ < (urgency == Urgency::urgent ? capacity : normal_capacity);
  }
  int out() const { return out_; }
  int urgent_out() const { return urgent_out_; }

  void submit(Task& task, Urgency urgency);
  /// Takes in one task that has come back, urgent ones first. Nothing if none has.
  std::optional<Result<>> finish_one();
  /// Waits for a task to come back, if any is out.
  void wait();
  /// Waits for a third of those that are out: few enough that the workers
  /// still have some, and enough to be worth choosing the next for.
  void wait_for_several();
  /// The same for an urgent one. False if none came in time.
  bool wait_for_urgent(std::chrono::steady_clock::time_point deadline);
  /// Takes in every task that is out, ignoring failures.
  void drain();

 private:
  friend class Task;

  JobRunner& runner_;
  int out_ = 0;
  int urgent_out_ = 0;
  std::mutex mutex_;
  int awaited_ = 0;  // how many must be back before the owner is woken
  int back_count_ = 0;
  std::condition_variable returned_;
  JobList<Task> back_;
  JobList<Task> urgent_back_;
};

/// As many tasks of one kind as can be out at once, so that starting one allocates nothing.
template <class T>
class TaskPool {
 public:
  template <class... Arguments>
  explicit TaskPool(Arguments&... arguments) {
    for (int i = 0; i < TaskQueue::capacity; ++i) {
      Task& task = tasks_.emplace_back(arguments...);
      task.home_ = &idle_;
      idle_.push(task);
    }
  }

  /// The queue must have room. The task returns here by itself.
  T& take() { return static_cast<T&>(*idle_.pop()); }

 private:
  std::deque<T> tasks_;
  JobList<Task> idle_;
};

}  // namespace terrapin::streaming
