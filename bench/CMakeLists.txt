find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED stb)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(terrapin_bench ${sources})
terrapin_options(terrapin_bench)
# stb is compiled from its headers, with our optimisation flags.
target_include_directories(terrapin_bench SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
target_link_libraries(terrapin_bench PRIVATE terrapin_client PkgConfig::bullet)
add_dependencies(terrapin_bench terrapin)
