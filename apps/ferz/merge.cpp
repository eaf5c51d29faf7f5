#include "apps/ferz/commands.hpp"
#include "apps/ferz/progress.hpp"
#include "apps/ferz/report.hpp"

namespace ferz::cli {
namespace {

class MergeCommand {
 public:
  void add_flags(CLI::App& command) {
    command.add_option("FILE", files_, "The checkpoint of each part")->required()->type_name("");
    command.add_flag("--json", json_, "Print JSON");
    command.footer(R"(Examples:
  ferz queens 18 --count --part 1/2 --checkpoint q18-1.part
  ferz queens 18 --count --part 2/2 --checkpoint q18-2.part
  ferz merge q18-*.part)");
  }

  Exit run(Output& output) const {
    const Stopwatch stopwatch;
    const csp::Count count = csp::merge_parts(files_);
    const Json json{
        {"status", csp::name(count == 0 ? csp::Status::infeasible : csp::Status::solved)},
        {"count", count.to_string()},
        {"parts", files_.size()},
        {"stats", {{"method", "merge"}, {"seconds", stopwatch.seconds()}}}};
    output.write((json_ ? json.dump() : count.to_string()) + '\n');
    return Exit::answered;
  }

 private:
  std::vector<std::string> files_;
  bool json_ = false;
};

}  // namespace

Command merge_command(CLI::App& program) {
  return make_command<MergeCommand>(program, "merge", "Add up the parts of a count");
}

}  // namespace ferz::cli
