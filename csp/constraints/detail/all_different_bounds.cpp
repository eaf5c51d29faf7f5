// Bounds consistency by Hall intervals: when k terms lie within an interval of k values, every
// other term's bounds must leave it. Terms are placed by rising maximum at their least free value,
// with union-find over the stretches between bounds (López-Ortiz et al., 2003). Where all values
// fit in a word or two, the free ones are a set of bits instead.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"

namespace csp::detail {
namespace {

class HallIntervals final : public Propagator {
 public:
  explicit HallIntervals(std::span<const Term> terms) : terms_(terms) {}

  void attach(Watches& watches) override {
    for (const Term term : terms_) watches.wake(term.var(), Event::bounds);
    watches.run_last();
  }

  bool propagate(Store& store) override {
    if (terms_.empty()) return true;
    Interval values{INT64_MAX, INT64_MIN};
    for (const Term term : terms_) {
      values = {std::min(values.min, store.min(term)), std::max(values.max, store.max(term))};
    }
    if (terms_.size() > values.size() || values.size() > 127) {
      return sweep(store, false) && sweep(store, true);
    }
    return values.size() < 64 ? sweep_both<std::uint64_t>(store, values)
                              : sweep_both<Bits128>(store, values);
  }

  /// Finds the shortest interval that ends where the note says and is too full for its term.
  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    const auto [pushed, end, mirrored] = notes_[change.hint];
    std::vector<std::pair<Value, Hint>> inside;
    for (Hint t = 0; t < terms_.size(); ++t) {
      const Interval range = range_of(past, t, mirrored);
      if (t != pushed && range.max <= end) inside.emplace_back(range.min, t);
    }
    std::ranges::sort(inside, std::greater<>());
    const Value own_min = range_of(past, pushed, mirrored).min;
    std::size_t count = 1;
    while (Interval{std::min(own_min, inside[count - 1].first), end}.size() > count) ++count;
    const Value start = std::min(own_min, inside[count - 1].first);
    for (const auto& [min, t] : std::span(inside).first(count)) {
      causes.insert(causes.end(), {from(t, start, mirrored), !from(t, end + 1, mirrored)});
    }
    causes.push_back(from(pushed, start, mirrored));
    if (!change.atom) causes.push_back(!from(pushed, end + 1, mirrored));
    return true;
  }

 private:
  struct Note {
    Hint term;
    /// The last value of the Hall interval.
    Value end;
    bool mirrored;
  };

  [[nodiscard]] Interval range_of(const auto& domains, Hint t, bool mirrored) const {
    const Interval range{domains.min(terms_[t]), domains.max(terms_[t])};
    return mirrored ? Interval{-range.max, -range.min} : range;
  }

  [[nodiscard]] Atom from(Hint t, Value value, bool mirrored) const {
    return mirrored ? at_or_below(terms_[t], -value) : at_or_above(terms_[t], value);
  }

  static std::size_t follow(std::vector<std::size_t>& links, std::size_t at) {
    while (links[at] != at) at = links[at] = links[links[at]];
    return at;
  }

  __extension__ using Bits128 = unsigned __int128;

  static unsigned lowest(std::uint64_t bits) {
    return static_cast<unsigned>(std::countr_zero(bits));
  }
  static unsigned lowest(Bits128 bits) {
    const auto low = static_cast<std::uint64_t>(bits);
    return low != 0 ? lowest(low) : 64 + lowest(static_cast<std::uint64_t>(bits >> 64));
  }
  static unsigned width(std::uint64_t bits) { return static_cast<unsigned>(std::bit_width(bits)); }
  static unsigned width(Bits128 bits) {
    const auto high = static_cast<std::uint64_t>(bits >> 64);
    return high != 0 ? 64 + width(high) : width(static_cast<std::uint64_t>(bits));
  }

  /// The open terms, in a list for each greatest value. Values count from the least of all.
  template <typename Bits>
  struct Buckets {
    static constexpr std::uint8_t end = 255;

    Buckets() { first.fill(end); }
    void add(std::uint8_t term, unsigned min, unsigned max) {
      mins[term] = static_cast<std::uint8_t>(min);
      next[term] = std::exchange(first[max], term);
      maxes |= Bits{1} << max;
    }

    Bits maxes = 0;
    Bits free = ~Bits{0};
    std::array<std::uint8_t, 8 * sizeof(Bits)> first;
    std::array<std::uint8_t, 8 * sizeof(Bits)> next;
    std::array<std::uint8_t, 8 * sizeof(Bits)> mins;
  };

  template <typename Bits>
  bool sweep_both(Store& store, Interval values) {
    std::array<Buckets<Bits>, 2> ways;
    const auto last = static_cast<unsigned>(values.max - values.min);
    for (std::uint8_t t = 0; const Term term : terms_) {
      const auto min = static_cast<unsigned>(store.min(term) - values.min);
      const auto max = static_cast<unsigned>(store.max(term) - values.min);
      if (min == max) {
        ways[0].free &= ~(Bits{1} << min);
        ways[1].free &= ~(Bits{1} << (last - min));
      } else {
        ways[0].add(t, min, max);
        ways[1].add(t, last - max, last - min);
      }
      ++t;
    }
    return sweep_bits(store, ways[0], values.min, false) &&
           sweep_bits(store, ways[1], -values.max, true);
  }

  template <typename Bits>
  bool sweep_bits(Store& store, const Buckets<Bits>& terms, Value zero, bool mirrored) {
    Bits free = terms.free;
    Bits outside = ~Bits{0};
    for (Bits maxes = terms.maxes; maxes != 0; maxes &= maxes - 1) {
      const unsigned max = lowest(maxes);
      const Bits within = maxes ^ (maxes - 1);
      for (auto t = terms.first[max]; t != terms.end; t = terms.next[t]) {
        const unsigned min = terms.mins[t];
        const Bits places = free & within & ~Bits{0} << min;
        if (places == 0) return store.fail(notes_.add(store, {t, zero + max, mirrored}));
        free ^= places & (~places + 1);
        if ((outside >> min & 1) != 0) continue;
        const Value after = zero + min + lowest(outside >> min);
        const Hint hint = notes_.add(store, {t, after - 1, mirrored});
        if (!store.impose(from(t, after, mirrored), hint)) return false;
      }
      // If the taken values reach this maximum, those placed in them can go nowhere else.
      outside &= ~(within & ~Bits{0} << width(free & within));
    }
    return true;
  }

  /// Cuts the values at every bound. Stretch i runs from `cuts_[i]` up to the next cut.
  void cut(const Store& store, bool mirrored) {
    ends_.clear();
    for (Hint t = 0; t < terms_.size(); ++t) {
      const Interval range = range_of(store, t, mirrored);
      ends_.insert(ends_.end(), {{range.min, 2 * t}, {range.max + 1, 2 * t + 1}});
    }
    std::sort(ends_.begin(), ends_.end());
    cuts_.clear();
    cut_of_.resize(ends_.size());
    for (const auto& [value, end] : ends_) {
      if (cuts_.empty() || cuts_.back() != value) cuts_.push_back(value);
      cut_of_[end] = cuts_.size() - 1;
    }
    room_.assign(cuts_.size(), 1);
    for (std::size_t i = 0; i + 1 < cuts_.size(); ++i) room_[i] = cuts_[i + 1] - cuts_[i];
    for (auto* links : {&next_free_, &next_outside_, &full_from_}) {
      links->resize(cuts_.size());
      std::iota(links->begin(), links->end(), 0U);
    }
  }

  /// Raises the least values, or in the mirror lowers the greatest.
  bool sweep(Store& store, bool mirrored) {
    cut(store, mirrored);
    for (const auto& [value, end] : ends_) {
      if (end % 2 == 0) continue;
      const Hint t = end / 2;
      const auto first = cut_of_[end - 1];
      const auto past_last = cut_of_[end];
      const auto place = follow(next_free_, first);
      if (place >= past_last) return store.fail(notes_.add(store, {t, value - 1, mirrored}));
      if (const auto outside = follow(next_outside_, first); outside > first) {
        const Hint hint = notes_.add(store, {t, cuts_[outside] - 1, mirrored});
        if (!store.impose(from(t, cuts_[outside], mirrored), hint)) return false;
      }
      if (--room_[place] > 0) continue;
      next_free_[place] = place + 1;
      const auto free = follow(next_free_, place);
      full_from_[free] = full_from_[place];
      // The full stretches reach this term's maximum, so those placed in them can go nowhere else.
      if (free < past_last) continue;
      for (auto i = follow(next_outside_, full_from_[free]); i < free;
           i = follow(next_outside_, i + 1)) {
        next_outside_[i] = free;
      }
    }
    return true;
  }

  std::span<const Term> terms_;
  /// Each term's minimum, and one more than its maximum, numbered 2t and 2t + 1.
  std::vector<std::pair<Value, Hint>> ends_;
  std::vector<Value> cuts_;
  std::vector<std::size_t> cut_of_;
  std::vector<Value> room_;
  /// These lead from a stretch to the next that has room, and the next in no Hall interval.
  std::vector<std::size_t> next_free_;
  std::vector<std::size_t> next_outside_;
  /// For a stretch with room: the first of the full ones just before it.
  std::vector<std::size_t> full_from_;
  Notes<Note> notes_;
};

}  // namespace

std::unique_ptr<Propagator> all_different_bounds(std::span<const Term> terms) {
  return std::make_unique<HallIntervals>(terms);
}

}  // namespace csp::detail
