#include "terrapin/base/jobs.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "base/job_list.hpp"

#include "base/background.hpp"

namespace terrapin {
namespace {

class ThreadPool final : public JobRunner {
 public:
  explicit ThreadPool(int threads) {
    workers_.reserve(threads);
    for (int i = 0; i < threads; ++i) {
      workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
  }

  void submit(Job& job, Urgency urgency) override {
    {
      const std::scoped_lock lock(mutex_);
      (urgency == Urgency::urgent ? urgent_ : normal_).push(job);
    }
    wake_.notify_one();
  }

 private:
  void work(const std::stop_token& stop) {
    become_background_thread();
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [this] { return !urgent_.empty() || !normal_.empty(); })) {
      Job* job = (urgent_.empty() ? normal_ : urgent_).pop();
      lock.unlock();
      job->run();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any wake_;
  JobList<Job> urgent_;
  JobList<Job> normal_;
  std::vector<std::jthread> workers_;  // last, so that they are joined first
};

class InlineRunner final : public JobRunner {
 public:
  void submit(Job& job, Urgency /*urgency*/) override { job.run(); }
};

}  // namespace

std::shared_ptr<JobRunner> make_thread_pool(int threads) {
  // One core is left for drawing, unless that would leave a single worker.
  const int suited = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 1, 2, 16);
  return std::make_shared<ThreadPool>(threads > 0 ? threads : suited);
}

std::shared_ptr<JobRunner> make_inline_runner() {
  return std::make_shared<InlineRunner>();
}

}  // namespace terrapin
