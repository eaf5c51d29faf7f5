#include <fmt/format.h>

#include <array>
#include <ostream>

#include "csp/detail/calls.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/write.hpp"

namespace csp {
namespace {

class TextWriter {
 public:
  explicit TextWriter(Model model) : model_(std::move(model)) {}

  std::string write() {
    std::string costs;
    for (const CostTermPtr& term : model_.costs()) {
      const auto wish = detail::wish_of(*term);
      costs += wish ? fmt::format("soft {}: {}\n", wish->weight, text(wish->constraint))
                    : fmt::format("cost({})\n", text(detail::operands(term->variables())));
    }
    std::string constraints;
    // Writing one may add more, for its expressions.
    for (std::size_t i = 0; i < model_.constraints().size(); ++i) {
      const auto names = model_.constraint_names();
      if (i < names.size() && !names[i].empty()) constraints += names[i] + ": ";
      constraints += text(ConstraintPtr(model_.constraints()[i])) + "\n";
    }
    std::string all;
    for (const Var var : model_.variables()) {
      all += fmt::format("var {} in {}\n", model_.name(var), text(model_.domains()[var.index()]));
    }
    all += constraints + costs;
    if (const auto& goal = model_.objective()) {
      all += fmt::format("{} {}\n", goal->maximise ? "maximise" : "minimise", text(goal->term));
    }
    return all;
  }

 private:
  static std::string text(Interval range) {
    return range.size() == 1 ? std::to_string(range.min)
                             : fmt::format("{}..{}", range.min, range.max);
  }

  [[nodiscard]] std::string text(const Operand& x) const {
    if (!x.term) return std::to_string(x.number);
    const Value offset = x.term->offset();
    return model_.name(x.term->var()) +
           (offset == 0 ? "" : fmt::format(" {} {}", offset < 0 ? '-' : '+', std::abs(offset)));
  }

  [[nodiscard]] std::string text(const Atom& atom) const {
    if (atom.relation == Relation::at_least && atom.value <= -max_value) return "true";
    constexpr std::array signs{"==", "!=", "<=", ">="};
    return fmt::format("{} {} {}", model_.name(atom.var),
                       signs[static_cast<std::size_t>(atom.relation)], atom.value);
  }

  template <typename Item>
  [[nodiscard]] std::string text(const std::vector<Item>& list) const {
    return "[" + detail::joined(list, ", ", [&](const Item& item) { return text(item); }) + "]";
  }

  std::string text(const ConstraintPtr& constraint) {
    return detail::joined(detail::flattened(model_, constraint), " && ", [&](const auto& part) {
      const auto calls = detail::calls_of(*part);
      if (!calls) return fmt::format("predicate({})", text(detail::operands(part->variables())));
      // A user's call may have a name of the library's, and other arguments.
      const bool is_users = detail::LibraryCall(*part).name() != part->as_call().name;
      return detail::joined(*calls, " && ",
                            [&](const Call& call) { return is_users ? prefix(call) : text(call); });
    });
  }

  std::string argument(const Call::Argument& given) {
    return std::visit([this](const auto& value) { return this->text(value); }, given);
  }

  std::string prefix(const Call& call) {
    const auto word = [&](const Call::Argument& given) { return argument(given); };
    return fmt::format("{}({})", call.name, detail::joined(call.arguments, ", ", word));
  }

  std::string text(const Call& call) {
    const auto& x = call.arguments;
    if (call.name == "sum_equal") return comparison(call, "==");
    if (call.name == "sum_not_equal") return comparison(call, "!=");
    if (call.name == "sum_at_most") return comparison(call, "<=");
    if (call.name == "implies" || call.name == "iff") {
      return fmt::format("{} {} ({})", argument(x.at(0)), call.name == "iff" ? "<->" : "->",
                         argument(x.at(1)));
    }
    if (call.name == "any_of") {
      const auto& atoms = std::get<std::vector<Atom>>(x.at(0));
      if (atoms.empty()) return "false";
      return detail::joined(atoms, " || ", [&](const Atom& atom) { return text(atom); });
    }
    return prefix(call);
  }

  /// Each term goes to the side where its factor is positive.
  [[nodiscard]] std::string comparison(const Call& call, const char* sign) const {
    const auto& factors = std::get<std::vector<Operand>>(call.arguments.at(0));
    const auto& vars = std::get<std::vector<Operand>>(call.arguments.at(1));
    const Value bound = std::get<Operand>(call.arguments.at(2)).number;
    std::string left;
    std::string right;
    for (std::size_t i = 0; i < vars.size(); ++i) {
      const Value factor = factors.at(i).number;
      std::string& side = factor > 0 ? left : right;
      if (!side.empty()) side += " + ";
      if (std::abs(factor) != 1) side += fmt::format("{} * ", std::abs(factor));
      side += text(vars[i]);
    }
    if (right.empty()) {
      right = std::to_string(bound);
    } else if (left.empty()) {
      left = std::to_string(-bound);
    } else if (bound != 0) {
      (bound > 0 ? right : left) += fmt::format(" + {}", std::abs(bound));
    }
    return fmt::format("{} {} {}", left.empty() ? "0" : left, sign, right);
  }

  Model model_;
};

}  // namespace

std::string to_text(const Model& model) { return TextWriter(model).write(); }

std::ostream& operator<<(std::ostream& out, const Model& model) { return out << to_text(model); }

}  // namespace csp
