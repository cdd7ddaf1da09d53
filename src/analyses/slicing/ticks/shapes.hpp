#pragma once

#include <unordered_map>

#include "model/type.hpp"

namespace sosie::slicing {

/// Splits types into leaves, the parts of a value whose dependences are tracked separately. A
/// scalar, a set or a queue is one leaf. A record has the leaves of its fields, and a short array
/// those of each element. All elements of a long array share the same leaves.
class Shapes {
 public:
  std::size_t leaves(const Type& type) { return shape_of(type).leaves; }
  /// Whether the elements of this array have leaves of their own.
  bool is_split(const Type& array) { return shape_of(array).is_split; }
  std::size_t first_leaf_of(const Type& record, std::size_t field) {
    return shape_of(record).fields[field];
  }

 private:
  struct Shape {
    std::size_t leaves = 1;
    /// The most leaves that indices of unknown value can select among.
    std::size_t spread = 1;
    bool is_split = false;
    std::vector<std::size_t> fields = {};
  };

  const Shape& shape_of(const Type& type);

  std::unordered_map<const Type*, Shape> shapes_;
};

}  // namespace sosie::slicing
