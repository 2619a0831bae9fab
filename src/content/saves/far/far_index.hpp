// The surveys of all of a dimension's regions: made by threads of its own, nearest first, and kept
// in a cache on disk. Any thread may call.
#pragma once

#include <condition_variable>
#include <thread>

#include "content/saves/far/region_survey.hpp"
#include "gen/recent_cache.hpp"

namespace terrapin::saves {

/// For a RecentCache of what a function makes.
template <class Value>
struct Made : Value {
  explicit Made(const std::function<Value()>& make) : Value(make()) {}
};

class FarIndex {
 public:
  /// An empty `cache_folder` keeps all in memory.
  FarIndex(const ChunkSource& source, RegionSurveyor surveyor, std::filesystem::path cache_folder,
           int threads);

  /// These three are SurveyedLand's.
  int steer(std::optional<BlockPos> eye) const;
  void finish(const Box& box) const;
  std::optional<RegionPlace> finished(std::size_t index) const;

  /// Null until it is surveyed, and for one that the save lacks.
  const RegionSurvey* find(RegionPlace region) const;
  /// Of one that has been found.
  std::shared_ptr<const Columns> level(RegionPlace region, int which) const;

 private:
  struct Entry {
    bool is_taken = false;
    std::unique_ptr<const RegionSurvey> survey;
  };
  using Entries = std::map<RegionPlace, Entry>;

  std::filesystem::path file_of(RegionPlace region) const;
  std::string read_cache(RegionPlace region) const;
  RegionSurvey survey_anew(RegionPlace region, const std::stop_token& stop) const;
  void work_on(Entries::value_type& entry, std::unique_lock<std::mutex>& lock,
               const std::stop_token& stop) const;
  void work(const std::stop_token& stop) const;

  RegionSurveyor surveyor_;
  std::filesystem::path cache_folder_;
  int thread_count_;
  std::array<gen::RecentCache<Made<Columns>>, first_coarse_level - 1> fine_levels_;

  mutable std::mutex mutex_;
  mutable std::condition_variable progress_;
  mutable Entries entries_;
  mutable std::vector<RegionPlace> finished_;
  mutable BlockPos eye_;
  mutable std::vector<std::jthread> threads_;
};

}  // namespace terrapin::saves
