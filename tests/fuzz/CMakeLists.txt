# One program, whose parser the variable TERRAPIN_FUZZ names. Without libFuzzer it is only compiled.
if(TERRAPIN_FUZZERS)
  add_executable(fuzzer parsers.cpp)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT parsers.cpp)
endif()
terrapin_options(fuzzer)
target_link_libraries(fuzzer PRIVATE terrapin_single_player)
