#pragma once

#include "subjects/subject.hpp"
#include "subjects/system/systems.hpp"

namespace sosie::subjects {

/// A labelled transition system, which `generate` makes tests from by purposes, and `convert`
/// writes in another notation.
class SystemSubject : public Subject {
 public:
  [[nodiscard]] std::string noun() const override { return "a transition system"; }
  [[nodiscard]] Match recognise(const SubjectFile& file, const Call& call) const override;
  [[nodiscard]] std::string files_for(Command command) const override;
  void refuse_command(const Call& call) const override;

  void declare(Command command, Options& options) override;
  [[nodiscard]] std::string refusal_of(const Option& option, const Call& call) const override;
  void settle(const Call& call) override;
  [[nodiscard]] PlannedOutputs outputs(const Call& call) const override;

  [[nodiscard]] std::variant<GenerateReport, Report> generate(
      const Call& call, const GenerateOptions& options,
      const CampaignOptions& campaign) const override;
  [[nodiscard]] Report convert(const Call& call) const override;

 protected:
  static constexpr const char* not_for_systems =
      "{0} is not for a transition system and its purposes";

 private:
  [[nodiscard]] LtsOptions options_for(const Call& call) const;

  LtsOptions lts_;
};

// The `lts` commands take these options too.
Option& declare_max_states(Options& options, std::int64_t& max_states);
void declare_labels(Options& options, LtsOptions& lts);
void declare_directions(Options& options, LtsOptions& lts);
void declare_tau(Options& options, LtsOptions& lts);

/// Throws `InputError` unless a system can be written under this name, beside these inputs.
void require_place_for_system(const std::string& path, const std::vector<std::string>& inputs);

}  // namespace sosie::subjects
