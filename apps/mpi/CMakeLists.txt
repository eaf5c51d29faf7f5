add_executable(ferz-mpi main.cpp world.cpp)
target_link_libraries(ferz-mpi PRIVATE ferz_cli MPI::MPI_CXX)
target_compile_options(ferz-mpi PRIVATE $<$<CONFIG:Release>:-O1>)
install(TARGETS ferz-mpi COMPONENT mpi)
