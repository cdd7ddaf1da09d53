#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

#include "commands/loaded_model.hpp"
#include "commands/timing.hpp"

/// What all JSON outputs share. Scripts rely on their fields: add to them, but never rename or
/// remove one.
namespace sosie::report {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

/// Paths and comments need not be UTF-8.
inline std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// JSON has no infinite numbers. Python's `float` and JavaScript's `Number` read these strings.
inline Json number(double value) {
  if (std::isinf(value)) {
    return value > 0 ? "Infinity" : "-Infinity";
  }
  return value;
}

inline Json failure_of(const std::optional<commands::FailedRun>& failure) {
  if (!failure) {
    return {};
  }
  return {{"run", failure->run},
          {"message", render(failure->diagnostic)},
          {"replay", failure->replay.empty() ? Json() : Json(failure->replay)}};
}

inline Json timing_of(const commands::Timing& timing) {
  return {{"seconds", timing.seconds},
          {"cpu_seconds", timing.cpu_seconds},
          {"ranks", timing.ranks},
          {"handed_out", timing.handed_out},
          {"threads", timing.threads},
          {"compiled", timing.compile_seconds.has_value()},
          {"compile_seconds", timing.compile_seconds.value_or(0)}};
}

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace sosie::report
