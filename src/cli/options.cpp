#include "cli/options.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <random>
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

using subjects::Command;

void declare_seed_and_jobs(Options& options, Arguments& arguments) {
  options.begin_group(Options::running);
  options.text("--seed", "S", "A number, or `random` (default 0)",
               [&arguments](const std::string& value) {
                 std::uint64_t& seed = arguments.call.seed;
                 arguments.drew_seed = value == "random";
                 const char* const end = value.data() + value.size();
                 const std::from_chars_result parsed = std::from_chars(value.data(), end, seed);
                 if (arguments.drew_seed) {
                   seed = std::random_device{}();
                 } else if (parsed.ec != std::errc{} || parsed.ptr != end) {
                   subjects::refuse_value("--seed", "a whole number from 0, or `random`", value);
                 }
               });
  options.whole("-j,--jobs", 1, limits::threads,
                "Threads (default: all cores; one on each of several ranks)",
                arguments.call.execution.threads);
}

bool is_among(Command command, std::initializer_list<Command> commands) {
  return std::ranges::count(commands, command) > 0;
}

void declare_output(Command command, Options& options, OutputOptions& output) {
  options.begin_group(Options::output);
  options.flag("--json", "Print one JSON object", [&output] { output.format = Format::json; });
  if (!is_among(command, {Command::slice, Command::generate, Command::convert, Command::lts})) {
    Option& csv = options.flag("--csv", "Print comma-separated values",
                               [&output] { output.format = Format::csv; });
    csv.excludes = {"--json"};
  }
  const bool has_bar = !is_among(command, {Command::convert, Command::lts});
  options.flag("-q,--quiet", has_bar ? "No progress bar, and only the main findings" : "Print less",
               output.quiet);
  if (command != Command::convert) {
    options.file("--report", "Also write a page in HTML", output.report_file);
  }
  if (command == Command::localize) {
    options.whole("--top", 1, limits::count, "Entities to list (default 10)", output.top);
    options.file("--dot", "Write the coloured graph for Graphviz", output.dot_file);
    options.file("--save-spectra", "Write the teams that were tried, as CSV",
                 output.saved_spectra_file);
  }
  if (command == Command::explain) {
    options.whole("--top", 1, limits::count, "Causes in each list (default 10)", output.top);
  }
  const bool has_campaign = is_among(command, {Command::mutate, Command::generate});
  if (has_campaign) {
    options.whole("--top", 1, limits::count, "Mutants in each list (default 10)", output.top);
  }
  if (has_campaign || command == Command::test) {
    options.file("--junit", "Also write JUnit XML", output.junit_file);
  }
  if (has_campaign) {
    options.file("--stryker", "Also write JSON for the report viewers of Stryker",
                 output.stryker_file);
  }
}

/// The options of running and of the output come last in the help, whoever has declared them.
Options in_order_of_help(const Options& options) {
  Options ordered;
  for (const Option& option : options.all()) {
    if (option.group != Options::running && option.group != Options::output) {
      ordered.merge(option);
    }
  }
  for (const char* group : {Options::running, Options::output}) {
    for (const Option& option : options.all()) {
      if (option.group == group) {
        ordered.merge(option);
      }
    }
  }
  return ordered;
}

void add_help_parts(const std::vector<Options>& tables, Option& option) {
  std::vector<std::string> parts;
  for (const Options& table : tables) {
    if (const auto part = table.help_parts().find(option.name());
        part != table.help_parts().end() && std::ranges::count(parts, part->second) == 0) {
      parts.push_back(part->second);
    }
  }
  if (!parts.empty()) {
    option.help += ": " + join(parts, "; ");
  }
}

void note_inputs_of(Option& option, std::vector<std::string>& inputs) {
  option.store = [&inputs, store = std::move(option.store)](const std::string& value) {
    store(value);
    inputs.push_back(value);
  };
}

std::string capitalised(std::string text) {
  if (!text.empty()) {
    text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  }
  return text;
}

}  // namespace

CommandOptions declare_options(commands::Handler& handler, Arguments& arguments) {
  const Command command = handler.command();
  CommandOptions declared;
  std::vector<Options> tables;
  std::vector<std::string> files;
  for (const std::unique_ptr<subjects::Subject>& subject : arguments.kinds) {
    if (std::string own_files = subject->files_for(command); !own_files.empty()) {
      files.push_back(std::move(own_files));
      subject->declare(command, tables.emplace_back());
      const std::vector<std::string> names = tables.back().names();
      declared.of_subject[subject.get()].insert(names.begin(), names.end());
    }
  }

  Options own;
  if (!is_among(command, {Command::test, Command::convert, Command::lts})) {
    declare_seed_and_jobs(own, arguments);
  }
  declare_output(command, own, arguments.output);
  own.begin_group("");
  std::size_t before_subjects = 0;
  handler.declare({own, arguments.call, capitalised(join(files, "; ")),
                   [&] { before_subjects = own.all().size(); }});
  const std::vector<std::string> names = own.names();
  declared.common.insert(names.begin(), names.end());

  const auto merge = [&](const Option& option) { declared.all.merge(option); };
  const auto split_point = own.all().begin() + static_cast<std::ptrdiff_t>(before_subjects);
  std::for_each(own.all().begin(), split_point, merge);
  for (const Options& table : tables) {
    std::ranges::for_each(table.all(), merge);
  }
  std::for_each(split_point, own.all().end(), merge);

  declared.all = in_order_of_help(declared.all);
  for (Option& option : declared.all.all()) {
    add_help_parts(tables, option);
    if (option.names_inputs) {
      note_inputs_of(option, arguments.inputs);
    }
  }
  return declared;
}

}  // namespace sosie::cli
