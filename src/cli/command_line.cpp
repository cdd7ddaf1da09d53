#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/manual.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

/// The words of the command that is called, each with a space after it.
std::string known_command(const std::vector<std::string>& words,
                          const std::vector<Subcommand>& commands) {
  std::string called;
  for (std::size_t at = 0;; ++at) {
    const std::vector<std::string> names = commands_within(called, commands);
    if (names.empty() || (at < words.size() && words[at].starts_with('-'))) {
      return called;
    }
    if (at == words.size() || std::ranges::find(names, words[at]) == names.end()) {
      throw InputError(
          at == words.size() ? "a command is needed"
                             : fmt::format("unknown command `{}{}`", called, words[at]),
          fmt::format("the commands are {}; see `sosie {}--help`", join(names, ", "), called));
    }
    called += words[at] + " ";
  }
}

void declare(const Option& option, CLI::App& command) {
  // CLI11's own lists would take brackets and commas apart.
  const auto store_all = [&option](const CLI::results_t& values) {
    std::ranges::for_each(values, option.store);
    return true;
  };
  CLI::Option* declared =
      option.values == Option::Values::none
          ? command.add_flag_callback(
                option.names, [&option] { option.store(""); }, option.help)
          : command.add_option(option.names, store_all, option.help)->type_name(option.value_name);
  if (option.values == Option::Values::one_each_time || option.values == Option::Values::many) {
    declared->take_all()->allow_extra_args(option.values == Option::Values::many);
  }
  if (!option.group.empty()) {
    declared->group(option.group);
  }
  declared->required(option.is_required);
  for (const std::string& other : option.excludes) {
    declared->excludes(other);
  }
}

const CLI::App& parser_of(const Subcommand& command, const CLI::App& app) {
  const CLI::App* parser = &app;
  for (const std::string& name : split(command.name, ' ')) {
    parser = parser->get_subcommand(name);
  }
  return *parser;
}

ParsedWords call_of(const CLI::App& app, const std::vector<Subcommand>& commands) {
  const auto command = std::ranges::find_if(commands, [&](const Subcommand& candidate) {
    const CLI::App& parser = parser_of(candidate, app);
    return parser.parsed() && parser.get_subcommands().empty();
  });
  ParsedWords call{static_cast<std::size_t>(command - commands.begin()), {}};
  for (const Option& option : command->options.all()) {
    const std::vector<std::string> names = split(option.names, ',');
    if (parser_of(*command, app).count(names.front()) > 0) {
      call.given.insert(names.begin(), names.end());
    }
  }
  call.given.erase("--const");  // messages say --set
  return call;
}

/// Empty if none is near. All short names are one letter apart, so they are left out.
std::string suggest_option(const std::string& name, const Options& options) {
  std::vector<std::string> stems;
  for (const Option& option : options.all()) {
    if (const std::size_t dashes = option.names.find("--"); dashes != option.names.npos) {
      stems.push_back(split(option.names.substr(dashes + 2), ',').front());
    }
  }
  return name.starts_with("--") ? suggest(name.substr(2), stems, "--") : "";
}

/// CLI11's own words for these mistakes do not say what to do.
void refuse_clearly(const CLI::App& app, const Subcommand& command, const CLI::ParseError& error,
                    const std::string& help_hint) {
  for (const std::string& word : app.remaining(true)) {
    if (word.starts_with('-') && word != "--") {
      const std::string name = word.substr(0, word.find('='));
      const std::string nearest = suggest_option(name, command.options);
      throw InputError(fmt::format("`{}` has no option {}", command.name, name),
                       nearest.empty() ? help_hint : nearest);
    }
  }
  const auto is_missing_positional = [&](const Option& option) {
    return option.is_required && !option.names.starts_with('-') &&
           parser_of(command, app).count(option.names) == 0;
  };
  const bool lacks_positional = dynamic_cast<const CLI::RequiredError*>(&error) != nullptr &&
                                std::ranges::any_of(command.options.all(), is_missing_positional);
  for (const Option& option : command.options.all()) {
    const std::string name = split(option.names, ',').front();
    const std::size_t count = name.starts_with('-') ? parser_of(command, app).count(name) : 0;
    if (option.values == Option::Values::one && count > 1) {
      throw InputError(name + " is given more than once");
    }
    if (option.values == Option::Values::many && count > 1 && lacks_positional) {
      throw InputError(error.what(),
                       name + " takes all words up to the next option, so put it last");
    }
  }
  if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr && !app.remaining(true).empty()) {
    throw InputError(fmt::format("`{}` is one word too many", app.remaining(true).front()),
                     help_hint);
  }
}

}  // namespace

std::vector<std::string> commands_within(const std::string& outer,
                                         const std::vector<Subcommand>& commands) {
  std::vector<std::string> names;
  for (const Subcommand& command : commands) {
    if (command.name.starts_with(outer) && command.name.find(' ', outer.size()) == outer.npos) {
      names.push_back(command.name.substr(outer.size()));
    }
  }
  return names;
}

std::optional<ParsedWords> parse_words(std::vector<std::string> words,
                                       const std::vector<Subcommand>& commands, std::ostream& out) {
  const std::string called = known_command(words, commands);
  const std::string help_hint = fmt::format("see `sosie {}--help`", called);
  CLI::App app("Sosie is a " SOSIE_SUMMARY ".", "sosie");
  for (const auto& [flag, help, print] :
       {std::tuple("--man-page", "Print the manual page, in roff", &print_man_page),
        std::tuple("--completion", "Print the completion for bash", &print_bash_completion)}) {
    app.add_flag_callback(
           flag,
           [&, print_it = print] {
             print_it(out, commands);
             throw CLI::Success();
           },
           help)
        ->trigger_on_parse();
  }
  app.set_version_flag("--version", "sosie " SOSIE_VERSION);
  app.require_subcommand(1);
  for (const Subcommand& entry : commands) {
    const std::vector<std::string> names = split(entry.name, ' ');
    CLI::App& parent =
        names.size() == 1 ? app : *app.get_subcommand(names.front())->require_subcommand(1);
    CLI::App& command = *parent.add_subcommand(names.back(), entry.help);
    for (const Option& option : entry.options.all()) {
      declare(option, command);
    }
  }

  try {
    std::ranges::reverse(words);  // CLI11 takes them from the back
    app.parse(words);
  } catch (const CLI::Success& request) {
    app.exit(request, out, out);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (const auto command = std::ranges::find(commands, trim(called), &Subcommand::name);
        command != commands.end()) {
      refuse_clearly(app, *command, error, help_hint);
    }
    throw InputError(error.what(), help_hint);
  }
  return call_of(app, commands);
}

}  // namespace sosie::cli
