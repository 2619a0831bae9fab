#include "gen/strata.hpp"

#include <algorithm>
#include <iterator>

namespace terrapin::gen {
namespace {

// Thick beds of the depth's own rock lie between thinner ones of others.
Role thick_bed(int y) {
  if (y < -185) {
    return Role::basalt;
  }
  return y < -105 ? Role::slate : Role::stone;
}

Role thin_bed(int y, Dice& dice) {
  constexpr std::array deep{Role::granite, Role::stone, Role::marble, Role::granite};
  constexpr std::array shallow{Role::limestone, Role::granite, Role::slate, Role::sandstone};
  constexpr std::array high{Role::limestone, Role::limestone, Role::slate, Role::limestone};
  const int pick = dice.between(0, 3);
  if (y > 40) {
    return high[pick];
  }
  return y < -105 ? deep[pick] : shallow[pick];
}

}  // namespace

Strata::Strata(std::uint64_t seed, const Roles& roles) {
  Dice dice(hash(seed, 24));
  const auto next_y = [](const std::vector<BlockId>& beds) {
    return highest_y - static_cast<int>(beds.size());
  };
  while (next_y(plain_) >= lowest_y) {
    plain_.insert(plain_.end(), dice.between(9, 24), roles[thick_bed(next_y(plain_))]);
    const Role thin = thin_bed(next_y(plain_), dice);
    plain_.insert(plain_.end(), dice.between(2, 6), roles[thin]);
  }

  constexpr std::array broad{Role::terracotta, Role::orange_terracotta, Role::red_terracotta};
  constexpr std::array narrow{Role::white_terracotta, Role::yellow_terracotta,
                              Role::brown_terracotta, Role::red_terracotta};
  while (next_y(banded_) > -12) {
    const Role first = broad[dice.between(0, 2)];
    banded_.insert(banded_.end(), dice.between(3, 6), roles[first]);
    const Role second = narrow[dice.between(0, 3)];
    banded_.insert(banded_.end(), dice.between(1, 2), roles[second]);
  }
  std::ranges::copy(std::span(plain_).subspan(banded_.size()), std::back_inserter(banded_));
}

}  // namespace terrapin::gen
