#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

TEST_CASE("completion offers each flag once, and no other word of the help", "[apps]") {
  const support::Shell shell;
  CHECK(shell.output("source '" FERZ_SOURCE_DIR "/apps/package/completion.bash'\n"
                     "COMP_WORDS=(ferz color graph --co) COMP_CWORD=3\n"
                     "_ferz ferz --co graph; echo \"${COMPREPLY[@]}\"") ==
        "--colours --colors --count --consistency\n");
}
