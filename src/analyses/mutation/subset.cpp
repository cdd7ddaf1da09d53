// Minimum set cover by branch and bound. One of the tests that kill the mutant with the fewest
// killers must be taken, so the search tries each in turn, starting with the one that kills most.
// Its first answer is thus a greedy one, which it improves until the search is complete or a limit
// on its work is reached.

#include "analyses/mutation/subset.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace sosie::mutation {
namespace {

using Killers = std::vector<std::size_t>;
using Open = std::vector<const Killers*>;

/// Work is counted and not timed, so that the answer is the same on every machine.
constexpr std::int64_t most_work = 20'000'000;

class Search {
 public:
  Subset run(const Open& open) {
    extend(open);
    std::ranges::sort(*best_);
    return {*best_, work_ <= most_work};
  }

 private:
  /// A lower bound on the tests still needed: mutants without a common killer need a test each.
  static std::size_t fewest_needed(const Open& open) {
    std::set<std::size_t> used;
    std::size_t needed = 0;
    for (const Killers* killers : open) {
      if (std::ranges::none_of(*killers, [&](std::size_t test) { return used.contains(test); })) {
        used.insert(killers->begin(), killers->end());
        ++needed;
      }
    }
    return needed;
  }

  void extend(const Open& open) {
    if (best_ && (work_ > most_work || taken_.size() + fewest_needed(open) >= best_->size())) {
      return;
    }
    if (open.empty()) {
      best_ = taken_;
      return;
    }
    std::multimap<std::size_t, std::pair<std::size_t, Open>> choices;
    for (const std::size_t test : *open.front()) {
      Open rest = open;
      std::erase_if(rest,
                    [&](auto* killers) { return std::ranges::binary_search(*killers, test); });
      work_ += std::ssize(open);
      const std::size_t left = rest.size();
      choices.emplace(left, std::pair(test, std::move(rest)));
    }
    for (const auto& choice : choices) {
      taken_.push_back(choice.second.first);
      extend(choice.second.second);
      taken_.pop_back();
    }
  }

  std::vector<std::size_t> taken_;
  std::optional<std::vector<std::size_t>> best_;
  std::int64_t work_ = 0;
};

}  // namespace

Subset smallest_subset(std::vector<Killers> killers) {
  std::erase(killers, Killers{});
  std::ranges::sort(killers, [](const Killers& left, const Killers& right) {
    return left.size() != right.size() ? left.size() < right.size() : left < right;
  });
  killers.erase(std::ranges::unique(killers).begin(), killers.end());
  Open open(killers.size());
  std::ranges::transform(killers, open.begin(), [](const Killers& tests) { return &tests; });
  return Search().run(open);
}

}  // namespace sosie::mutation
