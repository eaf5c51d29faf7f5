# The pages' scripts and styles are compiled in as they stand, so that a page needs no other file.
file(GLOB page_files CONFIGURE_DEPENDS page/*.js page/*.css page/*.html)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(entries "")
foreach(path IN LISTS page_files)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND entries "      {\"${name}\", R\"page(${text})page\"},\n")
endforeach()
configure_file(detail/page_files.cpp.in page_files.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp detail/*.cpp)
file(GLOB headers CONFIGURE_DEPENDS *.hpp)
add_library(ferz_lab STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
add_library(ferz::lab ALIAS ferz_lab)
set_target_properties(ferz_lab PROPERTIES EXPORT_NAME lab POSITION_INDEPENDENT_CODE ON)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(ferz_lab PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR} FILES ${headers})
target_link_libraries(ferz_lab PUBLIC ferz::problems
                               PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# Reports are cold code, and slow to optimise.
target_compile_options(ferz_lab PRIVATE $<$<CONFIG:Release>:-O1>)

install(TARGETS ferz_lab EXPORT ferzTargets FILE_SET HEADERS)
