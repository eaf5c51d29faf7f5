#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/shell.hpp"

TEST_CASE("ferz colour minimises, decides, counts and checks", "[apps]") {
  const support::Shell shell;
  shell.write("ring.csv", "from,to\na,b\nb,c\nc,d\nd,\"e, f\"\n\"e, f\",a\n");
  CHECK(shell.output("ferz color ring.csv | ferz colour ring.csv --check -") ==
        "valid: 3 colours\n");
  CHECK(shell.output("ferz colour ring.csv --colours 3 --count") == "30\n");
  CHECK(shell.output("ferz colour ring.csv --colours 2 --count") == "0\n");
  CHECK(shell.run("ferz colour ring.csv --colours 2").status == 1);
  CHECK(shell.run("ferz colour ring.csv --colours 2 --steps 0").status == 3);

  const auto json =
      nlohmann::json::parse(shell.output("ferz colour - --json --svg g.svg --dot g.dot <ring.csv"));
  CHECK(json["status"] == "optimal");
  CHECK(json["colours"] == 3);
  CHECK(json["lower_bound"] == 3);
  CHECK(json["colouring"].at("a") != json["colouring"].at("e, f"));
  CHECK(shell.output("grep -c '<circle' g.svg; ferz colour g.dot --colours 3 --count") ==
        "5\n30\n");
  CHECK(nlohmann::json::parse(
            shell.output("ferz colour ring.csv --json --first-valid"))["status"] == "solved");

  const auto wrong =
      shell.run("ferz colour ring.csv --check -", "vertex;colour\na;1\nb;1\nc;2\nd;3\n");
  CHECK(wrong.status == 1);
  CHECK(wrong.out ==
        "invalid: vertex e, f has no colour\ninvalid: the neighbours a and b both have colour 1\n");
  CHECK_THAT(shell.refusal("ferz colour ring.csv --check -", "a 1\nz 2\n"),
             Catch::Contains(":2: 'z'"));
  for (const char* arguments :
       {"", "missing.col", "ring.csv --count", "ring.csv --colours -1", "- --check -"}) {
    shell.refusal(std::string("ferz colour ") + arguments);
  }
}
