#include "apps/text/syntax.hpp"

#include <algorithm>
#include <array>

#include "problems/common/detail/text.hpp"

namespace ferz::text {
namespace {

class Parser {
 public:
  explicit Parser(Tokens& tokens) : tokens_(tokens) {}

  std::optional<Statement> statement() {
    skip_line_ends();
    if (tokens_.peek().kind == Token::Kind::end_of_file) return std::nullopt;
    Statement result;
    if (tokens_.accept("var")) {
      result = {Statement::Kind::declaration, names()};
    } else if (tokens_.accept("minimise") || tokens_.accept("minimize")) {
      result.kind = Statement::Kind::minimise;
    } else if (tokens_.accept("maximise") || tokens_.accept("maximize")) {
      result.kind = Statement::Kind::maximise;
    }
    tokens_.excerpt();
    result.node = expression();
    result.text = tokens_.excerpt();
    if (tokens_.peek().kind == Token::Kind::end_of_line) return result;
    const bool is_prose =
        result.kind == Statement::Kind::constraint && result.node.kind == Kind::name;
    throw expected("an operator or the end of the line",
                   is_prose ? "; a comment starts with #" : "");
  }

 private:
  using Kind = Node::Kind;

  Fault expected(std::string_view what, std::string_view advice = {}) {
    return {tokens_.peek(),
            fmt::format("expected {}, not {}{}", what, tokens_.peek().described(), advice)};
  }

  /// A statement goes on after an operator or a comma.
  void skip_line_ends() {
    while (tokens_.peek().kind == Token::Kind::end_of_line) tokens_.take();
  }

  std::vector<Token> names() {
    std::vector<Token> all;
    for (bool more = true; more; more = tokens_.accept(",")) {
      skip_line_ends();
      if (tokens_.peek().kind != Token::Kind::word) throw expected("the name of a variable");
      all.push_back(tokens_.take());
    }
    if (!tokens_.accept("in")) throw expected("',' or 'in'", ", as in: var x, y in 1..9");
    return all;
  }

  std::optional<Token> take_operator(Kind level) {
    static constexpr std::array<std::array<std::string_view, 8>, 8> operators{
        {{"<->"},
         {"->"},
         {"or"},
         {"and"},
         {"==", "!=", "<", "<=", ">", ">=", "in", "not"},
         {".."},
         {"+", "-"},
         {"*", "/", "%"}}};
    const auto is_next = [&](std::string_view one) {
      return !one.empty() && tokens_.peek().is(one);
    };
    const auto row = static_cast<std::size_t>(level) - static_cast<std::size_t>(Kind::equivalence);
    if (std::ranges::none_of(operators.at(row), is_next)) return std::nullopt;
    Token token = tokens_.take();
    token.text = lower_case(token.text);
    if (token.text == "not") {
      if (!tokens_.accept("in")) throw expected("'in'");
      token.text = "not in";
    }
    skip_line_ends();
    return token;
  }

  Node expression() { return nested(Kind::equivalence); }

  Node nested(std::optional<Kind> level) {
    if (++depth_ > max_nesting)
      throw Fault{tokens_.peek(), fmt::format("expressions nest at most {} deep", max_nesting)};
    Node node = level ? chain(*level) : operand();
    --depth_;
    return node;
  }

  Node chain(Kind level) {
    if (level == Kind::comparison && tokens_.peek().is("not"))
      return {Kind::negation, tokens_.take(), {nested(level)}};
    const auto part = [&] {
      return level == Kind::product ? operand()
                                    : chain(static_cast<Kind>(static_cast<int>(level) + 1));
    };
    Node first = part();
    auto between = take_operator(level);
    if (!between) return first;
    Node node{level, first.token};
    node.operands.push_back(std::move(first));
    for (; between; between = take_operator(level)) {
      node.operators.push_back(std::move(*between));
      node.operands.push_back(part());
    }
    return node;
  }

  Node operand() {
    const Token token = tokens_.peek();
    if (tokens_.accept("-")) return {Kind::minus, token, {nested(std::nullopt)}};
    if (tokens_.accept("{")) return {Kind::set, token, list("}")};
    if (tokens_.accept("(")) {
      auto items = list(")");
      return items.size() == 1 ? std::move(items[0]) : Node{Kind::tuple, token, std::move(items)};
    }
    if (token.kind == Token::Kind::number) return {Kind::number, tokens_.take()};
    if (token.kind != Token::Kind::word) throw expected("a number, a name or '('");
    tokens_.take();
    return tokens_.accept("(") ? Node{Kind::call, token, list(")")} : Node{Kind::name, token};
  }

  /// It may end in a comma.
  std::vector<Node> list(std::string_view closing) {
    std::vector<Node> items;
    while (!tokens_.accept(closing)) {
      items.push_back(expression());
      if (!tokens_.accept(",") && !tokens_.peek().is(closing))
        throw expected(fmt::format("',' or '{}'", closing));
    }
    return items;
  }

  Tokens& tokens_;
  int depth_ = 0;
};

}  // namespace

std::optional<Statement> next_statement(Tokens& tokens) { return Parser(tokens).statement(); }

}  // namespace ferz::text
