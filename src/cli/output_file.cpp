#include "cli/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "commands/architecture.hpp"
#include "commands/convert.hpp"
#include "commands/output_formats.hpp"
#include "formats/program/launch.hpp"
#include "subjects/energy/side_file.hpp"
#include "subjects/machine/testing/test_files.hpp"
#include "subjects/traffic/scenario.hpp"
#include "support/error.hpp"
#include "support/pending_file.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

namespace files = std::filesystem;
using Paths = std::vector<std::string>;

struct Output {
  std::optional<std::string> path;
  OutputFormat format;
  /// No command reads a report, so a folder of inputs may hold one.
  bool is_report = false;
};

/// The single files. A command that fills a folder looks at that itself.
std::vector<Output> outputs_of(const Arguments& arguments) {
  std::vector<Output> outputs = {{arguments.report_file, output_formats::page, true},
                                 {arguments.junit_file, output_formats::junit, true},
                                 {arguments.stryker_file, output_formats::stryker, true},
                                 {arguments.dot_file, output_formats::suspicion_graph, true},
                                 {arguments.signals_file, output_formats::signals, true},
                                 {arguments.saved_spectra_file, output_formats::spectra},
                                 {arguments.mutant_file, output_formats::mutant}};
  if (const auto& path = arguments.lts.output; path && arguments.command != Command::lts_purposes) {
    const bool is_dot = commands::is_system_file(*path) && !lower_case(*path).ends_with(".aut");
    outputs.push_back(
        {path, is_dot ? output_formats::system_as_dot : output_formats::system_as_aut});
  }
  if (!program::is_program_file(arguments.model.path)) {
    outputs.push_back({arguments.slice.output, output_formats::slice});
  }
  if (const auto& path = arguments.converted_file) {
    outputs.push_back(
        {path, commands::is_skeleton_file(*path) ? OutputFormat{} : output_formats::automata});
  }
  if (const auto& path = arguments.mutant_file;
      path && commands::is_architecture_file(arguments.model.path) &&
      *path != energy::side_file_of(*path)) {
    outputs.push_back({energy::side_file_of(*path), output_formats::mutant});
  }
  std::erase_if(outputs, [](const Output& output) { return !output.path; });
  return outputs;
}

/// The files and folders that the command line names.
Paths named_inputs(const Arguments& arguments) {
  Paths inputs = {arguments.model.path,
                  arguments.model.properties_file.value_or(""),
                  arguments.spectra_file.value_or(""),
                  arguments.other_policies.value_or(""),
                  arguments.mutate.store.value_or(""),
                  arguments.mutate.selection.own_folder.value_or(""),
                  arguments.test.against,
                  arguments.program.map_file.value_or(""),
                  arguments.lts.formula};
  for (const Paths& more : {arguments.tests.paths, arguments.mutate.merged_stores,
                            arguments.lts.paths, arguments.lts.tests, arguments.lts.purposes}) {
    inputs.insert(inputs.end(), more.begin(), more.end());
  }
  std::erase(inputs, "");
  return inputs;
}

void add_files_of_program(const std::string& model, Paths& inputs) {
  Sources sources;
  const Launch launch = program::read_launch(sources.load(model));
  for (const std::vector<Name>& names : {launch.sources, launch.files.value_or(launch.sources)}) {
    for (const Name& name : names) {
      inputs.push_back(files::path(launch.folder) / name.text);
    }
  }
}

/// Adds the files that the subject and its tests refer to.
void add_referred_inputs(const Arguments& arguments, Paths& inputs) {
  const std::string& subject = arguments.model.path;
  std::error_code ignored;
  // A pipe can be read only once.
  if (!files::is_regular_file(subject, ignored)) {
    return;
  }
  try {
    if (commands::is_architecture_file(subject)) {
      inputs.push_back(energy::side_file_of(subject));
    } else if (program::is_program_file(subject)) {
      add_files_of_program(subject, inputs);
    } else if (!arguments.is_on_machine && traffic::is_policy_file(subject)) {
      for (const std::string& test : files_in(arguments.tests.paths, ".sumocfg")) {
        std::ranges::copy(traffic::read_scenario(test).inputs, std::back_inserter(inputs));
      }
    }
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

/// That which the command fills with tests.
std::optional<std::string> suite_folder_of(const Arguments& arguments) {
  if (arguments.command == Command::generate) {
    return arguments.generate.folder.value_or(".");
  }
  if (arguments.command == Command::lts_purposes) {
    return arguments.lts.output.value_or(".");
  }
  return std::nullopt;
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

void require_place_for_system(const std::string& path, const Paths& inputs) {
  if (files::path(path).has_extension() && !commands::is_system_file(path)) {
    throw InputError::about_file(path, "a transition system is written as .aut, .dot or .gv");
  }
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (lower_case(path).ends_with(".aut") &&
        is_same_file(files::absolute(path, ignored).parent_path(), input)) {
      throw InputError::about_file(
          path, "each .aut file in this folder counts as a test; choose another place");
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
  return !outputs_of(arguments).empty() || arguments.mutate.store || arguments.slice.output ||
         arguments.command == Command::generate || arguments.command == Command::lts_purposes;
}

void require_writable_outputs(const Arguments& arguments) {
  const std::vector<Output> outputs = outputs_of(arguments);
  Paths taken = named_inputs(arguments);
  std::error_code ignored;
  // Scenarios take time to read, and what they refer to is there already.
  if (std::ranges::any_of(
          outputs, [&](const Output& output) { return files::exists(*output.path, ignored); })) {
    add_referred_inputs(arguments, taken);
  }
  if (arguments.command == Command::generate && arguments.is_on_machine) {
    taken.push_back(files::path(arguments.generate.folder.value_or(".")) / machines::suite_file);
  }
  if (arguments.lts.output && arguments.command != Command::lts_purposes) {
    require_place_for_system(*arguments.lts.output, arguments.lts.paths);
  }
  // SQLite refuses any other file that is no database, but takes this one for empty.
  if (const auto& store = arguments.mutate.store; store && files::file_size(*store, ignored) == 1) {
    throw InputError::about_file(*store, "this is no store of Sosie, so it is not replaced");
  }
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
