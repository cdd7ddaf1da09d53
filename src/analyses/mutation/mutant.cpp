#include "analyses/mutation/mutant.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "support/diff.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sosie::mutation {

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
