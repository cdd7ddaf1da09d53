#pragma once

#include "subjects/energy/versions.hpp"
#include "subjects/model/origin.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// Reads an EAXML file, and the side file beside it. These three throw `InputError`.
energy::LoadedArchitecture load_design(const SubjectFile& file, Sources& sources,
                                       std::vector<Diagnostic>& warnings);
/// The threshold of the command line, or else that of the side file.
energy::SignalThreshold threshold_for(const energy::LoadedArchitecture& design,
                                      const std::optional<energy::SignalThreshold>& given);
void require_samples(const energy::LoadedArchitecture& design);

/// An architecture as a model: the timed automata that are made from it.
class ArchitectureOrigin final : public ModelOrigin {
 public:
  /// Throws `InputError`.
  explicit ArchitectureOrigin(const SubjectFile& file);

  [[nodiscard]] bool has_queries_of_user() const override { return false; }
  void refuse_goal_name(const std::string& name) const override;
};

}  // namespace sosie::subjects
