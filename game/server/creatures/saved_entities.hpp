// A level's kept creatures and balls in the world file, a value for each chunk that has any.
// docs/world-file.md gives the form.
#pragma once

#include <map>
#include "server/creatures/entities.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::game {

class SavedEntities {
 public:
  SavedEntities(std::shared_ptr<WorldFile> file, std::string_view dimension);

  [[nodiscard]] Result<> read(Entities& entities);
  /// Hands the file the chunks whose entities have changed. It allocates only for a chunk that had
  /// none.
  void remember(const Entities& entities);

 private:
  struct ChunkValue {
    std::string key;
    std::string remembered;
    std::string now;  ///< Empty if it has no entities any more.
  };

  std::string& begin_entity(EntityId id, std::string_view kind, const glm::dvec3& position);
  void write_all(const Entities& entities);

  std::shared_ptr<WorldFile> file_;
  std::string list_key_;  // of release 0.1's single list
  std::map<ChunkPos, ChunkValue> chunks_;
  /// Keys that were read and are no chunk's own: that list, for one. The first change replaces
  /// them.
  std::vector<std::string> stray_keys_;
  std::vector<WorldFile::KeyValue> changes_;
};

}  // namespace terrapin::game
