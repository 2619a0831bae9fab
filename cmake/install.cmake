include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/terrapin)
foreach(name core content render)
  if(TARGET terrapin_${name})
    install(TARGETS terrapin_${name} EXPORT ${name})
    install(EXPORT ${name} NAMESPACE terrapin:: DESTINATION ${package_folder})
  endif()
endforeach()
install(DIRECTORY include/terrapin TYPE INCLUDE)
# Every release keeps what the earlier ones had.
write_basic_package_version_file(terrapinConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/terrapinConfig.cmake cmake/core_dependencies.cmake
  ${PROJECT_BINARY_DIR}/terrapinConfigVersion.cmake DESTINATION ${package_folder})
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN build EXCLUDE)
# The manual links to the headers.
file(RELATIVE_PATH headers /${CMAKE_INSTALL_DOCDIR} /${CMAKE_INSTALL_INCLUDEDIR})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
file(CREATE_LINK ${headers} ${PROJECT_BINARY_DIR}/manual/include SYMBOLIC)
install(DIRECTORY ${PROJECT_BINARY_DIR}/manual/ TYPE DOC)

if(TERRAPIN_GAME)
  install(TARGETS terrapin)
  install(DIRECTORY assets/blocks assets/translation DESTINATION ${CMAKE_INSTALL_DOCDIR}/assets)
  install(FILES docs/terrapin.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
  install(FILES assets/terrapin@.service DESTINATION lib/systemd/system)
  install(FILES assets/terrapin.sysusers DESTINATION lib/sysusers.d RENAME terrapin.conf)
endif()
if(TERRAPIN_GAME AND TERRAPIN_CLIENT)
  install(FILES assets/terrapin.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES assets/terrapin.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  # A driver is loaded at run time, so no linker knows of it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Terrapin project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "A creative sandbox with a 16 km horizon, and its engine as a C++20 library.\nThe suggested packages are those that building against the library needs.")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS cmake pkg-config libglm-dev libexpected-dev libfmt-dev
  libhwy-dev libsqlite3-dev libzstd-dev libpng-dev zlib1g-dev libtinygltf-dev
  libtomlplusplus-dev libzip-dev libdeflate-dev liblz4-dev libvulkan-dev)
include(CPack)
