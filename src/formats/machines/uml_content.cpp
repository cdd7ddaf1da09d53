// Translates the contents of a UML machine: attributes become variables or constants, opaque
// behaviours and guards are read as `.sos` code, and a behaviour that has only a name becomes an
// output. Signals and calls become events. A relative time event becomes a timer, which its source
// state starts on entry and cancels on exit.

#include "formats/machines/uml_content.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/typing.hpp"
#include "formats/machines/operator_names.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using xml::Element;

/// The text of an opaque behaviour or expression.
struct Body {
  xml::Text text;
  /// The name of its language, which is empty for `.sos`.
  std::string language;
};

/// Returns the texts of a feature, which XMI may write as an attribute or as child elements.
std::vector<xml::Text> texts_of(const Element& element, std::string_view feature) {
  std::vector<xml::Text> texts;
  if (const xml::Text* value = element.attribute(feature)) {
    texts.push_back(*value);
  }
  for (const Element* child : children_named(element, feature)) {
    const Span nothing{child->extent.source, child->extent.end, child->extent.end};
    if (child->texts.size() == 1) {
      texts.push_back(child->texts[0]);
    } else {
      const Span inside = child->texts.empty() ? nothing : child->inside;
      texts.push_back({std::string(inside.text()), inside});
    }
  }
  return texts;
}

/// Returns the body in the language of `.sos` or, if there is none, the first body.
std::optional<Body> body_of(const Element& element) {
  const std::vector<xml::Text> languages = texts_of(element, "language");
  const std::vector<xml::Text> bodies = texts_of(element, "body");
  for (std::size_t at = 0; at < bodies.size(); ++at) {
    const std::string language = at < languages.size() ? lower_case(languages[at].raw) : "";
    if (language.empty() || language == "sos" || language == ".sos" || language == "sosie") {
      return Body{bodies[at], ""};
    }
  }
  return bodies.empty() ? std::nullopt : std::optional(Body{bodies[0], languages[0].decoded()});
}

[[noreturn]] void refuse_language(const char* what, const Span& span, const std::string& language) {
  throw InputError(
      span, fmt::format("this {} is in the language `{}`, which is not supported", what, language),
      "write it in the syntax of .sos, and name its language `sos`");
}

/// The text of a literal or of an opaque expression; empty if it has none.
std::optional<Body> text_of(const Element& specification) {
  for (const char* attribute : {"value", "symbol"}) {
    if (const xml::Text* value = specification.attribute(attribute)) {
      return Body{*value, ""};
    }
  }
  return body_of(specification);
}

}  // namespace

UmlContent::UmlContent(Xmi& xmi, const Reading& reading)
    : xmi_(xmi), machine_(reading.machine), alphabet_(reading.alphabet), code_(reading.code) {}

void UmlContent::declare_attributes(const Element& state_machine) {
  for (const Element* owner : {xmi_.owner_of(state_machine), &state_machine}) {
    if (owner != nullptr && declared_.insert(owner).second) {
      for (const Element* attribute : children_named(*owner, "ownedAttribute")) {
        declare_attribute(*attribute);
      }
    }
  }
}

TypeRef UmlContent::enumeration(const Element& type) {
  if (!enums_.contains(&type)) {
    std::vector<Name> values;
    for (const Element* literal : children_named(type, "ownedLiteral")) {
      values.push_back(name_of(*literal));
    }
    enums_[&type] = values.empty() ? nullptr : code_.declare_enum(name_of(type), values);
  }
  return enums_[&type];
}

TypeRef UmlContent::type_of_attribute(const Element& attribute) {
  const Element* written = attribute.child("type");
  std::string name = written != nullptr ? value_of(*written, "href") : "";
  if (name.find("://") == std::string::npos) {
    const Element* type = xmi_.linked(attribute, "type");
    if (type == nullptr) {
      return nullptr;
    }
    if (type_of(*type) == "Enumeration") {
      return enumeration(*type);
    }
    name = name_of(*type).text;
    if (name.find("..") != std::string::npos) {
      return code_.type(expression_in(name_of(*type).span));
    }
  }
  name = lower_case(name.substr(name.rfind('#') + 1));
  if (name == "boolean" || name == "bool" || name == "eboolean") {
    return bool_type();
  }
  return name == "integer" || name == "int" || name == "eint" ? int_type() : nullptr;
}

void UmlContent::declare_attribute(const Element& attribute) {
  const Name name = name_of(attribute);
  const bool has_type =
      attribute.attribute("type") != nullptr || attribute.child("type") != nullptr;
  const Element* first = attribute.child("defaultValue");
  const Element* most = attribute.child("upperValue");
  const TypeRef type = type_of_attribute(attribute);
  const bool is_list = most != nullptr && value_of(*most, "value") != "1";
  if (name.text.empty() || is_list || (type == nullptr && (has_type || first == nullptr))) {
    // A class may have many attributes that its machine never uses, so only a use is an error.
    code_.declare_unusable(
        name.text,
        fmt::format("the attribute `{}` is no single Boolean, Integer, enumeration or range",
                    name.text));
    return;
  }
  attribute_names_.insert(name.text);
  code_.enter({name.text});
  std::optional<Expr> value;
  if (first != nullptr && type_of(*first) != "LiteralNull") {
    value = value_of_specification(*first, "value");
  }
  if (value_of(attribute, "isReadOnly") == "true") {
    code_.declare_constant(name, type, std::move(value));
  } else {
    code_.declare_variable(name, type, std::move(value));
  }
}

Expr UmlContent::value_of_specification(const Element& specification, const char* what) {
  const std::string_view type = type_of(specification);
  const Span& place = specification.name.span;
  if (type == "InstanceValue") {
    const Element& literal = xmi_.required(specification, "instance");
    const Element* owner = xmi_.owner_of(literal);
    if (const TypeRef values = owner != nullptr ? enumeration(*owner) : nullptr) {
      return {expr::Literal{parse_value(*values, name_of(literal).text).value_or(0)}, values,
              place};
    }
  }
  const std::optional<Body> body = text_of(specification);
  // XMI omits a value that is the default, which is false or 0.
  if (!body &&
      (type == "LiteralBoolean" || type == "LiteralInteger" || type == "LiteralUnlimitedNatural")) {
    return type == "LiteralBoolean" ? bool_literal(false, place) : int_literal(0, place);
  }
  if (!body || body->text.raw.empty() || specification.child("operand") != nullptr) {
    throw InputError(place,
                     fmt::format("this {}, of the kind {}, has no text to read", what, type));
  }
  const std::string& raw = body->text.raw;
  if (!body->language.empty() && raw != "true" && raw != "false" && !parse_integer(raw)) {
    refuse_language(what, body->text.span, body->language);
  }
  return code_.value(expression_in(body->text.span));
}

Actions UmlContent::calls_in_any_language(const Span& body, const std::string& language,
                                          bool is_of_state) {
  const auto is_plain_call = [](const sos::Statement& statement) {
    return statement.kind == sos::Statement::Kind::evaluate &&
           statement.operands[0].operands.empty() &&
           (statement.operands[0].is(syntax::Kind::name) ||
            statement.operands[0].is(syntax::Kind::call));
  };
  sos::Statements written;
  try {
    written = statements_in(body);
  } catch (const InputError&) {
    refuse_language("behaviour", body, language);
  }
  if (!std::ranges::all_of(written, is_plain_call)) {
    refuse_language("behaviour", body, language);
  }
  return code_.statements(written, is_of_state);
}

Actions UmlContent::behaviour(const Element& owner, std::string_view feature) {
  const Element* element = xmi_.linked(owner, feature);
  if (element == nullptr) {
    return {};
  }
  const bool is_of_state = feature != "effect";
  if (const std::optional<Body> body = body_of(*element)) {
    if (const Name name = name_of(*element);
        !name.text.empty() && trim(body->text.decoded()).empty()) {
      machine_.warnings.push_back(located(
          name.span,
          fmt::format(
              "`{}` has an empty body, so it does nothing; without one it would be an output",
              name.text)));
    }
    return body->language.empty()
               ? code_.statements(statements_in(body->text.span), is_of_state)
               : calls_in_any_language(body->text.span, body->language, is_of_state);
  }
  for (const char* part :
       {"node", "ownedNode", "structuredNode", "group", "ownedGroup", "region", "fragment"}) {
    if (!children_named(*element, part).empty()) {
      throw InputError(
          element->name.span,
          fmt::format("a behaviour that is drawn as {} is not supported", type_of(*element)),
          "make it an OpaqueBehavior, with a body in the syntax of .sos");
    }
  }
  const Element* operation = xmi_.linked(*element, "specification");
  const Name name = name_of(operation != nullptr ? *operation : *element);
  if (name.text.empty()) {
    return {};
  }
  if (name.text.find_first_of("=(;") != std::string::npos) {
    machine_.warnings.push_back(located(
        name.span,
        fmt::format("`{}` is only the name of an output; code belongs in the body", name.text)));
  }
  return {code_.output({name.text, operation != nullptr ? Span{} : name.span}, {}, element->extent,
                       is_of_state)};
}

void UmlContent::read_guard(const Element& element, Transition& transition) {
  const Element* guard = xmi_.linked(element, "guard");
  if (guard == nullptr) {
    for (const Element* rule : children_named(element, "ownedRule")) {
      machine_.warnings.push_back(
          located(rule->name.span,
                  "this constraint has no effect, since its transition does not "
                  "name it as its guard"));
    }
    return;
  }
  const Element& specification = xmi_.required(*guard, "specification");
  const std::optional<Body> body = text_of(specification);
  transition.is_else = body && trim(body->text.decoded()) == "else";
  if (!transition.is_else) {
    transition.guard =
        convert(value_of_specification(specification, "guard"), bool_type(), "a guard");
  }
}

MachineSites::Rewrite UmlContent::false_guard_of(const Element& element,
                                                 const std::string& context) {
  const std::string id = fmt::format("{}-false", value_of(element, "xmi:id").empty()
                                                     ? std::to_string(element.extent.begin)
                                                     : value_of(element, "xmi:id"));
  const std::string never =
      fmt::format(R"(<specification xmi:type="uml:LiteralBoolean" xmi:id="{}-value"/>)", id);
  if (const Element* guard = xmi_.linked(element, "guard")) {
    const Element& specification = xmi_.required(*guard, "specification");
    const std::optional<Body> body = text_of(specification);
    return {code_.place(false_guard, specification.name.span, body ? body->text.decoded() : "false",
                        context),
            "false",
            {specification.extent, never}};
  }
  const std::string rule = fmt::format(
      R"( guard="{0}"><ownedRule xmi:type="uml:Constraint" xmi:id="{0}">{1}</ownedRule>)", id,
      never);
  const Span& whole = element.extent;
  const Edit edit =
      element.inside.source != nullptr
          ? Edit{{whole.source, element.inside.begin - 1, element.inside.begin}, rule}
          : Edit{{whole.source, whole.end - 2, whole.end}, rule + "</" + element.name.raw + ">"};
  return {code_.place(false_guard, element.name.span, "true", context), "false", edit};
}

void UmlContent::note_parameters(const Element& signal) {
  for (const char* feature : {"ownedParameter", "ownedAttribute"}) {
    for (const Element* parameter : children_named(signal, feature)) {
      const Name name = name_of(*parameter);
      const std::string cause =
          fmt::format("`{}` would carry `{}`, but an input of a state machine carries no values",
                      name_of(signal).text, name.text);
      if (attribute_names_.contains(name.text)) {
        throw InputError(name.span, cause, "guards would read the attribute of that name instead");
      }
      machine_.warnings.push_back(located(name.span, cause));
    }
  }
}

void UmlContent::require_own_name(const Element& signal) {
  const Element* owner = xmi_.owner_of(signal);
  const std::string home = owner != nullptr ? name_of(*owner).text : "";
  const Name name = name_of(signal);
  const std::string& other_home = homes_.emplace(name.text, home).first->second;
  if (other_home != home) {
    throw InputError(name.span,
                     fmt::format("`{1}::{0}` and `{2}::{0}` are different events, but would both "
                                 "be the input `{0}`",
                                 name.text, other_home, home),
                     "rename one, or use one of them in all triggers");
  }
}

std::string UmlContent::signal_of(const Element& event) {
  const std::string_view type = type_of(event);
  if (type != "SignalEvent" && type != "CallEvent") {
    throw InputError(event.name.span, fmt::format("a trigger by {} is not supported here", type),
                     "a transition takes signals, calls and relative times");
  }
  const Element& signal = xmi_.required(event, type == "CallEvent" ? "operation" : "signal");
  const Name name = name_of(signal);
  if (name.text.empty()) {
    throw InputError(name.span, "this signal has no name");
  }
  if (std::ranges::count(signals_, &signal) == 0) {
    require_own_name(signal);
    signals_.push_back(&signal);
    note_parameters(signal);
  }
  if (event.extent.source == machine_.source) {
    machine_.sites.families["signals"].push_back({name.text, value_of(event, "xmi:id")});
  }
  return name.text;
}

Milliseconds UmlContent::delay_of(const Element& event) {
  if (value_of(event, "isRelative") != "true") {
    throw InputError(event.name.span, "a TimeEvent at an absolute time is not supported",
                     "for a time after the state is entered, set its `isRelative`");
  }
  const Element& specification = xmi_.required(xmi_.required(event, "when"), "expr");
  const std::optional<Body> body = text_of(specification);
  if (body && !body->text.raw.empty() &&
      (std::isdigit(static_cast<unsigned char>(body->text.raw[0])) != 0 ||
       body->text.raw.starts_with("after ")) &&
      consists_of(body->text.raw, ".,': ")) {
    return delay_in(body->text, /*needs_unit=*/false, code_);
  }
  const Expr amount = convert(value_of_specification(specification, "time"), real_type(), "a time");
  const std::optional<Milliseconds> delay =
      milliseconds_of(as_real(evaluate(amount, Arithmetic::strict)));
  if (!delay) {
    throw InputError(amount.span,
                     "a time is in seconds, from 0, and a whole number of milliseconds");
  }
  return *delay;
}

Label UmlContent::timer_in(VertexId state, Milliseconds delay, const Span& place) {
  const Label timer = alphabet_.event(fmt::format("timer {} {}", state, delay));
  Vertex& source = machine_.vertices[state];
  if (std::ranges::count(source.exit, timer, &Action::key) == 0) {
    source.entry.push_back({Action::Kind::start_timer, place, timer, timer, delay});
    source.exit.push_back({Action::Kind::cancel_timer, place, timer, timer});
  }
  return timer;
}

void UmlContent::require_one_port(const Element& trigger, const std::string& signal) {
  const std::string port = value_of(trigger, "port");
  if (!port.empty() && ports_.emplace(signal, port).first->second != port) {
    throw InputError(trigger.attribute("port")->span,
                     fmt::format("`{}` arrives at several ports, which is not supported", signal),
                     "give each port a signal of its own");
  }
}

void UmlContent::require_unrelated(const Element& signal) {
  std::vector<const Element*> generals = {&signal};
  for (std::size_t at = 0; at < generals.size(); ++at) {
    for (const Element* link : children_named(*generals[at], "generalization")) {
      const Element& general = xmi_.required(*link, "general");
      if (std::ranges::count(signals_, &general) > 0) {
        throw InputError(
            link->name.span,
            fmt::format("inheritance between the signals `{}` and `{}` is not supported",
                        name_of(signal).text, name_of(general).text));
      }
      if (std::ranges::count(generals, &general) == 0) {
        generals.push_back(&general);
      }
    }
  }
}

void UmlContent::read_triggers(const Element& element, Transition& transition,
                               const std::string& context) {
  MachineSites& sites = machine_.sites;
  transition.trigger = Transition::Trigger::completion;
  for (const Element* trigger : xmi_.all_linked(element, "trigger")) {
    transition.trigger = Transition::Trigger::events;
    const Element& event = xmi_.required(*trigger, "event");
    if (type_of(event) == "TimeEvent") {
      const Milliseconds delay = delay_of(event);
      transition.events.push_back(timer_in(transition.source, delay, trigger->name.span));
      sites.rewrites.push_back({code_.place(missing_time, trigger->extent,
                                            "after(" + seconds_text(delay) + ")", context),
                                "",
                                {trigger->extent}});
      continue;
    }
    const std::string signal = signal_of(event);
    require_one_port(*trigger, signal);
    transition.events.push_back(alphabet_.event(signal));
    sites.rewrites.push_back(
        {code_.place(missing_signal, trigger->extent, signal, context), "", {trigger->extent}});
    if (const xml::Text* id = trigger->attribute("event")) {
      sites.slots.push_back({code_.place(changed_signal, id->span, signal, context), "signals"});
    }
  }
}

Label UmlContent::deferred_event(const Element& trigger) {
  return alphabet_.event(signal_of(xmi_.required(trigger, "event")));
}

void UmlContent::find_inputs() {
  std::set<Label> taken;
  for_each_action(machine_, [&](const Action& action) {
    if (action.kind == Action::Kind::raise) {
      taken.insert(action.label);
      if (const std::string name = alphabet_.name(action.label); !homes_.contains(name)) {
        machine_.warnings.push_back(located(
            action.span, fmt::format("the machine sends `{}` to itself, and has no trigger for it; "
                                     "without `to self` it is an output",
                                     name)));
      }
    }
  });
  std::erase_if(machine_.sites.families["signals"], [&](const MachineSites::Member& signal) {
    return taken.contains(alphabet_.event(signal.name));
  });
  std::erase_if(machine_.sites.slots, [&](const MachineSites::Slot& slot) {
    return slot.family == "signals" && taken.contains(alphabet_.event(slot.place.before));
  });
  for (const Element* signal : signals_) {
    require_unrelated(*signal);
    if (const Label input = alphabet_.event(name_of(*signal).text); taken.insert(input).second) {
      machine_.inputs.push_back(input);
    }
  }
}

}  // namespace sosie::machines
