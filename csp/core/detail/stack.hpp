#pragma once

#include <cstddef>
#include <vector>

namespace csp::detail {

/// A stack that can push on a condition without a branch. Whether a domain is saved already, or has
/// just become fixed, is close to random, and a wrong guess costs more than the copy.
template <typename Item>
class Stack {
 public:
  void push_if(bool wanted, const Item& item) {
    if (size_ == room_) [[unlikely]] {
      grow();
    }
    items_[size_] = item;
    size_ += static_cast<std::size_t>(wanted);
  }

  const Item& pop() { return items_[--size_]; }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  const Item& operator[](std::size_t index) const { return items_[index]; }

 private:
  /// The vector doubles its memory, but only this much more of it is touched.
  [[gnu::noinline]] void grow() { items_.resize(room_ += 256); }

  std::vector<Item> items_;
  std::size_t size_ = 0;
  std::size_t room_ = 0;
};

}  // namespace csp::detail
