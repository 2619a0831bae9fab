find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SDL2 REQUIRED GLOBAL)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)
pkg_check_modules(lettering REQUIRED IMPORTED_TARGET raqm freetype2)
set(font_places PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts dejavu-sans-mono-fonts TTF truetype)
find_file(TERRAPIN_FONT DejaVuSans.ttf REQUIRED ${font_places})
find_file(TERRAPIN_BOLD_FONT DejaVuSans-Bold.ttf REQUIRED ${font_places})
find_file(TERRAPIN_MONO_FONT DejaVuSansMono.ttf REQUIRED ${font_places})

# The rules of the game: no window, no GPU.
file(GLOB sources CONFIGURE_DEPENDS sim/*.cpp sim/*/*.cpp)
add_library(terrapin_sim STATIC ${sources})
terrapin_options(terrapin_sim)
terrapin_embed(terrapin_sim blocks_toml ${PROJECT_SOURCE_DIR}/assets/blocks.toml)
terrapin_embed(terrapin_sim translation_toml ${PROJECT_SOURCE_DIR}/assets/translation.toml)
target_include_directories(terrapin_sim PUBLIC .)
target_link_libraries(terrapin_sim
  PUBLIC terrapin::core fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PkgConfig::vterm)

file(GLOB sources CONFIGURE_DEPENDS client/*.cpp client/*/*.cpp)
add_library(terrapin_client STATIC ${sources})
terrapin_options(terrapin_client)
terrapin_embed(terrapin_client font ${TERRAPIN_FONT})
terrapin_embed(terrapin_client bold_font ${TERRAPIN_BOLD_FONT})
terrapin_embed(terrapin_client mono_font ${TERRAPIN_MONO_FONT})
target_link_libraries(terrapin_client
  PUBLIC terrapin_sim terrapin::render SDL2::SDL2
  PRIVATE PkgConfig::imgui PkgConfig::lettering)
