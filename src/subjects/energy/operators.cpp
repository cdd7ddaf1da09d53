// The mutation operators for architectures. For each component, they replace its power or a cost
// (ERO), its period (PRO), its execution time (ETO) or its trigger (TRO), remove it (CRO), or
// insert a copy of it (CIO). A mutant is the side file with one more `[[changes]]` table at its
// end, so the EAXML file is never edited.

#include "subjects/energy/operators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <queue>
#include <set>

#include "support/text.hpp"

namespace sosie::energy {
namespace {

using Lines = std::vector<std::string>;

class Mutator {
 public:
  Mutator(const Architecture& architecture, const Source& side_file,
          const mutation::ReplacementValues& values)
      : architecture_(architecture), side_file_(side_file), values_(values) {
    for (const Component& component : architecture.components) {
      names_.insert(component.name);
    }
    for (const std::vector<Input>* inputs : {&architecture.inputs, &architecture.idle_inputs}) {
      for (const Input& input : *inputs) {
        fed_by_inputs_.insert(input.targets.begin(), input.targets.end());
      }
    }
    inherit_periods();
  }

  std::vector<mutation::Mutant> run() {
    for (number_ = 0; number_ < architecture_.components.size(); ++number_) {
      if (!component().is_removed) {
        replace_energy();
        replace_times();
        add("CRO", component().name, "", {"removed = true"});
        insert_copy();
        replace_trigger();
      }
    }
    give_ids(mutants_);
    return std::move(mutants_);
  }

 private:
  [[nodiscard]] const Component& component() const { return architecture_.components[number_]; }

  void add(const std::string& op, const std::string& before, const std::string& after,
           Lines lines) {
    lines.insert(lines.begin(), {fmt::format("[[changes]]  # {}, in the place of: {}", op, before),
                                 fmt::format("component = \"{}\"", component().name)});
    mutants_.push_back({.op = op,
                        .scopes = {component().type, component().name},
                        .span = component().place,
                        .replacement = after,
                        .repairs = {appended(side_file_, lines)},
                        .elsewhere = {{&side_file_, before}}});
  }

  [[nodiscard]] std::set<double> replacements_of(double value) const {
    using mutation::Number;
    std::set<double> others;
    for (const std::string& text :
         values_.of(value, value == std::floor(value) ? Number::whole_so_far : Number::real)) {
      if (const double other = parse_real(text).value_or(-1); other >= 0) {
        others.insert(other);
      }
    }
    return others;
  }

  void replace_energy() {
    for (const double power : replacements_of(component().power)) {
      add("ERO", fmt::format("power {}", component().power), fmt::format("{}", power),
          {fmt::format("power = {}", power)});
    }
    int number = 0;
    for (const Branch& branch : component().behaviour.branches) {
      ++number;
      for (const double cost : replacements_of(branch.cost)) {
        add("ERO", fmt::format("branch {}: cost {}", number, branch.cost), fmt::format("{}", cost),
            {fmt::format("branch = {}", number), fmt::format("cost = {}", cost)});
      }
    }
  }

  void replace_time(const std::string& op, const std::string& key, Time time, Time least,
                    Time most) {
    for (const double units : replacements_of(units_in(time))) {
      if (const Time other = exact_time(units).value_or(0);
          other >= least && other <= most && other != time) {
        add(op, key + " " + decimal_of(time), decimal_of(other), {key + " = " + decimal_of(other)});
      }
    }
  }

  void replace_times() {
    constexpr Time endless = std::numeric_limits<Time>::max();
    const bool is_periodic = component().trigger == Trigger::time;
    if (is_periodic) {
      replace_time("PRO", "period", component().period, component().execution, endless);
    }
    replace_time("ETO", "execution", component().execution, 1,
                 is_periodic ? component().period : endless);
  }

  void insert_copy() {
    std::string name = component().name + "_copy";
    while (names_.contains(name)) {
      name += '_';
    }
    add("CIO", component().name, "two of it", {fmt::format("copy = \"{}\"", name)});
  }

  /// Finds for each component the longest period or hold time among the sources of the events that
  /// trigger it. That is about the time between two of its runs. The longest are passed on first.
  void inherit_periods() {
    const std::vector<Component>& components = architecture_.components;
    std::priority_queue<std::pair<Time, std::size_t>> offers;
    const auto offer_to = [&](const PortRef& target, Time period) {
      if (std::ranges::count(components[target.leaf].triggering_ports, target.port) > 0) {
        offers.emplace(period, target.leaf);
      }
    };
    for (std::size_t number = 0; number < components.size(); ++number) {
      offers.emplace(components[number].period, number);
    }
    for (const PortRef& port : fed_by_inputs_) {
      offer_to(port, architecture_.hold);
    }
    inherited_periods_.assign(components.size(), -1);
    while (!offers.empty()) {
      const auto [period, number] = offers.top();
      offers.pop();
      if (inherited_periods_[number] >= 0) {
        continue;
      }
      inherited_periods_[number] = period;
      for (const Port& port : components[number].ports) {
        for (const PortRef& target : port.targets) {
          offer_to(target, period);
        }
      }
    }
  }

  [[nodiscard]] std::string names_of(const std::vector<std::size_t>& ports,
                                     const std::string& quote = "") const {
    Lines names;
    std::ranges::transform(ports, std::back_inserter(names), [&](std::size_t port) {
      return quote + component().ports[port].name + quote;
    });
    return join(names, ", ");
  }

  void replace_trigger() {
    const std::vector<std::size_t>& awaited = component().triggering_ports;
    const bool is_periodic = component().trigger == Trigger::time;
    const std::string before =
        is_periodic ? "every " + decimal_of(component().period) : "on " + names_of(awaited);
    if (!is_periodic) {
      const std::string period =
          decimal_of(std::max(inherited_periods_[number_], component().execution));
      add("TRO", before, "every " + period, {"trigger = \"time\"", "period = " + period});
    }
    std::vector<std::size_t> all = input_ports_of(component().ports);
    // Without a hold, nothing says when an input is written.
    std::erase_if(all, [&](std::size_t port) {
      return architecture_.hold == 0 && fed_by_inputs_.contains({number_, port});
    });
    std::set<std::vector<std::size_t>> patterns = {all};
    for (const std::size_t port : all) {
      patterns.insert({port});
    }
    for (const std::vector<std::size_t>& ports : patterns) {
      if (!ports.empty() && ports != awaited) {
        add("TRO", before, "on " + names_of(ports),
            {"trigger = \"event\"", "on = [" + names_of(ports, "\"") + "]"});
      }
    }
  }

  const Architecture& architecture_;
  const Source& side_file_;
  const mutation::ReplacementValues& values_;
  std::set<std::string> names_;
  std::vector<Time> inherited_periods_;
  std::set<PortRef> fed_by_inputs_;
  std::size_t number_ = 0;
  std::vector<mutation::Mutant> mutants_;
};

}  // namespace

std::vector<mutation::Mutant> mutants_of(const Architecture& architecture, const Source& side_file,
                                         const mutation::ReplacementValues& values) {
  return Mutator(architecture, side_file, values).run();
}

}  // namespace sosie::energy
