// A save of Minecraft Java or Luanti, as the land under a world. It is never written or locked:
// chunks are decoded as they are needed, and far land is surveyed in the background, nearest first.
//
//   const ForeignSave save = must(ForeignSave::open(content, "saves/Home"));
//   World world({.blocks = content.blocks, .generator = must(save.land())});
//
// Minecraft's coordinates are kept. Luanti's node (x, y, z) is the cell (x, y, -z).
//
// A value that is cheap to copy; any thread may call.
#pragma once

#include <optional>

#include "terrapin/content/content.hpp"

namespace terrapin {

/// Of cells, both included.
struct SaveHeights {
  int low = 0;
  int high = 0;

  friend bool operator==(const SaveHeights&, const SaveHeights&) = default;
};

struct SaveOptions {
  /// For the survey of far land. Without one, the survey is made again at each opening.
  std::filesystem::path cache_folder{};
  /// Those of the overworld that are shown, which are widened to whole chunks. A world is at most
  /// `max_layers` chunks high.
  std::optional<SaveHeights> heights{};
  int threads = 0;  ///< That survey; 0 picks a number that suits the machine.
  /// Hears what a user should know, such as a damaged chunk: each thing once, on any thread, one
  /// at a time. If there is land beyond the heights, the kind is ErrorKind::outside_world.
  std::function<void(const Error&)> tell{};
};

struct SaveStart {
  std::string dimension{};
  glm::dvec3 feet{0};
  double yaw_degrees = 0;
  double pitch_degrees = 0;
};

class ForeignSave {
 public:
  /// In the recipe of a world file whose land is a save.
  static constexpr std::string_view generator = "save";
  /// Minecraft's other dimensions.
  static constexpr std::string_view nether = "nether";
  static constexpr std::string_view end = "end";

  /// A save's folder, a zip of one, an .mca file or a map.sqlite.
  [[nodiscard]] static Result<ForeignSave> open(const Content& content,
                                                const std::filesystem::path& path,
                                                const SaveOptions& options = {});
  /// The one that `remember_in` noted, with the heights that it had unless others are given; or the
  /// one at `moved_to`. It tells if that has moved or changed. One that has gone is
  /// ErrorKind::not_found.
  [[nodiscard]] static Result<ForeignSave> open_base(const Content& content, const WorldFile& file,
                                                     SaveOptions options = {},
                                                     const std::filesystem::path& moved_to = {});
  /// By the names of its files alone.
  static bool looks_like_one(const std::filesystem::path& path);
  /// Whether a closed world file lies over the save at `path`, which may have moved there. A save
  /// is known by its seed; without one, by its name.
  static bool is_base_of(const std::filesystem::path& path, const std::filesystem::path& world);
  /// The sky of one of a save's dimensions; nothing for the day's.
  static std::optional<Vault> vault_of(std::string_view dimension);

  /// "anvil" or "luanti".
  std::string_view format() const;
  /// As its game lists it.
  const std::string& name() const;
  const std::filesystem::path& path() const;
  /// The overworld first, and then those others that have any land.
  std::vector<std::string> dimension_names() const;
  /// Around the finished chunks, but for those that lie kilometres apart from the land around
  /// `start`. Its heights are those that are shown. Empty if there are none.
  Box extent(std::string_view dimension = WorldFile::first_dimension) const;

  /// What was never explored is a sea with shores; or a plain or a void, if the save is one.
  [[nodiscard]] Result<std::shared_ptr<const Generator>> land(
      std::string_view dimension = WorldFile::first_dimension) const;
  /// The save's own, and the game's caverns, over the edits of a file whose recipe has `generator`.
  [[nodiscard]] Result<Dimensions> dimensions(std::shared_ptr<WorldFile> file,
                                              std::shared_ptr<JobRunner> jobs = {},
                                              Simd simd = Simd::best) const;
  void remember_in(WorldFile& file) const;

  /// Where its player left off, or else a place on explored land. Given a dimension, a place in
  /// that one.
  [[nodiscard]] Result<SaveStart> start(std::string_view dimension = {}) const;
  /// Starts the survey of far land, as a viewer would, and returns how many regions are left. It
  /// never waits. World::settle and `survey_tile` wait for those that they need.
  [[nodiscard]] Result<int> survey(std::string_view dimension = WorldFile::first_dimension) const;
  /// The overworld's finished chunks, or Luanti's map blocks at any height. It reads them all.
  std::int64_t count_chunks() const;

 private:
  class State;
  explicit ForeignSave(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace terrapin
