#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

#include "subjects/report.hpp"
#include "subjects/session_cost.hpp"
#include "subjects/timing.hpp"

/// What all JSON outputs share. Scripts rely on their fields: add to them, but never rename or
/// remove one.
namespace sosie::subjects {

constexpr int format_version = 1;

/// Bytes that are not UTF-8, as a path or a comment may have, become U+FFFD.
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

inline Json failure_of(const std::optional<FailedRun>& failure) {
  if (!failure) {
    return {};
  }
  return {{"run", failure->run},
          {"message", render(failure->diagnostic)},
          {"replay", failure->replay.empty() ? Json() : Json(failure->replay)}};
}

inline Json timing_of(const Timing& timing) {
  return {{"seconds", timing.seconds},
          {"cpu_seconds", timing.cpu_seconds},
          {"ranks", timing.ranks},
          {"handed_out", timing.handed_out},
          {"threads", timing.threads},
          {"compiled", timing.compile_seconds.has_value()},
          {"compile_seconds", timing.compile_seconds.value_or(0)}};
}

inline Json timing_of(const SessionCost& effort) {
  return {{"seconds", effort.timing.seconds},    {"cpu_seconds", effort.timing.cpu_seconds},
          {"ranks", effort.timing.ranks},        {"handed_out", effort.timing.handed_out},
          {"threads", effort.timing.threads},    {"steps", effort.steps},
          {"stored_runs", effort.recalled_runs}, {"incidents", effort.incidents}};
}

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace sosie::subjects
