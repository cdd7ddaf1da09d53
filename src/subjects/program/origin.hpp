#pragma once

#include <memory>
#include "subjects/model/loaded_model.hpp"
#include "subjects/program/protocol/request.hpp"

namespace sosie::subjects {

/// A program model: its TOML file declares the variables, and the user's program makes the runs.
class ProgramOrigin final : public ModelOrigin {
 public:
  /// Throws `InputError`.
  explicit ProgramOrigin(const SubjectFile& file);

  std::optional<std::vector<std::string>> default_watches(LoadedModel& subject) const override;
  std::unique_ptr<engine::StateSource> states_for(Reader& reader, Sources& sources) const override;
  /// Builds the program, and warns unless it repeats a run for a seed.
  SeedTrial prepare(LoadedModel& subject, const engine::Observation& observation,
                    const Request& request, const std::atomic<bool>& stop,
                    std::vector<Diagnostic>& warnings) const override;
  SeedUse seed_use(LoadedModel& subject, const std::vector<Property>& goals, const Request& request,
                   const std::atomic<bool>& stop,
                   const std::optional<SeedTrial>& trial) const override;

 private:
  std::shared_ptr<external::Pool> pool_;
};

/// The program and the parameters of a model that has a `ProgramOrigin`.
const external::Binding& binding_of(const LoadedModel& subject);

/// Makes the observation watch each single value that its goals and watches may read.
engine::Observation with_all_slots_watched(LoadedModel& subject, engine::Observation observation);

}  // namespace sosie::subjects
