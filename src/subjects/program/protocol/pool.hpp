#pragma once

#include <memory>
#include <mutex>

#include "model/launch.hpp"
#include "support/child.hpp"
#include "support/range.hpp"
#include "support/scratch.hpp"

namespace sosie::external {

/// The processes of one program. They are kept between runs and series, since many take longer to
/// start than to make a thousand runs. All threads may use it.
class Pool {
 public:
  explicit Pool(Launch launch) : launch_(std::move(launch)) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() { dismiss(); }

  [[nodiscard]] const Launch& launch() const { return launch_; }

  /// Runs the build commands, once. Throws `InputError` if one fails or takes more than so many
  /// seconds, and `Interrupted`.
  void build(const std::atomic<bool>& stop, double patience = infinity);
  /// Returns an idle process, or else starts one. Throws as `build` does.
  std::unique_ptr<Child> take(const std::atomic<bool>& stop);
  std::unique_ptr<Child> start(const std::atomic<bool>& stop);
  void give_back(std::unique_ptr<Child> process);
  /// Closes the input of the idle processes, and gives them a moment to end by themselves.
  void dismiss();
  /// Kills the idle processes at once.
  void clear();

 private:
  /// The caller must hold the lock.
  Invocation invocation_of(const Launch::Command& command);
  void run_build_command(const Launch::Command& command, const std::atomic<bool>& stop,
                         Child::Clock::time_point deadline);

  Launch launch_;
  std::mutex mutex_;
  std::optional<ScratchFolder> scratch_;
  bool is_built_ = false;
  std::vector<std::unique_ptr<Child>> waiting_;
};

/// For the end of a message: what a process has written to `stream`, if anything.
std::string note_on_messages(const Child& process, std::string_view stream);

}  // namespace sosie::external
