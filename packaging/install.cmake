# What `cmake --install` adds to the binary, and the Debian package that `cpack` makes of it all.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(packaging ${CMAKE_CURRENT_LIST_DIR})
set(generated ${PROJECT_BINARY_DIR}/packaging)

# The installed binary must find the libclang that it was built with, wherever that lies.
set_target_properties(cudalint PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

# find_package(cudalint)
file(RELATIVE_PATH package_to_bin ${CMAKE_INSTALL_FULL_DATADIR}/cmake/cudalint ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(${packaging}/cudalint-config.cmake.in ${generated}/cudalint-config.cmake @ONLY)
write_basic_package_version_file(${generated}/cudalint-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${generated}/cudalint-config.cmake ${generated}/cudalint-config-version.cmake
  ${packaging}/cudalint-add-target.cmake DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake/cudalint)

# The man page is made while installing, so that building the binary alone is enough.
install(CODE "
  execute_process(COMMAND bash \"${packaging}/generate\" \"$<TARGET_FILE:cudalint>\" \"${generated}\"
    RESULT_VARIABLE status)
  if(status)
    message(FATAL_ERROR \"The man page and the completions could not be made\")
  endif()")
install(FILES ${generated}/cudalint.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/cudalint.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
  RENAME cudalint)
install(FILES ${generated}/cudalint.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh looks in another folder under /usr than elsewhere, and the prefix is known only when installing.
install(CODE "
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES \"/usr$\" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()
  get_filename_component(data \"${CMAKE_INSTALL_DATADIR}\" ABSOLUTE BASE_DIR \"\${CMAKE_INSTALL_PREFIX}\")
  file(INSTALL \"${generated}/_cudalint\" DESTINATION \"\${data}/zsh/\${zsh_folder}\")")

if(CUDALINT_BUNDLE)
  install(DIRECTORY ${CUDALINT_BUNDLE}/ DESTINATION ${bundle_destination})
  install(CODE "execute_process(COMMAND bash \"${packaging}/wheel/set-search-paths\" \"\${CMAKE_INSTALL_PREFIX}\"
    ${bundle_destination} COMMAND_ERROR_IS_FATAL ANY)")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cudalint project" CACHE STRING "The maintainer of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "linter for CUDA sources")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Finds races, memory and launch faults, missing synchronization, wrong timings,
wrong pitches and serial kernels. It needs neither a GPU nor the CUDA Toolkit.
cudalint-verify measures on a GPU what the faults cost.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Besides its libraries, cudalint reads clang's own headers and those of the C++ library.
get_directory_property(clang_version DIRECTORY lint DEFINITION clang_version)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang1-${clang_version}, libclang-common-${clang_version}-dev, g++ | libstdc++-dev")
# cudalint-verify finds the source lines of a recorded program with addr2line.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS binutils)
include(CPack)
