# terrapin_embed(TARGET NAME FILE) compiles FILE into TARGET as
# `std::string_view terrapin::embedded::NAME()`, aligned for 32-bit words.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  file(WRITE ${OUTPUT}
    "#include <string_view>\n"
    "namespace terrapin::embedded {\n"
    "std::string_view ${NAME}() {\n"
    "  alignas(4) static const char bytes[] = \"${escaped}\";\n"
    "  return {bytes, sizeof bytes - 1};\n"
    "}}\n")
  return()
endif()

function(terrapin_embed target name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${source} -DNAME=${name}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  # A library of their own, which waits for none of the target's dependencies, and is one unit.
  if(NOT TARGET ${target}_files)
    add_library(${target}_files OBJECT)
    set_target_properties(${target}_files PROPERTIES
      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_files>)
  endif()
  target_sources(${target}_files PRIVATE ${source})
endfunction()
