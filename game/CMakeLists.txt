find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
terrapin_find_package(tomlplusplus libtomlplusplus-dev)
terrapin_find_module(vterm libvterm-dev)

# The rules of the game: no window, no GPU.
add_library(terrapin_sim STATIC)
# These run over many cells while the player waits.
set(loops sim/spawn.cpp sim/viewpoints.cpp)
terrapin_sources(terrapin_sim sim OPTIMISE -O2
  platform/*.cpp protocol/*.cpp terminal/*.cpp sim/*.cpp sim/*/*.cpp sim/*/*/*.cpp EXCEPT ${loops})
terrapin_sources(terrapin_sim loops ${loops})
terrapin_options(terrapin_sim)
target_include_directories(terrapin_sim PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(terrapin_sim
  PUBLIC terrapin::content fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PkgConfig::terrapin_vterm)

if(NOT TERRAPIN_CLIENT)
  return()
endif()

terrapin_find_package(SDL2 libsdl2-dev)
terrapin_find_module(freetype2 libfreetype-dev)
terrapin_find_module(raqm "libraqm-dev, with libharfbuzz-dev and libfribidi-dev")
# Dear ImGui has no build system, so each distribution describes it in its own way.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  terrapin_find_module(imgui "libimgui-dev, with libstb-dev")
  add_library(imgui::imgui ALIAS PkgConfig::terrapin_imgui)
endif()

set(font_places PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts dejavu-sans-mono-fonts TTF truetype)
find_file(TERRAPIN_FONT DejaVuSans.ttf ${font_places})
find_file(TERRAPIN_BOLD_FONT DejaVuSans-Bold.ttf ${font_places})
find_file(TERRAPIN_MONO_FONT DejaVuSansMono.ttf ${font_places})
if(NOT TERRAPIN_FONT OR NOT TERRAPIN_BOLD_FONT OR NOT TERRAPIN_MONO_FONT)
  terrapin_missing("the DejaVu fonts" fonts-dejavu-core)
endif()

add_library(terrapin_client STATIC)
terrapin_sources(terrapin_client client OPTIMISE -O1 client/*.cpp client/*/*.cpp client/*/*/*.cpp tools/*.cpp)
terrapin_options(terrapin_client)
terrapin_embed(terrapin_client font ${TERRAPIN_FONT})
terrapin_embed(terrapin_client bold_font ${TERRAPIN_BOLD_FONT})
terrapin_embed(terrapin_client mono_font ${TERRAPIN_MONO_FONT})
target_link_libraries(terrapin_client
  PUBLIC terrapin_sim terrapin::render SDL2::SDL2
  PRIVATE imgui::imgui PkgConfig::terrapin_raqm PkgConfig::terrapin_freetype2)
