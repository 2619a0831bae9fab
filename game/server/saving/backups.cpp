#include "server/saving/backups.hpp"

#include <fmt/format.h>
#include "platform/user_files.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::game {
namespace {

double mebibytes_of(const WorldOnDisk& world) {
  return static_cast<double>(world.bytes) / (1 << 20);
}

// The newest always stays.
void drop_oldest(const BackupPolicy& policy) {
  double mebibytes = 0;
  int count = 0;
  for (const WorldOnDisk& backup : list_worlds_in(policy.folder)) {
    mebibytes += mebibytes_of(backup);
    ++count;
    if (std::error_code ignored;
        count > 1 && (count > policy.count || mebibytes > policy.mebibytes)) {
      std::filesystem::remove(backup.path, ignored);
    }
  }
}

// A damaged copy must not push out a sound one.
Result<> add_backup(WorldFile& file, const std::filesystem::path& world,
                    const BackupPolicy& policy) {
  if (const double size = mebibytes_of(look_at_world(world)); size > policy.mebibytes) {
    return fail(ErrorKind::too_large,
                fmt::format("it takes {:.0f} MiB, and the setting backups.size allows {}",
                            std::ceil(size), policy.mebibytes));
  }
  const std::filesystem::path path =
      policy.folder / fmt::format("{}, step {}{}", time_stamp(), file.last_step_id(), world_ending);
  return make_folder(policy.folder)
      .and_then([&] { return file.back_up(path); })
      .and_then([&] { return check_world(path); })
      .and_then([&](const WorldReport& report) -> Result<> {
        if (std::error_code ignored; !report.damage.empty()) {
          std::filesystem::remove(path, ignored);
          return fail(ErrorKind::damaged, report.damage.front());
        }
        drop_oldest(policy);
        return {};
      });
}

}  // namespace

AutomaticBackups::AutomaticBackups(std::shared_ptr<WorldFile> file, std::filesystem::path world,
                                   BackupPolicy policy)
    : file_(std::move(file)),
      world_(std::move(world)),
      policy_(std::move(policy)),
      last_step_(file_->last_step_id()),
      due_(std::chrono::steady_clock::now()) {
  if (const std::vector<WorldOnDisk> kept = list_worlds_in(policy_.folder); !kept.empty()) {
    due_ += policy_.interval - std::chrono::seconds(std::clamp<std::int64_t>(
                                   kept.front().age_seconds(), 0, policy_.interval.count()));
  }
}

Result<bool> AutomaticBackups::follow() {
  if (is_running(running_)) {
    return false;
  }
  if (running_.valid()) {
    return Result<>(std::exchange(running_, {}).get())
        .map([] { return true; })
        .map_error([](const Error& cause) {
          return Error{"the world could not be backed up automatically: " + cause.message,
                       cause.kind};
        });
  }
  const auto now = std::chrono::steady_clock::now();
  if (!policy_.folder.empty() && policy_.count > 0 && now >= due_ &&
      file_->last_step_id() != last_step_) {
    last_step_ = file_->last_step_id();
    due_ = now + policy_.interval;
    running_ = start_disk_work([this] { return add_backup(*file_, world_, policy_); });
  }
  return false;
}

}  // namespace terrapin::game
