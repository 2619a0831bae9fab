#include "world/streaming/task_queue.hpp"

#include "world/caught_error.hpp"

namespace terrapin::streaming {

void Task::run() noexcept {
  outcome_ = catch_all("a background job", [this] { return work(); });
  // Notifying under the lock keeps the queue alive until this thread has done with it.
  TaskQueue& queue = *queue_;
  const std::scoped_lock lock(queue.mutex_);
  (urgency_ == Urgency::urgent ? queue.urgent_back_ : queue.back_).push(*this);
  if (++queue.back_count_ >= queue.awaited_) {
    queue.returned_.notify_one();
  }
}

void TaskQueue::submit(Task& task, Urgency urgency) {
  task.queue_ = this;
  task.urgency_ = urgency;
  ++out_;
  urgent_out_ += urgency == Urgency::urgent ? 1 : 0;
  runner_.submit(task, urgency);
}

std::optional<Result<>> TaskQueue::finish_one() {
  std::unique_lock lock(mutex_);
  Task* task = (urgent_back_.empty() ? back_ : urgent_back_).pop();
  back_count_ -= task != nullptr ? 1 : 0;
  lock.unlock();
  if (task == nullptr) {
    return std::nullopt;
  }
  --out_;
  urgent_out_ -= task->urgency_ == Urgency::urgent ? 1 : 0;
  task->finish(task->outcome_.has_value());
  task->home_->push(*task);
  return task->outcome_;
}

void TaskQueue::wait() {
  std::unique_lock lock(mutex_);
  returned_.wait(lock, [this] { return out_ == 0 || !back_.empty() || !urgent_back_.empty(); });
}

void TaskQueue::wait_for_several() {
  std::unique_lock lock(mutex_);
  awaited_ = (out_ + 2) / 3;
  returned_.wait(lock, [this] { return back_count_ >= awaited_; });
  awaited_ = 0;
}

bool TaskQueue::wait_for_urgent(std::chrono::steady_clock::time_point deadline) {
  if (urgent_out_ == 0 || std::chrono::steady_clock::now() >= deadline) {
    return false;
  }
  std::unique_lock lock(mutex_);
  return returned_.wait_until(lock, deadline, [this] { return !urgent_back_.empty(); });
}

void TaskQueue::drain() {
  while (out_ > 0) {
    wait();
    finish_one();
  }
}

}  // namespace terrapin::streaming
