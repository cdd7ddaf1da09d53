// A value is taken from the component's own table, or else from its type's, or else from the EAXML.

#include "energy/side_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <map>
#include <set>

#include "energy/behaviour.hpp"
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

double nanoseconds_in(const Node& unit) {
  static const std::map<std::string, double> units = {
      {"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"µs", 1e3}, {"ns", 1}};
  if (!units.contains(unit.text())) {
    unit.refuse("`s`, `ms`, `us` or `ns`");
  }
  return units.at(unit.text());
}

Time time_of(const Stated<double>& amount) {
  constexpr double longest = 1e9;
  const double parts = amount.value * one_unit;
  constexpr double rounding = 1e-6;
  const bool is_exact = std::fabs(parts - std::round(parts)) <= rounding * parts;
  if (!is_exact || parts < 0.5 || amount.value > longest) {
    throw InputError(amount.span,
                     fmt::format("a time must be from 0.000000001 to 1,000,000,000 units, with at "
                                 "most nine decimals, and this is {}",
                                 amount.value),
                     amount.value > 0 ? "choose another `unit`" : "");
  }
  return std::llround(parts);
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
  explicit Completer(const Draft& draft)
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
      made_.bound = time_of({bound->number(), bound->span});
    }
    std::ranges::for_each(draft_.structure.leaves, [&](const Leaf& leaf) { add_component(leaf); });
    std::ranges::for_each(draft_.structure.inlets, [&](const auto& inlet) { add_input(inlet); });
    if (const Node* hold = made_.inputs.empty() ? nullptr : required_time("hold")) {
      made_.hold = time_of({hold->number(), hold->span});
    }
    refuse_gaps();
    require_use_of("period", Trigger::time);
    require_use_of("on", Trigger::event);
    require_values_for_reads();
    require_countable_ticks();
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
      return {{time_of({entry->number(), entry->span}), entry->span}};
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
    return {{time_of({stated->value * scale, stated->span}), stated->span}};
  }

  std::optional<Trigger> trigger_of(const Leaf& leaf) {
    if (const Node* entry = setting(leaf, "trigger")) {
      if (entry->text() != "time" && entry->text() != "event") {
        entry->refuse("`time` or `event`");
      }
      return entry->text() == "time" ? Trigger::time : Trigger::event;
    }
    if (leaf.trigger) {
      return leaf.trigger->value;
    }
    // A period says as much.
    if (leaf.period || setting(leaf, "period") != nullptr) {
      return Trigger::time;
    }
    miss(title_of(leaf), "trigger");
    return std::nullopt;
  }

  [[nodiscard]] std::vector<std::size_t> triggering_ports_of(const Leaf& leaf) const {
    const Node* listed = setting(leaf, "on");
    std::vector<std::size_t> ports =
        listed == nullptr ? leaf.triggering_ports : std::vector<std::size_t>{};
    for (const Node& item : listed != nullptr ? listed->items() : std::vector<Node>{}) {
      const auto port = std::ranges::find(leaf.ports, item.text(), &Port::name);
      if (port == leaf.ports.end() || !port->is_read) {
        throw InputError(item.span,
                         fmt::format("`{}` has no input `{}`", leaf.name.text, item.text()));
      }
      ports.push_back(static_cast<std::size_t>(port - leaf.ports.begin()));
    }
    const bool takes_all = listed == nullptr && ports.empty();
    for (std::size_t port = 0; takes_all && port < leaf.ports.size(); ++port) {
      if (leaf.ports[port].is_read) {
        ports.push_back(port);
      }
    }
    if (ports.empty()) {
      throw InputError(listed != nullptr ? listed->span : leaf.name.span,
                       fmt::format("`{}` is triggered by events, but by no input", leaf.name.text));
    }
    return ports;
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
      component.triggering_ports = triggering_ports_of(leaf);
    }
    const std::optional<Stated<Time>> execution = time_for(leaf, "execution", leaf.execution);
    if (period && execution && execution->value > period->value) {
      const bool blames_period =
          setting(leaf, "execution") == nullptr && setting(leaf, "period") != nullptr;
      throw InputError(
          blames_period ? period->span : execution->span,
          fmt::format("the execution time of `{0}`, {1} {3}, is above its period, {2} {3}",
                      leaf.name.text, decimal_of(execution->value), decimal_of(period->value),
                      made_.time_unit));
    }
    component.period = period ? period->value : 0;
    component.execution = execution ? execution->value : 0;
  }

  void add_component(const Leaf& leaf) {
    Component component{leaf.name.text, leaf.type, leaf.ports};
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
    for_each_term(component.behaviour, [&](const Term& term) {
      if (term.kind == Term::Kind::input) {
        reads_.emplace(PortRef{made_.components.size(), static_cast<std::size_t>(term.number)},
                       term.span);
      }
    });
    made_.components.push_back(std::move(component));
  }

  void add_input(const eastadl::Inlet& inlet) {
    Input input{inlet.name.text, inlet.targets};
    const auto is_read = [&](const PortRef& port) { return reads_.contains(port); };
    const auto triggers = [&](const PortRef& port) {
      return std::ranges::count(made_.components[port.leaf].triggering_ports, port.port) > 0;
    };
    const Node* range = entry_in(inputs_, input.name);
    if (range == nullptr && std::ranges::any_of(input.targets, is_read)) {
      miss("[inputs]", input.name);
    } else if (range == nullptr && std::ranges::none_of(input.targets, triggers)) {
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
    const std::string side_file = side_file_of(draft_.path);
    if (draft_.has_side_file) {
      throw InputError::about_file(side_file,
                                   "neither this nor the EAXML file gives these values:" + list);
    }
    throw InputError::about_file(draft_.path, "it has no side file to give these values:" + list)
        .with_note(fmt::format("`sosie convert {} -o {}` writes one to fill in",
                               shell_word(draft_.path), shell_word(side_file)));
  }

  /// An output that nothing sets would be read as 0, which is a guess.
  void require_values_for_reads() const {
    for (const Component& writer : made_.components) {
      std::set<std::size_t> set;
      for (const Branch& branch : writer.behaviour.branches) {
        for (const Update& update : branch.updates) {
          if (update.target.kind == Term::Kind::output) {
            set.insert(static_cast<std::size_t>(update.target.number));
          }
        }
      }
      for (std::size_t port = 0; port < writer.ports.size(); ++port) {
        if (!set.contains(port)) {
          refuse_reads_of(writer, writer.ports[port]);
        }
      }
    }
  }

  void refuse_reads_of(const Component& writer, const Port& port) const {
    for (const PortRef& target : port.is_read ? std::vector<PortRef>{} : port.targets) {
      if (const auto read = reads_.find(target); read != reads_.end()) {
        throw InputError(
            read->second,
            fmt::format("this comes from `{}` of `{}`, which no branch of that sets", port.name,
                        writer.name),
            fmt::format("give [types.{}] `branches = [{{ set = {{ {} = \"...\" }} }}]`",
                        writer.type, port.name));
      }
    }
  }

  /// The automata count them in 32 bits.
  void require_countable_ticks() const {
    Time longest = made_.hold;
    for (const Component& component : made_.components) {
      longest = std::max({longest, component.period, component.execution});
    }
    const Time tick = tick_of(made_);
    if ((made_.bound + longest) / tick >= std::numeric_limits<std::int32_t>::max()) {
      throw InputError(
          time_->find("bound")->span,
          fmt::format("the times have no common step above {} {}, which is too fine for "
                      "this bound",
                      decimal_of(tick), made_.time_unit),
          "round the periods and execution times");
    }
  }

  struct Gap {
    std::string owner;
    std::vector<std::string> keys;
  };

  const Draft& draft_;
  const Node* time_;
  const Node* types_;
  const Node* components_;
  const Node* inputs_;
  Architecture made_;
  std::vector<Gap> gaps_;
  /// The ports that a behaviour reads, and where it first does.
  std::map<PortRef, Span> reads_;
};

}  // namespace

std::string side_file_of(const std::string& path) {
  return std::filesystem::path(path).replace_extension(".toml").string();
}

Draft read_draft(const Source& model, Sources& sources, std::vector<std::string>& warnings) {
  const std::string path = side_file_of(model.name);
  std::error_code ignored;
  const bool exists = std::filesystem::exists(path, ignored);
  Node side = exists ? toml::read(sources.load(path)) : Node{};
  if (const Node* format = side.find("format");
      format != nullptr && whole_in(*format) != side_file_format) {
    throw InputError(format->span,
                     fmt::format("this version of Sosie reads the format {}", side_file_format));
  }
  side.allow_only({"format", "root", "time", "inputs", "types", "components"});
  const Node* root = side.find("root");
  eastadl::Structure structure = eastadl::read_structure(
      model, root != nullptr ? std::optional(Name{root->text(), root->span}) : std::nullopt,
      warnings);
  return {model.name, exists, std::move(side), std::move(structure)};
}

Architecture completed(const Draft& draft) {
  return Completer(draft).run();
}

}  // namespace sosie::energy
