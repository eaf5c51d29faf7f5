# The manual page is made from the command's own help, so that the two cannot differ.
set(manual ${CMAKE_CURRENT_BINARY_DIR}/ferz.1)
add_custom_command(OUTPUT ${manual}
  COMMAND ${CMAKE_COMMAND} -DFERZ=$<TARGET_FILE:ferz> -DVERSION=${PROJECT_VERSION}
          -DMANUAL=${manual} -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake
  DEPENDS ferz manual.cmake ferz.1.in)
add_custom_target(ferz-manual ALL DEPENDS ${manual})
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME ferz
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
# ferz-mpi is a package of its own, so that ferz needs no MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Ferz project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME ferz)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "The ferz command, its MiniZinc solver and the C++ libraries.")
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS "libical3, coinor-libclp1, libboost-dev, libcsv-dev, libfmt-dev, \
libhwy-dev, libpugixml-dev, librange-v3-dev, libutf8proc-dev")
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS minizinc)
set(CPACK_DEBIAN_MPI_PACKAGE_NAME ferz-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION "The ferz command for counts on a cluster.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS openmpi-bin)
include(CPack)
