#pragma once

#include <string_view>

/// The labels with which a test gives its verdict. They are no actions of the system.
namespace sosie::lts {

constexpr std::string_view pass_text = "obs pass";
constexpr std::string_view fail_text = "obs fail";
constexpr std::string_view inconclusive_text = "obs inconclusive";
/// The label that matches any output, or quiescence, that no other transition of the state has.
constexpr std::string_view otherwise_text = "*";

}  // namespace sosie::lts
