file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ferz_text STATIC ${sources})
target_link_libraries(ferz_text PUBLIC ferz::problems)
target_compile_options(ferz_text PRIVATE $<$<CONFIG:Release>:-O1>)
