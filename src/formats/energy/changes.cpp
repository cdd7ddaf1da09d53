// Applies the `[[changes]]` tables of a side file to an architecture that is already complete. Each
// table names one component, and changes its power, a cost, its timing or its presence, or copies
// it.

#include "formats/energy/changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/energy/rules.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using toml::Node;

class Changer {
 public:
  Changer(const Node& table, Architecture& architecture)
      : table_(table), architecture_(architecture), number_(find_component()) {}

  void run() {
    if (const Node* power = table_.find("power")) {
      component().power = amount_in(*power);
    }
    if (table_.find("branch") != nullptr || table_.find("cost") != nullptr) {
      change_cost(required("branch"), required("cost"));
    }
    change_timing();
    if (const Node* removed = table_.find("removed")) {
      if (removed->kind != Node::Kind::truth) {
        removed->refuse("true or false");
      }
      component().is_removed = removed->amount != 0;
    }
    if (const Node* name = table_.find("copy")) {
      insert_copy(*name);
    }
  }

 private:
  [[nodiscard]] const Node& required(std::string_view key) const {
    const Node* entry = table_.find(key);
    if (entry == nullptr) {
      throw InputError(table_.span, fmt::format("this change lacks `{}`", key));
    }
    return *entry;
  }

  [[nodiscard]] std::vector<std::string> component_names() const {
    std::vector<std::string> names;
    std::ranges::transform(architecture_.components, std::back_inserter(names), &Component::name);
    return names;
  }

  [[nodiscard]] std::size_t find_component() const {
    const Node& name = required("component");
    const std::vector<std::string> names = component_names();
    const auto found = std::ranges::find(names, name.text());
    if (found == names.end()) {
      throw InputError(name.span, fmt::format("the system has no component `{}`", name.text()),
                       suggest(name.text(), names));
    }
    return static_cast<std::size_t>(found - names.begin());
  }

  Component& component() { return architecture_.components[number_]; }

  void change_cost(const Node& branch, const Node& cost) {
    std::vector<Branch>& branches = component().behaviour.branches;
    const std::int64_t number = whole_in(branch);
    if (number < 1 || number > std::ssize(branches)) {
      throw InputError(branch.span, fmt::format("`{}` has no branch {}; they count from 1",
                                                component().name, number));
    }
    branches[static_cast<std::size_t>(number - 1)].cost = amount_in(cost);
  }

  void change_timing() {
    Component& changed = component();
    if (const Node* trigger = table_.find("trigger")) {
      changed.trigger = trigger_in(*trigger);
    }
    const bool is_periodic = changed.trigger == Trigger::time;
    if (const Node* unused = table_.find(is_periodic ? "on" : "period")) {
      throw InputError(unused->key.span,
                       fmt::format("`{}` has no use for `{}`", changed.name, unused->key.text),
                       is_periodic ? "add `trigger = \"event\"`" : "add `trigger = \"time\"`");
    }
    if (!is_periodic) {
      changed.period = 0;
      choose_triggering_ports(table_.find("on"), changed);
      activate_awaited_inputs();
    } else if (changed.period == 0 || table_.find("period") != nullptr) {
      changed.period = time_in(required("period"));
      changed.triggering_ports.clear();
    }
    if (const Node* execution = table_.find("execution")) {
      changed.execution = time_in(*execution);
    }
    require_time_to_run(changed, architecture_.time_unit, table_.span);
  }

  /// An input that nothing reads begins to matter once a trigger waits for it.
  void activate_awaited_inputs() {
    const auto is_awaited = [&](const PortRef& port) {
      return port.leaf == number_ &&
             std::ranges::count(component().triggering_ports, port.port) > 0;
    };
    std::vector<Input> idle;
    for (Input& input : architecture_.idle_inputs) {
      const bool is_needed = std::ranges::any_of(input.targets, is_awaited);
      if (is_needed && architecture_.hold == 0) {
        throw InputError(table_.span,
                         fmt::format("this waits for `{}`, so [time] needs `hold`", input.name));
      }
      (is_needed ? architecture_.inputs : idle).push_back(std::move(input));
    }
    architecture_.idle_inputs = std::move(idle);
  }

  /// The copy receives everything that the component receives, and nothing reads its outputs.
  void insert_copy(const Node& name) {
    if (!consists_of(name.text(), "_") ||
        std::isdigit(static_cast<unsigned char>(name.text()[0])) != 0 ||
        std::ranges::count(component_names(), name.text()) > 0) {
      name.refuse("an identifier that no component has");
    }
    const std::size_t copy = architecture_.components.size();
    const auto connect_copy = [&](std::vector<PortRef>& targets) {
      for (const PortRef& target : std::vector(targets)) {
        if (target.leaf == number_) {
          targets.push_back({copy, target.port});
        }
      }
    };
    for (Component& writer : architecture_.components) {
      std::ranges::for_each(writer.ports, connect_copy, &Port::targets);
    }
    std::ranges::for_each(architecture_.inputs, connect_copy, &Input::targets);
    std::ranges::for_each(architecture_.idle_inputs, connect_copy, &Input::targets);
    Component inserted = component();
    inserted.name = name.text();
    for (Port& port : inserted.ports) {
      port.targets.clear();
    }
    architecture_.components.push_back(std::move(inserted));
  }

  const Node& table_;
  Architecture& architecture_;
  std::size_t number_;
};

}  // namespace

void apply_changes(const Node& side, Architecture& architecture) {
  const Node* changes = side.find("changes");
  if (changes == nullptr) {
    return;
  }
  // TOML lets nothing be added to a list in brackets.
  if (changes->kind != Node::Kind::list || changes->span.begin > changes->key.span.begin) {
    changes->refuse("written as tables, each headed [[changes]]");
  }
  for (const Node& table : changes->items()) {
    table.allow_only({"component", "power", "branch", "cost", "trigger", "on", "period",
                      "execution", "removed", "copy"});
    Changer(table, architecture).run();
  }
}

}  // namespace sosie::energy
