// Reads the states and transitions of an SCXML document (W3C, 2015). It creates all vertices first,
// so that a transition may name a later state, then declares the data, and then reads the
// transitions and the executable content. SCXML does not declare inputs, so they are inferred at
// the end from the events that transitions wait for.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/machines/operator_names.hpp"
#include "formats/machines/scxml_content.hpp"
#include "formats/xml/namespaces.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using xml::Element;

/// Normalises the namespace prefixes: SCXML's names get none, Sosie's get `sosie:`, and all others
/// get some other prefix.
void give_usual_prefixes(Element& root) {
  xml::rename_prefixes(
      root, [own = xml::name_of_root(root)](const xml::QualifiedName& name) -> std::string {
        if (name.uri == "urn:sosie") {
          return "sosie";
        }
        // Tools that join documents leave some elements without any namespace.
        const bool is_own = name.uri.empty() ? (own.uri.empty() && name.prefix == own.prefix) ||
                                                   (name.prefix.empty() && is_scxml_tag(name.local))
                                             : name.uri == own.uri || name.uri.ends_with("/scxml");
        if (is_own) {
          return "";
        }
        if (name.uri == "http://www.w3.org/2001/XInclude") {
          return "xi";
        }
        return name.prefix.empty() ? "other" : name.prefix;
      });
}

class ScxmlReader {
 public:
  ScxmlReader(const Element& root, const std::set<std::string>& own_events, const Reading& reading)
      : root_(root),
        machine_(reading.machine),
        sites_(machine_.sites),
        alphabet_(reading.alphabet),
        code_(reading.code),
        events_(root, own_events),
        content_(root, events_, reading) {}

  void run() {
    add_vertex(root_, no_vertex);
    if (machine_.vertices[root_vertex].children.empty()) {
      throw InputError(root_.name.span, "this machine has no state");
    }
    const bool binds_late = is_second_of(root_, "binding", "early", "late");
    for (const Element* element : elements_) {
      for (const Element* data : scxml_children(*element, "datamodel")) {
        if (binds_late && element != &root_) {
          throw InputError(data->name.span,
                           "data within a state is not supported with binding=\"late\"",
                           "bind it early, and give it its value in <onentry>");
        }
        content_.declare_data(*data);
      }
    }
    for (VertexId id = 0; id < elements_.size(); ++id) {
      code_.enter(machine_.path_of(id));
      fill(id);
    }
    find_inputs();
    check_cancels();
  }

 private:
  struct Trigger {
    std::string descriptor;
    MachineSites::TextSite place;
    /// The text to delete for a mutant without this trigger.
    Span removal;
  };

  static Vertex::Kind kind_of(const Element& element) {
    const std::string_view tag = local_name(element.name);
    if (tag == "history") {
      return is_second_of(element, "type", "shallow", "deep") ? Vertex::Kind::deep_history
                                                              : Vertex::Kind::shallow_history;
    }
    if (tag == "final") {
      return Vertex::Kind::final;
    }
    return tag == "parallel" ? Vertex::Kind::parallel : Vertex::Kind::state;
  }

  static bool is_second_of(const Element& element, const char* attribute, const char* first,
                           const char* second) {
    const xml::Text* value = element.attribute(attribute);
    if (value != nullptr && value->raw != first && value->raw != second) {
      throw InputError(value->span, fmt::format("`{}` is `{}` or `{}`", attribute, first, second));
    }
    return value != nullptr && value->raw == second;
  }

  void add_vertex(const Element& element, VertexId parent) {
    require_scxml_shape(element);
    const xml::Text* name = parent == no_vertex ? nullptr : element.attribute("id");
    Vertex vertex{kind_of(element), name != nullptr ? name->decoded() : "", element.name.span,
                  parent};
    // A state without an id gets one that no transition can name, since it has a space.
    const std::string generated_id = fmt::format("state {}", elements_.size());
    vertex.done_event =
        alphabet_.event("done.state." + (vertex.name.empty() ? generated_id : vertex.name));
    const VertexId id = machine_.add(vertex);
    elements_.push_back(&element);
    if (name != nullptr && !vertex.name.empty()) {
      if (!ids_.emplace(vertex.name, id).second) {
        throw InputError(name->span, fmt::format("two states have the id `{}`", vertex.name));
      }
      if (!vertex.is_history()) {
        sites_.families[machine_.family_of(id)].push_back({vertex.name, name->raw});
      }
    }
    static const std::set<std::string_view> vertices = {"state", "parallel", "final", "history"};
    for (const Element* child : scxml_children(element)) {
      if (vertices.contains(local_name(child->name))) {
        add_vertex(*child, id);
      }
    }
  }

  void fill(VertexId id) {
    const Element& element = *elements_[id];
    Vertex& vertex = machine_.vertices[id];
    if (vertex.is_history()) {
      if (!scxml_children(element).empty()) {
        vertex.initial = default_transition(element, vertex.parent);
      }
      return;
    }
    for (const Element* child : scxml_children(element)) {
      const std::string_view tag = local_name(child->name);
      if (tag == "onentry" || tag == "onexit") {
        require_scxml_shape(*child);
        std::ranges::move(content_.actions_in(*child, true),
                          std::back_inserter(tag == "onentry" ? vertex.entry : vertex.exit));
      } else if (tag == "transition") {
        vertex.transitions.push_back(transition(*child, id));
      }
    }
    vertex.initial = initial_of(id);
  }

  std::optional<Transition> initial_of(VertexId id) {
    const Element& element = *elements_[id];
    const Vertex& vertex = machine_.vertices[id];
    const xml::Text* attribute = element.attribute("initial");
    const bool has_attribute = attribute != nullptr && !attribute->raw.empty();
    const std::vector<const Element*> written = scxml_children(element, "initial");
    if (written.size() + (has_attribute ? 1 : 0) > 1) {
      throw InputError(written.back()->name.span, "this state already says where it begins");
    }
    if (!written.empty()) {
      require_scxml_shape(*written[0]);
      return default_transition(*written[0], id);
    }
    if (has_attribute) {
      return Transition{attribute->span, id, targets_within(*attribute, id)};
    }
    if (vertex.kind != Vertex::Kind::state || vertex.children.empty()) {
      return std::nullopt;
    }
    return Transition{vertex.span, id, {vertex.children.front()}};
  }

  Transition default_transition(const Element& owner, VertexId state) {
    const std::vector<const Element*> written = scxml_children(owner);
    if (written.size() != 1) {
      throw InputError(owner.name.span, fmt::format("<{}> needs one <transition>", owner.name.raw));
    }
    const Element& element = *written[0];
    require_scxml_shape(element);
    if (element.attribute("event") != nullptr || element.attribute("cond") != nullptr) {
      throw InputError(
          element.name.span,
          fmt::format("the transition of <{}> has no event or condition", owner.name.raw));
    }
    Transition made{element.name.span, state,
                    targets_within(element.required_attribute("target"), state)};
    const bool is_circular = local_name(owner.name) == "history" &&
                             std::ranges::any_of(made.targets, [&](VertexId target) {
                               return machine_.vertices[target].is_history() &&
                                      machine_.vertices[target].parent == state;
                             });
    if (is_circular) {
      throw InputError(element.name.span, "a history cannot lead to a history of the same state");
    }
    made.effect = content_.actions_in(element, false);
    return made;
  }

  [[nodiscard]] std::vector<VertexId> targets_within(const xml::Text& text, VertexId state) const {
    std::vector<VertexId> targets = targets_of(text);
    for (const VertexId target : targets) {
      if (!machine_.is_within(target, state)) {
        throw InputError(text.span, fmt::format("`{}` is not within this state",
                                                machine_.vertices[target].name));
      }
    }
    return targets;
  }

  [[nodiscard]] std::vector<VertexId> targets_of(const xml::Text& text) const {
    std::vector<VertexId> targets;
    for (const Name& word : words_of(text)) {
      const auto found = ids_.find(word.text);
      if (found == ids_.end()) {
        std::vector<std::string> known(ids_.size());
        std::ranges::transform(ids_, known.begin(), [](const auto& entry) { return entry.first; });
        throw InputError(word.span, fmt::format("no state has the id `{}`", word.text),
                         suggest(word.text, known));
      }
      machine_.require_apart(targets, found->second, word.span);
      targets.push_back(found->second);
    }
    return targets;
  }

  Transition transition(const Element& element, VertexId source) {
    require_scxml_shape(element);
    Transition made{element.name.span, source};
    const xml::Text* events = element.attribute("event");
    const xml::Text* targets = element.attribute("target");
    const std::string context = fmt::format("{} -> {}", events != nullptr ? events->raw : "",
                                            targets != nullptr ? targets->raw : "");
    const std::vector<Name> words = events != nullptr ? words_of(*events) : std::vector<Name>{};
    for (const Name& word : words) {
      made.trigger = Transition::Trigger::events;
      made.events.push_back(alphabet_.event(descriptor_of(word.text)));
      triggers_.push_back(
          {descriptor_of(word.text),
           code_.place(missing_signal, word.span, descriptor_of(word.text), context),
           words.size() > 1 ? word.span : extent_of_attribute(element, "event")});
    }
    if (targets != nullptr) {
      made.targets = targets_of(*targets);
      for (const Name& word : words_of(*targets)) {
        sites_.slots.push_back({code_.place(changed_target, word.span, word.text, context),
                                machine_.family_of(ids_.at(word.text))});
      }
    }
    const xml::Text* guard = element.attribute("cond");
    if (guard != nullptr && !guard->raw.empty()) {
      made.guard = content_.condition(*guard);
    }
    const Span head = element.attributes.empty()
                          ? element.name.span
                          : extent_of_attribute(element, element.attributes.back().name.raw);
    sites_.rewrites.push_back({code_.place(false_guard, element.name.span,
                                           made.guard ? guard->decoded() : "true", context),
                               "false",
                               guard != nullptr
                                   ? Edit{guard->span, "false"}
                                   : Edit{{head.source, head.end, head.end}, R"( cond="false")"}});
    made.is_local = is_second_of(element, "type", "external", "internal");
    made.effect = content_.actions_in(element, false);
    return made;
  }

  /// Returns the first event that the machine sends to itself and that the descriptor matches, or
  /// null. `*` matches none here.
  [[nodiscard]] const ScxmlContent::OwnEvent* own_event_for(const std::string& descriptor) const {
    const auto& events = content_.own_events();
    const auto found = events.contains(descriptor) ? events.find(descriptor)
                                                   : events.lower_bound(descriptor + ".");
    return descriptor != "*" && found != events.end() && fits(descriptor, found->first)
               ? &found->second
               : nullptr;
  }

  /// Returns the inputs that the document lists, or else the events that it waits for and never
  /// sends to itself.
  [[nodiscard]] std::vector<std::string> input_names() const {
    std::vector<std::string> names;
    if (const xml::Text* listed = own_attribute(root_, "inputs")) {
      std::ranges::transform(words_of(*listed), std::back_inserter(names), &Name::text);
      return names;
    }
    for (const Trigger& trigger : triggers_) {
      const std::string& name = trigger.descriptor;
      const bool is_built_in = fits("done.state", name) || fits("done.invoke", name) ||
                               fits("error.execution", name) || fits("error.communication", name) ||
                               fits("error.platform", name);
      if (!is_built_in && own_event_for(name) == nullptr) {
        names.push_back(name == "*" ? "other" : name);
      }
    }
    return names;
  }

  void find_inputs() {
    std::set<std::string> inputs;
    for (const std::string& name : input_names()) {
      if (inputs.insert(name).second) {
        machine_.inputs.push_back(alphabet_.event(name));
        sites_.families["signals"].push_back({name, xml::escaped(name)});
      }
    }
    for (auto [descriptor, place, removal] : triggers_) {
      const ScxmlContent::OwnEvent* own = own_event_for(descriptor);
      place.op = own != nullptr && own->is_delayed ? missing_time : missing_signal;
      sites_.rewrites.push_back({place, "", {removal}});
      if (inputs.contains(descriptor)) {
        place.op = changed_signal;
        sites_.slots.push_back({place, "signals"});
      }
    }
    for (const auto& [event, use] : content_.own_events()) {
      machine_.own_events.insert(event);
      if (!events_.takes(event)) {
        machine_.warnings.push_back(located(
            use.span, fmt::format("the machine sends `{}` to itself, and has no transition for it; "
                                  "an output is a <send> with target=\"#_parent\"",
                                  event)));
      }
    }
  }

  void check_cancels() {
    std::set<Label> keys;
    for_each_action(machine_, [&](const Action& action) {
      if (action.kind == Action::Kind::start_timer) {
        keys.insert(action.key);
      }
    });
    for_each_action(machine_, [&](const Action& action) {
      if (action.kind == Action::Kind::cancel_timer && !keys.contains(action.key)) {
        machine_.warnings.push_back(located(
            action.span,
            fmt::format("no <send> with a delay has the id `{}`", alphabet_.name(action.key))));
      }
    });
  }

  const Element& root_;
  Machine& machine_;
  MachineSites& sites_;
  Alphabet& alphabet_;
  CodeReader& code_;
  ScxmlEvents events_;
  ScxmlContent content_;
  /// The element of each vertex, indexed by `VertexId`.
  std::vector<const Element*> elements_;
  std::map<std::string, VertexId> ids_;
  std::vector<Trigger> triggers_;
};

}  // namespace

void read_scxml(xml::Element root, const std::set<std::string>& own_events,
                const Reading& reading) {
  if (local_name(root.name) != "scxml") {
    throw InputError(root.name.span, "this is not SCXML, whose root element is <scxml>");
  }
  give_usual_prefixes(root);
  ScxmlReader(root, own_events, reading).run();
}

}  // namespace sosie::machines
