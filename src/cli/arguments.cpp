// Which options go together.

#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/lts_options.hpp"
#include "cli/machine_options.hpp"
#include "cli/options.hpp"
#include "commands/architecture.hpp"
#include "formats/program/launch.hpp"
#include "formats/table/workbooks.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

/// `reason` has a `{}` for the first of these options that was given.
void refuse_any(const Call& call, const std::vector<std::string>& names, std::string_view reason) {
  for (const std::string& name : names) {
    if (call.given.contains(name)) {
      throw InputError(fmt::format(fmt::runtime(reason), name));
    }
  }
}

void require_fit_for_localize(const Call& call, const Arguments& arguments) {
  if (arguments.spectra_file) {
    refuse_any(call,
               {"MODEL", "--property", "--properties", "--set", "--minimize", "--runs", "--teams",
                "--max-steps", "--save-spectra"},
               "--spectra runs no model, so it does not go with {}");
  } else if (arguments.model.path.empty()) {
    throw InputError("`localize` needs a model, or --spectra FILE", "see `sosie localize --help`");
  } else {
    refuse_any(call, {"--column"}, "{} goes with --spectra");
    table::refuse_workbook(arguments.model.path);
  }
  if (lower_case(arguments.model.path).ends_with(".csv")) {
    throw InputError("a table is not a model",
                     "write --spectra " + shell_word(arguments.model.path));
  }
  if (arguments.localize.teams && arguments.localize.method == localization::Method::bayes) {
    throw InputError("--teams goes with a formula; the default method has a team for each run");
  }
}

void settle_slice_of_program(const Call& call, Arguments& arguments) {
  constexpr std::int64_t usual_runs = 200;
  refuse_any(call, {"--method", "--line", "--why"},
             "{} is for a model; a program is sliced by observing it, for -p or --variable");
  if (!arguments.slice.output && !arguments.report_file) {
    throw InputError("`slice` needs -o FOLDER, to write the slice to",
                     "with --report it may be left out");
  }
  if (!call.given.contains("--runs")) {
    arguments.slice.runs = usual_runs;
  } else if (arguments.slice.runs > limits::campaign_runs) {
    throw InputError(
        fmt::format("a program is sliced with at most --runs {}", limits::campaign_runs));
  }
  if (arguments.slice.variables.empty() && arguments.model.properties.empty()) {
    throw InputError("`slice` needs a criterion: -p PROPERTY or --variable NAME");
  }
}

void settle_slice(const Call& call, Arguments& arguments) {
  if (program::is_program_file(arguments.model.path)) {
    settle_slice_of_program(call, arguments);
    return;
  }
  refuse_any(call, {"--fresh-runs", "--window"}, "{} is for a program model");
  if (!arguments.slice.output && !arguments.slice.why && !arguments.report_file) {
    throw InputError("`slice` needs -o FILE, to write the slice to",
                     "with --why or --report it may be left out");
  }
  if (!arguments.slice.is_dynamic) {
    refuse_any(call, {"--runs", "--until"},
               "{} goes with --method dynamic; a static slice makes no run");
  }
}

/// Whether the command works with tests of an architecture, rather than with its automata.
bool tests_architecture(const Arguments& arguments) {
  return commands::is_architecture_file(arguments.model.path) &&
         (arguments.command != Command::simulate || !arguments.tests.paths.empty());
}

void require_fit_for_subject(const Call& call, const Arguments& arguments) {
  const std::vector<std::string> for_models = {
      "--property", "--properties", "--set",      "--uniform",   "--team",   "--watch",
      "--until",    "--minimize",   "--maximize", "--max-steps", "--engine", "--no-slice"};
  const bool is_architecture = tests_architecture(arguments);
  if (is_architecture) {
    constexpr std::string_view reason = "{} does not go with tests of an EAST-ADL model";
    refuse_any(call, for_models, reason);
    refuse_any(call,
               {"--runs", "--run", "--alpha", "--paired", "--unpaired", "--correction", "--metric"},
               reason);
  } else {
    refuse_any(call, {"--threshold", "--budget", "--no-solver"}, "{} is for an EAST-ADL model");
  }
  if (traffic::is_policy_file(arguments.model.path)) {
    refuse_any(call, for_models, "{} is for a model, and not for traffic policies");
    return;
  }
  constexpr std::string_view for_policies = "{} is for traffic policies, and not for a model";
  refuse_any(call, {"--timeout", "--amber", "--patience", "--signals"}, for_policies);
  if (arguments.command == Command::simulate) {
    refuse_any(call, {"--confidence"}, for_policies);
    refuse_any(call, {"OTHER"}, "`simulate` takes one model; only traffic policies come in twos");
    if (!is_architecture) {
      refuse_any(call, {"--tests"}, "{} is for traffic policies and EAST-ADL models");
    }
  }
}

void settle_simulate(const Call& call, Arguments& arguments) {
  constexpr std::int64_t runs_to_compare = 10;
  arguments.simulate.has_runs = call.given.contains("--runs") || call.given.contains("--run");
  require_fit_for_subject(call, arguments);
  if (arguments.other_policies && !arguments.simulate.has_runs) {
    arguments.simulate.runs = runs_to_compare;
  }
  if (!arguments.tests.paths.empty() && arguments.simulate.runs > limits::campaign_runs) {
    throw InputError(fmt::format("policies take at most --runs {}", limits::campaign_runs));
  }
}

void settle(const Call& call, Arguments& arguments) {
  arguments.is_on_machine = settle_machine(call, arguments);
  if (arguments.is_on_machine) {
    return;
  }
  settle_lts(call, arguments);
  const bool is_architecture = commands::is_architecture_file(arguments.model.path);
  if (is_architecture &&
      (arguments.command == Command::localize || arguments.command == Command::slice)) {
    throw InputError::about_file(arguments.model.path,
                                 "`localize` and `slice` take no EAST-ADL model");
  }
  if (is_architecture) {
    refuse_any(call, {"--set"},
               "{} is not for an EAST-ADL model; change the value in its side file");
  }
  if (program::is_program_file(arguments.model.path) && arguments.command >= Command::mutate) {
    throw InputError::about_file(
        arguments.model.path, "a program model is for `check`, `simulate`, `localize` and `slice`");
  }
  switch (arguments.command) {
    case Command::check:
      if (arguments.check.runs > arguments.check.max_runs.value_or(limits::count)) {
        throw InputError("--runs asks for more runs than --max-runs allows");
      }
      arguments.check.keeps_distributions = arguments.report_file.has_value();
      break;
    case Command::simulate:
      settle_simulate(call, arguments);
      break;
    case Command::localize:
      require_fit_for_localize(call, arguments);
      break;
    case Command::slice:
      settle_slice(call, arguments);
      break;
    case Command::mutate:
      require_fit_for_subject(call, arguments);
      if (!arguments.mutate.store) {
        refuse_any(call, {"--merge"}, "{} needs --store, to merge them into");
      }
      if (!arguments.mutate.shown) {
        refuse_any(call, {"--output"}, "-o writes one mutant, which --show must name");
      }
      break;
    case Command::generate:
      require_fit_for_subject(call, arguments);
      if (!arguments.generate.scores && !is_architecture) {
        refuse_any(call,
                   {"--operators", "--values", "--only", "--exclude", "--mutants", "--sample",
                    "--confidence", "--runs", "--alpha", "--paired", "--unpaired", "--correction",
                    "--metric", "--store", "--no-reuse", "--report", "--junit", "--stryker"},
                   "{} is for a campaign, so it needs --score");
      }
      break;
    default:
      break;
  }
}

}  // namespace

std::optional<Arguments> parse_arguments(std::vector<std::string> words, std::ostream& out,
                                         int usual_threads) {
  Arguments arguments;
  arguments.threads = std::min(usual_threads, limits::threads);
  const std::optional<Call> call = parse_words(std::move(words), declare_commands(arguments), out);
  if (!call) {
    return std::nullopt;
  }
  arguments.command = static_cast<Command>(call->command);
  arguments.given = call->given;
  arguments.tests.conditions.seed = arguments.model.seed;
  settle(*call, arguments);
  return arguments;
}

}  // namespace sosie::cli
