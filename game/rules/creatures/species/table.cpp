#include "rules/creatures/creature.hpp"

namespace terrapin::game {

// Each name is a namespace, in the file of that name, that has a `species()`. The order decides
// which herds appear where, so add to the end.
#define TERRAPIN_SPECIES(SPECIES) \
  SPECIES(turtle)                 \
  SPECIES(cat)                    \
  SPECIES(gnome)                  \
  SPECIES(sheep)                  \
  SPECIES(deer)

#define TERRAPIN_DECLARE_SPECIES(name) \
  namespace name {                     \
  Species species();                   \
  }
TERRAPIN_SPECIES(TERRAPIN_DECLARE_SPECIES)

std::span<const Species> all_species() {
#define TERRAPIN_MAKE_SPECIES(name) name::species(),
  static const std::array all{TERRAPIN_SPECIES(TERRAPIN_MAKE_SPECIES)};
  return all;
}

const Species* find_species(std::string_view name) {
  const auto found = std::ranges::find(all_species(), name, &Species::name);
  return found != all_species().end() ? &*found : nullptr;
}

}  // namespace terrapin::game
