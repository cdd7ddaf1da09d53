#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

/// Values as MessagePack, which keeps every number exact and takes any bytes as text. This header
/// is slow to compile, so it is for the few files that define an encoding.
namespace sosie {

template <typename Value>
std::string packed(const Value& value) {
  std::string bytes;
  nlohmann::json::to_msgpack(nlohmann::json(value), bytes);
  return bytes;
}

template <typename Value>
std::optional<Value> unpacked(const std::string& bytes) {
  try {
    return nlohmann::json::from_msgpack(bytes).get<Value>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace sosie
