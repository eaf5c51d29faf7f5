// FlatZinc JSON, version 1, as the MiniZinc handbook specifies it.

#include <algorithm>
#include <initializer_list>
#include <span>
#include <utility>

#include "apps/flatzinc/json_tree.hpp"
#include "apps/flatzinc/readers.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::flatzinc {
namespace {

class JsonReader {
 public:
  explicit JsonReader(Tokens& tokens)
      : tree_(read_json_tree(tokens)), named_(tree_.strings.size()) {
    program_.file = tokens.file();
  }

  Program read() && {
    const Node& root = tree_.root;
    check_keys(root, {"version", "variables", "arrays", "constraints", "output", "solve"});
    if (const Node* version = find(root, "version"); version && !text(*version).starts_with("1.")) {
      throw error(*version, fmt::format("this is version {} of FlatZinc JSON; Ferz reads version 1",
                                        quote(text(*version))));
    }
    const auto& variables = as(Kind::object, member(root, "variables")).items;
    if (variables.size() > max_variables) {
      throw error(variables[max_variables], refusals::too_many_variables);
    }
    for (const Node& node : variables) variable(node);
    for (const Node& node : variables) right_hand_side(node);
    for (const Node& node : listed(Kind::object, root, "arrays")) array(node);
    for (const Node& node : listed(Kind::array, root, "constraints")) constraint(node);
    for (const Node& node : listed(Kind::array, root, "output")) output(node);
    goal(member(root, "solve"));
    return std::move(program_);
  }

 private:
  using Node = JsonTree::Node;
  using Kind = Node::Kind;

  [[nodiscard]] Error error(const Node& node, std::string_view message) const {
    return {program_.file, node.line, message};
  }

  [[nodiscard]] const Node& as(Kind kind, const Node& node) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every node lives in the tree.
    if (node.kind == kind) return node;
    throw error(node, kind == Kind::object   ? "expected an object"
                      : kind == Kind::array  ? "expected a list"
                      : kind == Kind::string ? "expected a string"
                                             : "expected true or false");
  }

  [[nodiscard]] const std::string& text(const Node& node) const {
    return tree_.strings[static_cast<std::size_t>(as(Kind::string, node).value)];
  }

  [[nodiscard]] const Node* find(const Node& object, std::string_view key) const {
    for (const Node& item : as(Kind::object, object).items) {
      if (tree_.strings[item.key] == key) return &item;
    }
    return nullptr;
  }

  [[nodiscard]] const Node& member(const Node& object, std::string_view key) const {
    if (const Node* found = find(object, key)) return *found;
    throw error(object, fmt::format("{} is missing from this object", quote(key)));
  }

  /// The items of a member that may be left out.
  [[nodiscard]] std::span<const Node> listed(Kind kind, const Node& object,
                                             std::string_view key) const {
    const Node* found = find(object, key);
    return found == nullptr ? std::span<const Node>() : as(kind, *found).items;
  }

  [[nodiscard]] bool flag(const Node& object, std::string_view key) const {
    const Node* found = find(object, key);
    return found != nullptr && as(Kind::boolean, *found).value == 1;
  }

  void check_keys(const Node& object, std::initializer_list<std::string_view> known) const {
    for (const Node& item : as(Kind::object, object).items) {
      const std::string& key = tree_.strings[item.key];
      if (std::find(known.begin(), known.end(), key) == known.end()) {
        throw error(item, fmt::format("FlatZinc JSON has no key {} here", quote(key)));
      }
      if (find(object, key) != &item) throw error(item, fmt::format("{} comes twice", quote(key)));
    }
  }

  /// A list of pairs. Those of Booleans are for the domain of a Boolean.
  [[nodiscard]] Expr set(const Node& list, Kind ends) const {
    Ranges ranges;
    for (const Node& pair : as(Kind::array, list).items) {
      const auto& two = as(Kind::array, pair).items;
      if (two.size() == 2 && two[0].kind == Kind::real) return {Expr::Kind::real};
      if (two.size() != 2 || two[0].kind != ends || two[1].kind != ends) {
        throw error(pair, "a range is a list of its least and its greatest value");
      }
      const csp::Interval range{two[0].value, two[1].value};
      if (range.size() == 0) continue;
      if (!ranges.empty() && range.min <= ranges.back().max) {
        throw error(pair, "ranges must ascend, and not overlap");
      }
      if (ranges.empty() || range.min - 1 > ranges.back().max) ranges.push_back(range);
      ranges.back().max = range.max;
    }
    return compound(Expr::Kind::set, {.ranges = std::move(ranges)});
  }

  [[nodiscard]] std::vector<Expr> expressions(const Node& list, bool annotation) const {
    std::vector<Expr> all;
    for (const Node& item : as(Kind::array, list).items)
      all.push_back(expression(item, annotation));
    return all;
  }

  /// In an annotation, a name that was not declared stands for itself.
  [[nodiscard]] Expr expression(const Node& node, bool annotation) const {
    switch (node.kind) {
      case Kind::null:
        throw error(node, "expected an expression, but found null");
      case Kind::boolean:
        return {Expr::Kind::boolean, node.value};
      case Kind::integer:
        return {Expr::Kind::integer, node.value};
      case Kind::real:
        return {Expr::Kind::real};
      case Kind::string:
        if (const auto& known = named_[static_cast<std::size_t>(node.value)]) return *known;
        if (annotation) return compound(Expr::Kind::call, {text(node)});
        throw error(node, fmt::format("{} is not declared", quote(text(node))));
      case Kind::array:
        return compound(Expr::Kind::array, {.items = expressions(node, annotation)});
      case Kind::object:
        break;
    }
    if (annotation && find(node, "id") != nullptr) {
      check_keys(node, {"id", "args", "ann"});
      return compound(Expr::Kind::call,
                      {text(member(node, "id")), expressions(member(node, "args"), true)});
    }
    const bool is_text = find(node, "string") != nullptr;
    check_keys(node, {is_text ? "string" : "set"});
    return is_text ? Expr{Expr::Kind::text} : set(member(node, "set"), Kind::integer);
  }

  [[nodiscard]] std::vector<Expr> annotations(const Node& object) const {
    std::vector<Expr> all;
    for (const Node& note : listed(Kind::array, object, "ann")) {
      all.push_back(note.kind == Kind::string ? compound(Expr::Kind::call, {text(note)})
                                              : expression(note, true));
    }
    return all;
  }

  void declare(const Node& node, Expr value) {
    if (named_[node.key]) {
      throw error(node, fmt::format("{} is declared twice", quote(tree_.strings[node.key])));
    }
    named_[node.key] = std::move(value);
  }

  void variable(const Node& node) {
    check_keys(node, {"type", "domain", "rhs", "introduced", "defined", "ann"});
    const std::string& type = text(member(node, "type"));
    if (type == "float") throw error(node, refusals::float_variable);
    if (type == "set of int") throw error(node, refusals::set_variable);
    if (type != "int" && type != "bool") throw error(node, quote(type) + " is no type");
    Variable declared{.boolean = type == "bool",
                      .introduced = flag(node, "introduced") || flag(node, "defined") ||
                                    says_introduced(annotations(node))};
    if (const Node* domain = find(node, "domain")) {
      declared.domain = set(*domain, declared.boolean ? Kind::boolean : Kind::integer).parts;
      if (!declared.domain) throw error(node, refusals::float_variable);
    }
    declare(node, {Expr::Kind::variable, std::ssize(program_.variables)});
    program_.variables.push_back(std::move(declared));
    program_.note_name(tree_.strings[node.key], *named_[node.key]);
  }

  void right_hand_side(const Node& node) {
    const Node* given = find(node, "rhs");
    if (given == nullptr) return;
    const Expr& declared = *named_[node.key];
    const Expr value = expression(*given, false);
    const auto boolean = program_.is_boolean(declared);
    if (program_.is_boolean(value) != boolean) throw error(*given, refusals::other_type);
    program_.constraints.push_back({*boolean ? "bool_eq" : "int_eq", {declared, value}, node.line});
  }

  void array(const Node& node) {
    check_keys(node, {"a", "introduced", "defined", "ann"});
    auto items = expressions(member(node, "a"), false);
    for (const Expr& item : items) {
      if (item.kind == Expr::Kind::array) throw error(node, refusals::nested_array);
    }
    declare(node, compound(Expr::Kind::array, {.items = std::move(items)}));
  }

  void constraint(const Node& node) {
    check_keys(node, {"id", "args", "ann", "defines"});
    Call call{text(member(node, "id")), expressions(member(node, "args"), false), node.line};
    call.annotate(annotations(node));
    program_.constraints.push_back(std::move(call));
  }

  void output(const Node& node) {
    Shown shown{text(node), {}, {expression(node, false)}};
    if (const Expr whole = shown.items[0]; whole.kind == Expr::Kind::array) {
      shown.items = whole.parts->items;
      shown.dimensions = {{1, std::ssize(shown.items)}};
    }
    shown.boolean = !shown.items.empty() && program_.is_boolean(shown.items[0]).value_or(false);
    for (const Expr& item : shown.items) {
      if (program_.is_boolean(item) == shown.boolean) continue;
      throw error(node, fmt::format("to be printed, {} must hold only integers or only Booleans",
                                    quote(shown.name)));
    }
    program_.outputs.push_back(std::move(shown));
  }

  void goal(const Node& node) {
    check_keys(node, {"method", "objective", "ann"});
    program_.solve_line = node.line;
    program_.search = annotations(node);
    const std::string& method = text(member(node, "method"));
    program_.maximise = method == "maximize";
    if (program_.maximise || method == "minimize") {
      program_.objective = expression(member(node, "objective"), false);
    } else if (method != "satisfy") {
      throw error(node, "expected satisfy, minimize or maximize, but found " + quote(method));
    } else if (find(node, "objective") != nullptr) {
      throw error(node, "an objective needs the method minimize or maximize");
    }
  }

  const JsonTree tree_;
  /// What each of the tree's strings is the name of.
  std::vector<std::optional<Expr>> named_;
  Program program_;
};

}  // namespace

Program read_json(Tokens& tokens) { return JsonReader(tokens).read(); }

}  // namespace ferz::flatzinc
