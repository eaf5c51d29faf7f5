add_executable(ferz-bench-minizinc main.cpp ../measure.cpp)
target_compile_options(ferz-bench-minizinc PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(ferz-bench-minizinc PRIVATE ferz::problems CLI11::CLI11)
add_dependencies(bench ferz-bench-minizinc)
