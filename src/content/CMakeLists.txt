terrapin_find_package(tomlplusplus libtomlplusplus-dev)
find_package(PkgConfig REQUIRED)
terrapin_find_module(libzip libzip-dev)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(terrapin_content STATIC)
terrapin_sources(terrapin_content content OPTIMISE -O1 *.cpp translation/*.cpp)
terrapin_sources(terrapin_content paint paint/*.cpp)
terrapin_library(content)
foreach(name basic families furniture plants release_0_1 shapes stones)
  terrapin_embed(terrapin_content ${name}_toml ${PROJECT_SOURCE_DIR}/assets/blocks/${name}.toml)
endforeach()
foreach(name luanti minecraft minecraft_1_20 old_minecraft stand_ins)
  terrapin_embed(terrapin_content ${name}_toml ${PROJECT_SOURCE_DIR}/assets/translation/${name}.toml)
endforeach()
target_include_directories(terrapin_content PRIVATE .. ${PROJECT_SOURCE_DIR})
target_link_libraries(terrapin_content
  PUBLIC terrapin::core
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus PkgConfig::terrapin_libzip
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
