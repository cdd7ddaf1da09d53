#include "cli/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "subjects/output_formats.hpp"
#include "support/error.hpp"
#include "support/pending_file.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

namespace files = std::filesystem;
using Paths = std::vector<std::string>;

using Output = subjects::PlannedFile;

/// The single files. A command that fills a folder looks at that itself.
std::vector<Output> outputs_of(const Arguments& arguments) {
  const OutputOptions& asked = arguments.output;
  std::vector<Output> outputs = {{asked.report_file, output_formats::page, true},
                                 {asked.junit_file, output_formats::junit, true},
                                 {asked.stryker_file, output_formats::stryker, true},
                                 {asked.dot_file, output_formats::suspicion_graph, true},
                                 {asked.saved_spectra_file, output_formats::spectra}};
  std::ranges::copy(arguments.handler->outputs(arguments.call).files, std::back_inserter(outputs));
  std::erase_if(outputs, [](const Output& output) { return !output.path; });
  return outputs;
}

/// Adds the files that the subject and its tests refer to.
void add_referred_inputs(const Arguments& arguments, Paths& inputs) {
  std::error_code ignored;
  // A pipe can be read only once.
  if (!files::is_regular_file(arguments.call.file.path(), ignored)) {
    return;
  }
  try {
    std::ranges::copy(arguments.handler->subject().referred_inputs(arguments.call),
                      std::back_inserter(inputs));
  } catch (const InputError&) {
    return;  // the command says what is wrong, before it writes anything
  }
}

void require_writable(const std::string& path) {
  std::error_code ignored;
  if (path.empty() || path.starts_with('-')) {
    throw InputError(fmt::format("a file to write needs a name, and `{}` is none", path));
  }
  if (files::is_directory(path, ignored)) {
    throw InputError::about_file(path, "this is a folder, not a file");
  }
  const files::path folder = behind_links(path).parent_path() / "";
  if (access(files::exists(path, ignored) ? path.c_str() : folder.c_str(), W_OK) != 0) {
    throw InputError::about_file(
        path, "cannot write the file: " + std::generic_category().message(errno));
  }
}

/// The folder that the command fills with tests, if it does that.
std::optional<std::string> suite_folder_of(const Arguments& arguments) {
  return arguments.call.command == subjects::Command::generate ? arguments.call.output
                                                               : std::nullopt;
}

/// The suite's folder and those around it, as far as they are not there yet.
Paths folders_to_make(const Arguments& arguments) {
  Paths folders;
  std::error_code ignored;
  files::path folder = files::absolute(suite_folder_of(arguments).value_or("."), ignored);
  for (; folder.has_relative_path() && !files::exists(folder, ignored);
       folder = folder.parent_path()) {
    folders.push_back(folder);
  }
  return folders;
}

bool would_lie_in(const std::string& path, const std::string& folder) {
  return is_same_file(path, files::path(folder) / files::path(path).filename());
}

bool would_lie_in_any(const std::string& path, const Paths& folders) {
  return std::ranges::any_of(folders,
                             [&](const std::string& folder) { return would_lie_in(path, folder); });
}

void require_no_test_name(const std::string& path, const std::string& suite_folder) {
  for (const char* ending : {".aut", ".csv", ".sumocfg", ".rou.xml"}) {
    if (lower_case(path).ends_with(ending) && would_lie_in(path, suite_folder)) {
      throw InputError::about_file(
          path,
          fmt::format("in the folder of a suite, the ending {} is for tests; choose another name",
                      ending));
    }
  }
}

void require_apart(const Output& output, const Paths& taken) {
  const std::string& path = *output.path;
  std::error_code ignored;
  for (const std::string& other : taken) {
    if (is_same_file(path, other)) {
      throw InputError::about_file(path,
                                   "this command already reads or writes this file, so it is not "
                                   "replaced; choose another name");
    }
    if (!output.is_report && files::exists(path, ignored) && lies_in_folder(path, other)) {
      throw InputError::about_file(
          path, fmt::format("this file is in {}, which the command reads, so it is not replaced; "
                            "choose another name",
                            other));
    }
  }
}

}  // namespace

bool writes_files(const Arguments& arguments) {
  return !outputs_of(arguments).empty() || arguments.call.output || arguments.call.has("--store");
}

void require_writable_outputs(const Arguments& arguments) {
  const std::vector<Output> outputs = outputs_of(arguments);
  Paths taken = arguments.inputs;
  std::erase(taken, "");
  std::error_code ignored;
  // Scenarios take time to read, and what they refer to is there already.
  if (std::ranges::any_of(
          outputs, [&](const Output& output) { return files::exists(*output.path, ignored); })) {
    add_referred_inputs(arguments, taken);
  }
  std::ranges::copy(arguments.handler->outputs(arguments.call).reserved, std::back_inserter(taken));
  const Paths new_folders = folders_to_make(arguments);
  taken.insert(taken.end(), new_folders.begin(), new_folders.end());
  for (const Output& output : outputs) {
    if (const std::optional<std::string> folder = suite_folder_of(arguments)) {
      require_no_test_name(*output.path, *folder);
    }
    if (!files::path(*output.path).has_filename() || !would_lie_in_any(*output.path, new_folders)) {
      require_writable(*output.path);
    }
    require_apart(output, taken);
    require_replaceable(*output.path, output.format);
    taken.push_back(*output.path);
  }
}

void make_folder_for_reports(const Arguments& arguments) {
  const Paths new_folders = folders_to_make(arguments);
  for (const Output& output : outputs_of(arguments)) {
    if (would_lie_in_any(*output.path, new_folders)) {
      files::create_directories(new_folders.front());
    }
  }
}

}  // namespace sosie::cli
