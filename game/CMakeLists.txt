find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
terrapin_find_package(tomlplusplus libtomlplusplus-dev)
terrapin_find_module(vterm libvterm-dev)
terrapin_find_module(libutf8proc libutf8proc-dev)

# What the server and the client share.
add_library(terrapin_rules STATIC)
terrapin_sources(terrapin_rules rules OPTIMISE -O2 platform/*.cpp protocol/*.cpp rules/*.cpp rules/*/*.cpp rules/*/*/*.cpp)
terrapin_options(terrapin_rules)
target_include_directories(terrapin_rules PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(terrapin_rules
  PUBLIC terrapin::content fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::terrapin_libutf8proc)

# The same over a network.
terrapin_find_package(OpenSSL libssl-dev 3)
find_path(TERRAPIN_ASIO_HEADERS asio.hpp)
if(NOT TERRAPIN_ASIO_HEADERS)
  terrapin_missing(Asio libasio-dev)
endif()
terrapin_find_module(protobuf-lite libprotobuf-dev)
find_program(PROTOC protoc)
if(NOT PROTOC)
  terrapin_missing(protoc protobuf-compiler)
endif()
set(schema ${CMAKE_CURRENT_SOURCE_DIR}/protocol/wire)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${generated}/packet.pb.cc ${generated}/packet.pb.h
  COMMAND ${PROTOC} --cpp_out=${generated} --proto_path=${schema} packet.proto
  DEPENDS ${schema}/packet.proto VERBATIM)
set_source_files_properties(${generated}/packet.pb.cc PROPERTIES COMPILE_OPTIONS "-w;-O2" SKIP_PRECOMPILE_HEADERS ON)
add_library(terrapin_wire STATIC ${generated}/packet.pb.cc)
terrapin_sources(terrapin_wire wire OPTIMISE -O1 protocol/wire/*.cpp EXCEPT protocol/wire/network.cpp)
terrapin_sources(terrapin_wire network OPTIMISE -O1 protocol/wire/network.cpp)
terrapin_options(terrapin_wire)
target_include_directories(terrapin_wire SYSTEM PRIVATE ${generated} ${TERRAPIN_ASIO_HEADERS})
target_link_libraries(terrapin_wire
  PUBLIC terrapin_rules
  PRIVATE OpenSSL::SSL PkgConfig::terrapin_protobuf-lite)

add_library(terrapin_server STATIC)
# These run over many cells while the player waits.
set(loops server/spawn.cpp server/viewpoints.cpp)
set(hosting server/hosting/*.cpp)
terrapin_sources(terrapin_server server OPTIMISE -O2 server/*.cpp server/*/*.cpp EXCEPT ${loops} ${hosting})
terrapin_sources(terrapin_server hosting OPTIMISE -O2 ${hosting})
terrapin_sources(terrapin_server loops ${loops})
terrapin_options(terrapin_server)
target_link_libraries(terrapin_server PUBLIC terrapin_wire PRIVATE nlohmann_json::nlohmann_json)

# The client as far as a script needs it: no window, no GPU.
set(windowless client/*.cpp client/building/*.cpp client/commands/*.cpp client/remote/*.cpp client/settings/*.cpp)
add_library(terrapin_client STATIC)
terrapin_sources(terrapin_client client OPTIMISE -O1 ${windowless} terminal/*.cpp EXCEPT client/map.cpp)
terrapin_sources(terrapin_client map OPTIMISE -O2 client/map.cpp)
terrapin_options(terrapin_client)
target_link_libraries(terrapin_client
  PUBLIC terrapin_wire
  PRIVATE tomlplusplus::tomlplusplus PkgConfig::terrapin_vterm)

add_library(terrapin_single_player STATIC tools/single_player.cpp)
terrapin_options(terrapin_single_player)
target_compile_options(terrapin_single_player PRIVATE -Og)
target_link_libraries(terrapin_single_player PUBLIC terrapin_server terrapin_client)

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

# All that draws.
add_library(terrapin_app STATIC)
terrapin_sources(terrapin_app app OPTIMISE -O1 client/*/*.cpp client/*/*/*.cpp tools/*.cpp
  EXCEPT ${windowless} tools/single_player.cpp)
terrapin_options(terrapin_app)
terrapin_embed(terrapin_app font ${TERRAPIN_FONT})
terrapin_embed(terrapin_app bold_font ${TERRAPIN_BOLD_FONT})
terrapin_embed(terrapin_app mono_font ${TERRAPIN_MONO_FONT})
target_link_libraries(terrapin_app
  PUBLIC terrapin_single_player terrapin::render SDL2::SDL2
  PRIVATE imgui::imgui PkgConfig::terrapin_raqm PkgConfig::terrapin_freetype2)
