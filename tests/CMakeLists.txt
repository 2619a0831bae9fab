terrapin_find_package(GTest "libgtest-dev and libgmock-dev")
terrapin_find_package(rapidcheck librapidcheck-dev)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/anvil_writer.cpp support/files.cpp support/process.cpp support/worlds.cpp)
terrapin_options(test_support)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC terrapin::core GTest::gmock PRIVATE ZLIB::ZLIB)

# One program for each folder.
function(terrapin_tests folder)
  add_executable(${folder}_tests)
  terrapin_sources(${folder}_tests ${folder} ${folder}/*.cpp)
  terrapin_options(${folder}_tests)
  target_compile_options(${folder}_tests PRIVATE -Og)
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX ${folder}.
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

terrapin_tests(core rapidcheck SQLite::SQLite3 PkgConfig::terrapin_libhwy PkgConfig::terrapin_libzstd)
target_include_directories(core_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# The part of the engine that has threads, alone, for the thread sanitiser.
add_executable(streaming_tests EXCLUDE_FROM_ALL core/threads_test.cpp)
terrapin_options(streaming_tests)
target_link_libraries(streaming_tests PRIVATE test_support GTest::gtest_main)

function(terrapin_example name output)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/${name} examples/${name})
  terrapin_options(${name})
  set(command $<TARGET_FILE:${name}>)
  if(ARGN)
    set(command xvfb-run --auto-servernum ${command} ${ARGN})
  endif()
  add_test(NAME example.${name} COMMAND ${command})
  set_tests_properties(example.${name} PROPERTIES PASS_REGULAR_EXPRESSION ${output} RESOURCE_LOCK xvfb_run)
endfunction()
terrapin_example(headless "hit beacon after 6 m\n.*away: 12\n.*has 9 cells\n$")

# The server, and the client as far as it needs no window.
if(TERRAPIN_GAME)
  find_package(PNG REQUIRED)
  terrapin_tests(server terrapin_single_player PNG::PNG SQLite::SQLite3
    PkgConfig::terrapin_libzip PkgConfig::terrapin_liblz4 PkgConfig::terrapin_libzstd)
  target_include_directories(server_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(server_tests PRIVATE PROGRAM="$<TARGET_FILE:terrapin>")
  add_dependencies(server_tests terrapin)
  terrapin_tests(network terrapin_single_player)
  target_compile_definitions(network_tests PRIVATE PROGRAM="$<TARGET_FILE:terrapin>")
  add_dependencies(network_tests terrapin)
endif()

if(TERRAPIN_GAME AND TERRAPIN_CLIENT)
  find_package(nlohmann_json REQUIRED)
  terrapin_tests(game terrapin_app nlohmann_json::nlohmann_json)
  add_library(faulty_gpu MODULE support/faulty_gpu.cpp)
  terrapin_options(faulty_gpu)
  target_compile_definitions(game_tests PRIVATE
    PROGRAM="$<TARGET_FILE:terrapin>" FAULTY_GPU="$<TARGET_FILE:faulty_gpu>")
  add_dependencies(game_tests terrapin faulty_gpu)

  terrapin_example(own_renderer "drew [1-9][0-9]* meshes. OpenGL's error is 0" 150)
  terrapin_example(own_world "drew [1-9][0-9]* meshes" 100)
  terrapin_example(replica "refused: .*\n.*the same in all [0-9]+ cells\n$")
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/postcard examples/postcard)
  terrapin_options(postcard)
  target_compile_definitions(game_tests PRIVATE POSTCARD="$<TARGET_FILE:postcard>")
  add_dependencies(game_tests postcard)
  add_subdirectory(api)

  # The C++ on a page of the manual is one file.
  foreach(name embedding contributing)
    set(page ${PROJECT_SOURCE_DIR}/docs/${name}.md)
    add_custom_command(OUTPUT ${name}.cpp DEPENDS ${page} VERBATIM
      COMMAND sh -c "sed -n '/^```cpp/,/^```/{/^```/!p}' \"$0\" >${name}.cpp" ${page})
  endforeach()
  add_library(contributing OBJECT contributing.cpp)
  terrapin_options(contributing)
  target_compile_options(contributing PRIVATE -O0)
  target_link_libraries(contributing PRIVATE terrapin_server)
  add_executable(snippets embedding.cpp)
  terrapin_options(snippets)
  target_link_libraries(snippets PRIVATE terrapin::content)
  add_test(NAME docs.snippets COMMAND snippets)
endif()
