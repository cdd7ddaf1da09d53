#pragma once

#include <string>
#include <vector>

#include "formats/overrides/file.hpp"
#include "subjects/model/simulate.hpp"

namespace sosie::subjects {

/// Whether it is a system of systems whose runs the engine itself makes.
bool is_replayable(const LoadedModel& model);
/// Throws `InputError` unless it is, as the option needs.
void require_replayable(const LoadedModel& model, std::string_view option);

/// The file of overrides that `simulate --force` replays.
class Forcing {
 public:
  /// Reads the file. Throws `InputError`.
  explicit Forcing(const std::string& path);

  /// Gives the options the file's run, seed, goal, settings and team. Throws `InputError` if they
  /// have others of their own.
  void complete(ModelOptions& model, SimulateOptions& options) const;
  /// Throws `InputError` unless the file was written for this model.
  void require_same_model(const ModelOptions& options, Inputs& inputs) const;
  /// Warns if none of the goals is the file's own.
  void check_goals(const std::vector<Property>& goals, std::vector<Diagnostic>& warnings) const;

  [[nodiscard]] std::span<const Override> overrides() const { return overrides_; }
  /// Adds each override to the summary, and a note for each that the replay has not used.
  void summarise(const Replay& replay, std::int64_t last_tick, RunSummary& summary) const;

 private:
  [[noreturn]] void refuse_option(const std::string& given, const std::string& stored) const;
  void require_same_settings(const Settings& given) const;

  Sources sources_;
  const Source& source_;
  overrides::File file_;
  std::vector<Override> overrides_;
};

}  // namespace sosie::subjects
