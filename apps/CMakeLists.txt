find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(common)
add_subdirectory(flatzinc)
add_subdirectory(lab)
add_subdirectory(text)
add_subdirectory(workbook)

# All of the command but its main function, which ferz-mpi has its own of.
file(GLOB sources CONFIGURE_DEPENDS ferz/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(ferz_cli STATIC ${sources})
target_compile_definitions(ferz_cli PRIVATE FERZ_VERSION="${PROJECT_VERSION}")
target_link_libraries(ferz_cli
  PUBLIC ferz::lab
  PRIVATE ferz_arguments ferz_flatzinc ferz_text nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
if(TARGET ferz_workbook)
  add_dependencies(ferz_cli ferz_workbook)
endif()
# Arguments and JSON are cold code, and slow to optimise.
target_compile_options(ferz_cli PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(ferz ferz/main.cpp)
target_link_libraries(ferz PRIVATE ferz_cli)
install(TARGETS ferz)

if(FERZ_MPI)
  # Only MPI's C interface is used.
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  if(MPI_CXX_FOUND)
    add_subdirectory(mpi)
  else()
    message(STATUS "MPI was not found, so ferz-mpi is left out")
  endif()
endif()

if(FERZ_BENCH)
  add_subdirectory(bench)
endif()
