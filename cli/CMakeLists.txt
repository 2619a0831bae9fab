find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(terrapin ${sources})
terrapin_options(terrapin)
target_compile_definitions(terrapin PRIVATE TERRAPIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(terrapin PRIVATE terrapin_client CLI11::CLI11)
# The parser is large and runs once.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)
