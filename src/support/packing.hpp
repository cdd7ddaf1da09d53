#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "support/diagnostic.hpp"

/// Values as MessagePack, which keeps every number exact and takes any bytes as text. This header
/// is slow to compile, so it is for the few files that define an encoding.
namespace sosie {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceRange, file, line, column, end_line, end_column, excerpt,
                                   underline)

inline void to_json(nlohmann::json& json, const Diagnostic& diagnostic) {
  json = {
      {"severity", diagnostic.severity}, {"cause", diagnostic.cause}, {"hint", diagnostic.hint}};
  if (diagnostic.where) {
    json["where"] = *diagnostic.where;
  }
  nlohmann::json& notes = json["notes"] = nlohmann::json::array();
  for (const Diagnostic& note : diagnostic.notes) {
    to_json(notes.emplace_back(), note);
  }
}

inline void from_json(const nlohmann::json& json, Diagnostic& diagnostic) {
  diagnostic = json.at("cause").get<std::string>();
  json.at("severity").get_to(diagnostic.severity);
  json.at("hint").get_to(diagnostic.hint);
  if (json.contains("where")) {
    diagnostic.where = json.at("where").get<SourceRange>();
  }
  for (const nlohmann::json& note : json.at("notes")) {
    from_json(note, diagnostic.notes.emplace_back());
  }
}

template <typename Value>
std::string packed(const Value& value) {
  std::string bytes;
  nlohmann::json::to_msgpack(nlohmann::json(value), bytes);
  return bytes;
}

/// Unpacks bytes that this program has packed, and throws on any others.
template <typename Value>
Value unpacked_whole(const std::string& bytes) {
  return nlohmann::json::from_msgpack(bytes).get<Value>();
}

template <typename Value>
std::optional<Value> unpacked(const std::string& bytes) {
  try {
    return unpacked_whole<Value>(bytes);
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace sosie
