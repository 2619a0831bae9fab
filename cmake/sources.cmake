# Collecting its garbage is a seventh of GCC's time on a large unit. Putting that off takes up to
# 500 MiB more, so it is done where each core has the memory.
cmake_host_system_information(RESULT machine QUERY TOTAL_PHYSICAL_MEMORY NUMBER_OF_LOGICAL_CORES)
list(JOIN machine / mebibytes_a_core)
math(EXPR mebibytes_a_core ${mebibytes_a_core})
set(gcc_unit_options -Wno-subobject-linkage)
if(mebibytes_a_core GREATER 1900)
  list(APPEND gcc_unit_options --param=ggc-min-heapsize=1048576)
endif()

# terrapin_sources(TARGET UNIT [OPTIMISE LEVEL] [HIGHWAY] PATTERN... [EXCEPT PATTERN...]) adds the
# files that match. With TERRAPIN_UNITY they are compiled as one, so their headers are parsed and
# their templates are optimised once; a name in an unnamed namespace must then be unique in its unit.
#
# LEVEL, such as -O1, replaces the build type's own, for code that gains nothing from that.
# TERRAPIN_UNIT_OPTIMISE replaces every such level, for a build that should compile quickly.
# HIGHWAY marks files that are included again for each instruction set.
function(terrapin_sources target unit)
  cmake_parse_arguments(PARSE_ARGV 2 given HIGHWAY OPTIMISE EXCEPT)
  file(GLOB sources CONFIGURE_DEPENDS ${given_UNPARSED_ARGUMENTS})
  if(given_EXCEPT)
    file(GLOB left_out ${given_EXCEPT})
    list(REMOVE_ITEM sources ${left_out})
  endif()
  if(given_OPTIMISE AND TERRAPIN_UNIT_OPTIMISE)
    set(given_OPTIMISE ${TERRAPIN_UNIT_OPTIMISE})
  endif()
  if(NOT TERRAPIN_UNITY)
    target_sources(${target} PRIVATE ${sources})
    if(TERRAPIN_PRECOMPILE)
      target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)
    endif()
    return()
  endif()

  # CMake's own unity builds cannot give each group its own flags.
  set(file ${CMAKE_CURRENT_BINARY_DIR}/units/${unit}.cpp)
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" text ${sources})
  if(given_HIGHWAY)
    # Each file names itself as the one to include again, so the unit has the last word.
    set(itself "#undef HWY_TARGET_INCLUDE\n#define HWY_TARGET_INCLUDE \"${file}\"\n")
    set(text "${itself}#include <hwy/foreach_target.h>\n${text}${itself}")
  endif()
  file(CONFIGURE OUTPUT ${file} CONTENT "@text@" @ONLY)
  target_sources(${target} PRIVATE ${file})
  # GCC takes an included source for a header, which should hold no unnamed namespace. Clang takes
  # one source's private names to be shadowed in the next.
  set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS
    "$<$<CXX_COMPILER_ID:GNU>:${gcc_unit_options}>;$<$<NOT:$<CXX_COMPILER_ID:GNU>>:-Wno-shadow>;$<$<NOT:$<CONFIG:Debug>>:${given_OPTIMISE}>")
endfunction()
