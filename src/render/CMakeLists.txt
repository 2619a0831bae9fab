terrapin_find_package(Vulkan libvulkan-dev 1.3)
find_package(fmt REQUIRED)
find_program(GLSLC glslc)
if(NOT GLSLC)
  terrapin_missing("the shader compiler glslc" glslc)
endif()

add_library(terrapin_render STATIC)
terrapin_sources(terrapin_render render OPTIMISE -O2 *.cpp passes/*.cpp)
terrapin_library(render)
target_include_directories(terrapin_render PRIVATE .. ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(terrapin_render PUBLIC terrapin::core Vulkan::Vulkan PRIVATE fmt::fmt)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.vert ${PROJECT_SOURCE_DIR}/shaders/*.frag)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  string(REPLACE . _ name ${name})
  set(binary ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  add_custom_command(
    OUTPUT ${binary}
    COMMAND ${GLSLC} --target-env=vulkan1.2 -O -Werror -MD -MF ${binary}.d -o ${binary} ${shader}
    DEPENDS ${shader}
    DEPFILE ${binary}.d
    VERBATIM)
  terrapin_embed(terrapin_render ${name} ${binary})
endforeach()
