#include "cli/arguments.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "cli/options.hpp"
#include "subjects/all_subjects.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"

namespace sosie::cli {
namespace {

/// Throws `InputError` for an option that only other kinds of subject take than those in hand.
void require_fit_options(const CommandOptions& options, const Arguments& arguments) {
  const commands::Handler& handler = *arguments.handler;
  for (const Option& option : options.all.all()) {
    const std::string name = option.name();
    const auto takes_it = [&](const subjects::Subject* subject) {
      const auto own = options.of_subject.find(subject);
      return own != options.of_subject.end() && own->second.contains(name);
    };
    if (!arguments.call.has(name) || options.common.contains(name) ||
        std::ranges::any_of(handler.recognised(), takes_it)) {
      continue;
    }
    const subjects::Subject& subject = handler.subject();
    const std::string wording = option.refusal.is_final
                                    ? option.refusal.wording
                                    : subject.refusal_of(option, arguments.call);
    throw InputError(fmt::format(fmt::runtime(wording), name, subject.noun()));
  }
}

}  // namespace

std::optional<Arguments> parse_arguments(std::vector<std::string> words, std::ostream& out,
                                         int usual_threads) {
  Arguments arguments;
  arguments.call.execution.threads = std::min(usual_threads, limits::threads);
  arguments.kinds = subjects::all_subjects();
  arguments.handlers = commands::all_handlers();

  std::vector<CommandOptions> options;
  std::vector<Subcommand> subcommands;
  for (const std::unique_ptr<commands::Handler>& handler : arguments.handlers) {
    options.push_back(declare_options(*handler, arguments));
    subcommands.push_back({handler->name(), handler->help(), options.back().all});
  }
  // This is no command, but the word before four of them.
  const auto first_lts = std::ranges::find_if(
      subcommands, [](const Subcommand& one) { return one.name.starts_with("lts "); });
  subcommands.insert(first_lts,
                     {"lts", "Merge, reduce, check and compare labelled transition systems"});

  std::optional<ParsedWords> parsed = parse_words(std::move(words), subcommands, out);
  if (!parsed) {
    return std::nullopt;
  }
  const auto called = std::ranges::find(arguments.handlers, subcommands[parsed->command].name,
                                        &commands::Handler::name);
  commands::Handler& handler = **called;
  arguments.handler = &handler;
  arguments.call.command = handler.command();
  arguments.call.given = std::move(parsed->given);

  handler.recognise(arguments.kinds, arguments.call);
  require_fit_options(options[static_cast<std::size_t>(called - arguments.handlers.begin())],
                      arguments);
  handler.settle(arguments.call);
  return arguments;
}

}  // namespace sosie::cli
