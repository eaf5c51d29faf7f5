file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp)
list(FILTER headers EXCLUDE REGEX "/detail/[^/]*$")

add_library(ferz_problems STATIC ${sources})
add_library(ferz::problems ALIAS ferz_problems)
set_target_properties(ferz_problems PROPERTIES EXPORT_NAME problems POSITION_INDEPENDENT_CODE ON)
target_sources(ferz_problems PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}
               FILES ${headers})
target_link_libraries(ferz_problems
  PUBLIC ferz::csp Boost::headers
  PRIVATE Boost::graph pugixml::pugixml csv)

install(TARGETS ferz_problems EXPORT ferzTargets FILE_SET HEADERS)
