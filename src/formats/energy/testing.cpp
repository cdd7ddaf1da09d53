#include "formats/energy/testing.hpp"

#include <fmt/core.h>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using toml::Node;

std::vector<Time> listed_samples(const Node& list, Time bound) {
  std::vector<Time> samples;
  for (const Node& item : list.items()) {
    const Time time = item.number() == 0 ? 0 : time_in(item);
    if (time > bound) {
      throw InputError(item.span, "this sample lies beyond the bound, " + decimal_of(bound));
    }
    if (!samples.empty() && time <= samples.back()) {
      item.refuse("in rising order");
    }
    samples.push_back(time);
  }
  // No energy has been drawn at time 0, so a sample there would compare nothing.
  std::erase(samples, 0);
  if (samples.empty()) {
    list.refuse("a list with a time above 0");
  }
  return samples;
}

std::vector<Time> even_samples(const Node& step, Time bound) {
  const Time between = time_in(step);
  if (bound / between > limits::energy_samples) {
    throw InputError(step.span, fmt::format("this gives more than {} samples up to the bound",
                                            with_commas(limits::energy_samples)));
  }
  std::vector<Time> samples;
  for (Time time = between; time < bound; time += between) {
    samples.push_back(time);
  }
  samples.push_back(bound);
  return samples;
}

SignalThreshold threshold_in(const Node& node) {
  if (node.kind != Node::Kind::text) {
    return {amount_in(node)};
  }
  const std::optional<SignalThreshold> threshold = SignalThreshold::parse(node.text());
  if (!threshold) {
    node.refuse("an energy, or a percentage such as \"1%\"");
  }
  return *threshold;
}

std::string energy_unit_for(const Node& power_unit, const std::string& time_unit) {
  std::string unit =
      energy_unit_of(watts_in(power_unit.text()).value_or(0) * seconds_in(time_unit).value_or(0));
  if (unit.empty()) {
    power_unit.refuse("`kW`, `W`, `mW` or `uW`");
  }
  return unit;
}

}  // namespace

Testing read_testing(const Node* table, const Architecture& architecture) {
  Testing testing;
  if (table == nullptr) {
    return testing;
  }
  table->allow_only({"samples", "threshold", "power_unit"});
  if (const Node* samples = table->find("samples")) {
    testing.samples = samples->kind == Node::Kind::list
                          ? listed_samples(*samples, architecture.bound)
                          : even_samples(*samples, architecture.bound);
  }
  if (const Node* threshold = table->find("threshold")) {
    testing.threshold = threshold_in(*threshold);
  }
  if (const Node* unit = table->find("power_unit")) {
    testing.energy_unit = energy_unit_for(*unit, architecture.time_unit);
  }
  return testing;
}

}  // namespace sosie::energy
