// Functions of two arguments. Each needs only its image: a range that holds its results over a box
// of arguments, and is exact for a single pair. Pruning and explaining follow from that.

#include "csp/constraints/arithmetic.hpp"

#include <array>

#include "csp/base/detail/intervals.hpp"
#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/nested.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"

namespace csp {
namespace {

using detail::hull;

using Image = Interval (*)(Interval x, Interval y);

Interval negated(Interval range) { return {-range.max, -range.min}; }
Interval from_up(Interval range, Value least) { return {std::max(range.min, least), range.max}; }

/// For a function that is monotone in each argument.
template <typename Function>
Interval over_corners(Interval x, Interval y, Function function) {
  if (x.size() == 0 || y.size() == 0) return {};
  const auto [min, max] = std::minmax({function(x.min, y.min), function(x.min, y.max),
                                       function(x.max, y.min), function(x.max, y.max)});
  return {min, max};
}

Value times(Value x, Value y) { return detail::saturate(detail::Wide{x} * y); }

/// `exponent` is not negative.
Value raised(Value base, Value exponent) {
  Value result = 1;
  for (; exponent > 0; exponent /= 2, base = times(base, base)) {
    if (exponent % 2 == 1) result = times(result, base);
  }
  return result;
}

Interval absolute_image(Interval x, Interval /*y*/) {
  return hull(from_up(x, 0), from_up(negated(x), 0));
}

Interval product_image(Interval x, Interval y) { return over_corners(x, y, times); }

Interval quotient_image(Interval x, Interval y) {
  return hull(over_corners(x, from_up(y, 1), std::divides<>()),
              negated(over_corners(x, from_up(negated(y), 1), std::divides<>())));
}

Interval modulo_image(Interval x, Interval y) {
  const Interval size = hull(from_up(y, 1), from_up(negated(y), 1));
  if (size.size() == 0) return {};
  const auto of_natural = [&](Interval part) -> Interval {
    if (part.size() == 0 || part.max < size.min) return part;
    if (size.size() == 1 && part.min / size.min == part.max / size.min) {
      return {part.min % size.min, part.max % size.min};
    }
    return {0, std::min(part.max, size.max - 1)};
  };
  return hull(of_natural(from_up(x, 0)), negated(of_natural(from_up(negated(x), 1))));
}

Interval power_image(Interval x, Interval y) {
  const auto of_size = [&](Interval sizes) {
    Interval result = over_corners(from_up(sizes, 1), from_up(y, 0), raised);
    if (sizes.contains(1)) result = hull(result, {1, 1});
    if (sizes.contains(0) && y.contains(0)) result = hull(result, {1, 1});
    const bool zero =
        (sizes.contains(0) && y.max > 0) || (from_up(sizes, 2).size() > 0 && y.min < 0);
    return zero ? hull(result, {0, 0}) : result;
  };
  Interval result = of_size(from_up(x, 0));
  const Interval of_negative = of_size(from_up(negated(x), 1));
  if (y.size() > 1 || y.min % 2 == 0) result = hull(result, of_negative);
  if (y.size() > 1 || y.min % 2 != 0) result = hull(result, negated(of_negative));
  return result;
}

Interval square_image(Interval x, Interval y) {
  const Interval size = absolute_image(x, y);
  return {times(size.min, size.min), times(size.max, size.max)};
}

/// Bounds the result by the image, and shaves from each argument the longest stretch whose image
/// misses the result. The hint is the operand's position.
class ImageShaver final : public Propagator {
 public:
  ImageShaver(const std::array<Operand, 3>& operands, Image image)
      : operands_(operands), image_(image) {}

  void attach(Watches& watches) override {
    for (const Operand& operand : operands_) detail::wake(watches, operand, Event::bounds);
  }

  bool propagate(Store& store) override {
    const Box box = read(store);
    if (!possible(box)) return store.fail(0);
    const Interval image = image_(box[0], box[1]);
    if (!detail::lift(store, operands_[2], image.min, 2)) return false;
    if (!detail::cap(store, operands_[2], image.max, 2)) return false;
    return shave(store, 0, +1) && shave(store, 0, -1) && shave(store, 1, +1) && shave(store, 1, -1);
  }

  /// The box in which the change is false is impossible. It grows, side by side, while it stays so.
  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    Box box = read(past);
    const Value* denied = nullptr;
    if (change.atom) {
      const bool lifts = change.atom->relation == Relation::at_least;
      Value& side = lifts ? box[change.hint].max : box[change.hint].min;
      const Value bound = detail::needed_value(*change.atom, *operands_[change.hint].term, past);
      // A bound that wiped the domain out goes further than the box.
      if (lifts ? bound <= side : bound >= side) {
        side = lifts ? bound - 1 : bound + 1;
        denied = &side;
      }
    }
    for (std::size_t i = 0; i < 3; ++i) {
      if (!operands_[i].term) continue;
      const Term term = *operands_[i].term;
      const auto needs = [&](Value& side, Value loosest) {
        if (&side == denied || side == loosest) return false;
        const Value tight = std::exchange(side, loosest);
        if (!possible(box)) return false;
        side = tight;
        return true;
      };
      const Interval root = past.root(term);
      if (needs(box[i].min, root.min)) causes.push_back(detail::at_or_above(term, box[i].min));
      if (needs(box[i].max, root.max)) causes.push_back(detail::at_or_below(term, box[i].max));
    }
    return true;
  }

 private:
  using Box = std::array<Interval, 3>;

  template <typename Domains>
  [[nodiscard]] Box read(const Domains& domains) const {
    Box box;
    for (std::size_t i = 0; i < 3; ++i) {
      box[i] = {detail::least(domains, operands_[i]), detail::greatest(domains, operands_[i])};
    }
    return box;
  }

  [[nodiscard]] bool possible(const Box& box) const {
    const Interval image = image_(box[0], box[1]);
    return std::max(image.min, box[2].min) <= std::min(image.max, box[2].max);
  }

  /// Bisects from the lower end if `direction` is +1, and else from the upper.
  bool shave(Store& store, Hint argument, int direction) const {
    Box box = read(store);
    const Interval whole = box[argument];
    const Value start = direction > 0 ? whole.min : whole.max;
    Value impossible = 0;
    Value most = whole.max - whole.min;
    for (Value length = 1; impossible < most; length = most - (most - impossible) / 2) {
      box[argument] = hull({start, start},
                           {start + direction * (length - 1), start + direction * (length - 1)});
      if (possible(box)) {
        most = length - 1;
      } else {
        impossible = length;
      }
    }
    return direction > 0 ? detail::lift(store, operands_[argument], start + impossible, argument)
                         : detail::cap(store, operands_[argument], start - impossible, argument);
  }

  std::array<Operand, 3> operands_;
  Image image_;
};

using Exact = bool (*)(detail::Wide x, detail::Wide y, detail::Wide result);

ConstraintPtr function_of(detail::Naming naming, const std::array<Operand, 3>& operands,
                          Image image, Exact exact, bool divides = false) {
  return detail::define(
      std::move(naming), detail::operands(operands),
      [exact](std::span<const Value> v) { return exact(v[0], v[1], v[2]); },
      [=](Propagators& out) {
        const auto divisor = operands[1].term;
        if (divides && divisor) detail::post_clause({*divisor != 0}, out);
        out.push_back(std::make_unique<ImageShaver>(operands, image));
      });
}

bool is_power(detail::Wide base, detail::Wide exponent, detail::Wide result) {
  if (base == 1 || base == -1) return result == (exponent % 2 == 0 ? 1 : base);
  if (exponent < 0) return base != 0 && result == 0;
  detail::Wide total = 1;
  for (; exponent > 0 && total != 0; --exponent) {
    if (total < -4 * detail::Wide{max_value} || total > 4 * detail::Wide{max_value}) return false;
    total *= base;
  }
  return total == result;
}

}  // namespace

Interval detail::image_of(Application::Function function, Interval x, Interval y) {
  switch (function) {
    case Application::Function::product:
      return product_image(x, y);
    case Application::Function::quotient:
      return quotient_image(x, y);
    case Application::Function::modulo:
      return modulo_image(x, y);
    default:
      return absolute_image(x, y);
  }
}

ConstraintPtr product(Operand x, Operand y, Operand result) {
  const Exact exact = [](auto a, auto b, auto c) { return a * b == c; };
  if (x.term && y.term && *x.term == *y.term) {
    return function_of(detail::called("product", x, y, result), {x, 0, result}, square_image,
                       [](auto a, auto, auto c) { return a * a == c; });
  }
  return function_of(detail::called("product", x, y, result), {x, y, result}, product_image, exact);
}

ConstraintPtr quotient(Operand x, Operand y, Operand result) {
  const Exact exact = [](auto a, auto b, auto c) { return b != 0 && a / b == c; };
  return function_of(detail::called("quotient", x, y, result), {x, y, result}, quotient_image,
                     exact, true);
}

ConstraintPtr modulo(Operand x, Operand y, Operand result) {
  const Exact exact = [](auto a, auto b, auto c) { return b != 0 && a % b == c; };
  return function_of(detail::called("modulo", x, y, result), {x, y, result}, modulo_image, exact,
                     true);
}

ConstraintPtr power(Operand base, Operand exponent, Operand result) {
  return function_of(detail::called("power", base, exponent, result), {base, exponent, result},
                     power_image, is_power);
}

ConstraintPtr absolute(Term x, Operand result) {
  const Exact exact = [](auto a, auto, auto c) { return (a < 0 ? -a : a) == c; };
  return function_of(detail::called("absolute", x, result), {x, 0, result}, absolute_image, exact);
}

}  // namespace csp
