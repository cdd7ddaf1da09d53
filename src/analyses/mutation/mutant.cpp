#include "analyses/mutation/mutant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <unordered_map>
#include <unordered_set>

#include "support/diff.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::mutation {
namespace {

constexpr std::size_t id_digits = 6;

std::string without_spaces(std::string_view text) {
  std::string packed(text);
  std::erase_if(packed, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return packed;
}

}  // namespace

void MutantList::add(Mutant mutant) {
  if (without_spaces(mutant.span.text()) != without_spaces(mutant.replacement)) {
    mutants_.push_back(std::move(mutant));
  }
}

std::vector<Mutant> MutantList::finish() {
  const auto change_of = [](const Mutant& mutant) {
    return std::tie(mutant.span.begin, mutant.span.end, mutant.op, mutant.replacement);
  };
  std::ranges::sort(mutants_, {}, change_of);
  mutants_.erase(std::ranges::unique(mutants_, {}, change_of).begin(), mutants_.end());
  give_ids(mutants_);
  return std::move(mutants_);
}

void give_ids(std::vector<Mutant>& mutants) {
  std::unordered_map<std::string, int> repeats(mutants.size());
  std::unordered_set<std::string> ids(mutants.size());
  for (Mutant& mutant : mutants) {
    const std::vector<std::string> texts = mutant.exchanged.empty()
                                               ? std::vector{mutant.before(), mutant.replacement}
                                               : mutant.exchanged;
    const std::string change =
        stable_hash_of(join(mutant.scopes, "."), without_spaces(mutant.context), mutant.op,
                       without_spaces(texts[0]), without_spaces(texts[1]));
    const std::string digest = stable_hash_of(change, std::to_string(repeats[change]++));
    std::size_t digits = id_digits;
    do {
      mutant.id = mutant.op + "-" + digest.substr(0, digits++);
    } while (!ids.insert(mutant.id).second);
  }
}

Mutant exchange_of(const Span& first, const Span& second) {
  if (second.begin < first.begin) {
    return exchange_of(second, first);
  }
  const Span between{first.source, first.end, second.begin};
  return {.op = "NVE",
          .scopes = {},
          .span = first.through(second),
          .replacement = fmt::format("{}{}{}", second.text(), between.text(), first.text()),
          .exchanged = {std::string(first.text()), std::string(second.text())}};
}

Source text_of(const Mutant& mutant) {
  if (mutant.file != nullptr) {
    return *mutant.file;
  }
  std::vector<Edit> edits = mutant.repairs;
  if (!mutant.elsewhere) {
    edits.push_back({mutant.span, mutant.replacement});
  }
  return {mutant.original().name, edited_text(mutant.original(), std::move(edits))};
}

std::vector<Mutant> own_mutants(const std::string& folder, const Source& subject,
                                Sources& sources) {
  const std::string ending = std::filesystem::path(subject.name).extension().string();
  std::vector<Mutant> mutants;
  for (const std::string& path : files_in({folder}, ending)) {
    if (!is_same_file(path, subject.name)) {
      const Source& file = sources.load(path);
      const auto [before, after] = differing_lines(subject, file);
      mutants.push_back({.op = std::string(own_operator),
                         .scopes = {},
                         .span = before,
                         .replacement = std::string(after.text()),
                         .file = &file,
                         .id = std::filesystem::path(path).stem().string()});
    }
  }
  if (mutants.empty()) {
    throw InputError::about_file(folder, "this holds the subject, and no faulty version of it");
  }
  return mutants;
}

}  // namespace sosie::mutation
