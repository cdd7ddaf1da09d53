// Decides for each <send> and <raise> of an SCXML document whether it is an output, an event for
// the machine itself, or an error. SCXML has no notion of an output, so the descriptors of all
// transitions are collected first, and an event that none of them matches may be taken for one.

#include "formats/machines/scxml_events.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/machines/notations.hpp"
#include "formats/machines/scxml_shapes.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using xml::Element;

constexpr const char* execution_error = "error.execution";
constexpr const char* communication_error = "error.communication";
constexpr const char* how_to_write_outputs = "an output is a <send> with target=\"#_parent\"";

std::string text_in(const Element& element, std::string_view attribute) {
  const xml::Text* value = element.attribute(attribute);
  return value != nullptr ? value->decoded() : "";
}

bool is_raised(const Element& element) {
  return element.name.raw == "raise" || text_in(element, "target") == "#_internal";
}

bool is_of_scxml_processor(const std::string& type) {
  return type.empty() || type == "scxml" ||
         type == "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";
}

bool is_of_http_processor(const std::string& type) {
  return type == "basichttp" || type == "http://www.w3.org/TR/scxml/#BasicHTTPEventProcessor";
}

/// Whether it starts with a scheme, such as `http:`.
bool is_uri(std::string_view target) {
  const std::size_t colon = target.find(':');
  return colon != target.npos && consists_of(target.substr(0, colon), "+-.");
}

}  // namespace

std::string descriptor_of(std::string word) {
  if (word.ends_with(".*")) {
    word.pop_back();
  }
  if (word.ends_with('.')) {
    word.pop_back();
  }
  return word.empty() ? "*" : word;
}

bool fits(const std::string& descriptor, const std::string& event) {
  return descriptor == "*" ||
         (event.starts_with(descriptor) &&
          (event.size() == descriptor.size() || event[descriptor.size()] == '.'));
}

ScxmlEvents::ScxmlEvents(const Element& root, std::set<std::string> own_events)
    : own_events_(std::move(own_events)) {
  std::vector<const Element*> sends;
  survey(root, sends);
  sends_outputs_ = std::ranges::any_of(sends, [&](const Element* send) {
    return !is_raised(*send) && (!text_in(*send, "target").empty() || !stays_within(*send));
  });
}

void ScxmlEvents::survey(const Element& element, std::vector<const Element*>& sends) {
  if (const xml::Text* events = element.attribute("event");
      events != nullptr && element.name.raw == "transition") {
    for (const Name& word : words_of(*events)) {
      descriptors_.insert(descriptor_of(word.text));
    }
  } else if (element.name.raw == "send") {
    sends.push_back(&element);
  }
  for (const Element& child : element.children) {
    if (is_scxml(child)) {
      survey(child, sends);
    }
  }
}

bool ScxmlEvents::names(const std::string& event) const {
  for (std::size_t dot = event.find('.'); dot != event.npos; dot = event.find('.', dot + 1)) {
    if (descriptors_.contains(event.substr(0, dot))) {
      return true;
    }
  }
  return descriptors_.contains(event);
}

bool ScxmlEvents::takes(const std::string& event) const {
  return descriptors_.contains("*") || names(event);
}

bool ScxmlEvents::stays_within(const Element& element) const {
  const std::string event = text_in(element, "event");
  return own_events_.contains(event) || takes(event);
}

std::optional<ScxmlEvents::Failure> ScxmlEvents::failure_of(const Element& element) const {
  const std::string type = text_in(element, "type");
  const std::string target = text_in(element, "target");
  const auto failure = [&](const char* error, const std::string& cause) {
    return Failure{error, fmt::format("{}, so this raises `{}` and ends its block; {}", cause,
                                      error, how_to_write_outputs)};
  };
  const auto require_unnoticed = [&](const char* error, const char* attribute) {
    if (names(error)) {
      throw InputError(
          element.attribute(attribute)->span,
          fmt::format("it depends on the platform whether the {} `{}` raises `{}`, for "
                      "which the machine waits",
                      attribute, text_in(element, attribute), error),
          how_to_write_outputs);
    }
  };
  const bool is_to_itself = target.empty() || target == "#_internal";
  if (!is_of_scxml_processor(type)) {
    const bool is_known = is_of_http_processor(type);
    if (is_to_itself) {
      return failure(is_known ? communication_error : execution_error,
                     fmt::format("the type `{}` does not send to the machine itself", type));
    }
    if (!is_known) {
      require_unnoticed(execution_error, "type");
    }
  } else if (target.starts_with("#_scxml_")) {
    require_unnoticed(communication_error, "target");
  } else if (!is_to_itself && target != "#_parent" && !is_uri(target)) {
    // `#_name` would be the session of an <invoke>.
    return failure(target.starts_with("#_") ? communication_error : execution_error,
                   fmt::format("there is no target `{}`", target));
  }
  return std::nullopt;
}

ScxmlEvents::Route ScxmlEvents::route_of(const Element& element) const {
  if (is_raised(element)) {
    // A raised event stays within the machine, unless nothing takes it and the machine sends no
    // output at all.
    return sends_outputs_ || stays_within(element) ? Route::internal_queue : Route::output;
  }
  return text_in(element, "target").empty() && stays_within(element) ? Route::external_queue
                                                                     : Route::output;
}

std::string ScxmlEvents::doubt_about_output(const Element& element) const {
  const std::string event = text_in(element, "event");
  if (is_raised(element)) {
    return fmt::format(
        "`{}` is read as an output, since nothing takes it and the machine sends none; {}", event,
        how_to_write_outputs);
  }
  const std::string hint = text_in(element, "target").empty()
                               ? suggest(event, {descriptors_.begin(), descriptors_.end()})
                               : "";
  return hint.empty() ? ""
                      : fmt::format("`{}` is an output, since nothing takes it; {}", event, hint);
}

}  // namespace sosie::machines
