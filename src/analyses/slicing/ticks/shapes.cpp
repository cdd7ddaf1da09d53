#include "analyses/slicing/ticks/shapes.hpp"

#include <algorithm>

namespace sosie::slicing {
namespace {

/// An array is split only up to this spread, since an access at an unknown index costs an edge for
/// each element.
constexpr std::size_t widest_spread = 64;

}  // namespace

const Shapes::Shape& Shapes::shape_of(const Type& type) {
  if (const auto known = shapes_.find(&type); known != shapes_.end()) {
    return known->second;
  }
  Shape shape;
  if (type.is(TypeKind::record)) {
    shape.leaves = 0;
    for (const Field& field : type.fields) {
      const Shape& inner = shape_of(*field.type);
      shape.fields.push_back(shape.leaves);
      shape.leaves += inner.leaves;
      shape.spread = std::max(shape.spread, inner.spread);
    }
  } else if (type.is(TypeKind::array)) {
    const Shape& inner = shape_of(*type.element);
    const auto length = static_cast<std::size_t>(type.length);
    shape.is_split = length * inner.spread <= widest_spread;
    const std::size_t copies = shape.is_split ? length : 1;
    shape.leaves = copies * inner.leaves;
    shape.spread = copies * inner.spread;
  }
  return shapes_[&type] = std::move(shape);
}

}  // namespace sosie::slicing
