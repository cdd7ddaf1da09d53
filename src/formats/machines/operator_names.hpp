#pragma once

/// The mutation operators for which the readers of machines note sites.
namespace sosie::machines {

constexpr const char* false_guard = "FG";
constexpr const char* missing_call = "MC";
constexpr const char* missing_signal = "MS";
constexpr const char* missing_time = "MT";
constexpr const char* changed_signal = "CS";
constexpr const char* changed_target = "CT";
constexpr const char* changed_restart = "RT";
constexpr const char* sneak_path = "SP";

}  // namespace sosie::machines
