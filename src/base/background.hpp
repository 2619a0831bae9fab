#pragma once

#ifdef __linux__
#include <pthread.h>
#include <sys/resource.h>
#endif

namespace terrapin {

/// Waking a batch thread never takes the processor from the thread that draws, and a nice one
/// seldom does later.
inline void become_background_thread() {
#ifdef __linux__
  const sched_param unused{};
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &unused);
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 6);  // on Linux, of this thread alone
  pthread_setname_np(pthread_self(), "terrapin-worker");
#endif
}

}  // namespace terrapin
