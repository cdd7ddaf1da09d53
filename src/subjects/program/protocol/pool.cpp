#include "subjects/program/protocol/pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "support/interrupted.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::external {
namespace {

constexpr std::string_view scratch_mark = "{scratch}";

bool names_scratch(const Launch::Command& command) {
  return std::ranges::any_of(command.words, [](const std::string& word) {
    return word.find(scratch_mark) != std::string::npos;
  });
}

std::string hint_at_start(const std::string& program, const std::error_code& error) {
  if (error == std::errc::permission_denied || error == std::errc::executable_format_error) {
    return R"(make it executable, or name its interpreter first, as in ["python3", "model.py"])";
  }
  if (program.find(' ') != std::string::npos) {
    return "each word of a command is an item of the list";
  }
  return program.find('/') == std::string::npos
             ? "it is looked for on the PATH; one beside this file is written ./" + program
             : "a path starts at the folder of this file";
}

std::unique_ptr<Child> started(const Invocation& invocation, const Launch::Command& command,
                               const std::atomic<bool>& stop) {
  try {
    return std::make_unique<Child>(invocation, stop);
  } catch (const std::system_error& error) {
    const std::string& program = command.words.front();
    throw InputError(command.span,
                     fmt::format("cannot start `{}`: {}", program, error.code().message()),
                     hint_at_start(program, error.code()));
  }
}

}  // namespace

void Pool::dismiss() {
  const std::lock_guard lock(mutex_);
  constexpr double grace_seconds = 0.5;
  const Child::Clock::time_point deadline = Child::deadline_in(grace_seconds);
  std::ranges::for_each(waiting_, &Child::close_input);
  for (const std::unique_ptr<Child>& process : waiting_) {
    try {
      process->heed(never_set);
      process->finish(deadline);
    } catch (const std::exception&) {
      continue;  // its runs were complete
    }
  }
  waiting_.clear();
}

Invocation Pool::invocation_of(const Launch::Command& command) {
  if (!scratch_ && names_scratch(command)) {
    scratch_.emplace();
  }
  // A Makefile that trusts PWD would otherwise build where Sosie was started.
  Invocation invocation{command.words,
                        launch_.folder,
                        {"PWD=" + launch_.folder},
                        limits::file_bytes,
                        launch_.patience};
  for (std::string& word : invocation.words) {
    word = scratch_ ? replace_all(word, scratch_mark, scratch_->path()) : word;
  }
  return invocation;
}

void Pool::run_build_command(const Launch::Command& command, const std::atomic<bool>& stop,
                             Child::Clock::time_point deadline) {
  Invocation invocation = invocation_of(command);
  invocation.only_reports = true;
  const std::unique_ptr<Child> process = started(invocation, command, stop);
  std::string cause = "it does not end";
  try {
    process->finish(deadline);
  } catch (const ChildFailure& trouble) {
    cause = trouble.cause();
  }
  if (process->exit_code() != 0) {
    const InputError error(command.span, "the build failed: " + cause);
    const std::string note = note_on_messages(*process, "output");
    throw note.empty() ? error : error.with_note(note);
  }
}

void Pool::build(const std::atomic<bool>& stop, double patience) {
  const std::lock_guard lock(mutex_);
  if (is_built_) {
    return;
  }
  const Child::Clock::time_point deadline = Child::deadline_in(patience);
  for (const Launch::Command& command : launch_.build) {
    run_build_command(command, stop, deadline);
  }
  is_built_ = true;
}

std::unique_ptr<Child> Pool::start(const std::atomic<bool>& stop) {
  // Another rank finds what the first has built in the shared folder, but not what is in that
  // rank's scratch folder.
  if (names_scratch(launch_.command)) {
    build(stop);
  }
  const std::lock_guard lock(mutex_);
  return started(invocation_of(launch_.command), launch_.command, stop);
}

std::unique_ptr<Child> Pool::take(const std::atomic<bool>& stop) {
  if (const std::lock_guard lock(mutex_); !waiting_.empty()) {
    std::unique_ptr<Child> process = std::move(waiting_.back());
    waiting_.pop_back();
    process->heed(stop);
    return process;
  }
  return start(stop);
}

void Pool::give_back(std::unique_ptr<Child> process) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(process));
}

void Pool::clear() {
  const std::lock_guard lock(mutex_);
  waiting_.clear();
}

std::string note_on_messages(const Child& process, std::string_view stream) {
  std::string_view rest = process.messages();
  if (trim(rest).empty()) {
    return "";
  }
  std::string note = fmt::format("its {} ends with:", stream);
  while (!trim(rest).empty()) {
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    note += "\n  " + printable(std::string(rest.substr(0, end)));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return note;
}

}  // namespace sosie::external
