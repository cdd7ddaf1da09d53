#include "cli/ranks.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <sstream>

#include "commands/check.hpp"
#include "commands/localize.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

std::string digest_of_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) ? digest_of(bytes_of(path)) : "";
}

/// Of all files that a rank reads for itself. The command says what is wrong with any of them.
std::string digest_of_inputs(const Arguments& arguments) {
  std::string digest = digest_of(digest_of_file(arguments.model.path),
                                 digest_of_file(arguments.model.properties_file.value_or("")));
  try {
    const bool has_scenarios = traffic::is_policy_file(arguments.model.path);
    for (const std::string& test :
         files_in(arguments.tests.paths, has_scenarios ? ".sumocfg" : ".csv")) {
      digest = digest_of(
          digest, has_scenarios ? traffic::read_scenario(test).digest : digest_of_file(test));
    }
  } catch (const InputError& error) {
    return digest_of(digest, error.cause());
  }
  return digest;
}

ranks::Service service_for(const Arguments& arguments) {
  if (traffic::is_policy_file(arguments.model.path)) {
    return traffic::service_for_jobs();
  }
  if (arguments.command == Command::check) {
    return commands::service_for_check(arguments.model, arguments.check);
  }
  if (arguments.command == Command::localize) {
    return commands::service_for_localize(arguments.model, arguments.localize);
  }
  return commands::service_for_mutants(arguments.model, arguments.tests, arguments.mutate);
}

}  // namespace

std::string greeting_of(const std::vector<std::string>& words, const Arguments& arguments) {
  return fmt::format("{} {} {}", arguments.model.seed, digest_of(SOSIE_VERSION, join(words, "\n")),
                     digest_of_inputs(arguments));
}

void follow_leader(ranks::Transport& transport, const std::vector<std::string>& words) {
  ranks::follow(transport, [&](const std::string& greeting) {
    std::ostringstream unseen;
    Arguments arguments = parse_arguments(words, unseen, 1).value_or(Arguments{});
    const std::vector<std::string> leaders = split(greeting, ' ');
    const std::vector<std::string> own = split(greeting_of(words, arguments), ' ');
    if (own[1] != leaders.at(1)) {
      throw std::runtime_error("it has other arguments than rank 0, or another version of Sosie");
    }
    if (own[2] != leaders.at(2)) {
      throw std::runtime_error(
          fmt::format("it does not see the same {} and tests as rank 0; all ranks need one file "
                      "system and folder",
                      arguments.model.path));
    }
    arguments.model.seed = std::stoull(leaders[0]);
    return ranks::Offer{service_for(arguments), arguments.threads};
  });
}

}  // namespace sosie::cli
