include(${PROJECT_SOURCE_DIR}/cmake/core_dependencies.cmake)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/render/[^/]*$")

add_library(terrapin_core STATIC ${sources})
terrapin_library(core)
target_compile_features(terrapin_core PUBLIC cxx_std_20)
target_include_directories(terrapin_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE .)
target_link_libraries(terrapin_core
  PUBLIC glm::glm tl::expected
  PRIVATE fmt::fmt PkgConfig::terrapin_libraries SQLite::SQLite3 Threads::Threads PNG::PNG ZLIB::ZLIB
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
