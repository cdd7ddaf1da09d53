#include "commands/handler.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <iterator>
#include "support/error.hpp"

namespace sosie::commands {

Option& Declaration::file(const std::string& name) const {
  Option& option = options.text(name, "", files, [&target = call.file](const std::string& value) {
    target = subjects::SubjectFile(value);
  });
  option.is_required = true;
  option.names_inputs = true;
  return option;
}

Option& Declaration::output(const std::string& help) const {
  return options.file("-o,--output", help, call.output);
}

Subject& Handler::recognise_file(const subjects::Subjects& all, const subjects::SubjectFile& file,
                                 const Call& call) {
  std::vector<subjects::Match> matches(all.size());
  std::ranges::transform(all, matches.begin(),
                         [&](const auto& kind) { return kind->recognise(file, call); });
  const auto surest = static_cast<std::size_t>(std::ranges::max_element(matches) - matches.begin());
  return *recognised_.emplace_back(all[surest].get());
}

void Handler::recognise(const subjects::Subjects& all, Call& call) {
  call.file.read_if_piped();
  if (recognise_file(all, call.file, call).files_for(command_).empty()) {
    refuse_subject(call);
  }
}

void Handler::refuse_subject(const Call& call) const {
  subject().refuse_command(call);
  Sources sources;
  call.file.load(sources);  // it may rather be missing
  throw InputError::about_file(call.file.path(), objection_to_subject());
}

std::string Handler::objection_to_subject() const {
  return fmt::format("`{}` does not work on {}", name_, subject().noun());
}

Handlers all_handlers() {
  Handlers handlers;
  for (const auto make :
       {check_command, simulate_command, localize_command, explain_command, slice_command,
        mutate_command, generate_command, test_command, convert_command}) {
    handlers.push_back(make());
  }
  std::ranges::move(lts_commands(), std::back_inserter(handlers));
  return handlers;
}

}  // namespace sosie::commands
