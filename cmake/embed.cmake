# terrapin_embed(TARGET NAME FILE) compiles FILE into TARGET as
# `std::string_view terrapin::embedded::NAME()`, aligned for 32-bit words.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  file(WRITE ${OUTPUT}
    "#include <string_view>\n"
    "namespace terrapin::embedded {\n"
    "alignas(4) static const char bytes[] = \"${escaped}\";\n"
    "std::string_view ${NAME}() { return {bytes, sizeof bytes - 1}; }\n"
    "}\n")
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
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE ${source})
endfunction()
