# What terrapin::core links to. The build and the installed package both read this.

function(terrapin_missing library debian_package)
  message(FATAL_ERROR "Terrapin needs ${library}, which was not found. On Debian it is in ${debian_package}.")
endfunction()

# terrapin_find_package(PACKAGE DEBIAN_PACKAGE) is find_package, and names what is missing.
macro(terrapin_find_package package debian_package)
  find_package(${package} ${ARGN} QUIET)
  if(NOT ${package}_FOUND)
    terrapin_missing(${package} ${debian_package})
  endif()
endmacro()

# The same through pkg-config. It gives the target PkgConfig::terrapin_MODULE.
function(terrapin_find_module module debian_package)
  if(NOT TARGET PkgConfig::terrapin_${module})
    pkg_check_modules(terrapin_${module} QUIET IMPORTED_TARGET GLOBAL ${module})
    if(NOT terrapin_${module}_FOUND)
      terrapin_missing(${module} ${debian_package})
    endif()
  endif()
endfunction()

find_package(Threads REQUIRED)
terrapin_find_package(PkgConfig pkg-config)
terrapin_find_package(fmt libfmt-dev)
terrapin_find_package(glm libglm-dev)
terrapin_find_package(tl-expected libexpected-dev)
terrapin_find_package(SQLite3 libsqlite3-dev)
terrapin_find_package(ZLIB zlib1g-dev)
terrapin_find_package(PNG libpng-dev)
terrapin_find_module(libhwy libhwy-dev)
terrapin_find_module(libzstd libzstd-dev)

# Only Debian describes this one to pkg-config.
if(NOT TARGET terrapin_tinygltf)
  find_path(TERRAPIN_TINYGLTF_HEADERS tiny_gltf.h)
  find_library(TERRAPIN_TINYGLTF_LIBRARY tinygltf)
  if(NOT TERRAPIN_TINYGLTF_HEADERS OR NOT TERRAPIN_TINYGLTF_LIBRARY)
    terrapin_missing("tinygltf, built as a library" libtinygltf-dev)
  endif()
  add_library(terrapin_tinygltf UNKNOWN IMPORTED GLOBAL)
  set_target_properties(terrapin_tinygltf PROPERTIES IMPORTED_LOCATION ${TERRAPIN_TINYGLTF_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${TERRAPIN_TINYGLTF_HEADERS})
endif()
