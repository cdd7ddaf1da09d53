#include "cli/ranks.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <sstream>

#include "support/files.hpp"
#include "support/fingerprint.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

constexpr const char* other_arguments =
    "it has other arguments than rank 0, or another version of Sosie";

std::string fingerprint_of_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) ? fingerprint_of(bytes_of(path)) : "";
}

/// Covers all files that a rank reads for itself. The command says what is wrong with any of them.
std::string fingerprint_of_inputs(const Arguments& arguments) {
  Fingerprint fingerprint;
  fingerprint.add(fingerprint_of_file(arguments.call.file.path()));
  try {
    for (const std::string& path : arguments.handler->subject().inputs_of_ranks(arguments.call)) {
      fingerprint.add(fingerprint_of_file(path));
    }
  } catch (const InputError& error) {
    fingerprint.add(error.cause());
  }
  return fingerprint.text();
}

}  // namespace

std::string greeting_of(const std::vector<std::string>& words, const Arguments& arguments) {
  return fmt::format("{} {} {}", arguments.call.seed,
                     fingerprint_of(SOSIE_VERSION, join(words, "\n")),
                     fingerprint_of_inputs(arguments));
}

void follow_leader(ranks::Transport& transport, const std::vector<std::string>& words) {
  ranks::follow(transport, [&](const std::string& greeting) {
    std::ostringstream unseen;
    std::optional<Arguments> parsed = parse_arguments(words, unseen, 1);
    if (!parsed) {
      throw std::runtime_error(other_arguments);
    }
    Arguments& arguments = *parsed;
    const std::vector<std::string> leaders = split(greeting, ' ');
    const std::vector<std::string> own = split(greeting_of(words, arguments), ' ');
    if (own[1] != leaders.at(1)) {
      throw std::runtime_error(other_arguments);
    }
    if (own[2] != leaders.at(2)) {
      throw std::runtime_error(
          fmt::format("it does not see the same {} and tests as rank 0; all ranks need one file "
                      "system and folder",
                      arguments.call.file.path()));
    }
    arguments.call.seed = std::stoull(leaders[0]);
    return ranks::Offer{arguments.handler->service(arguments.call),
                        arguments.call.execution.threads};
  });
}

}  // namespace sosie::cli
