#include "apps/flatzinc/naming.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <iomanip>
#include <set>
#include <span>
#include <sstream>

#include "problems/common/detail/text.hpp"

namespace ferz::flatzinc {
namespace {

/// What follows the first `mark` in the text, or nothing.
std::string_view after(std::string_view text, std::string_view mark) {
  const auto at = text.find(mark);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + mark.size());
}

std::string identifier_at(std::string_view text) {
  return std::string(text.substr(0, text.find_first_of(" ,;[]()=")));
}

/// The few things that are read from an output model. MiniZinc writes one item a line.
struct OutputModel {
  explicit OutputModel(std::string_view text) {
    for (const std::string_view line : split(text, "\r\n")) {
      if (line.starts_with("output")) {
        // `_toString_Colour(paint[i], ...)` shows that `paint` is of the enum Colour.
        for (auto rest = after(line, "_toString_"); !rest.empty(); rest = after(rest, "_toString_"))
          enum_of.try_emplace(identifier_at(after(rest, "(")), identifier_at(rest));
      } else if (!line.starts_with("function")) {
        read_declaration(line);
      }
    }
  }

  void read_declaration(std::string_view line) {
    const std::string name = identifier_at(after(line, ": "));
    const std::string_view value = after(line, " = ");
    if (name.starts_with("_enum_to_string_")) {
      // An enum of several parts has more than one list.
      const auto [entry, is_new] = members.try_emplace(std::string(after(name.substr(16), "_")));
      entry->second.clear();
      std::istringstream list{std::string(value)};
      for (std::string member;
           is_new && list.ignore() && list.peek() == '"' && list >> std::quoted(member);)
        entry->second.push_back(member);
    } else if (line.starts_with("array [")) {
      for (const auto set : split(line.substr(7, line.find(']') - 7), ","))
        index_sets[name].emplace_back(set);
    } else if (!value.empty()) {
      aliases.emplace_back(name, identifier_at(value));
    }
  }

  /// Empty unless the enum is known and has so many members.
  [[nodiscard]] std::span<const std::string> members_of(const std::string& name,
                                                        csp::Value least) const {
    const auto found = members.find(name);
    if (found == members.end() || std::ssize(found->second) < least) return {};
    return found->second;
  }

  std::map<std::string, std::vector<std::string>> members;
  std::map<std::string, std::string> enum_of;
  std::map<std::string, std::vector<std::string>> index_sets;
  /// A name, and what it equals.
  std::vector<std::pair<std::string, std::string>> aliases;
};

class Namer {
 public:
  Namer(Program& program, std::string_view output_model)
      : program_(program), known_(output_model) {}

  std::vector<Named> run() {
    for (const Shown& shown : program_.outputs) {
      for (std::size_t i = 0; i < shown.items.size(); ++i)
        add(shown, shown.name + indices(shown, i), shown.items[i]);
    }
    for (const auto& [name, variable] : program_.own_names) add({name}, name, variable);
    for (const auto& [name, other] : known_.aliases) {
      if (const auto same = by_name_.find(other); same != by_name_.end())
        add({name}, name, same->second);
    }
    return std::move(named_);
  }

 private:
  /// Such as `[2,red]`.
  std::string indices(const Shown& shown, std::size_t place) {
    const auto& sets = known_.index_sets[shown.name];
    std::vector<std::string> parts(shown.dimensions.size());
    for (auto d = parts.size(); d-- > 0; place /= shown.dimensions[d].size()) {
      const auto index =
          shown.dimensions[d].min + static_cast<csp::Value>(place % shown.dimensions[d].size());
      const auto members = known_.members_of(d < sets.size() ? sets[d] : "", index);
      parts[d] = members.empty() || index < 1 ? std::to_string(index) : members[index - 1];
    }
    return parts.empty() ? "" : fmt::format("[{}]", fmt::join(parts, ","));
  }

  /// A constant in an array gets the range of the first variable there.
  [[nodiscard]] Variable like(const Shown& shown, const Expr& item) const {
    const auto declared = [&](const Expr& e) {
      return program_.variables[static_cast<std::size_t>(e.value)];
    };
    if (item.kind == Expr::Kind::variable) return declared(item);
    if (item.kind == Expr::Kind::boolean) return {.boolean = true};
    Ranges values{{item.value, item.value}};
    const auto other = std::ranges::find(shown.items, Expr::Kind::variable, &Expr::kind);
    if (other != shown.items.end() && declared(*other).domain) {
      const Ranges& own = declared(*other).domain->ranges;
      if (!own.empty())
        values = {{std::min(own.front().min, item.value), std::max(own.back().max, item.value)}};
    }
    return {compound(Expr::Kind::set, {.ranges = std::move(values)}).parts};
  }

  void add(const Shown& shown, const std::string& name, Expr item) {
    if (by_name_.contains(name) || !program_.is_boolean(item)) return;
    if (item.kind != Expr::Kind::variable || taken_.contains(item.value)) {
      const Expr fresh{Expr::Kind::variable, std::ssize(program_.variables)};
      program_.variables.push_back(like(shown, item));
      program_.constraints.push_back(
          {program_.variables.back().boolean ? "bool_eq" : "int_eq", {fresh, item}});
      item = fresh;
    }
    by_name_[name] = item;
    taken_.insert(item.value);
    Named& named = named_.emplace_back(Named{static_cast<std::size_t>(item.value), name});
    const Variable& variable = program_.variables[named.variable];
    if (variable.boolean) named.symbols = {{0, "false"}, {1, "true"}};
    if (!variable.domain || variable.domain->ranges.empty() || variable.domain->ranges[0].min < 1)
      return;
    const auto members =
        known_.members_of(known_.enum_of[shown.name], variable.domain->ranges.back().max);
    for (std::size_t i = 0; i < members.size(); ++i)
      named.symbols[static_cast<csp::Value>(i) + 1] = members[i];
  }

  Program& program_;
  OutputModel known_;
  std::vector<Named> named_;
  std::map<std::string, Expr> by_name_;
  std::set<csp::Value> taken_;
};

}  // namespace

std::vector<Named> name_variables(Program& program, std::string_view output_model) {
  return Namer(program, output_model).run();
}

}  // namespace ferz::flatzinc
