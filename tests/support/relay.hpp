#pragma once

#include <deque>
#include <future>
#include <mutex>
#include <vector>

#include "csp/csp.hpp"

namespace support {

/// A cluster whose processes are threads of this one.
class Relay {
 public:
  explicit Relay(unsigned size) : boxes_(size) {}

  /// Runs `work(cluster)` for each rank at once, and returns the results by rank.
  template <typename Work>
  std::vector<csp::CountResult> run(const Work& work) {
    std::vector<std::future<csp::CountResult>> ranks;
    ranks.reserve(boxes_.size());
    for (unsigned rank = 0; rank < boxes_.size(); ++rank) {
      ranks.push_back(std::async(std::launch::async, [this, rank, &work] {
        End end(*this, rank);
        return work(end);
      }));
    }
    std::vector<csp::CountResult> results;
    results.reserve(ranks.size());
    for (auto& rank : ranks) results.push_back(rank.get());
    return results;
  }

 private:
  class End final : public csp::Cluster {
   public:
    End(Relay& relay, unsigned rank) : relay_(relay), rank_(rank) {}

    [[nodiscard]] unsigned rank() const override { return rank_; }
    [[nodiscard]] unsigned size() const override { return relay_.boxes_.size(); }

    void send(unsigned to, std::string text) override {
      const std::scoped_lock lock(relay_.mutex_);
      relay_.boxes_[to].push_back({rank_, std::move(text)});
    }

    std::optional<Message> receive() override {
      const std::scoped_lock lock(relay_.mutex_);
      auto& box = relay_.boxes_[rank_];
      if (box.empty()) return std::nullopt;
      Message message = std::move(box.front());
      box.pop_front();
      return message;
    }

   private:
    Relay& relay_;
    unsigned rank_;
  };

  std::mutex mutex_;
  std::vector<std::deque<csp::Cluster::Message>> boxes_;
};

}  // namespace support
