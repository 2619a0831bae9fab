#include "sim/creature.hpp"

namespace terrapin::game {

Species cat();
Species deer();
Species gnome();
Species sheep();
Species turtle();

std::span<const Species> all_species() {
  static const std::array all{turtle(), cat(), gnome(), sheep(), deer()};
  return all;
}

const Species* find_species(std::string_view name) {
  const auto found = std::ranges::find(all_species(), name, &Species::name);
  return found != all_species().end() ? &*found : nullptr;
}

}  // namespace terrapin::game
