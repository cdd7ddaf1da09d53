// Greedy growth of a decision tree over the states of a chain. Each leaf knows the cut that would
// save the sampled steps most time, and the leaf that saves most for the code that it adds is cut
// next. The tree decides only which code runs, so any tree gives the same results.

#include "engine/lower/chain/regions.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace sosie::engine {
namespace {

// These costs count instructions, and were chosen by measuring.
constexpr double step_overhead = 30;
constexpr double cut_test = 1;
constexpr double crossing = 10;
/// What each added instruction must save in the mean step.
constexpr double least_yield = 0.002;
/// The share of a step's time that the whole tree must save.
constexpr double least_saving = 0.2;
/// These keep the search short compared with the compilation.
constexpr std::size_t most_effort = 3'000'000;
constexpr std::size_t most_scanned_visits = 12'000'000;

using Numbers = std::vector<std::size_t>;

class RegionTreeBuilder {
 public:
  RegionTreeBuilder(const Model& model, const std::vector<ChainState>& visits)
      : visits_(visits), alternatives_(alternatives_of(model)), costs_(model) {
    regions_.push_back({all_states_of(model), true});
    for (std::size_t number = 0; number < alternatives_.size(); ++number) {
      for (const Party& party : alternatives_[number].parties) {
        std::ranges::for_each(party, [&](const Command* command) { analyse(*command, number); });
      }
    }
  }

  std::vector<Region> divide(double budget) {
    Numbers all(visits_.size());
    std::ranges::generate(all, [next = std::size_t{0}]() mutable { return next++; });
    const StepCost whole = open(0, std::move(all));
    double size = whole.size;
    double saved = 0;
    while (!plans_.empty()) {
      const Plan plan = std::move(plans_.extract(std::prev(plans_.end())).mapped());
      if (size + plan.added_size <= budget) {
        size += plan.added_size;
        saved += plan.saving;
        carry_out(plan);
      }
    }
    return saved >= least_saving * whole.time ? std::move(regions_) : std::vector<Region>{};
  }

 private:
  struct Plan {
    std::size_t region = 0;
    Numbers visits = {};
    Cut cut = {};
    double saving = 0;  ///< in the mean over all visits
    double added_size = 0;
  };

  void analyse(const Command& command, std::size_t alternative) {
    const auto analyse_node = [&](const Expr& node) {
      if (const auto* read = node.as<expr::Read>()) {
        readers_[read->variable].insert(alternative);
      }
      note_cuts(node);
    };
    for_each_node(command.guard, analyse_node);
    if (command.rate) {
      for_each_node(*command.rate, analyse_node);
    }
    for (const Branch& branch : command.branches) {
      for_each_node(branch.weight, analyse_node);
      for (const Assignment& assignment : branch.assignments) {
        if (find_non_constant(assignment.value) != nullptr) {
          computed_.insert(assignment.variable);
        }
      }
    }
  }

  void note_cuts(const Expr& node) {
    if (node.as<expr::Read>() != nullptr && node.type->is(TypeKind::boolean)) {
      cuts_.insert({node.as<expr::Read>()->variable, 0});
    }
    const auto* operation = node.as<expr::Operation>();
    if (operation == nullptr || !is_comparison(operation->op)) {
      return;
    }
    const Box& box = regions_[0].box;
    for (const std::size_t side : {0U, 1U}) {
      const auto* read = node.operands[side].as<expr::Read>();
      if (read == nullptr || node.operands[side].type->holds_real ||
          !box[read->variable].within({-0x1p52, 0x1p52})) {
        continue;
      }
      const Range other = costs_.range_in(box, node.operands[1 - side]);
      if (other.low == other.high && other.within(box[read->variable])) {
        cuts_.insert({read->variable, static_cast<Word>(other.low) - 1});
        cuts_.insert({read->variable, static_cast<Word>(other.low)});
      }
    }
  }

  [[nodiscard]] bool may_search_on() const {
    return costs_.effort() < most_effort && scanned_visits_ < most_scanned_visits;
  }

  [[nodiscard]] bool is_above(std::size_t visit, const Cut& cut) const {
    return visits_[visit][cut.variable] > cut.most;
  }

  static std::array<Range, 2> halves_of(const Range& range, const Cut& cut) {
    const auto most = static_cast<double>(cut.most);
    return {Range{range.low, most}, Range{most + 1, range.high}};
  }

  /// Plans the best cut of a new leaf, and gives the cost of its step.
  StepCost open(std::size_t region, Numbers visits) {
    Box box = regions_[region].box;
    std::vector<StepCost> each;
    each.reserve(alternatives_.size());
    StepCost step{step_overhead, step_overhead + static_cast<double>(alternatives_.size())};
    for (const Alternative& alternative : alternatives_) {
      step += each.emplace_back(costs_.cost_of(alternative, box));
    }
    Plan best;
    for (const Cut& cut : cuts_) {
      const auto [lower, upper] = halves_of(box[cut.variable], cut);
      if (lower.low <= lower.high && upper.low <= upper.high && may_search_on()) {
        scanned_visits_ += visits.size();
        const Plan plan = plan_for(cut, visits, box, each, step);
        best = plan.saving > best.saving ? plan : best;
      }
    }
    const double yield = best.saving / std::max(best.added_size, 1.0);
    if (yield > least_yield) {
      best.region = region;
      best.visits = std::move(visits);
      plans_.emplace(yield, std::move(best));
    }
    return step;
  }

  /// `box` is changed on the way, and put back.
  Plan plan_for(const Cut& cut, const Numbers& visits, Box& box, const std::vector<StepCost>& each,
                const StepCost& step) {
    std::array<double, 2> counts{};
    double crossings = 0;
    for (const std::size_t visit : visits) {
      ++counts[is_above(visit, cut) ? 1 : 0];
      crossings += visit > 0 && is_above(visit, cut) != is_above(visit - 1, cut) ? 1 : 0;
    }
    // A command that sets a constant jumps straight to the right half.
    const double mispredictions =
        computed_.contains(cut.variable) ? std::min({crossings, counts[0], counts[1]}) : 0;
    Plan plan{.cut = cut,
              .saving = -cut_test * (counts[0] + counts[1]) - crossing * mispredictions,
              .added_size = -step.size};
    const Range whole = box[cut.variable];
    for (const std::size_t half : {0U, 1U}) {
      if (counts[half] == 0) {
        continue;
      }
      box[cut.variable] = halves_of(whole, cut)[half];
      plan.added_size += step.size;
      for (const std::size_t reader : readers_[cut.variable]) {
        const StepCost cost =
            each[reader].size == 0 ? StepCost{} : costs_.cost_of(alternatives_[reader], box);
        plan.saving += counts[half] * (each[reader].time - cost.time);
        plan.added_size += cost.size - each[reader].size;
      }
    }
    box[cut.variable] = whole;
    plan.saving /= static_cast<double>(visits_.size());
    return plan;
  }

  void carry_out(const Plan& plan) {
    std::array<Numbers, 2> visits;
    for (const std::size_t visit : plan.visits) {
      visits[is_above(visit, plan.cut) ? 1 : 0].push_back(visit);
    }
    Region& parent = regions_[plan.region];
    parent.cut = plan.cut;
    parent.lower = regions_.size();
    parent.upper = regions_.size() + 1;
    Box box = parent.box;
    const std::array<Range, 2> halves = halves_of(box[plan.cut.variable], plan.cut);
    for (const std::size_t half : {0U, 1U}) {
      box[plan.cut.variable] = halves[half];
      if (regions_.emplace_back(Region{box, !visits[half].empty()}).is_visited) {
        open(regions_.size() - 1, std::move(visits[half]));
      }
    }
  }

  const std::vector<ChainState>& visits_;
  std::vector<Alternative> alternatives_;
  CostModel costs_;
  std::size_t scanned_visits_ = 0;
  std::set<Cut> cuts_;
  /// The alternatives whose guards or weights read a variable.
  std::map<VariableId, std::set<std::size_t>> readers_;
  /// The variables that are given anything but constants.
  std::set<VariableId> computed_;
  std::vector<Region> regions_;
  std::multimap<double, Plan> plans_;  ///< by their yield
};

}  // namespace

std::vector<Region> regions_of(const Model& model, const std::vector<ChainState>& visits,
                               double budget) {
  return visits.empty() ? std::vector<Region>{} : RegionTreeBuilder(model, visits).divide(budget);
}

}  // namespace sosie::engine
