// Completes the structure from an EAXML file with the values of its side file. A value is taken
// from the component's own table, or else from its type's table, or else from the EAXML file.
// Missing values are collected and reported together, and none is guessed.

#include "formats/energy/side_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "formats/energy/behaviour_reader.hpp"
#include "formats/energy/changes.hpp"
#include "formats/energy/rules.hpp"
#include "formats/energy/testing.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using eastadl::Leaf;
using eastadl::Stated;
using toml::Node;

const Node* entry_in(const Node* table, std::string_view key) {
  return table == nullptr ? nullptr : table->find(key);
}

void require_known(const Node* table, const std::vector<std::string>& known,
                   std::string_view kind) {
  for (const Node& entry : table != nullptr ? table->entries() : std::vector<Node>{}) {
    if (std::ranges::find(known, entry.key.text) == known.end()) {
      const std::string hint = suggest(entry.key.text, known);
      throw InputError(entry.key.span,
                       fmt::format("the system has no {} `{}`", kind, entry.key.text),
                       hint.empty() && !known.empty() ? "it has " + first_few(known) : hint);
    }
  }
}

class Completer {
 public:
  explicit Completer(const ArchitectureSources& draft)
      : draft_(draft),
        time_(draft.side.find("time")),
        types_(draft.side.find("types")),
        components_(draft.side.find("components")),
        inputs_(draft.side.find("inputs")),
        made_{draft.structure.root} {}

  Architecture run() {
    check_names();
    if (const Node* unit = required_time("unit")) {
      nanoseconds_in(*unit);
      made_.time_unit = unit->text();
    }
    if (const Node* bound = required_time("bound")) {
      made_.bound = time_in(*bound);
    }
    std::ranges::for_each(draft_.structure.leaves, [&](const Leaf& leaf) { add_component(leaf); });
    std::ranges::for_each(draft_.structure.inlets, [&](const auto& inlet) { add_input(inlet); });
    if (const Node* hold = made_.inputs.empty() ? entry_in(time_, "hold") : required_time("hold")) {
      made_.hold = time_in(*hold);
    }
    refuse_gaps();
    refuse_unread();
    require_use_of("period", Trigger::time);
    require_use_of("on", Trigger::event);
    disconnect_unset_ports(made_);
    require_values_for_reads(made_);
    made_.testing = read_testing(draft_.side.find("tests"), made_);
    apply_changes(draft_.side, made_);
    require_countable_ticks(made_, time_->find("bound")->span);
    return std::move(made_);
  }

 private:
  void check_names() const {
    std::vector<std::string> names;
    std::set<std::string> types;
    for (const Leaf& leaf : draft_.structure.leaves) {
      names.push_back(leaf.name.text);
      types.insert(leaf.type);
    }
    require_known(components_, names, "component");
    require_known(types_, {types.begin(), types.end()}, "elementary type");
    names.clear();
    std::ranges::transform(draft_.structure.inlets, std::back_inserter(names),
                           [](const eastadl::Inlet& inlet) { return inlet.name.text; });
    require_known(inputs_, names, "input");
    for (const Node* tables : {types_, components_}) {
      for (const Node& table : tables != nullptr ? tables->entries() : std::vector<Node>{}) {
        table.allow_only({"trigger", "on", "period", "execution", "power", "state", "branches"});
      }
    }
    if (time_ != nullptr) {
      time_->allow_only({"unit", "file_unit", "bound", "hold"});
    }
  }

  /// Notes that `owner` lacks a value.
  void miss(const std::string& owner, const std::string& key) {
    auto gap = std::ranges::find(gaps_, owner, &Gap::owner);
    if (gap == gaps_.end()) {
      gap = gaps_.insert(gap, {owner, {}});
    }
    if (std::ranges::find(gap->keys, key) == gap->keys.end()) {
      gap->keys.push_back(key);
    }
  }

  const Node* required_time(const std::string& key) {
    const Node* entry = entry_in(time_, key);
    if (entry == nullptr) {
      miss("[time]", key);
    }
    return entry;
  }

  [[nodiscard]] const Node* setting(const Leaf& leaf, std::string_view key) const {
    const Node* own = entry_in(entry_in(components_, leaf.name.text), key);
    return own != nullptr ? own : entry_in(entry_in(types_, leaf.type), key);
  }

  static std::string title_of(const Leaf& leaf) {
    return fmt::format("{} ({})", leaf.name.text, leaf.type);
  }

  std::optional<Stated<Time>> time_for(const Leaf& leaf, const std::string& key,
                                       const std::optional<Stated<double>>& stated) {
    if (const Node* entry = setting(leaf, key)) {
      return {{time_in(*entry), entry->span}};
    }
    if (!stated) {
      miss(title_of(leaf), key);
      return std::nullopt;
    }
    const Node* unit = required_time("unit");
    const Node* file_unit = required_time("file_unit");
    if (unit == nullptr || file_unit == nullptr) {
      return std::nullopt;
    }
    const double scale = nanoseconds_in(*file_unit) / nanoseconds_in(*unit);
    return {{time_of(stated->value * scale, stated->span), stated->span}};
  }

  std::optional<Trigger> trigger_of(const Leaf& leaf) {
    if (const Node* entry = setting(leaf, "trigger")) {
      return trigger_in(*entry);
    }
    if (leaf.trigger) {
      return leaf.trigger->value;
    }
    // A period implies a time trigger.
    if ((leaf.period && !leaf.has_unread_trigger) || setting(leaf, "period") != nullptr) {
      return Trigger::time;
    }
    miss(title_of(leaf), "trigger");
    return std::nullopt;
  }

  /// A key for one kind of trigger needs a component with that trigger among those of its table.
  void require_use_of(const std::string& key, Trigger trigger) const {
    for (const Component& component : made_.components) {
      const auto is_user = [&](const Component& other) {
        return other.type == component.type && other.trigger == trigger;
      };
      const Node* entry = entry_in(entry_in(components_, component.name), key);
      if (entry == nullptr && std::ranges::none_of(made_.components, is_user)) {
        entry = entry_in(entry_in(types_, component.type), key);
      }
      if (entry != nullptr && component.trigger != trigger) {
        throw InputError(
            entry->key.span, fmt::format("`{}` has no use for `{}`", component.name, key),
            trigger == Trigger::time ? "add `trigger = \"time\"`" : "add `trigger = \"event\"`");
      }
    }
  }

  void add_timing(const Leaf& leaf, Component& component) {
    const std::optional<Trigger> trigger = trigger_of(leaf);
    std::optional<Stated<Time>> period;
    if (trigger == Trigger::time) {
      period = time_for(leaf, "period", leaf.period);
    } else if (trigger == Trigger::event) {
      component.trigger = Trigger::event;
      component.triggering_ports = leaf.triggering_ports;
      choose_triggering_ports(setting(leaf, "on"), component);
    }
    const std::optional<Stated<Time>> execution = time_for(leaf, "execution", leaf.execution);
    component.period = period ? period->value : 0;
    component.execution = execution ? execution->value : 0;
    if (period && execution) {
      const bool blames_period =
          setting(leaf, "execution") == nullptr && setting(leaf, "period") != nullptr;
      require_time_to_run(component, made_.time_unit,
                          blames_period ? period->span : execution->span);
    }
  }

  void add_component(const Leaf& leaf) {
    Component component{
        .name = leaf.name.text, .type = leaf.type, .ports = leaf.ports, .place = leaf.name.span};
    add_timing(leaf, component);
    if (const Node* power = setting(leaf, "power")) {
      component.power = amount_in(*power);
    } else if (!leaf.power) {
      miss(title_of(leaf), "power");
    } else if (leaf.power->value < 0 || !std::isfinite(leaf.power->value)) {
      throw InputError(leaf.power->span, "a power must be 0 or more");
    } else {
      component.power = leaf.power->value;
    }
    component.behaviour =
        read_behaviour(component, setting(leaf, "state"), setting(leaf, "branches"));

    made_.components.push_back(std::move(component));
  }

  void add_input(const eastadl::Inlet& inlet) {
    Input input{inlet.name.text, inlet.targets};
    const auto is_read = [&](const PortRef& port) {
      return first_read(made_.components[port.leaf].behaviour, port.port).has_value();
    };
    const auto triggers = [&](const PortRef& port) {
      return std::ranges::count(made_.components[port.leaf].triggering_ports, port.port) > 0;
    };
    const Node* range = entry_in(inputs_, input.name);
    if (range == nullptr && std::ranges::any_of(input.targets, is_read)) {
      miss("[inputs]", input.name);
    } else if (range == nullptr && std::ranges::none_of(input.targets, triggers)) {
      made_.idle_inputs.push_back(std::move(input));
      return;
    }
    if (range != nullptr) {
      const std::vector<Node> ends =
          range->kind == Node::Kind::list ? range->items() : std::vector{*range, *range};
      if (ends.size() != 2 || whole_in(ends[0]) > whole_in(ends[1])) {
        range->refuse("a whole number, or the least and the greatest, as in [0, 100]");
      }
      input.low = whole_in(ends[0]);
      input.high = whole_in(ends[1]);
    }
    made_.inputs.push_back(std::move(input));
  }

  void refuse_gaps() const {
    if (gaps_.empty()) {
      return;
    }
    std::string list;
    for (const Gap& gap : gaps_) {
      list += fmt::format("\n  {} lacks {}", gap.owner, join(gap.keys, ", "));
    }
    if (draft_.side_file != nullptr) {
      throw InputError::about_file(draft_.side_file->name,
                                   "neither this nor the EAXML file gives these values:" + list);
    }
    throw InputError::about_file(draft_.path, "it has no side file to give these values:" + list)
        .with_note(fmt::format("`sosie convert {} -o {}` writes one to fill in",
                               shell_word(draft_.path), shell_word(side_file_of(draft_.path))));
  }

  /// The side file settles such an element by giving its value, or by listing it under `ignore`.
  void refuse_unread() const {
    std::set<std::string> ignored;
    if (const Node* names = draft_.side.find("ignore")) {
      for (const Node& name : names->items()) {
        ignored.insert(name.text());
      }
    }
    for (const eastadl::Unread& unread : draft_.structure.unread) {
      std::vector<std::string> lacking;
      for (const std::size_t at : unread.leaves) {
        const Leaf& leaf = draft_.structure.leaves[at];
        // A trigger in the side file replaces an unread period, and a period there an unread
        // trigger.
        const bool is_timing = unread.key == "period" || unread.key == "trigger";
        const bool is_by_events = made_.components[at].trigger == Trigger::event;
        if (setting(leaf, unread.key) == nullptr &&
            (!is_timing || setting(leaf, is_by_events ? "trigger" : "period") == nullptr)) {
          lacking.push_back(leaf.name.text);
        }
      }
      if (ignored.contains(unread.name.text) || (!unread.key.empty() && lacking.empty())) {
        continue;
      }
      throw InputError(
          unread.name.span, unread.reason,
          fmt::format(
              "to go on without it, write `ignore = [\"{}\"]` at the top of the side file{}",
              unread.name.text,
              unread.key.empty()
                  ? ""
                  : fmt::format("; or give `{}` there for {}", unread.key, first_few(lacking))));
    }
  }

  struct Gap {
    std::string owner;
    std::vector<std::string> keys;
  };

  const ArchitectureSources& draft_;
  const Node* time_;
  const Node* types_;
  const Node* components_;
  const Node* inputs_;
  Architecture made_;
  std::vector<Gap> gaps_;
};

}  // namespace

std::string side_file_of(const std::string& path) {
  return std::filesystem::path(path).replace_extension(".toml").string();
}

const Source* load_side_file(const std::string& model_path, Sources& sources) {
  const std::string path = side_file_of(model_path);
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) ? &sources.load(path) : nullptr;
}

ArchitectureSources read_draft(const Source& model, const Source* side_file,
                               std::vector<Diagnostic>& warnings) {
  Node side = side_file != nullptr ? toml::read(*side_file) : Node{};
  if (const Node* format = side.find("format");
      format != nullptr && whole_in(*format) != side_file_format) {
    throw InputError(format->span,
                     fmt::format("this version of Sosie reads the format {}", side_file_format));
  }
  side.allow_only(
      {"format", "root", "ignore", "time", "inputs", "types", "components", "tests", "changes"});
  const Node* root = side.find("root");
  eastadl::Structure structure = eastadl::read_structure(
      model, root != nullptr ? std::optional(Name{root->text(), root->span}) : std::nullopt,
      warnings);
  return {model.name, side_file, std::move(side), std::move(structure)};
}

Architecture completed(const ArchitectureSources& draft) {
  return Completer(draft).run();
}

}  // namespace sosie::energy
