// Writes sneak paths as edits of SCXML or XMI text. Each adds a transition to the state that
// ignores the input. Its guard negates those of the existing transitions for that input, so the
// mutant differs from the original only where the input was ignored.

#include "subjects/machine/sneak_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "formats/machines/notations.hpp"
#include "formats/machines/xmi.hpp"
#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

/// Finds the elements of a file by their offsets.
class ElementIndex {
 public:
  explicit ElementIndex(xml::Element root) : root_(std::move(root)) { add(root_, nullptr); }
  ElementIndex(const ElementIndex&) = delete;
  ElementIndex(ElementIndex&&) = delete;
  ElementIndex& operator=(const ElementIndex&) = delete;
  ElementIndex& operator=(ElementIndex&&) = delete;
  ~ElementIndex() = default;

  [[nodiscard]] const xml::Element& root() const { return root_; }
  /// Returns the element in whose opening tag the span begins.
  [[nodiscard]] const xml::Element& at(const Span& span) const { return *entry_at(span).element; }
  /// The UML state machine that holds that element.
  [[nodiscard]] const xml::Element* machine_at(const Span& span) const {
    return entry_at(span).machine;
  }

 private:
  struct Entry {
    const xml::Element* element = nullptr;
    const xml::Element* machine = nullptr;
  };

  void add(const xml::Element& element, const xml::Element* machine) {
    entries_[element.extent.begin] = {&element, machine};
    for (const xml::Element& child : element.children) {
      add(child, type_of(element) == "StateMachine" ? &element : machine);
    }
  }

  [[nodiscard]] const Entry& entry_at(const Span& span) const {
    return std::prev(entries_.upper_bound(span.begin))->second;
  }

  xml::Element root_;
  std::map<std::uint32_t, Entry> entries_;
};

Edit insertion_at(const xml::Element& element, std::uint32_t place, std::string text) {
  return {{element.extent.source, place, place}, std::move(text)};
}

enum class Side : std::uint8_t { front, back };

Edit new_child(const xml::Element& parent, Side side, const std::string& text) {
  if (parent.inside.source != nullptr) {
    return insertion_at(parent, side == Side::front ? parent.inside.begin : parent.inside.end,
                        text);
  }
  const Span& whole = parent.extent;
  return {{whole.source, whole.end - 2, whole.end},
          fmt::format(">{}</{}>", text, parent.name.span.text())};
}

/// Returns a guard that holds where the model ignores the input and the condition holds. It is
/// empty if that is always so.
std::string guard_for(const IgnoredInput& ignored, const std::string& condition,
                      bool is_ecmascript) {
  std::vector<std::string> parts;
  if (!condition.empty()) {
    parts.push_back("(" + condition + ")");
  }
  for (const Expr* guard : ignored.guards) {
    parts.push_back(fmt::format("{}({})", is_ecmascript ? "!" : "not ", code_of(*guard)));
  }
  return replace_all(as_markup(join(parts, is_ecmascript ? " && " : " and ")), '"', "&quot;");
}

class ScxmlSneakWriter final : public SneakWriter {
 public:
  ScxmlSneakWriter(const Machine& machine, const Alphabet& alphabet)
      : machine_(machine),
        alphabet_(alphabet),
        elements_(xml::read(*machine.source)),
        is_ecmascript_(lower_case(value_of(elements_.root(), "datamodel")) == "ecmascript") {
    for_each_action(machine, [&](const Action& action) {
      if (action.kind == Action::Kind::output) {
        const xml::Element& element = elements_.at(action.span);
        const xml::Text* target = element.attribute("target");
        raises_outputs_ |= local_name(element.name) == "raise" ||
                           (target != nullptr && target->raw == "#_internal");
      }
    });
  }

  [[nodiscard]] Edits output(const IgnoredInput& ignored,
                             const std::string& condition) const override {
    const std::string tag = prefix_in(ignored) + (raises_outputs_ ? "raise" : "send");
    return {transition(ignored, condition, "",
                       fmt::format(R"(<{} event="{}"{}/>)", tag, sneak_output,
                                   raises_outputs_ ? "" : R"( target="#_parent")"))};
  }

  [[nodiscard]] Edits move(const IgnoredInput& ignored, VertexId target) const override {
    const std::string& id = machine_.vertices[target].name;
    return {transition(ignored, "", fmt::format(R"( target="{}")", xml::escaped(id)), "")};
  }

  [[nodiscard]] Edits restart(const IgnoredInput& ignored, VertexId /*owner*/,
                              const Action& timer) const override {
    const xml::Element& send = elements_.at(timer.span);
    std::string copy(send.extent.text());
    std::string id = "restarted_timer";
    Edits edits;
    if (const xml::Text* written = send.attribute("id")) {
      id = xml::escaped(written->decoded());
    } else {
      const std::string attribute = fmt::format(R"( id="{}")", id);
      copy.insert(send.name.span.end - send.extent.begin, attribute);
      edits.push_back(insertion_at(send, send.name.span.end, attribute));
    }
    edits.push_back(
        transition(ignored, "", "",
                   fmt::format(R"(<{}cancel sendid="{}"/>{})", prefix_in(ignored), id, copy)));
    return edits;
  }

 private:
  [[nodiscard]] const xml::Element& state_of(const IgnoredInput& ignored) const {
    return elements_.at(machine_.vertices[ignored.state].span);
  }

  /// Returns the namespace prefix of the state's element, with its colon.
  [[nodiscard]] std::string prefix_in(const IgnoredInput& ignored) const {
    const std::string& tag = state_of(ignored).name.raw;
    return tag.substr(0, tag.find(':') + 1);
  }

  [[nodiscard]] Edit transition(const IgnoredInput& ignored, const std::string& condition,
                                const std::string& target, const std::string& content) const {
    const std::string guard = guard_for(ignored, condition, is_ecmascript_);
    return new_child(
        state_of(ignored), Side::back,
        fmt::format(R"(<{0}transition event="{1}"{2}{3}>{4}</{0}transition>)", prefix_in(ignored),
                    xml::escaped(alphabet_.name(ignored.input)),
                    guard.empty() ? "" : fmt::format(R"( cond="{}")", guard), target, content));
  }

  const Machine& machine_;
  const Alphabet& alphabet_;
  ElementIndex elements_;
  bool is_ecmascript_;
  /// Whether the machine's outputs are raised events. Adding a <send> would turn those into
  /// internal events, so the new output is raised too.
  bool raises_outputs_ = false;
};

class UmlSneakWriter final : public SneakWriter {
 public:
  UmlSneakWriter(const Machine& machine, const Alphabet& alphabet)
      : machine_(machine), alphabet_(alphabet), elements_(read_xmi(*machine.source)) {
    const auto& families = machine.sites.families;
    if (const auto signals = families.find("signals"); signals != families.end()) {
      for (const auto& [name, id] : signals->second) {
        event_ids_.emplace(name, xml::escaped(id));
      }
    }
  }

  [[nodiscard]] Edits output(const IgnoredInput& ignored,
                             const std::string& condition) const override {
    const std::string effect = fmt::format(
        R"(<effect xmi:type="uml:OpaqueBehavior" xmi:id="sneak-effect" name="{}"/>)", sneak_output);
    const std::string id = id_of(ignored.state);
    return beside_state(ignored, transition(ignored, condition, {"internal", id, id}, effect));
  }

  [[nodiscard]] Edits move(const IgnoredInput& ignored, VertexId target) const override {
    const Span& place = machine_.vertices[target].span;
    if (place.source != machine_.source ||
        elements_.machine_at(place) !=
            elements_.machine_at(machine_.vertices[ignored.state].span)) {
      return {};
    }
    return beside_state(
        ignored, transition(ignored, "", {"external", id_of(ignored.state), id_of(target)}, ""));
  }

  /// UML restarts a timer only by entering its state. So a new substate takes over the timer, and
  /// the entry and exit of the owner stay out of it.
  [[nodiscard]] Edits restart(const IgnoredInput& ignored, VertexId owner,
                              const Action& timer) const override {
    if (!can_hold_timer_region(ignored, owner)) {
      return move(ignored, owner);
    }
    const std::string condition =
        owner == ignored.state ? ""
                               : fmt::format("In(\"{}\")", machine_.vertices[ignored.state].name);
    const std::string loop =
        transition(ignored, condition, {"external", "sneak-timer", "sneak-timer"}, "");
    if (loop.empty()) {
      return {};
    }
    Edits edits = {new_child(
        elements_.at(machine_.vertices[owner].span), Side::front,
        R"(<region xmi:type="uml:Region" xmi:id="sneak-region">)"
        R"(<subvertex xmi:type="uml:Pseudostate" xmi:id="sneak-initial"/>)"
        R"(<subvertex xmi:type="uml:State" xmi:id="sneak-timer" name="restarted_timer"/>)"
        R"(<transition xmi:type="uml:Transition" xmi:id="sneak-start" source="sneak-initial" )"
        R"(target="sneak-timer"/>)" +
            loop + "</region>")};
    for (const Transition& timeout : machine_.vertices[owner].transitions) {
      if (std::ranges::count(timeout.events, timer.label) == 0) {
        continue;
      }
      const xml::Element& element = elements_.at(timeout.span);
      const xml::Text* source = element.attribute("source");
      const xml::Text* target = element.attribute("target");
      if (source == nullptr || target == nullptr) {
        return move(ignored, owner);
      }
      edits.push_back({source->span, "sneak-timer"});
      if (timeout.targets.empty()) {
        edits.push_back({target->span, "sneak-timer"});
      }
    }
    return edits;
  }

 private:
  struct Ends {
    std::string kind;
    std::string source;
    std::string target;
  };

  /// Returns the state's `xmi:id`, which is empty if it has none.
  [[nodiscard]] std::string id_of(VertexId state) const {
    return xml::escaped(value_of(elements_.at(machine_.vertices[state].span), "xmi:id"));
  }

  /// Whether a region for the timer can be added to the owner. That region never ends, so it would
  /// block a completion transition, and its guard `In` needs a unique name.
  [[nodiscard]] bool can_hold_timer_region(const IgnoredInput& ignored, VertexId owner) const {
    const Vertex& vertex = machine_.vertices[owner];
    const std::string& name = machine_.vertices[ignored.state].name;
    return vertex.span.source == machine_.source &&
           elements_.machine_at(vertex.span) ==
               elements_.machine_at(machine_.vertices[ignored.state].span) &&
           std::ranges::count(vertex.transitions, Transition::Trigger::completion,
                              &Transition::trigger) == 0 &&
           (owner == ignored.state ||
            std::ranges::count(machine_.vertices, name, &Vertex::name) == 1);
  }

  /// Empty if the main file has no id for the event or for an end.
  [[nodiscard]] std::string transition(const IgnoredInput& ignored, const std::string& condition,
                                       const Ends& ends, const std::string& effect) const {
    const auto event = event_ids_.find(alphabet_.name(ignored.input));
    if (event == event_ids_.end() || ends.source.empty() || ends.target.empty()) {
      return "";
    }
    const std::string guard = guard_for(ignored, condition, /*is_ecmascript=*/false);
    const std::string rule = fmt::format(
        R"( guard="sneak-guard"><ownedRule xmi:type="uml:Constraint" xmi:id="sneak-guard">)"
        R"(<specification xmi:type="uml:OpaqueExpression" xmi:id="sneak-guard-value">)"
        R"(<language>sos</language><body>{}</body></specification></ownedRule>)",
        guard);
    return fmt::format(
        R"(<transition xmi:type="uml:Transition" xmi:id="sneak-path" kind="{}" source="{}" )"
        R"(target="{}"{}{}<trigger xmi:type="uml:Trigger" xmi:id="sneak-trigger" event="{}"/>)"
        "</transition>",
        ends.kind, ends.source, ends.target, guard.empty() ? ">" : rule, effect, event->second);
  }

  [[nodiscard]] Edits beside_state(const IgnoredInput& ignored, const std::string& text) const {
    const xml::Element& state = elements_.at(machine_.vertices[ignored.state].span);
    return text.empty() ? Edits{} : Edits{insertion_at(state, state.extent.end, text)};
  }

  const Machine& machine_;
  const Alphabet& alphabet_;
  ElementIndex elements_;
  /// The XMI ids of the events, by the names of the inputs.
  std::map<std::string, std::string> event_ids_;
};

}  // namespace

std::unique_ptr<SneakWriter> SneakWriter::of(const Machine& machine, const Alphabet& alphabet) {
  if (machine.notation == Machine::Notation::uml) {
    return std::make_unique<UmlSneakWriter>(machine, alphabet);
  }
  return std::make_unique<ScxmlSneakWriter>(machine, alphabet);
}

std::string code_of(const Expr& value) {
  return as_plain(value.span.text());
}

}  // namespace sosie::machines
