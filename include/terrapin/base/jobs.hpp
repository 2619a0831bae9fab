// Where background work runs. Use the engine's thread pool, or implement JobRunner on your own.
//
// The submitter owns a job, and keeps it alive until it has run. Several worlds may share a runner.
#pragma once

#include <cstdint>
#include <memory>

namespace terrapin {

class Job {
 public:
  virtual ~Job() = default;

  /// The job may be reused or destroyed before this returns: do not touch it afterwards.
  virtual void run() noexcept = 0;

  /// For the runner to queue jobs without allocating.
  Job* next = nullptr;
};

enum class Urgency : std::uint8_t {
  normal,
  urgent,  ///< The player is waiting for it: run it before any normal job.
};

class JobRunner {
 public:
  virtual ~JobRunner() = default;

  /// Must run the job exactly once: now, or later on another thread. It may not leave it for the
  /// world's owner to run, since that one waits for jobs. Any thread may call.
  virtual void submit(Job& job, Urgency urgency) = 0;
};

/// Starts `threads` workers; 0 picks a number that suits the machine. Its destructor finishes what
/// was submitted and joins them.
std::shared_ptr<JobRunner> make_thread_pool(int threads = 0);

/// Runs each job inside `submit`.
std::shared_ptr<JobRunner> make_inline_runner();

}  // namespace terrapin
