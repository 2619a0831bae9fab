include(${PROJECT_SOURCE_DIR}/cmake/core_dependencies.cmake)
terrapin_find_package(nlohmann_json nlohmann-json3-dev)

add_library(terrapin_core STATIC)
set(kernels gen/gullies.cpp gen/noise.cpp mesh/kernels.cpp physics/soft_step_kernel.cpp voxel/nibbles.cpp)
terrapin_sources(terrapin_core world store/*.cpp world/*.cpp world/edits/*.cpp world/streaming/*.cpp world/view/*.cpp)
terrapin_sources(terrapin_core history OPTIMISE -O2 store/log/*.cpp world/history/*.cpp)
terrapin_sources(terrapin_core voxel
  base/*.cpp voxel/*.cpp light/*.cpp mesh/*.cpp nav/*.cpp physics/*.cpp process/*.cpp EXCEPT ${kernels})
terrapin_sources(terrapin_core gen gen/*.cpp EXCEPT ${kernels})
terrapin_sources(terrapin_core formats OPTIMISE -O1 formats/*.cpp EXCEPT formats/nbt.cpp)
terrapin_sources(terrapin_core nbt formats/nbt.cpp)
terrapin_sources(terrapin_core kernels HIGHWAY ${kernels})
# Kernels keep vectors in structs, which those of no fixed width cannot be; NEON serves in their place.
target_compile_definitions(terrapin_core
  PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
terrapin_library(core)
target_compile_features(terrapin_core PUBLIC cxx_std_20)
target_include_directories(terrapin_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE .)
target_link_libraries(terrapin_core
  PUBLIC glm::glm tl::expected
  PRIVATE fmt::fmt PkgConfig::terrapin_libhwy PkgConfig::terrapin_libzstd terrapin_tinygltf
    SQLite::SQLite3 Threads::Threads PNG::PNG ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
