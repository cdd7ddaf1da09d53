#include "subjects/machine/program/label_map.hpp"

#include <fmt/core.h>

#include "formats/toml/document.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

constexpr int map_version = 1;

std::string word_of(const toml::Node& node) {
  const std::string word(trim(node.text()));
  if (word.empty() || word.find_first_of("\r\n") != std::string::npos) {
    node.refuse("a text of one line");
  }
  return word;
}

/// Returns the entry's key without `ctr ` or `obs `, since a user may copy it from a test with that
/// prefix.
std::string name_in(const toml::Node& entry, std::string_view prefix) {
  const std::string& key = entry.key.text;
  return key.substr(key.starts_with(prefix) ? prefix.size() : 0);
}

/// A name with arguments, such as `Coin(2)`, also matches the entry for `Coin`, and keeps its
/// arguments.
std::string translated(const std::map<std::string, std::string>& words, const std::string& text) {
  for (const std::size_t end : {text.size(), std::min(text.find('('), text.size())}) {
    if (const auto found = words.find(text.substr(0, end)); found != words.end()) {
      return found->second + text.substr(end);
    }
  }
  return text;
}

}  // namespace

LabelMap::LabelMap(const Source& source) {
  const toml::Node file = toml::read(source);
  if (const toml::Node* format = file.find("format");
      format != nullptr && format->number() != map_version) {
    throw InputError(format->span, fmt::format("this Sosie reads maps of format {}", map_version));
  }
  file.allow_only({"format", "inputs", "outputs", "ignored"});
  const auto entries = [&](std::string_view table) {
    return file.find(table) != nullptr ? file.find(table)->entries() : std::vector<toml::Node>{};
  };
  for (const toml::Node& entry : entries("inputs")) {
    inputs_[name_in(entry, "ctr ")] = word_of(entry);
    entries_["ctr " + name_in(entry, "ctr ")] = entry.key.span;
  }
  for (const toml::Node& entry : entries("outputs")) {
    if (entry.key.text == "ignored" && entry.kind == toml::Node::Kind::list) {
      throw InputError(entry.key.span, "`ignored` must stand before the first table");
    }
    entries_["obs " + name_in(entry, "obs ")] = entry.key.span;
    if (!outputs_.emplace(word_of(entry), name_in(entry, "obs ")).second) {
      throw InputError(entry.span, fmt::format("`{}` already stands for the output `{}`",
                                               word_of(entry), outputs_[word_of(entry)]));
    }
  }
  if (const toml::Node* ignored = file.find("ignored")) {
    for (const toml::Node& item : ignored->items()) {
      ignored_.insert(word_of(item));
    }
  }
}

std::vector<Diagnostic> LabelMap::likely_typos(const lts::Labels& labels) const {
  std::set<std::string> used;
  std::vector<std::string> unmapped;
  for (lts::Label number = 0; number < labels.size(); ++number) {
    const std::string& label = labels[number];
    const std::string head = label.substr(0, label.find('('));
    used.insert({label, head});
    if (!entries_.contains(label) && !entries_.contains(head)) {
      unmapped.push_back(head);
    }
  }
  std::vector<Diagnostic> warnings;
  for (const auto& [label, span] : entries_) {
    if (const std::string hint = suggest(label, unmapped); !used.contains(label) && !hint.empty()) {
      warnings.push_back(located(span, fmt::format("no test has `{}`; {}", label, hint)));
    }
  }
  return warnings;
}

std::string LabelMap::word_for_input(const std::string& name) const {
  return translated(inputs_, name);
}

std::optional<std::string> LabelMap::name_of_output(const std::string& word) const {
  if (ignored_.contains(word) || ignored_.contains(word.substr(0, word.find('(')))) {
    return std::nullopt;
  }
  return translated(outputs_, word);
}

}  // namespace sosie::machines
