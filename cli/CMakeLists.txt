terrapin_find_package(CLI11 libcli11-dev)

add_executable(terrapin)
terrapin_sources(terrapin cli *.cpp)
terrapin_options(terrapin)
# The parser is large and runs once.
target_compile_options(terrapin PRIVATE -Og)
target_compile_definitions(terrapin PRIVATE PROGRAM_VERSION="${PROJECT_VERSION}")
target_link_libraries(terrapin PRIVATE terrapin_client CLI11::CLI11)
