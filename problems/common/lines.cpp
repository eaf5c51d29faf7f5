#include "problems/common/lines.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace ferz {
namespace {

constexpr std::size_t read_size = 1 << 16;

}  // namespace

Lines::Lines(std::istream& input, std::string name, std::size_t max_length)
    : input_(input), name_(std::move(name)), max_length_(max_length), buffer_(2 * read_size) {}

Error Lines::too_long(std::size_t line) const {
  return {name_, line, fmt::format("a line is longer than {} bytes", max_length_)};
}

void Lines::limit_length(std::size_t max_length) {
  max_length_ = std::min(max_length_, max_length);
  for (std::size_t i = 0; i < peeked_.size(); ++i) {
    if (peeked_[i].size() > max_length_) throw too_long(number_ + i + 1);
  }
}

bool Lines::would_wait() const {
  const std::size_t unread = end_ - begin_;
  const bool only_line_end = unread == 1 && after_return_ && buffer_[begin_] == '\n';
  return peeked_.empty() && (unread == 0 || only_line_end) && input_.rdbuf()->in_avail() <= 0;
}

bool Lines::refill() {
  std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= begin_;
  line_feed_ = scanned_ = end_;
  begin_ = 0;
  if (buffer_.size() < end_ + read_size) buffer_.resize(2 * buffer_.size());
  // Waits for one byte, then takes what is there.
  if (!input_.get(buffer_[end_])) {
    if (input_.bad()) throw Error(name_ + ": cannot be read");
    return false;
  }
  ++end_;
  end_ += static_cast<std::size_t>(input_.readsome(&buffer_[end_], read_size - 1));
  if (std::memchr(&buffer_[scanned_], 0, end_ - scanned_) != nullptr) {
    throw EncodingError(name_ +
                        ": holds zero bytes, so it is not UTF-8 text; save it as UTF-8 or CSV");
  }
  return true;
}

std::optional<std::string_view> Lines::next() {
  if (peeked_.empty()) return read();
  replayed_ = std::move(peeked_.front());
  peeked_.pop_front();
  ++number_;
  return replayed_;
}

std::vector<std::string> Lines::peek(std::size_t count) {
  std::vector<std::string> ahead;
  while (ahead.size() < count) {
    const auto line = next();
    if (!line) break;
    ahead.emplace_back(*line);
  }
  peeked_.insert(peeked_.begin(), ahead.begin(), ahead.end());
  number_ -= ahead.size();
  return ahead;
}

std::optional<std::string_view> Lines::read() {
  const auto find = [&](char wanted, std::size_t end) {
    return std::min(std::string_view(buffer_.data(), end).find(wanted, scanned_), end);
  };
  for (bool more = true;; more = refill()) {
    if (after_return_ && begin_ < end_) {
      if (buffer_[begin_] == '\n') scanned_ = ++begin_;
      after_return_ = false;
    }
    if (line_feed_ <= scanned_) line_feed_ = find('\n', end_);
    scanned_ = find('\r', line_feed_);
    if (scanned_ - begin_ > max_length_) throw too_long(number_ + 1);
    if (scanned_ < end_ || !more) break;
  }
  if (begin_ == end_) return std::nullopt;
  std::string_view line(buffer_.data() + begin_, scanned_ - begin_);
  if (scanned_ < end_) after_return_ = buffer_[scanned_++] == '\r';
  begin_ = scanned_;
  if (++number_ == 1 && line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
  return line;
}

}  // namespace ferz
