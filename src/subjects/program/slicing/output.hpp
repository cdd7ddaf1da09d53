#pragma once

#include "subjects/program/slicing/workspace.hpp"

/// The folder of a program's slice. A mark in it has a digest of all its files, so that it is
/// replaced only while nothing in it is the user's work.
namespace sosie::slicing {

/// A new slice is written in this subfolder, and takes the place of the old one once it is whole.
constexpr const char* draft_folder = ".sosie-draft";

bool holds_slice(const std::filesystem::path& folder);

/// Throws `InputError` unless it is new, empty, or an earlier slice as that was written.
void require_place_for_slice(const std::string& folder);

/// Throws as `require_place_for_slice` does.
void write_slice(const Inventory& inventory, const Texts& texts, const std::string& folder);

}  // namespace sosie::slicing
