find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(TERRAPIN_TINYGLTF tinygltf REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET GLOBAL libhwy)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/render/[^/]*$")

add_library(terrapin_core STATIC ${sources})
add_library(terrapin::core ALIAS terrapin_core)
terrapin_options(terrapin_core)
target_compile_features(terrapin_core PUBLIC cxx_std_20)
target_include_directories(terrapin_core PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(terrapin_core
  PUBLIC glm::glm tl::expected
  PRIVATE fmt::fmt PkgConfig::hwy PkgConfig::zstd SQLite::SQLite3 Threads::Threads
    PNG::PNG ZLIB::ZLIB nlohmann_json::nlohmann_json ${TERRAPIN_TINYGLTF})
