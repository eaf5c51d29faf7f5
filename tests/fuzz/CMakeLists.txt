# The readers are part of ferz-tests too. Without FERZ_FUZZ, the entry points are only compiled.
if(FERZ_FUZZ)
  add_executable(ferz-fuzz main.cpp engine.cpp puzzles.cpp timetables.cpp)
  target_link_options(ferz-fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(ferz-fuzz OBJECT main.cpp)
  target_compile_options(ferz-fuzz PRIVATE -O0)
endif()
target_link_libraries(ferz-fuzz PRIVATE ferz_flatzinc ferz_text ferz::lab)
