#include "subjects/call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "support/error.hpp"
#include "support/interrupted.hpp"

namespace sosie::subjects {

std::string_view name_of(Command command) {
  constexpr std::array names = {"check",  "simulate", "localize", "explain", "slice",
                                "mutate", "generate", "test",     "convert", "lts"};
  return names.at(static_cast<std::size_t>(command));
}

void SubjectFile::read_if_piped() {
  std::error_code ignored;
  if (std::filesystem::is_other(path_, ignored) && !std::filesystem::path(path_).has_extension()) {
    piped_text_ = Sources().load(path_).text;
  }
}

xml::Kind SubjectFile::xml_kind() const {
  return piped_text_ ? xml::kind_of({path_, *piped_text_}) : xml::kind_of_file(path_);
}

const Source& SubjectFile::load(Sources& sources) const {
  return piped_text_ ? sources.add(path_, *piped_text_) : sources.load(path_);
}

const std::atomic<bool>& Call::interrupt() const {
  return or_never(execution.interrupt);
}

void Call::refuse_any(const std::vector<std::string>& options, std::string_view reason) const {
  for (const std::string& option : options) {
    if (has(option)) {
      throw InputError(fmt::format(fmt::runtime(reason), option));
    }
  }
}

void Call::allow_only(const std::vector<std::string>& options, std::string_view reason) const {
  for (const std::string& option : given) {
    if (std::ranges::count(options, option) == 0) {
      throw InputError(fmt::format(fmt::runtime(reason), option));
    }
  }
}

}  // namespace sosie::subjects
