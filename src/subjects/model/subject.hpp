#pragma once

#include "subjects/model/simulate.hpp"
#include "subjects/model/slice.hpp"
#include "subjects/statistical_options.hpp"
#include "subjects/subject.hpp"

namespace sosie::subjects {

/// A model in `.sos`, PRISM, JANI or UPPAAL. A file that no other subject recognises is read as
/// one.
class ModelSubject : public Subject {
 public:
  [[nodiscard]] std::string noun() const override { return "a model"; }
  [[nodiscard]] Match recognise(const SubjectFile& file, const Call& call) const override;
  [[nodiscard]] std::string files_for(Command command) const override;

  void declare(Command command, Options& options) override;
  void settle(const Call& call) override;
  [[nodiscard]] PlannedOutputs outputs(const Call& call) const override;

  [[nodiscard]] ModelOptions as_model(const Call& call) const override;
  [[nodiscard]] std::variant<SimulateEnd, Report> simulate(const Call& call,
                                                           TraceSink& sink) const override;
  [[nodiscard]] Report slice(const Call& call) const override;
  /// Makes the slice, and writes no file.
  [[nodiscard]] SliceReport find_slice(const Call& call) const;
  void mutate(const Call& call, Campaign& campaign) const override;

  [[nodiscard]] std::vector<std::string> inputs_of_ranks(const Call& call) const override;
  [[nodiscard]] ranks::Service service(const Call& call,
                                       const CampaignOptions& campaign) const override;

 protected:
  /// Declares the options that say how the model is read and run.
  void declare_model(Command command, Options& options);

 private:
  void declare_trace(Options& options);
  void declare_slice(Options& options);
  void declare_campaign(Options& options);

  ModelOptions model_;
  SimulateOptions simulate_;
  SliceOptions slice_;
  StatisticalOptions statistics_;
  /// Which way is better in the goals that have no threshold.
  std::optional<bool> is_more_better_;
};

}  // namespace sosie::subjects
