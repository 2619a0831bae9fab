set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  find_program(CCACHE ccache)
  if(CCACHE)
    # Relative paths let checkouts in different folders share the cache. Depend mode spares a
    # miss the extra run of the preprocessor.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
        CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  endif()
endif()

# Applies to every target of ours. Fused multiply-adds round differently from machine to machine,
# and a seed must give the same world on all of them. The next two flags change no result, and let
# the compiler clamp and take roots without branching.
function(terrapin_options target)
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno -fno-trapping-math
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wnon-virtual-dtor
    -Woverloaded-virtual -Wimplicit-fallthrough
    -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${TERRAPIN_WERROR}>:-Werror>)
endfunction()

# terrapin_NAME, as others get it. It is optimised even in a build that names no type, and can go
# into a shared library.
function(terrapin_library name)
  add_library(terrapin::${name} ALIAS terrapin_${name})
  terrapin_options(terrapin_${name})
  target_compile_options(terrapin_${name} PRIVATE $<$<CONFIG:>:-O2> -fno-semantic-interposition)
  set_target_properties(terrapin_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
endfunction()
