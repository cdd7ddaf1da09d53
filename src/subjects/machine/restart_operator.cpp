// The mutation operator RT (changed restart). An external self-transition leaves and enters its
// state, and so restarts the timers that the entry starts; an internal one does not. The operator
// swaps the two, by the attribute `kind` in UML and by adding or removing the `target` in SCXML.

#include "subjects/machine/restart_operator.hpp"

#include <algorithm>

#include "formats/xml/document.hpp"
#include "subjects/machine/operators.hpp"

namespace sosie::machines {
namespace {

/// Transitions that stay in their states, by the offsets at which the names of their XML elements
/// begin.
using Loops = std::map<std::uint32_t, const Transition*>;

bool starts_timer(const Vertex& state) {
  bool starts_any = false;
  for_each_action(state.entry, [&](const Action& action) { starts_any |= action.delay > 0; });
  return starts_any;
}

Loops loops_in_timed_states(const Machine& machine) {
  Loops loops;
  for (const Vertex& state : machine.vertices) {
    if (state.name.empty() || !starts_timer(state)) {
      continue;
    }
    for (const Transition& transition : state.transitions) {
      const bool stays = std::ranges::all_of(
          transition.targets, [&](VertexId target) { return target == transition.source; });
      if (stays && transition.trigger == Transition::Trigger::events &&
          transition.span.source == machine.source) {
        loops.emplace(transition.span.begin, &transition);
      }
    }
  }
  return loops;
}

Edit new_attribute(const xml::Element& element, const std::string& name, const std::string& value) {
  const Span& tag = element.name.span;
  return {{tag.source, tag.end, tag.end}, " " + name + "=\"" + xml::escaped(value) + "\""};
}

Edit toggled_in_uml(const xml::Element& element, bool restarts) {
  const std::string kind = restarts ? "internal" : "external";
  const xml::Text* written = element.attribute("kind");
  return written != nullptr ? Edit{written->span, kind} : new_attribute(element, "kind", kind);
}

Edit toggled_in_scxml(const xml::Element& element, const std::string& state) {
  for (const auto& [name, value] : element.attributes) {
    if (name.raw == "target") {
      const std::size_t quote = name.span.source->text.find_first_of("\"'", value.span.end);
      return {{name.span.source, name.span.begin, static_cast<std::uint32_t>(quote + 1)}, ""};
    }
  }
  return new_attribute(element, "target", state);
}

void add_rewrites(const Machine& machine, const xml::Element& element, const Loops& loops,
                  std::vector<MachineSites::Rewrite>& rewrites) {
  if (const auto found = loops.find(element.name.span.begin); found != loops.end()) {
    const Transition& loop = *found->second;
    const bool restarts = !loop.targets.empty();
    const xml::Text* events = element.attribute("event");
    rewrites.push_back({{changed_restart, loop.span, machine.path_of(loop.source),
                         events != nullptr ? events->raw : "", restarts ? "external" : "internal"},
                        restarts ? "internal" : "external",
                        machine.notation == Machine::Notation::uml
                            ? toggled_in_uml(element, restarts)
                            : toggled_in_scxml(element, machine.vertices[loop.source].name)});
  }
  for (const xml::Element& child : element.children) {
    add_rewrites(machine, child, loops, rewrites);
  }
}

}  // namespace

std::vector<MachineSites::Rewrite> changed_restarts(const Machine& machine) {
  std::vector<MachineSites::Rewrite> rewrites;
  if (const Loops loops = loops_in_timed_states(machine); !loops.empty()) {
    add_rewrites(machine, xml::read(*machine.source), loops, rewrites);
  }
  return rewrites;
}

}  // namespace sosie::machines
