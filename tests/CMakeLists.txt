find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(SQLite3 REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/files.cpp support/process.cpp support/worlds.cpp)
terrapin_options(test_support)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC terrapin::core GTest::gmock)

# One program for each folder.
function(terrapin_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  terrapin_options(${folder}_tests)
  target_compile_options(${folder}_tests PRIVATE -O1)
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX ${folder}.
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

terrapin_tests(core rapidcheck SQLite::SQLite3 PkgConfig::hwy)
target_include_directories(core_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

add_test(NAME example.headless COMMAND headless ${CMAKE_CURRENT_BINARY_DIR}/headless.terrapin)
set_tests_properties(example.headless PROPERTIES
  PASS_REGULAR_EXPRESSION "hit beacon after 6 m\n.*away: 12\n.*y = 6\n$")

if(TERRAPIN_GAME)
  find_package(PNG REQUIRED)
  terrapin_tests(game terrapin_client PNG::PNG)
  target_compile_definitions(game_tests PRIVATE PROGRAM="$<TARGET_FILE:terrapin>")
  add_dependencies(game_tests terrapin)
endif()
