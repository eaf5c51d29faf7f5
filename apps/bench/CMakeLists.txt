add_executable(ferz-bench main.cpp contest.cpp measure.cpp plots.cpp suites.cpp)
target_compile_options(ferz-bench PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(ferz-bench PRIVATE ferz::lab CLI11::CLI11 nlohmann_json::nlohmann_json)

# The baselines get every advantage, since they run only where they are built.
add_executable(ferz-baseline baseline.cpp)
target_compile_options(ferz-baseline PRIVATE -march=native)

add_custom_target(bench DEPENDS ferz ferz-bench ferz-baseline)

find_library(GECODE_INT gecodeint)
if(GECODE_INT)
  add_executable(ferz-gecode gecode.cpp)
  target_compile_options(ferz-gecode PRIVATE -march=native)
  target_link_libraries(ferz-gecode PRIVATE gecodesearch gecodeint gecodekernel gecodesupport)
  add_dependencies(bench ferz-gecode)
endif()

add_subdirectory(schools)
