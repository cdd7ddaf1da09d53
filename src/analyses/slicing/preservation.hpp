#pragma once

#include "analyses/slicing/criterion.hpp"
#include "formats/common/slice_record.hpp"
#include "model/model.hpp"

namespace sosie::slicing {

/// Decides which questions a written slice answers as the whole model would.
class Preservation {
 public:
  /// `variables` are the expressions of the record's variables, if the slice is a dynamic one. The
  /// record and the model must outlive it.
  Preservation(const SliceRecord& record, const Model& model, std::vector<Expr> variables);

  /// Why the slice does not keep the goal or the values. Empty if it does.
  [[nodiscard]] std::optional<std::string> objection_to(const Property& goal) const;
  [[nodiscard]] std::optional<std::string> objection_to(std::span<const Expr> values) const;

 private:
  [[nodiscard]] std::set<std::string> observed_by(const SlicingCriterion& criterion) const;
  [[nodiscard]] std::optional<std::string> find_lost(const std::set<std::string>& observed) const;
  [[nodiscard]] std::optional<std::string> find_untraced(
      const std::set<std::string>& observed) const;

  const SliceRecord& record_;
  const Model& model_;
  std::vector<Expr> variables_;
};

/// Why a constant or an attribute of a slice cannot be given this value. Empty if it can.
std::optional<std::string> objection_to_setting(const SliceRecord& record, const std::string& name,
                                                const std::string& value);

}  // namespace sosie::slicing
