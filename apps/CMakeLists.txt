find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(flatzinc)
add_subdirectory(lab)

file(GLOB sources CONFIGURE_DEPENDS ferz/*.cpp)
add_executable(ferz ${sources})
target_compile_definitions(ferz PRIVATE FERZ_VERSION="${PROJECT_VERSION}")
target_link_libraries(ferz PRIVATE ferz::lab ferz_flatzinc CLI11::CLI11 nlohmann_json::nlohmann_json)
# Arguments and JSON are cold code, and slow to optimise.
target_compile_options(ferz PRIVATE $<$<CONFIG:Release>:-O1>)
install(TARGETS ferz)

if(FERZ_BENCH)
  add_subdirectory(bench)
  add_subdirectory(bench/minizinc)
endif()
