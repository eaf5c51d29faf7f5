# The libraries of orcus and ixion have their version in their names.
find_package(PkgConfig QUIET)
foreach(version 0.17 0.18 0.20 0.21)
  if(PKG_CONFIG_FOUND AND NOT WORKBOOKS_FOUND)
    pkg_check_modules(WORKBOOKS QUIET liborcus-${version}
                      liborcus-spreadsheet-model-${version} libzip xlsxwriter)
  endif()
endforeach()
if(NOT WORKBOOKS_FOUND)
  message(STATUS "orcus, libzip or libxlsxwriter was not found, so ferz will not take workbooks")
  return()
endif()

add_library(ferz_workbook MODULE module.cpp reader.cpp writer.cpp)
set_target_properties(ferz_workbook PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/ferz)
target_include_directories(ferz_workbook PRIVATE ${PROJECT_SOURCE_DIR})
# An imported target would stop at a folder that orcus 0.17 names and does not have.
target_include_directories(ferz_workbook SYSTEM PRIVATE ${WORKBOOKS_INCLUDE_DIRS})
target_link_libraries(ferz_workbook PRIVATE ${WORKBOOKS_LINK_LIBRARIES} fmt::fmt)
target_compile_options(ferz_workbook PRIVATE $<$<CONFIG:Release>:-O1>)
# The command looks for it here, starting from its own place.
install(TARGETS ferz_workbook DESTINATION ${CMAKE_INSTALL_BINDIR}/../lib/ferz)
