// Boxes in which only their holder, those whom the holder trusts, and owners may change anything.
// What flows, falls or grows counts as done by whoever set it off.
#pragma once

#include <set>
#include "terrapin/world/history.hpp"

namespace terrapin::game {

struct Claim {
  std::string holder;  ///< A player's name.
  Region region;
};

class Claims {
 public:
  static constexpr int most_each = 32;
  static constexpr int most_side_cells = 1024;
  static constexpr std::size_t most_trusted = 256;

  explicit Claims(WorldFile& file) : file_(file) {}
  [[nodiscard]] Result<> read();

  bool empty() const { return by_square_.empty(); }
  /// By holder.
  std::vector<Claim> list() const;
  std::vector<std::string> trusted_by(const std::string& holder) const;

  /// `quota_cells` is for all of the holder's together. An owner has none.
  [[nodiscard]] Result<> add(const Claim& claim, std::int64_t quota_cells);
  /// The one that holds a cell. It takes its holder, or an owner.
  [[nodiscard]] Result<> remove(const std::string& by, std::string_view dimension, BlockPos cell);
  [[nodiscard]] Result<> set_trust(const std::string& holder, const std::string& other,
                                   bool trusts);
  void set_owner(const std::string& name, bool is_owner);

  /// These two fail, naming the holder.
  [[nodiscard]] Result<> check(std::string_view dimension,
                               std::span<const ChunkChange> changes) const;
  [[nodiscard]] Result<> check(AuthorId author, const Region& region) const;

 private:
  struct Holding {
    std::string name;
    std::vector<Region> regions;
    std::map<AuthorId, std::string> trusted;
  };
  struct Entry {
    AuthorId holder = 0;
    Region region;
  };

  template <class Test>
  const Entry* find(std::string_view dimension, const Box& box, Test test) const;
  bool may_edit(AuthorId author, const Entry& entry) const;
  Error refusal(const Entry& entry) const;
  void index(AuthorId holder, const Region& region);
  void write(const Holding& holding);

  WorldFile& file_;
  std::map<AuthorId, Holding> holdings_;
  std::set<AuthorId> owners_;
  std::map<ColumnPos, std::vector<Entry>> by_square_;  // of the map
};

}  // namespace terrapin::game
