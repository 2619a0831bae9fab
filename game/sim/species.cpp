#include "sim/creature.hpp"

namespace terrapin::game {

namespace cat {
Species species();
}
namespace deer {
Species species();
}
namespace gnome {
Species species();
}
namespace sheep {
Species species();
}
namespace turtle {
Species species();
}

std::span<const Species> all_species() {
  static const std::array all{turtle::species(), cat::species(), gnome::species(), sheep::species(),
                              deer::species()};
  return all;
}

const Species* find_species(std::string_view name) {
  const auto found = std::ranges::find(all_species(), name, &Species::name);
  return found != all_species().end() ? &*found : nullptr;
}

}  // namespace terrapin::game
