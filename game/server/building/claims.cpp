#include "server/building/claims.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include "server/building/world_history.hpp"

namespace terrapin::game {
namespace {

constexpr std::string_view claims_prefix = "claims/";
constexpr int claim_square_shift = 8;

template <class Visit>
void for_each_square(const Box& box, Visit visit) {
  constexpr int shift = claim_square_shift;
  for_each_cell(
      {{box.min.x >> shift, 0, box.min.z >> shift}, {box.max.x >> shift, 0, box.max.z >> shift}},
      [&](BlockPos square) {
        visit(ColumnPos{square.x, square.z});
      });
}

std::int64_t count_cells(const Box& box) {
  const BlockPos size = size_of(box);
  return std::int64_t{size.x} * size.y * size.z;
}

bool fits_a_claim(const Box& box) {
  return !box.empty() && std::max(std::int64_t{box.max.x} - box.min.x,
                                  std::int64_t{box.max.z} - box.min.z) < Claims::most_side_cells;
}

}  // namespace

Result<> Claims::read() try {
  const Result<std::map<std::string, std::string>> all = file_.get_all(claims_prefix);
  if (!all) {
    return fail(all.error());
  }
  for (const auto& [key, text] : *all) {
    const std::string name = key.substr(claims_prefix.size());
    Holding& holding = holdings_[author_of(name)] = {name};
    const auto saved = nlohmann::json::parse(text);
    for (const std::string other : saved.at("trusts")) {
      holding.trusted[author_of(other)] = other;
    }
    for (const nlohmann::json& claim : saved.at("claims")) {
      const auto [x0, y0, z0, x1, y1, z1] = claim.at("box").get<std::array<int, 6>>();
      const Region region{claim.at("dimension"), {{x0, y0, z0}, {x1, y1, z1}}};
      if (!fits_a_claim(region.box)) {
        return fail(ErrorKind::damaged, fmt::format("a claim of '{}' has an impossible box", name));
      }
      index(author_of(name), holding.regions.emplace_back(region));
    }
  }
  return {};
} catch (const nlohmann::json::exception& error) {
  return fail(ErrorKind::damaged, fmt::format("its claims are damaged: {}", error.what()));
}

void Claims::write(const Holding& holding) {
  nlohmann::json saved{{"claims", nlohmann::json::array()}, {"trusts", trusted_by(holding.name)}};
  for (const auto& [dimension, box] : holding.regions) {
    saved["claims"].push_back(
        {{"dimension", dimension},
         {"box", {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}}});
  }
  file_.put(std::string(claims_prefix) + holding.name, saved.dump());
}

void Claims::index(AuthorId holder, const Region& region) {
  for_each_square(region.box, [&](ColumnPos square) {
    by_square_[square].push_back({holder, region});
  });
}

template <class Test>
const Claims::Entry* Claims::find(std::string_view dimension, const Box& box, Test test) const {
  const Entry* found = nullptr;
  for_each_square(box, [&](ColumnPos square) {
    const auto near = by_square_.find(square);
    for (const Entry& entry : near != by_square_.end() ? near->second : std::span<const Entry>()) {
      if (found == nullptr && !(entry.region.box & box).empty() &&
          entry.region.dimension == dimension && test(entry)) {
        found = &entry;
      }
    }
  });
  return found;
}

std::vector<Claim> Claims::list() const {
  std::vector<Claim> all;
  for (const auto& [author, holding] : holdings_) {
    for (const Region& region : holding.regions) {
      all.push_back({holding.name, region});
    }
  }
  std::ranges::stable_sort(all, {}, &Claim::holder);
  return all;
}

std::vector<std::string> Claims::trusted_by(const std::string& holder) const {
  std::vector<std::string> names;
  if (const auto found = holdings_.find(author_of(holder)); found != holdings_.end()) {
    for (const auto& [author, name] : found->second.trusted) {
      names.push_back(name);
    }
  }
  std::ranges::sort(names);
  return names;
}

Result<> Claims::add(const Claim& claim, std::int64_t quota_cells) {
  const AuthorId holder = author_of(claim.holder);
  const auto& [dimension, box] = claim.region;
  if (!fits_a_claim(box)) {
    return fail(ErrorKind::too_large,
                fmt::format("a claim is at most {} m from side to side", most_side_cells));
  }
  if (const Entry* other =
          find(dimension, box, [&](const Entry& each) { return each.holder != holder; })) {
    return fail(ErrorKind::in_use,
                fmt::format("that overlaps the claim of {} from {} to {}",
                            shown_name(holdings_.at(other->holder).name),
                            to_string(other->region.box.min), to_string(other->region.box.max)));
  }
  Holding& holding = holdings_.try_emplace(holder, Holding{claim.holder}).first->second;
  std::int64_t held_cells = 0;
  for (const Region& region : holding.regions) {
    held_cells += count_cells(region.box);
  }
  if (!owners_.contains(holder) &&
      (held_cells + count_cells(box) > quota_cells || std::ssize(holding.regions) >= most_each)) {
    return fail(
        ErrorKind::too_large,
        fmt::format("that has {} cells, and you hold {} in {}; the quota is {} cells in {} "
                    "claims",
                    count_cells(box), held_cells, count_of(std::ssize(holding.regions), "claim"),
                    quota_cells, most_each));
  }
  index(holder, holding.regions.emplace_back(claim.region));
  write(holding);
  return {};
}

Result<> Claims::remove(const std::string& by, std::string_view dimension, BlockPos cell) {
  const Entry* found = find(dimension, {cell, cell}, [](const Entry&) { return true; });
  if (found == nullptr) {
    return fail(ErrorKind::not_found, fmt::format("nobody has claimed {}", to_string(cell)));
  }
  if (found->holder != author_of(by) && !owners_.contains(author_of(by))) {
    return fail(refusal(*found));
  }
  Holding& holding = holdings_.at(found->holder);
  holding.regions.erase(std::ranges::find_if(holding.regions, [&](const Region& region) {
    return region.dimension == dimension && region.box == found->region.box;
  }));
  write(holding);
  by_square_.clear();
  for (const Claim& claim : list()) {
    index(author_of(claim.holder), claim.region);
  }
  return {};
}

Result<> Claims::set_trust(const std::string& holder, const std::string& other, bool trusts) {
  Holding& holding = holdings_.try_emplace(author_of(holder), Holding{holder}).first->second;
  if (trusts && holding.trusted.size() >= most_trusted) {
    return fail(ErrorKind::too_large,
                fmt::format("you can trust at most {} players", most_trusted));
  }
  if (trusts) {
    holding.trusted[author_of(other)] = other;
  } else {
    holding.trusted.erase(author_of(other));
  }
  write(holding);
  return {};
}

void Claims::set_owner(const std::string& name, bool is_owner) {
  if (is_owner) {
    owners_.insert(author_of(name));
  } else {
    owners_.erase(author_of(name));
  }
}

// Nobody is the author of what the world does by itself.
bool Claims::may_edit(AuthorId author, const Entry& entry) const {
  return author == 0 || author == entry.holder || author == author_of("") ||
         owners_.contains(author) || holdings_.at(entry.holder).trusted.contains(author);
}

Error Claims::refusal(const Entry& entry) const {
  return {fmt::format("that is in the claim of {}", shown_name(holdings_.at(entry.holder).name)),
          ErrorKind::vetoed};
}

Result<> Claims::check(std::string_view dimension, std::span<const ChunkChange> changes) const {
  for (const ChunkChange& change : changes) {
    if (const Entry* entry = find(dimension, change.cells, [&](const Entry& each) {
          return !may_edit(change.origin.author, each) && change.touches(each.region.box);
        })) {
      return fail(refusal(*entry));
    }
  }
  return {};
}

Result<> Claims::check(AuthorId author, const Region& region) const {
  const Entry* entry = find(region.dimension, region.box,
                            [&](const Entry& each) { return !may_edit(author, each); });
  return entry != nullptr ? fail(refusal(*entry)) : Result<>();
}

}  // namespace terrapin::game
