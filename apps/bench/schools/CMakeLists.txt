add_executable(ferz-bench-schools main.cpp invented.cpp ../measure.cpp)
target_compile_options(ferz-bench-schools PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(ferz-bench-schools PRIVATE ferz::problems CLI11::CLI11)
add_dependencies(bench ferz-bench-schools)
