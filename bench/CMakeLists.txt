find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
terrapin_find_module(stb libstb-dev)
terrapin_find_module(bullet libbullet-dev)

# The peers are compiled alone, as their own users would.
add_executable(terrapin_bench peers.cpp bullet.cpp ${PROJECT_SOURCE_DIR}/tests/support/anvil_writer.cpp)
terrapin_sources(terrapin_bench bench *.cpp EXCEPT peers.cpp bullet.cpp)
terrapin_options(terrapin_bench)
# stb is compiled from its headers, with our optimisation flags.
target_include_directories(terrapin_bench SYSTEM PRIVATE ${terrapin_stb_INCLUDE_DIRS})
target_link_libraries(terrapin_bench PRIVATE terrapin_app PkgConfig::terrapin_bullet nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_compile_definitions(terrapin_bench PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_VERSION="${PROJECT_VERSION}")
target_include_directories(terrapin_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
add_dependencies(terrapin_bench terrapin)
