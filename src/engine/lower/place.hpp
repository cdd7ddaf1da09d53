#pragma once

#include <variant>
#include <vector>

#include "engine/program/builder.hpp"
#include "model/type.hpp"

namespace sosie::engine {

/// Where a value of a model's type is. Scalars and small records live in registers, one a cell;
/// arrays, sets and queues live in memory.
class Place {
 public:
  using Where = std::variant<std::vector<Value>, std::vector<Local>, Address>;

  Place(const Type& type, Where where) : type_(&type), where_(std::move(where)) {}
  static Place of(const Type& type, const Value& scalar) { return {type, std::vector{scalar}}; }
  /// A fresh variable, whose value is not yet set.
  static Place fresh(Builder& code, const Type& type);
  /// Gives a place for a value that is never used in a computation.
  static Place unused(Builder& code, const Type& type);
  static bool fits_registers(const Type& type);

  [[nodiscard]] const Type& type() const { return *type_; }
  /// The part of type `type` that starts at cell `offset`.
  [[nodiscard]] Place part(const Type& type, Cell offset) const;

  Value read(Builder& code, Cell offset = 0) const;
  void write(Builder& code, const Value& value, Cell offset = 0) const;
  void assign(Builder& code, const Place& source) const;
  void clear(Builder& code) const;
  /// Copies the present value, so that later writes do not change it.
  [[nodiscard]] Place snapshot(Builder& code) const;
  /// It is null if the value is in registers.
  [[nodiscard]] const Address* address() const { return std::get_if<Address>(&where_); }
  /// Gives its address, or that of a copy if it is in registers.
  [[nodiscard]] Address in_memory(Builder& code) const;
  Value equals(Builder& code, const Place& other) const;

 private:
  const Type* type_;
  Where where_;
};

/// The values that a scalar of the type can have.
Range range_of(const Type& type);

}  // namespace sosie::engine
