#include <array>

#include "csp/base/detail/intervals.hpp"
#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/nested.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/packing.hpp"
#include "csp/constraints/scheduling.hpp"

namespace csp {
namespace {

class RectanglePairs final : public detail::EagerPropagator {
 public:
  explicit RectanglePairs(std::span<const Rectangle> rectangles) : rectangles_(rectangles) {}

  void attach(Watches& watches) override {
    for (const Rectangle& r : rectangles_) {
      for (const Term corner : {r.x, r.y}) watches.wake(corner.var(), Event::bounds);
      for (const Operand& side : {r.width, r.height}) detail::wake(watches, side, Event::lower);
    }
    watches.run_last();
  }

  bool propagate(Store& store) override {
    solid_.clear();
    for (const Rectangle& r : rectangles_) {
      if (detail::least(store, r.width) <= 0 || detail::least(store, r.height) <= 0) continue;
      if (store.stopping()) return false;
      for (const Rectangle* other : solid_) {
        if (!part(store, r, *other)) return false;
      }
      solid_.push_back(&r);
    }
    return true;
  }

 private:
  /// One of the four ways to be apart: `first + side <= second`.
  struct Way {
    const Term& first;
    const Operand& side;
    const Term& second;

    [[nodiscard]] Value reach(const Store& store) const {
      return store.min(first) + detail::least(store, side);
    }
  };

  bool part(Store& store, const Rectangle& a, const Rectangle& b) {
    const std::array<Way, 4> ways{
        {{a.x, a.width, b.x}, {b.x, b.width, a.x}, {a.y, a.height, b.y}, {b.y, b.height, a.y}}};
    const Way* open = nullptr;
    for (const Way& way : ways) {
      if (way.reach(store) > store.max(way.second)) continue;
      if (std::exchange(open, &way) != nullptr) return true;
    }
    const auto because = [&](std::initializer_list<Atom> more) {
      return reason(store, [&](std::vector<Atom>& causes) {
        causes.insert(causes.end(), more);
        for (const Way& way : ways) {
          detail::cite(way.side, Relation::at_least, detail::least(store, way.side), causes);
          if (&way == open) continue;
          causes.push_back(detail::at_or_above(way.first, store.min(way.first)));
          causes.push_back(detail::at_or_below(way.second, way.reach(store) - 1));
        }
      });
    };
    if (open == nullptr) return store.fail(because({}));
    const Value first = store.min(open->first);
    const Value second = store.max(open->second);
    const Value side = detail::least(store, open->side);
    const Atom early = detail::at_or_above(open->first, first);
    const Atom late = detail::at_or_below(open->second, second);
    return (first + side <= store.min(open->second) ||
            store.set_min(open->second, first + side, because({early}))) &&
           (second - side >= store.max(open->first) ||
            store.set_max(open->first, second - side, because({late}))) &&
           (second - first >= detail::greatest(store, open->side) ||
            detail::cap(store, open->side, second - first, because({early, late})));
  }

  std::span<const Rectangle> rectangles_;
  /// Those so far that are sure to cover something.
  std::vector<const Rectangle*> solid_;
};

/// The values are x, y, width and height of each rectangle.
bool rectangles_are_apart(std::span<const Value> v) {
  const auto meet = [&](std::size_t i, std::size_t j) {
    return std::max(v[i], v[j]) < std::min(v[i] + v[i + 2], v[j] + v[j + 2]);
  };
  for (std::size_t i = 0; i < v.size(); i += 4) {
    for (std::size_t j = 0; j < i; j += 4) {
      if (meet(i, j) && meet(i + 1, j + 1)) return false;
    }
  }
  return true;
}

/// The rectangles over any one x are together no higher than the strip that they all lie in.
void add_profile(const Model& model, std::span<const Rectangle> rectangles,
                 detail::Constraints& parts) {
  const auto range = [&](Term term) { return detail::hull(std::array{term}, model.domains()); };
  std::vector<Task> tasks;
  Interval strip;
  for (const auto& [x, y, width, height] : rectangles) {
    tasks.push_back({x, width, height});
    const Value most = height.term ? range(*height.term).max : height.number;
    if (most > 0) strip = detail::hull(strip, {range(y).min, range(y).max + most - 1});
  }
  if (strip.size() > max_value) return;
  parts.push_back(cumulative(std::move(tasks), static_cast<Value>(strip.size())));
}

}  // namespace

ConstraintPtr no_overlap(std::vector<Rectangle> rectangles) {
  std::vector<Operand> operands;
  for (const auto& [x, y, width, height] : rectangles) {
    operands.insert(operands.end(), {x, y, width, height});
  }
  const auto pairs = detail::define(
      detail::called("no_overlap", detail::column(rectangles, &Rectangle::x),
                     detail::column(rectangles, &Rectangle::y),
                     detail::column(rectangles, &Rectangle::width),
                     detail::column(rectangles, &Rectangle::height)),
      std::move(operands), rectangles_are_apart, detail::enforced_by<RectanglePairs>(rectangles));
  return detail::nest(pairs, [pairs, given = std::move(rectangles)](Model& model) {
    detail::Constraints parts{pairs};
    add_profile(model, given, parts);
    auto turned = given;
    for (Rectangle& r : turned) r = {r.y, r.x, r.height, r.width};
    add_profile(model, turned, parts);
    return parts;
  });
}

}  // namespace csp
