// The grammar is that of the MiniZinc handbook. As there, `xs[1]` and arrays of variables without
// a list are read too.

#include <span>
#include <unordered_map>
#include <utility>

#include "apps/flatzinc/ranges.hpp"
#include "apps/flatzinc/readers.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::flatzinc {
namespace {

using ExprKind = Expr::Kind;
using TokenKind = Tokens::Kind;

/// Those of `output_array`, or none if its arguments are not one list of ranges.
std::vector<csp::Interval> index_ranges(const std::vector<Expr>& arguments) {
  if (arguments.size() != 1 || arguments[0].kind != ExprKind::array) return {};
  std::vector<csp::Interval> dimensions;
  for (const Expr& set : arguments[0].parts->items) {
    if (set.kind != ExprKind::set || set.parts->ranges.size() > 1) return {};
    dimensions.push_back(set.parts->ranges.empty() ? csp::Interval{1, 0} : set.parts->ranges[0]);
  }
  return dimensions;
}

class Parser {
 public:
  explicit Parser(Tokens& tokens) : tokens_(tokens) { program_.file = tokens.file(); }

  Program read() && {
    while (!tokens_.accept("solve")) {
      if (tokens_.kind() == TokenKind::end) throw tokens_.expected("a solve item");
      if (tokens_.accept("predicate")) {
        while (tokens_.kind() != TokenKind::end && tokens_.spelling() != ";") tokens_.advance();
      } else if (tokens_.accept("constraint")) {
        constraint();
      } else {
        declaration();
      }
      tokens_.expect(";");
    }
    goal();
    return std::move(program_);
  }

 private:
  struct Type {
    std::optional<csp::Value> length;
    bool variable = false;
    bool boolean = false;
    std::optional<Expr> domain;
  };

  std::string name() {
    if (tokens_.kind() != TokenKind::name) throw tokens_.expected("a name");
    std::string spelling(tokens_.spelling());
    tokens_.advance();
    return spelling;
  }

  csp::Value integer() {
    if (tokens_.kind() != TokenKind::integer) throw tokens_.expected("an integer");
    const csp::Value value = tokens_.integer();
    tokens_.advance();
    return value;
  }

  /// In an annotation, a name that was not declared stands for itself.
  std::vector<Expr> list(std::string_view close, int depth, bool annotation) {
    if (depth >= max_nesting) throw tokens_.error(refusals::deep_nesting);
    std::vector<Expr> items;
    while (!tokens_.accept(close)) {
      items.push_back(expression(depth + 1, annotation));
      if (tokens_.spelling() != close && !tokens_.accept(",")) {
        throw tokens_.expected(fmt::format("',' or '{}'", close));
      }
    }
    return items;
  }

  Expr expression(int depth, bool annotation) {
    if (tokens_.kind() == TokenKind::name) return named(depth, annotation);
    if (tokens_.kind() == TokenKind::integer) {
      const csp::Value first = integer();
      if (!tokens_.accept("..")) return {ExprKind::integer, first};
      const csp::Value last = integer();
      return compound(ExprKind::set, {.ranges = Ranges(first <= last ? 1 : 0, {first, last})});
    }
    if (tokens_.kind() == TokenKind::real || tokens_.kind() == TokenKind::text) {
      const bool real = tokens_.kind() == TokenKind::real;
      tokens_.advance();
      if (real && tokens_.accept("..")) tokens_.advance();
      return {real ? ExprKind::real : ExprKind::text};
    }
    if (tokens_.accept("["))
      return compound(ExprKind::array, {.items = list("]", depth, annotation)});
    if (!tokens_.accept("{")) throw tokens_.expected("an expression");
    std::vector<csp::Value> members;
    for (const Expr& item : list("}", depth, false)) {
      if (item.kind == ExprKind::real) return item;
      if (item.kind != ExprKind::integer) throw tokens_.error("a set holds only integers");
      members.push_back(item.value);
    }
    return compound(ExprKind::set, {.ranges = ranges_of(std::move(members))});
  }

  Expr named(int depth, bool annotation) {
    const auto line = tokens_.line();
    std::string word = name();
    if (word == "true" || word == "false") return {ExprKind::boolean, word == "true" ? 1 : 0};
    if (annotation && tokens_.accept("(")) {
      return compound(ExprKind::call, {std::move(word), list(")", depth, true)});
    }
    const auto known = names_.find(word);
    if (known == names_.end() || (annotation && depth == 0)) {
      if (annotation) return compound(ExprKind::call, {std::move(word)});
      throw Error(program_.file, line, fmt::format("{} is not declared", quote(word)));
    }
    if (!tokens_.accept("[")) return known->second;
    const csp::Value index = integer();
    const Expr& array = known->second;
    if (array.kind != ExprKind::array || index < 1 || index > std::ssize(array.parts->items)) {
      throw tokens_.error(fmt::format("{} has no element {}", quote(word), index));
    }
    tokens_.expect("]");
    return array.parts->items[static_cast<std::size_t>(index - 1)];
  }

  std::vector<Expr> annotations() {
    std::vector<Expr> all;
    while (tokens_.accept("::")) all.push_back(expression(0, true));
    return all;
  }

  Type type() {
    Type type;
    if (tokens_.accept("array")) {
      tokens_.expect("[");
      if (integer() != 1) throw tokens_.error("an array's indices start at 1");
      tokens_.expect("..");
      type.length = std::max<csp::Value>(integer(), 0);
      tokens_.expect("]");
      tokens_.expect("of");
    }
    type.variable = tokens_.accept("var");
    if (tokens_.accept("set")) {
      if (type.variable) throw tokens_.error(refusals::set_variable);
      tokens_.expect("of");
    }
    type.boolean = tokens_.accept("bool");
    if (type.boolean || tokens_.accept("int")) return type;
    if (tokens_.kind() == TokenKind::name && tokens_.spelling() != "float") {
      throw tokens_.expected(
          "a FlatZinc type, constraint or solve item (a .mzn model goes "
          "through 'minizinc --solver ferz')");
    }
    const Expr domain = tokens_.accept("float") ? Expr{ExprKind::real} : expression(0, false);
    if (domain.kind == ExprKind::set) {
      type.domain = domain;
    } else if (domain.kind != ExprKind::real) {
      throw tokens_.error("expected a type");
    } else if (type.variable) {
      throw tokens_.error(refusals::float_variable);
    }
    return type;
  }

  /// Checks a value that a declaration gives to a variable, and holds it to the domain.
  void assign(const Type& type, const Expr& value) {
    if (program_.is_boolean(value) != type.boolean) throw tokens_.error(refusals::other_type);
    if (type.domain)
      program_.constraints.push_back({"set_in", {value, *type.domain}, tokens_.line()});
  }

  void declaration() {
    const Type declared = type();
    tokens_.expect(":");
    std::string word = name();
    if (names_.contains(word))
      throw tokens_.error(fmt::format("{} is declared twice", quote(word)));
    const auto notes = annotations();
    Expr value = tokens_.accept("=") ? given_value(word, declared) : new_variables(declared, notes);
    if (declared.variable) show(word, declared, notes, value);
    names_.emplace(std::move(word), std::move(value));
  }

  Expr given_value(const std::string& word, const Type& declared) {
    Expr value = expression(0, false);
    if ((value.kind == ExprKind::array) != declared.length.has_value() ||
        (declared.length && std::ssize(value.parts->items) != *declared.length)) {
      throw tokens_.error(fmt::format("{} has another length than it declares", quote(word)));
    }
    for (const Expr& item :
         declared.length ? std::span(value.parts->items) : std::span(&std::as_const(value), 1)) {
      if (item.kind == ExprKind::array) throw tokens_.error(refusals::nested_array);
      if (declared.variable) assign(declared, item);
    }
    return value;
  }

  /// What a declaration without a value stands for: one variable, or an array of them.
  Expr new_variables(const Type& declared, const std::vector<Expr>& notes) {
    if (!declared.variable) throw tokens_.expected("'=' and the parameter's value");
    const auto count = static_cast<std::size_t>(declared.length.value_or(1));
    if (count > max_variables - program_.variables.size()) {
      throw tokens_.error(refusals::too_many_variables);
    }
    const bool introduced = says_introduced(notes);
    std::vector<Expr> items(count);
    for (Expr& item : items) {
      item = {ExprKind::variable, std::ssize(program_.variables)};
      program_.variables.push_back(
          {declared.domain ? declared.domain->parts : nullptr, declared.boolean, introduced});
    }
    return declared.length ? compound(ExprKind::array, {.items = std::move(items)}) : items[0];
  }

  void show(const std::string& word, const Type& declared, const std::vector<Expr>& notes,
            const Expr& value) {
    program_.note_name(word, value);
    const Expr* note = find_annotation(notes, declared.length ? "output_array" : "output_var");
    if (note == nullptr) return;
    Shown& shown = program_.outputs.emplace_back(Shown{word, {}, {value}, declared.boolean});
    if (!declared.length) return;
    shown.items = value.parts->items;
    shown.dimensions = index_ranges(note->parts->items);
    if (shown.dimensions.empty()) throw tokens_.error("output_array takes a list of ranges");
    double cells = 1;
    for (const csp::Interval range : shown.dimensions) cells *= static_cast<double>(range.size());
    if (cells != static_cast<double>(shown.items.size())) {
      throw tokens_.error(fmt::format("{} has another length than its output_array", quote(word)));
    }
  }

  void constraint() {
    Call call{.line = tokens_.line()};
    call.name = name();
    tokens_.expect("(");
    call.arguments = list(")", 0, false);
    call.annotate(annotations());
    program_.constraints.push_back(std::move(call));
  }

  void goal() {
    program_.solve_line = tokens_.line();
    program_.search = annotations();
    program_.maximise = tokens_.accept("maximize");
    if (program_.maximise || tokens_.accept("minimize")) {
      program_.objective = expression(0, false);
    } else if (!tokens_.accept("satisfy")) {
      throw tokens_.expected("satisfy, minimize or maximize");
    }
    // The handbook's own examples leave the last semicolon out.
    tokens_.accept(";");
    if (tokens_.kind() != TokenKind::end) throw tokens_.expected("nothing after the solve item");
  }

  Tokens& tokens_;
  Program program_;
  std::unordered_map<std::string, Expr> names_;
};

}  // namespace

Program read_text(Tokens& tokens) { return Parser(tokens).read(); }

}  // namespace ferz::flatzinc
