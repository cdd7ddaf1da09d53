#pragma once

#include <compare>
#include <optional>

#include "analyses/slicing/criterion.hpp"
#include "model/model.hpp"

namespace sosie::slicing {

/// A range of consecutive members of a group, which the analysis treats as one.
struct InstanceClass {
  std::size_t group = 0;
  std::size_t first = 0;
  std::size_t end = 0;
};

using InstanceClassId = std::uint32_t;

/// What is known of a value that names a constituent.
struct InstanceRef {
  enum class Kind : std::uint8_t { anyone, of_system, of_group, instance_class, sender_of_message };

  Kind kind = Kind::anyone;
  std::size_t id = 0;

  auto operator<=>(const InstanceRef&) const = default;
};

/// The instance classes of a model, in the order of its constituents.
class InstanceClasses {
 public:
  /// With `splits_groups`, members that the model or the criterion tells apart are instance classes
  /// of their own. Otherwise each group is one, whatever its size.
  InstanceClasses(const Model& model, const SlicingCriterion& criterion, bool splits_groups);

  [[nodiscard]] const std::vector<InstanceClass>& all_classes() const { return all_classes_; }
  [[nodiscard]] bool is_split(std::size_t group) const { return of_group_[group].size() > 1; }
  /// The instance classes that the reference may name, in ascending order.
  [[nodiscard]] std::vector<InstanceClassId> classes_in(const InstanceRef& instance_ref) const;
  [[nodiscard]] bool may_be(const InstanceRef& instance_ref, InstanceClassId instance_class) const;
  [[nodiscard]] InstanceRef member(std::size_t group, std::optional<std::size_t> index) const;
  [[nodiscard]] std::size_t system_of(InstanceClassId instance_class) const;
  /// A name such as `base`, `robot[*]`, `robot[3]` or `robot[4..10]`.
  [[nodiscard]] std::string name_of(const InstanceClass& members) const;
  /// Names these instance classes, which must be in ascending order. Adjacent ones share one name.
  [[nodiscard]] std::vector<std::string> names_of(
      const std::vector<InstanceClassId>& instance_classes) const;

 private:
  const Model& model_;
  std::vector<InstanceClass> all_classes_;
  std::vector<std::vector<InstanceClassId>> of_group_;
  std::vector<std::vector<InstanceClassId>> of_system_;
};

}  // namespace sosie::slicing
