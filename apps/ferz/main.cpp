#include "apps/ferz/console.hpp"
#include "apps/ferz/program.hpp"

int main(int argc, char** argv) { return ferz::cli::run_program(argc, argv, ferz::cli::say); }
