# find_package(terrapin) gives terrapin::core; terrapin::content where toml++, libzip, libdeflate and LZ4 are found, and
# terrapin::render where Vulkan is.
include(${CMAKE_CURRENT_LIST_DIR}/core_dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/core.cmake)
set(terrapin_core_FOUND TRUE)

if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/content.cmake)
  find_package(tomlplusplus QUIET)
  foreach(terrapin_module libzip libdeflate liblz4)
    pkg_check_modules(terrapin_${terrapin_module} QUIET IMPORTED_TARGET GLOBAL ${terrapin_module})
  endforeach()
  if(tomlplusplus_FOUND AND terrapin_libzip_FOUND AND terrapin_libdeflate_FOUND AND terrapin_liblz4_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/content.cmake)
    set(terrapin_content_FOUND TRUE)
  endif()
endif()

if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/render.cmake)
  find_package(Vulkan 1.3 QUIET)
  if(Vulkan_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/render.cmake)
    set(terrapin_render_FOUND TRUE)
  endif()
endif()

foreach(terrapin_component IN LISTS terrapin_FIND_COMPONENTS)
  if(terrapin_FIND_REQUIRED_${terrapin_component} AND NOT terrapin_${terrapin_component}_FOUND)
    set(terrapin_FOUND FALSE)
    set(terrapin_NOT_FOUND_MESSAGE
      "There is no component '${terrapin_component}'. There are core; content, with toml++, libzip, libdeflate and LZ4; and render, with Vulkan 1.3's headers.")
  endif()
endforeach()
