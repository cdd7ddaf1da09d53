// Translates the data and the executable content of SCXML into variables and actions. In SCXML, an
// error raises an event and skips the rest of its block. Where an error is certain, that is done
// while reading. Where it is only possible, an action after it in the block is refused.

#include "formats/machines/scxml_content.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/common/typing.hpp"
#include "formats/machines/ecmascript.hpp"
#include "support/text.hpp"

namespace sosie::machines {

using xml::Element;

ScxmlContent::ScxmlContent(const Element& root, const ScxmlEvents& events, const Reading& reading)
    : events_(events), machine_(reading.machine), alphabet_(reading.alphabet), code_(reading.code) {
  if (const xml::Text* model = root.attribute("datamodel")) {
    language_ = lower_case(model->raw);
  }
  if (language_ == "ecmascript") {
    reading.machine.sites.mutation_sites.spell = [](const std::string& word, const Span&) {
      return spelt_in_ecmascript(word);
    };
  }
}

Expr ScxmlContent::value(const xml::Text& text) {
  if (language_.empty() || language_ == "null" || language_ == "sos" || language_ == "sosie") {
    return code_.value(expression_in(text.span));
  }
  const auto foreign = [&](const std::string& detail) {
    return fmt::format("`{:.60}` is in the language `{}`, which is not supported{}", text.decoded(),
                       language_, detail);
  };
  const std::string hint = "write it in the syntax of .sos, with datamodel=\"sos\"";
  if (language_ != "ecmascript") {
    throw InputError(text.span, foreign(""), hint);
  }
  try {
    return value_in_ecmascript(text.span, code_);
  } catch (const InputError& error) {
    throw InputError(text.span, foreign(" beyond what it shares with .sos: " + error.cause()),
                     error.hint().empty() ? hint : error.hint());
  }
}

Expr ScxmlContent::condition(const xml::Text& text) {
  return convert(value(text), bool_type(), "a condition");
}

void ScxmlContent::declare_data(const Element& datamodel) {
  require_scxml_shape(datamodel);
  for (const Element* data : scxml_children(datamodel)) {
    require_scxml_shape(*data);
    const xml::Text& id = data->required_attribute("id");
    const xml::Text* type = own_attribute(*data, "type");
    const xml::Text* first = data->attribute("expr");
    data_.insert(id.raw);
    code_.enter({id.raw});
    code_.declare_variable({id.raw, id.span},
                           type != nullptr ? code_.type(expression_in(type->span)) : nullptr,
                           first != nullptr ? std::optional(value(*first)) : std::nullopt);
  }
}

Actions ScxmlContent::actions_in(const Element& element, bool is_entry_or_exit) {
  has_failed_ = false;
  doubt_.reset();
  Actions actions;
  for (const Element& child : element.children) {
    add_action(child, is_entry_or_exit, actions);
  }
  return actions;
}

void ScxmlContent::add_action(const Element& element, bool is_entry_or_exit, Actions& actions) {
  const std::string_view tag = local_name(element.name);
  if (!is_scxml(element)) {
    static const std::set<std::string_view> of_editors = {"editorinfo", "metadata", "geometry",
                                                          "layout"};
    if (!of_editors.contains(tag)) {
      throw InputError(element.name.span, fmt::format("the custom action <{}> is not supported",
                                                      element.name.span.text()));
    }
    return;
  }
  require_scxml_shape(element);
  if (tag == "log") {
    check_log(element);
    return;
  }
  if (doubt_) {
    throw InputError(doubt_->span,
                     doubt_->cause + ", and then what follows in its block is skipped",
                     "that is not supported; put it last");
  }
  // What follows an error is still read, for its mistakes and for the events that it names.
  const bool is_skipped = has_failed_;
  Action made = action(element, is_entry_or_exit);
  if (!is_skipped) {
    actions.push_back(std::move(made));
  }
}

Action ScxmlContent::action(const Element& element, bool is_entry_or_exit) {
  const std::string& tag = element.name.raw;
  if (tag == "assign") {
    const xml::Text& place = element.required_attribute("location");
    return code_.assignment({place.raw, place.span}, value(element.required_attribute("expr")),
                            element.extent);
  }
  if (tag == "cancel") {
    code_.note_effect(element.extent);
    return {.kind = Action::Kind::cancel_timer,
            .span = element.name.span,
            .key = alphabet_.event(element.required_attribute("sendid").decoded())};
  }
  return tag == "if" ? branch(element, is_entry_or_exit) : message(element, is_entry_or_exit);
}

void ScxmlContent::check_log(const Element& element) {
  const xml::Text* shown = element.attribute("expr");
  if (shown == nullptr || language_ != "ecmascript") {
    return;
  }
  const SideEffects effects = side_effects_of(shown->decoded(), data_);
  if (!effects.unknown_name.empty()) {
    doubt_ = {shown->span,
              fmt::format("`{}` is not declared, so this <log> may raise `error.execution`",
                          effects.unknown_name)};
    if (events_.takes("error.execution")) {
      throw InputError(shown->span, doubt_->cause + ", which a transition takes",
                       "a text needs quotation marks");
    }
  } else if (effects.assigns) {
    throw InputError(shown->span, "a <log> that changes a variable is not supported",
                     "change it with <assign>");
  }
}

Action ScxmlContent::branch(const Element& element, bool is_entry_or_exit) {
  Action made{.kind = Action::Kind::branch, .span = element.name.span};
  made.operands.push_back(condition(element.required_attribute("cond")));
  made.blocks.emplace_back();
  const bool had_failed = has_failed_;
  bool can_fail = false;
  for (const Element& child : element.children) {
    const std::string_view tag = local_name(child.name);
    if (!is_scxml(child) || (tag != "elseif" && tag != "else")) {
      add_action(child, is_entry_or_exit, made.blocks.back());
      continue;
    }
    require_scxml_shape(child);
    if (made.blocks.size() > made.operands.size()) {
      throw InputError(child.name.span, "this <if> already has its <else>");
    }
    if (tag == "elseif") {
      made.operands.push_back(condition(child.required_attribute("cond")));
    }
    made.blocks.emplace_back();
    can_fail = std::exchange(has_failed_, had_failed) || can_fail;
  }
  can_fail = std::exchange(has_failed_, had_failed) || can_fail;
  if (can_fail && !had_failed) {
    doubt_ = {element.name.span, "a <send> in this <if> raises an error"};
  }
  return made;
}

Action ScxmlContent::message(const Element& element, bool is_entry_or_exit) {
  using Route = ScxmlEvents::Route;
  if (const std::optional<ScxmlEvents::Failure> failure = events_.failure_of(element)) {
    return error(element, *failure);
  }
  const Route route = events_.route_of(element);
  const xml::Text* delay = element.attribute("delay");
  const Milliseconds time =
      delay != nullptr && !delay->raw.empty() ? delay_in(*delay, /*needs_unit=*/true, code_) : 0;
  if (time > 0 && route == Route::internal_queue) {
    throw InputError(delay->span, "a <send> to `#_internal` has no delay");
  }
  if (const std::vector<const Element*> data = scxml_children(element);
      !data.empty() && (route != Route::output || time > 0)) {
    throw InputError(data[0]->name.span, "<param> is supported only in an output without a delay");
  }
  Action made =
      route == Route::output ? output(element, is_entry_or_exit) : own_message(element, time > 0);
  if (time > 0 || route == Route::external_queue) {
    made.kind = Action::Kind::start_timer;
    made.delay = time;
  }
  // Without a delay it is in the queue at once, where nothing can cancel it.
  if (const xml::Text* id = element.attribute("id"); id != nullptr && time > 0) {
    made.key = alphabet_.event(id->decoded());
  }
  return made;
}

Action ScxmlContent::error(const Element& element, const ScxmlEvents::Failure& failure) {
  machine_.warnings.push_back(located(element.name.span, failure.warning));
  if (events_.takes(failure.error)) {
    own_events_.emplace(failure.error, OwnEvent{element.name.span});
  }
  has_failed_ = true;
  code_.note_effect(element.extent);
  return {.kind = Action::Kind::raise,
          .span = element.name.span,
          .label = alphabet_.event(failure.error)};
}

Action ScxmlContent::output(const Element& element, bool is_entry_or_exit) {
  const xml::Text& event = element.required_attribute("event");
  if (const std::string doubt = events_.doubt_about_output(element); !doubt.empty()) {
    machine_.warnings.push_back(located(event.span, doubt));
  }
  std::vector<Expr> arguments;
  for (const Element* parameter : scxml_children(element)) {
    require_scxml_shape(*parameter);
    const xml::Text* place = parameter->attribute("location");
    arguments.push_back(value(place != nullptr ? *place : parameter->required_attribute("expr")));
  }
  return code_.output({event.decoded(), event.span}, std::move(arguments), element.extent,
                      is_entry_or_exit);
}

Action ScxmlContent::own_message(const Element& element, bool is_delayed) {
  const xml::Text& event = element.required_attribute("event");
  own_events_.emplace(event.decoded(), OwnEvent{event.span}).first->second.is_delayed |= is_delayed;
  code_.note_effect(element.extent);
  return {.kind = Action::Kind::raise,
          .span = element.name.span,
          .label = alphabet_.event(event.decoded())};
}

}  // namespace sosie::machines
