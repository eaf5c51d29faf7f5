file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp)
list(FILTER headers EXCLUDE REGEX "/detail/[^/]*$")

# Timetables do their work in the engine. Their readers and writers are slow to optimise.
file(GLOB_RECURSE timetable_sources CONFIGURE_DEPENDS timetable/*.cpp)
list(REMOVE_ITEM sources ${timetable_sources})
add_library(ferz_timetable OBJECT ${timetable_sources})
set_target_properties(ferz_timetable PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(ferz_timetable PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(ferz_timetable PRIVATE ferz::csp Boost::headers pugixml::pugixml)

add_library(ferz_problems STATIC ${sources} $<TARGET_OBJECTS:ferz_timetable>)
add_library(ferz::problems ALIAS ferz_problems)
set_target_properties(ferz_problems PROPERTIES EXPORT_NAME problems POSITION_INDEPENDENT_CODE ON)
target_sources(ferz_problems PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}
               FILES ${headers})
target_link_libraries(ferz_problems
  PUBLIC ferz::csp Boost::headers
  PRIVATE pugixml::pugixml csv utf8proc ${CMAKE_DL_LIBS})

install(TARGETS ferz_problems EXPORT ferzTargets FILE_SET HEADERS)
