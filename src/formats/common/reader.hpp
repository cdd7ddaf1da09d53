#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/common/outline.hpp"
#include "formats/common/slice_record.hpp"
#include "model/model.hpp"
#include "support/cursor.hpp"

namespace sosie {

/// The values that the command line gives to constants. It also records which constants the model
/// has, so that a value for any other name can be rejected.
class GivenConstants {
 public:
  GivenConstants() = default;
  explicit GivenConstants(std::map<std::string, std::string> values) : values_(std::move(values)) {}

  /// Notes that the model has this constant.
  void declare(const std::string& name) { declared_.insert(name); }
  [[nodiscard]] const std::set<std::string>& declared() const { return declared_; }
  [[nodiscard]] const std::string* text_of(const std::string& name) const;
  /// The value given for a constant, if any. Throws `InputError` if it is not of the type.
  [[nodiscard]] std::optional<Word> value_of(const Name& name, const Type& type) const;
  /// The given value of a name that a property uses but nothing declares. Its type is the first of
  /// int, real and bool as which the text parses.
  std::optional<Expr> undeclared(const Name& name);
  [[nodiscard]] const std::map<std::string, Expr>& undeclared_values() const { return undeclared_; }
  /// Throws `InputError` if a value was given for a name that is not a constant of the model.
  void require_all_used() const;

 private:
  std::map<std::string, std::string> values_;
  std::set<std::string> declared_;
  std::map<std::string, Expr> undeclared_;
};

/// Throws the `InputError` for constants that are needed but have no value.
[[noreturn]] void refuse_undefined_constants(const std::vector<Name>& names);

struct ReadOptions {
  GivenConstants constants = {};
  const Source* properties = nullptr;  ///< a file of properties beside the model
  bool resolve_uniformly = false;      ///< read an mdp as a dtmc
  /// Whether the model is a slice. The file of properties may then have been written for the whole
  /// model, and use names that the slice lacks.
  bool is_slice = false;
  /// Whether `properties` comes from the record of a slice, and not from a file.
  bool are_properties_recorded = false;
};

/// What a slice leaves of a model's file.
struct Remainder {
  const Outline& outline;
  const std::vector<bool>& kept;  ///< whether each part of the outline is kept
  const std::vector<Property>& goals;
  const std::vector<Span>& criteria;  ///< the same as were given to `Reader::outline`
  /// The constituents that are kept but must not act, written as in `robot[2..5]`.
  std::vector<std::string> idle = {};

  [[nodiscard]] bool keeps(const Span& span) const { return kept[outline.part_at(span)]; }
};

/// The changes that turn a remainder into a model that runs without further files or options.
struct Amendments {
  std::vector<Edit> edits;                    ///< the edits other than the deletion of parts
  std::vector<std::string> definitions = {};  ///< for `SliceRecord::definitions`
  /// Gives the edit that inserts the slice's record. If it is unset, the record goes at the top of
  /// the file.
  std::function<Edit(const std::string& record)> place_record = {};
};

struct MutationSites;

/// A checked model, and the means to check properties and expressions in its language.
class Reader {
 public:
  Reader() = default;
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  virtual ~Reader() = default;

  [[nodiscard]] virtual const Model& model() const = 0;
  [[nodiscard]] virtual const GivenConstants& constants() const = 0;

  /// The name of each property that is stored with the model. It is empty for a property without a
  /// name.
  [[nodiscard]] virtual std::vector<std::string> stored_names() const = 0;
  /// `stored_property`, `property` and `expression` throw `InputError` on bad input, after which
  /// the reader can still be used.
  virtual Property stored_property(std::size_t index) = 0;
  virtual Property property(const Source& text) = 0;
  virtual Expr expression(const Source& text) = 0;

  /// `criteria` are the texts of the properties and expressions that must remain valid in a slice.
  /// This reader must already have read them.
  [[nodiscard]] virtual Outline outline(const std::vector<Span>& criteria) const = 0;
  [[nodiscard]] virtual Amendments amendments(const Remainder& remainder) const = 0;
  [[nodiscard]] virtual MutationSites mutation_sites() const = 0;
};

}  // namespace sosie
