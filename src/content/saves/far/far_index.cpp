#include "content/saves/far/far_index.hpp"

#include <fstream>
#include <glm/vec2.hpp>
#include <numeric>

#include "base/background.hpp"
#include "formats/reading.hpp"

namespace terrapin::saves {
namespace {

// Enough for the widest view of each level. One of level 1 takes about 1 MiB.
constexpr std::size_t kept_at_level_1 = 32;
constexpr std::uintmax_t most_cached_bytes = 64 << 20;
constexpr int most_survey_threads = 8;

using FineCache = gen::RecentCache<Made<Columns>>;

}  // namespace

FarIndex::FarIndex(const ChunkSource& source, RegionSurveyor surveyor,
                   std::filesystem::path cache_folder, int threads)
    : surveyor_(surveyor),
      cache_folder_(std::move(cache_folder)),
      thread_count_(threads > 0 ? threads
                                : std::clamp(static_cast<int>(std::thread::hardware_concurrency()),
                                             1, most_survey_threads)),
      fine_levels_{FineCache(kept_at_level_1), FineCache(2 * kept_at_level_1),
                   FineCache(4 * kept_at_level_1)} {
  for (const auto& [region, stamp] : source.regions) {
    entries_.try_emplace(region);
  }
}

std::filesystem::path FarIndex::file_of(RegionPlace region) const {
  return cache_folder_ / fmt::format("{}.{}", region.x, region.z);
}

std::string FarIndex::read_cache(RegionPlace region) const {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file_of(region), error);
  std::string bytes(cache_folder_.empty() || error || size > most_cached_bytes ? 0 : size, '\0');
  std::ifstream(file_of(region), std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

// One that has damage is not cached, so that the damage is told each time, and a chunk that was
// only being written is read again.
RegionSurvey FarIndex::survey_anew(RegionPlace region, const std::stop_token& stop) const {
  bool is_sound = false;
  RegionSurvey survey = surveyor_.survey(region, stop, is_sound);
  if (is_sound && !cache_folder_.empty()) {
    std::error_code ignored;
    std::filesystem::create_directories(cache_folder_, ignored);
    // It has checksums, so it needs neither a rename nor a sync.
    if ((std::ofstream(file_of(region), std::ios::binary) << survey.packed).flush()) {
      std::string().swap(survey.packed);
    }
  }
  return survey;
}

void FarIndex::work_on(Entries::value_type& entry, std::unique_lock<std::mutex>& lock,
                       const std::stop_token& stop) const {
  const RegionPlace region = entry.first;
  entry.second.is_taken = true;
  lock.unlock();
  Result<RegionSurvey> cached = surveyor_.unpack(region, read_cache(region));
  auto survey =
      std::make_unique<const RegionSurvey>(cached ? std::move(*cached) : survey_anew(region, stop));
  lock.lock();
  entry.second.survey = std::move(survey);
  finished_.push_back(region);
  progress_.notify_all();
}

// Twice as nice as the workers, whose land is nearer.
void FarIndex::work(const std::stop_token& stop) const {
  become_background_thread();
  become_background_thread();
  const auto remoteness = [&](const Entries::value_type& entry) {
    const auto apart = [](int region, int cell) { return (region + 0.5) * region_metres - cell; };
    const glm::dvec2 away(apart(entry.first.x, eye_.x), apart(entry.first.z, eye_.z));
    return std::pair(entry.second.is_taken, away.x * away.x + away.y * away.y);
  };
  for (std::unique_lock lock(mutex_); !stop.stop_requested();) {
    const auto nearest = std::ranges::min_element(entries_, {}, remoteness);
    if (nearest == entries_.end() || nearest->second.is_taken) {
      return;
    }
    work_on(*nearest, lock, stop);
  }
}

int FarIndex::steer(std::optional<BlockPos> eye) const {
  const std::scoped_lock lock(mutex_);
  eye_ = eye.value_or(eye_);
  while (std::ssize(threads_) < thread_count_) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
  return static_cast<int>(entries_.size() - finished_.size());
}

// The caller helps, and starts the threads only if more than one region is needed.
void FarIndex::finish(const Box& box) const {
  const RegionPlace low = ChunkPlace::holding(box.min.x, box.min.z).region();
  const RegionPlace high = ChunkPlace::holding(box.max.x, box.max.z).region();
  std::unique_lock lock(mutex_);
  std::vector<Entries::value_type*> needed;
  for (auto entry = entries_.lower_bound(low); entry != entries_.upper_bound(high); ++entry) {
    if (entry->first.z >= low.z && entry->first.z <= high.z && !entry->second.survey) {
      needed.push_back(&*entry);
    }
  }
  if (needed.size() > 1 && threads_.empty()) {
    lock.unlock();
    steer(BlockPos{std::midpoint(box.min.x, box.max.x), 0, std::midpoint(box.min.z, box.max.z)});
    lock.lock();
  }
  for (Entries::value_type* entry : needed) {
    if (!entry->second.is_taken) {
      work_on(*entry, lock, {});
    }
  }
  for (const Entries::value_type* entry : needed) {
    progress_.wait(lock, [&] { return entry->second.survey != nullptr; });
  }
}

std::optional<RegionPlace> FarIndex::finished(std::size_t index) const {
  const std::scoped_lock lock(mutex_);
  return index < finished_.size() ? std::optional(finished_[index]) : std::nullopt;
}

const RegionSurvey* FarIndex::find(RegionPlace region) const {
  const auto found = entries_.find(region);  // none is ever added or taken away
  if (found == entries_.end()) {
    return nullptr;
  }
  const std::scoped_lock lock(mutex_);
  return found->second.survey.get();
}

std::shared_ptr<const Columns> FarIndex::level(RegionPlace region, int which) const {
  const RegionSurvey& survey = *find(region);
  if (which >= first_coarse_level) {
    return {std::shared_ptr<void>(), &survey.level(which)};
  }
  const std::function<Columns()> unpack = [&] {
    Result<Columns> columns = surveyor_.unpack_level(
        region, survey.packed.empty() ? read_cache(region) : survey.packed, which);
    if (!columns) {  // the cache has been cleared, or damaged
      bool is_sound = false;
      const std::string packed = surveyor_.survey(region, {}, is_sound).packed;
      std::error_code ignored;
      std::filesystem::remove(file_of(region), ignored);
      columns = surveyor_.unpack_level(region, packed, which);
    }
    return must(std::move(columns));
  };
  return fine_levels_[which - 1].at(region.x, region.z, unpack);
}

}  // namespace terrapin::saves
