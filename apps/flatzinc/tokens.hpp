#pragma once

#include <string>
#include <string_view>

#include "apps/flatzinc/program.hpp"
#include "problems/common/lines.hpp"

namespace ferz::flatzinc {

/// The tokens of a FlatZinc file, one at a time.
class Tokens {
 public:
  enum class Kind : std::uint8_t { name, integer, real, text, symbol, end };

  Tokens(std::istream& input, const std::string& file);

  [[nodiscard]] Kind kind() const { return kind_; }
  /// Valid until `advance`.
  [[nodiscard]] std::string_view spelling() const { return spelling_; }
  [[nodiscard]] csp::Value integer() const { return integer_; }
  [[nodiscard]] std::size_t line() const { return lines_.number(); }

  void advance();

  /// Passes over this name or symbol, if it is next.
  bool accept(std::string_view spelling) {
    if (spelling != spelling_) return false;
    advance();
    return true;
  }

  void expect(std::string_view spelling);

  [[nodiscard]] Error error(std::string_view message) const;
  /// Says what should have come in place of this token.
  [[nodiscard]] Error expected(std::string_view what) const;

 private:
  bool skip_blanks();
  std::size_t scan_number();
  std::size_t scan_text();

  Lines lines_;
  std::size_t bytes_ = 0;
  std::string_view rest_;
  Kind kind_ = Kind::end;
  std::string_view spelling_;
  csp::Value integer_ = 0;
};

}  // namespace ferz::flatzinc
