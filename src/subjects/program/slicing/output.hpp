#pragma once

#include "subjects/program/slicing/workspace.hpp"

/// The folder of a program's slice. A marker file in it has a checksum of all its files, so that it
/// is replaced only if the user has changed nothing in it.
namespace sosie::slicing {

/// A new slice is written in this subfolder, and takes the place of the old one once it is whole.
constexpr const char* draft_folder = ".sosie-draft";

bool holds_slice(const std::filesystem::path& folder);

/// Throws `InputError` unless the folder is new, empty, or an unchanged earlier slice.
void require_place_for_slice(const std::string& folder);

/// Throws as `require_place_for_slice` does.
void write_slice(const Inventory& inventory, const Texts& texts, const std::string& folder);

}  // namespace sosie::slicing
