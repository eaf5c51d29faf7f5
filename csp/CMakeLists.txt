file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ferz_csp STATIC ${sources})
add_library(ferz::csp ALIAS ferz_csp)
set_target_properties(ferz_csp PROPERTIES EXPORT_NAME csp POSITION_INDEPENDENT_CODE ON)

# Highway compiles a kernel's file once for each instruction set, by having it include itself.
file(GLOB kernels CONFIGURE_DEPENDS packed/*_kernel.cpp packed/simd.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The public headers. The others hold only namespace csp::detail, and are not installed.
target_sources(ferz_csp PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR} FILES
  batch.hpp conflict.hpp csp.hpp estimate.hpp options.hpp solve.hpp
  base/atom.hpp base/count.hpp base/error.hpp base/limits.hpp base/random.hpp base/result.hpp
  base/roster.hpp base/solution.hpp base/variable.hpp
  core/change.hpp core/constraint.hpp core/holes.hpp core/observer.hpp core/order.hpp core/past.hpp
  core/propagator.hpp core/stack.hpp core/store.hpp
  core/cost.hpp core/evaluator.hpp core/grid.hpp
  model/model.hpp
  constraints/cost_terms.hpp constraints/grid_rules.hpp local/local_options.hpp
  constraints/all_different.hpp constraints/compare.hpp constraints/predicate.hpp
  constraints/arithmetic.hpp constraints/counting.hpp constraints/linear.hpp constraints/logic.hpp
  constraints/lookup.hpp constraints/scheduling.hpp constraints/sequence.hpp constraints/terms.hpp
  search/phase.hpp search/strategy.hpp
  parallel/long_count.hpp packed/simd.hpp)

target_compile_features(ferz_csp PUBLIC cxx_std_20)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Position-independent code must still be inlined.
  target_compile_options(ferz_csp PRIVATE -fno-semantic-interposition)
  # The sweep needs every vector register. By default g++ orders it so that they spill, and
  # vectorises the copies of single lanes; that costs a quarter of the kernel's speed.
  set_source_files_properties(packed/lanes_kernel.cpp PROPERTIES COMPILE_OPTIONS
    "-fno-tree-vectorize;-fno-tree-reassoc;-fschedule-insns;-fsched-pressure")
endif()
target_link_libraries(ferz_csp
  PUBLIC fmt::fmt range-v3::range-v3
  PRIVATE Boost::headers hwy::hwy TBB::tbb Threads::Threads)

install(TARGETS ferz_csp EXPORT ferzTargets FILE_SET HEADERS)
