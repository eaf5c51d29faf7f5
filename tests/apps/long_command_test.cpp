#include <fmt/format.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "csp/parallel/detail/checkpoint.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/needs.hpp"
#include "tests/support/shell.hpp"

namespace {

const std::filesystem::path saved_folder = FERZ_SOURCE_DIR "/tests/apps/checkpoints";

csp::detail::Ledger ledger_in(const support::Shell& shell, const std::string& name) {
  return csp::detail::load_checkpoint(shell.path(name)).value();
}

/// Whether a checkpoint has some of its last stage's units, but not all.
bool is_under_way(const csp::detail::Ledger& ledger) {
  return !ledger.stages.empty() && ledger.stages.back().done.size() > 0 && !ledger.finished();
}

void skip_without_mpi() {
  support::skip_without("ferz-mpi", std::filesystem::exists(FERZ_BIN_DIR "/ferz-mpi"));
}

std::string mpirun(int ranks) {
  return fmt::format("mpirun {}--oversubscribe --bind-to none --mca btl self,vader -n {} ",
                     geteuid() == 0 ? "--allow-run-as-root " : "", ranks);
}

}  // namespace

TEST_CASE("checkpoints of format 1 resume to the right counts", "[apps]") {
  // Users hold such files. If one fails, mend the code and never the file.
  const auto [name, arguments, count] = GENERATE(table<std::string, std::string, std::string>(
      {{"keys-odd", "queens 15", "2279184"},
       {"keys-even", "queens 14 --unique", "45752"},
       {"leaning-keys", "queens 14", "365596"},
       {"covers", "flatzinc pairs.fzn", "35584"},
       {"orbits-of-prefixes", "flatzinc lines.fzn", "8470728"},
       {"general", "flatzinc sum.fzn", "6000"},
       {"prefixes", "sudoku bands.txt", "4068"},
       {"subtrees", "queens 9 --method search", "352"},
       {"colours", "colour rings.txt --colours 4", "382639680"},
       {"assumptions", "queens 8 --strategy fc", "92"}}));
  CAPTURE(name);
  const support::Shell shell;
  std::filesystem::copy(saved_folder, shell.path(""));
  REQUIRE(is_under_way(ledger_in(shell, name + ".checkpoint")));
  CHECK(shell.output(fmt::format("ferz {} --count --checkpoint {}.checkpoint", arguments, name)) ==
        count + "\n");
  CHECK(shell.output("ferz merge " + name + ".checkpoint") == count + "\n");
}

TEST_CASE("a file that is no checkpoint of the count is refused and left alone", "[apps]") {
  const support::Shell shell;
  const std::string good = support::read_file(saved_folder / "keys-odd.checkpoint");
  const auto refusal = [&](const std::string& text, const std::string& arguments) {
    shell.write("file", text);
    auto message = shell.refusal("ferz queens --count --checkpoint file " + arguments);
    CHECK(shell.read("file") == text);
    return message;
  };
  CHECK_THAT(refusal(good, "14"),
             ContainsSubstring("file: the checkpoint belongs to another problem"));
  CHECK_THAT(refusal(good, "15 --unique"), ContainsSubstring("another problem"));
  CHECK_THAT(refusal(good, "15 --block a2"), ContainsSubstring("another problem"));
  CHECK_THAT(refusal(good, "15 --method search"), ContainsSubstring("other units"));
  CHECK_THAT(refusal(good, "15 --strategy fc"), ContainsSubstring("other units"));
  CHECK_THAT(refusal(good, "15 --part 1/2"), ContainsSubstring("of part 1/1, not 1/2"));
  CHECK_THAT(refusal(good.substr(0, 90), "15"), ContainsSubstring("damaged"));
  CHECK_THAT(refusal("ferz-checkpoint 1\r\n", "15"), ContainsSubstring("line ends"));
  CHECK_THAT(refusal("", "15"), ContainsSubstring("file:1: this is not a checkpoint"));
  CHECK_THAT(refusal("ferz-checkpoint 2\n", "15"), ContainsSubstring("format 2"));
  CHECK_THAT(refusal(good + std::string(16 << 20, ' '), "15"), ContainsSubstring("16 MiB"));

  const std::string count = "ferz queens 8 --count ";
  CHECK_THAT(shell.refusal(count + "--checkpoint ."), ContainsSubstring("regular file"));
  CHECK_THAT(shell.refusal(count + "--checkpoint no/file"), ContainsSubstring("cannot write"));
  CHECK_THAT(shell.refusal(count + "--checkpoint new --steps 9"), ContainsSubstring("step limit"));
  CHECK_THAT(shell.refusal(count + "--part 1/2"), ContainsSubstring("--checkpoint"));
  CHECK_THAT(shell.refusal("ferz queens 8 --checkpoint new"), ContainsSubstring("--count"));
  for (const std::string part : {"0/2", "3/2", "2", "1/", "a/b"}) {
    CHECK_THAT(shell.refusal(count + "--checkpoint new --part " + part), ContainsSubstring("I/K"));
  }
  const std::string puzzle = support::read_file(saved_folder / "bands.txt");
  CHECK_THAT(shell.refusal("ferz sudoku - --count --checkpoint new", puzzle + puzzle),
             ContainsSubstring("one puzzle"));
  CHECK(!exists(shell.path("new")));
}

TEST_CASE("merge adds all parts of one count and refuses anything else", "[apps]") {
  const support::Shell shell;
  const auto part = [&](const std::string& arguments, const std::string& file) {
    CHECK(shell.output(fmt::format("ferz {} --count --checkpoint {}", arguments, file)).empty());
  };
  for (const std::string i : {"1", "2", "3"}) part("queens 13 --part " + i + "/3", i);
  CHECK(shell.output("ferz merge 3 1 2") == "73712\n");
  CHECK(nlohmann::json::parse(shell.output("ferz merge 1 2 3 --json"))["count"] == "73712");
  const auto again = shell.output("ferz queens 13 --count --part 1/3 --checkpoint 1 --json");
  CHECK(nlohmann::json::parse(again)["part_finished"] == true);
  CHECK(!nlohmann::json::parse(again).contains("count"));

  part("queens 12 --part 3/3", "other");
  part("queens 13 --part 3/4", "of-four");
  shell.output("cp 2 copy");
  CHECK_THAT(shell.refusal("ferz merge 1 3"), ContainsSubstring("part 2/3 is missing"));
  CHECK_THAT(shell.refusal("ferz merge 1 2 copy 3"),
             ContainsSubstring("2/3 is given twice: 2 and copy"));
  CHECK_THAT(shell.refusal("ferz merge 1 2 other"), ContainsSubstring("different problems"));
  CHECK_THAT(shell.refusal("ferz merge 1 2 of-four"), ContainsSubstring("a part of 4"));
  CHECK_THAT(shell.refusal("ferz merge 1 2 absent"), ContainsSubstring("absent"));
  CHECK_THAT(shell.refusal("ferz merge " + (saved_folder / "subtrees.checkpoint").string()),
             ContainsSubstring("not finished"));
  part("queens 8 --part 1/2", "packed");
  part("queens 8 --part 2/2 --method search", "searched");
  CHECK_THAT(shell.refusal("ferz merge packed searched"), ContainsSubstring("different units"));

  // A ring of five with a tail, which is peeled off before the count.
  shell.write("graph", "a b\nb c\nc d\nd e\ne a\na f\nf g\n");
  for (const std::string k : {"1", "3"}) {
    for (const std::string i : {"1", "2"}) {
      part(fmt::format("colour graph --colours {} --part {}/2", k, i), "colour" + k + i);
    }
    CHECK(shell.output("ferz merge colour" + k + "?") == (k == "3" ? "120\n" : "0\n"));
  }
}

TEST_CASE("a count goes on after kill -9, and saves on a signal", "[slow]") {
  const support::Shell shell;
  const std::string count = "ferz queens 17 --count --checkpoint saved ";
  for (const int threads : {1, 3, 2}) {
    const auto outcome = shell.run(fmt::format(R"(before=$(grep -s stage saved)
      {} --checkpoint-every 0 --threads {} &
      while [[ $(grep -s stage saved) == "$before" ]] && kill -0 $!; do :; done
      kill -9 $!; wait $!)",
                                               count, threads));
    CHECK((outcome.status == 128 + 9 || outcome.out == "95815104\n"));
    CHECK(!ledger_in(shell, "saved").stages.empty());
  }
  CHECK(shell.output(count) == "95815104\n");

  const auto outcome = shell.run(R"(
    ferz queens 21 --count --checkpoint signalled --checkpoint-every 1e6 &
    until (($(cut -d' ' -f14 /proc/$!/stat) > 100)); do sleep 0.02; done
    kill -TERM $!; wait $!)");
  CHECK(outcome.status == 3);
  CHECK(outcome.out.empty());
  CHECK(is_under_way(ledger_in(shell, "signalled")));
}

TEST_CASE("ferz does without MPI", "[slow]") {
  const support::Shell shell;
  CHECK_THAT(shell.output("ldd \"$(command -v ferz)\""), !ContainsSubstring("mpi"));
}

TEST_CASE("ferz-mpi prints each answer once", "[slow][mpi]") {
  skip_without_mpi();
  const support::Shell shell;
  CHECK(shell.output(mpirun(3) + "ferz-mpi queens 16 --count --unique --threads 2") == "1846955\n");
  CHECK(shell.output(mpirun(2) + "ferz-mpi queens 4") == "2 4 1 3\n");

  std::filesystem::copy(saved_folder, shell.path(""));
  const auto resuming = [](int n) {
    return fmt::format("ferz-mpi queens {} --count --checkpoint keys-odd.checkpoint", n);
  };
  const auto refused = shell.run(mpirun(2) + resuming(14));
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, ContainsSubstring("another problem"));
  CHECK(shell.output(mpirun(2) + resuming(15)) == "2279184\n");
}

TEST_CASE("killing a rank loses only the units that were not finished", "[slow][mpi]") {
  skip_without_mpi();
  const support::Shell shell;
  const std::string count =
      "ferz-mpi queens 14 --count --method search --threads 1 --checkpoint saved --json ";
  shell.write("rank",
              "echo $$ >pid$OMPI_COMM_WORLD_RANK; exec " + count + "--checkpoint-every 1e6");
  // No save is due, so the file holds only what the leader saves when the job ends.
  const auto killed = shell.run(mpirun(2) + R"(sh rank &
    until [[ -e saved ]] || ! kill -0 $!; do sleep 0.01; done
    ticks() { cut -d' ' -f14 /proc/$(<pid1)/stat; }
    start=$(ticks)
    while now=$(ticks) && ((now < start + 20)); do sleep 0.01; done
    kill -9 $(<pid1); wait $!)");
  CHECK(killed.status != 0);
  const auto ledger = ledger_in(shell, "saved");
  REQUIRE(is_under_way(ledger));

  const auto resumed = nlohmann::json::parse(shell.output(mpirun(3) + count));
  CHECK(resumed["count"] == "365596");
  const auto afresh = nlohmann::json::parse(shell.output("rm saved; " + mpirun(2) + count));
  CHECK(resumed["stats"]["nodes"] < afresh["stats"]["nodes"]);
}
