// A save or a backup that runs on a thread of its own. Letting go of its last copy waits for it.
#pragma once

#include <future>
#include "terrapin/base/result.hpp"

namespace terrapin::game {

using DiskWork = std::shared_future<Result<>>;

template <class Work>
DiskWork start_disk_work(Work work) {
  return std::async(std::launch::async, std::move(work));
}

/// It never waits.
inline bool is_running(const DiskWork& work) {
  return work.valid() && work.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

}  // namespace terrapin::game
