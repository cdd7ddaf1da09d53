#include "cli/manual.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace sosie::cli {
namespace {

constexpr std::string_view man_opening = R"(.TH SOSIE 1 "" "sosie {}"
.SH NAME
sosie \- {}
.SH SYNOPSIS
.B sosie
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
Sosie estimates how likely a model is to reach its goal, finds the constituent to blame, explains
why a run failed, slices the model to what matters, judges tests by mutation, and generates better ones.
Results go to standard output, and messages to standard error.
.SH COMMANDS
)";

constexpr std::string_view man_closing = R"(.SH EXIT STATUS
.IP 0
Done, and all that was asked holds.
.IP 1
A goal, a formula, a comparison, a test or a minimum score fails, or stays undecided.
For explain, no causes were found.
.IP 2
Wrong usage or input.
.IP 3
A run failed, or the machine did.
.IP 130
Interrupted.
.SH FILES
The whole manual and the examples are in
.I share/doc/sosie
under the prefix of the installation, such as
.IR /usr .
)";

constexpr std::string_view completion = R"(_sosie() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} called="${{COMP_WORDS[*]:1:COMP_CWORD-1}} " commands='' options=''
  case $called in
{}  esac
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$options --help" -- "$word")
  else
    mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$word")
  fi
}}
complete -o default -F _sosie sosie
)";

std::string as_roff(const std::string& text) {
  return "\\&" + replace_all(replace_all(text, '\\', "\\e"), '-', "\\-");
}

}  // namespace

void print_man_page(std::ostream& out, const std::vector<Subcommand>& commands) {
  out << fmt::format(man_opening, SOSIE_VERSION, SOSIE_SUMMARY);
  for (const Subcommand& command : commands) {
    out << fmt::format(".SS sosie {}\n{}.\n", command.name, as_roff(command.help));
    for (const Option& option : command.options.all()) {
      const bool has_value = option.names.starts_with('-') && !option.value_name.empty();
      out << fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", as_roff(replace_all(option.names, ',', ", ")),
                         has_value ? " \\fI" + as_roff(option.value_name) + "\\fR" : "",
                         as_roff(option.help));
    }
  }
  out << man_closing;
}

void print_bash_completion(std::ostream& out, const std::vector<Subcommand>& commands) {
  std::string cases = fmt::format("    ' ') commands='{}' options=--version ;;\n",
                                  join(commands_within("", commands), " "));
  for (const Subcommand& command : commands) {
    if (const auto inner = commands_within(command.name + " ", commands); !inner.empty()) {
      cases += fmt::format("    '{} ') commands='{}' ;;\n", command.name, join(inner, " "));
      continue;
    }
    std::vector<std::string> names;
    for (const Option& option : command.options.all()) {
      if (option.names.starts_with('-')) {
        names.push_back(replace_all(option.names, ',', " "));
      }
    }
    cases += fmt::format("    '{} '*) options='{}' ;;\n", command.name, join(names, " "));
  }
  out << fmt::format(completion, cases);
}

}  // namespace sosie::cli
