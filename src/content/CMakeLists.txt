terrapin_find_package(tomlplusplus libtomlplusplus-dev)
find_package(PkgConfig REQUIRED)
terrapin_find_module(libzip libzip-dev)
terrapin_find_module(libdeflate libdeflate-dev)
terrapin_find_module(liblz4 liblz4-dev)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(terrapin_content STATIC)
set(cell_loops saves/anvil_chunk.cpp saves/luanti_block.cpp saves/save_land.cpp saves/surroundings.cpp)
terrapin_sources(terrapin_content content OPTIMISE -O1 *.cpp translation/*.cpp)
terrapin_sources(terrapin_content saves OPTIMISE -O1 saves/*.cpp EXCEPT ${cell_loops})
terrapin_sources(terrapin_content survey ${cell_loops} saves/far/*.cpp)
terrapin_sources(terrapin_content paint paint/*.cpp)
terrapin_library(content)
foreach(name basic families furniture plants release_0_1 shapes stones)
  terrapin_embed(terrapin_content ${name}_toml ${PROJECT_SOURCE_DIR}/assets/blocks/${name}.toml)
endforeach()
foreach(name biomes luanti minecraft minecraft_1_20 old_minecraft stand_ins textures)
  terrapin_embed(terrapin_content ${name}_toml ${PROJECT_SOURCE_DIR}/assets/translation/${name}.toml)
endforeach()
target_include_directories(terrapin_content PRIVATE .. ${PROJECT_SOURCE_DIR})
target_link_libraries(terrapin_content
  PUBLIC terrapin::core
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus PkgConfig::terrapin_libzip PkgConfig::terrapin_libdeflate
    PkgConfig::terrapin_liblz4 PkgConfig::terrapin_libzstd
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
