// Copies of the open world, each written on a thread of its own while play goes on.
#pragma once

#include "server/saving/disk_work.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::game {

struct BackupPolicy {
  std::filesystem::path folder;  ///< Of this world's alone. Without one, none are made.
  int count = 3;
  double mebibytes = 1024;  ///< For all of them together.
  std::chrono::seconds interval = std::chrono::minutes(30);
};

/// Makes one when the world has been edited and the newest is old enough, and drops the oldest.
class AutomaticBackups {
 public:
  AutomaticBackups(std::shared_ptr<WorldFile> file, std::filesystem::path world,
                   BackupPolicy policy);

  /// Every few seconds. It never waits, and fails once for each backup that could not be made.
  /// True once for each that has been.
  [[nodiscard]] Result<bool> follow();

 private:
  std::shared_ptr<WorldFile> file_;
  std::filesystem::path world_;
  BackupPolicy policy_;
  StepId last_step_;  // at the last backup, or at the opening
  std::chrono::steady_clock::time_point due_;
  DiskWork running_;
};

}  // namespace terrapin::game
