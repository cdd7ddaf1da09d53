// Reads the commands and files of a program model. Commands run without a shell, so this file
// splits them into words and expands the wildcards in the lists of files itself. It rejects other
// shell syntax, which would otherwise be passed to the program as plain text.

#include "formats/program/launch.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "support/text.hpp"

namespace sosie::program {
namespace {

namespace files = std::filesystem;
using Kind = toml::Node::Kind;

constexpr int file_version = 1;
constexpr std::string_view sources_mark = "{sources}";

/// Splits a command at white space, except within quotation marks.
std::vector<std::string> words_of_line(const toml::Node& line) {
  std::vector<std::string> words;
  char open_quote = 0;
  bool is_in_word = false;
  for (const char letter : line.text()) {
    const bool is_quoted = open_quote != 0;
    if (!is_quoted && trim(std::string_view(&letter, 1)).empty()) {
      is_in_word = false;
      continue;
    }
    if (!is_quoted && std::string_view("|&;<>$`*~\\").find(letter) != std::string_view::npos) {
      throw InputError(line.span,
                       fmt::format("commands run without a shell, so `{}` does nothing", letter),
                       "write the command as a list of words, which are passed as they are; "
                       "{sources} stands for the files of `sources`");
    }
    if (!std::exchange(is_in_word, true)) {
      words.emplace_back();
    }
    if (is_quoted ? letter == open_quote : letter == '"' || letter == '\'') {
      open_quote = is_quoted ? '\0' : letter;
    } else {
      words.back() += letter;
    }
  }
  if (open_quote != 0) {
    throw InputError(line.span, "a quotation mark in this command is not closed");
  }
  return words;
}

std::vector<std::string> words_of(const toml::Node& command) {
  if (command.kind == Kind::text) {
    return words_of_line(command);
  }
  if (command.kind != Kind::list) {
    command.refuse(R"(a list of words, as in ["python3", "model.py"])");
  }
  std::vector<std::string> words(command.children.size());
  std::ranges::transform(command.children, words.begin(), &toml::Node::text);
  return words;
}

Launch::Command command_of(const toml::Node& written, const std::vector<Name>& sources) {
  Launch::Command command{{}, written.span};
  for (const std::string& word : words_of(written)) {
    if (word != sources_mark) {
      command.words.push_back(word);
    } else if (sources.empty()) {
      throw InputError(written.span, "this command has {sources}, but the file lists no `sources`");
    } else {
      std::ranges::transform(sources, std::back_inserter(command.words), &Name::text);
    }
  }
  if (command.words.empty() || command.words.front().empty()) {
    throw InputError(written.span, "this command names no program");
  }
  return command;
}

/// Reads `build`, which is one command or a list of commands.
std::vector<Launch::Command> build_of(const toml::Node& written, const std::vector<Name>& sources) {
  if (written.kind != Kind::list ||
      std::ranges::count(written.children, Kind::list, &toml::Node::kind) == 0) {
    const bool is_none = written.kind == Kind::list && written.children.empty();
    return is_none ? std::vector<Launch::Command>{} : std::vector{command_of(written, sources)};
  }
  std::vector<Launch::Command> commands(written.children.size());
  std::ranges::transform(written.children, commands.begin(),
                         [&](const toml::Node& one) { return command_of(one, sources); });
  return commands;
}

/// Expands the wildcards in a path. A path without any is returned as it is, whether or not it
/// exists.
std::set<files::path> matches_of(const files::path& pattern, const files::path& folder) {
  std::set<files::path> found = {{}};
  for (const files::path& part : pattern) {
    std::set<files::path> longer;
    for (const files::path& start : found) {
      if (part.native().find_first_of("*?") == std::string::npos) {
        longer.insert(part.empty() ? start : start / part);
        continue;
      }
      std::error_code ignored;
      for (const files::directory_entry& entry :
           files::directory_iterator(folder / start, ignored)) {
        if (fnmatch(part.c_str(), entry.path().filename().c_str(), FNM_PERIOD) == 0) {
          longer.insert(start / entry.path().filename());
        }
      }
    }
    found = std::move(longer);
  }
  return found;
}

std::vector<Name> paths_of(const toml::Node& written, const files::path& folder) {
  std::vector<Name> paths;
  std::set<files::path> seen;
  for (const toml::Node& item :
       written.kind == Kind::text ? std::vector{written} : written.items()) {
    const files::path pattern = files::path(item.text()).lexically_normal();
    if (pattern.empty() || pattern.is_absolute() || *pattern.begin() == "..") {
      throw InputError(item.span, "this path must lie within the folder of this file",
                       "write it from there, and move the file up if need be");
    }
    if (item.text().find("**") != std::string::npos) {
      throw InputError(item.span, "`**` is not supported", "write one `*` for each level");
    }
    const std::set<files::path> matches = matches_of(pattern, folder);
    if (matches.empty()) {
      throw InputError(item.span, "no file matches this");
    }
    for (const files::path& path : matches) {
      if (seen.insert(path).second) {
        paths.push_back({path.string(), item.span});
      }
    }
  }
  return paths;
}

}  // namespace

bool is_program_file(const std::string& path) {
  return lower_case(path).ends_with(".toml");
}

toml::Node read_document(const Source& source) {
  toml::Node file = toml::read(source);
  if (const toml::Node* format = file.find("format");
      format != nullptr && format->number() != file_version) {
    throw InputError(format->span,
                     fmt::format("this Sosie reads program models of format {}", file_version));
  }
  if (file.find("command") == nullptr) {
    throw InputError::about_file(source.name, "this is no program model: it has no `command`")
        .with_note(R"(write one above the first [table], as in command = ["python3", "model.py"])");
  }
  file.allow_only({"format", "command", "build", "sources", "files", "ticks", "patience",
                   "variables", "parameters", "constituents", "links", "team", "goals"});
  return file;
}

Launch read_launch(const Source& source) {
  const toml::Node file = read_document(source);
  Launch launch{files::canonical(files::absolute(source.name).parent_path())};
  if (const toml::Node* sources = file.find("sources")) {
    launch.sources = paths_of(*sources, launch.folder);
  }
  if (const toml::Node* needed = file.find("files")) {
    launch.files = paths_of(*needed, launch.folder);
  }
  launch.command = command_of(*file.find("command"), launch.sources);
  if (const toml::Node* build = file.find("build")) {
    launch.build = build_of(*build, launch.sources);
  }
  if (const toml::Node* patience = file.find("patience")) {
    launch.patience = patience->number();
    if (launch.patience <= 0) {
      patience->refuse("a positive number of seconds");
    }
  }
  if (const toml::Node* parameters = file.find("parameters")) {
    for (const toml::Node& entry : parameters->entries()) {
      launch.parameters.push_back(
          {entry.key.text, entry.span,
           entry.kind == Kind::text ? std::optional(entry.text()) : std::nullopt});
    }
  }
  return launch;
}

}  // namespace sosie::program
