terrapin_find_package(tomlplusplus libtomlplusplus-dev)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(terrapin_content STATIC)
terrapin_sources(terrapin_content content OPTIMISE -O1 *.cpp)
terrapin_sources(terrapin_content paint paint/*.cpp)
terrapin_library(content)
terrapin_embed(terrapin_content blocks_toml ${PROJECT_SOURCE_DIR}/assets/blocks.toml)
terrapin_embed(terrapin_content translation_toml ${PROJECT_SOURCE_DIR}/assets/translation.toml)
target_include_directories(terrapin_content PRIVATE .. ${PROJECT_SOURCE_DIR})
target_link_libraries(terrapin_content
  PUBLIC terrapin::core
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
