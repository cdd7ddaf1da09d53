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

/// Values for constants from the command line. It remembers which were asked for.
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
  /// For a name that a property uses and nothing declares: its given value, typed by its looks.
  std::optional<Expr> undeclared(const Name& name);
  [[nodiscard]] const std::map<std::string, Expr>& undeclared_values() const { return undeclared_; }
  /// Throws `InputError` if a value was given for something that is no constant.
  void require_all_used() const;

 private:
  std::map<std::string, std::string> values_;
  std::set<std::string> declared_;
  std::map<std::string, Expr> undeclared_;
};

/// The error for constants that are needed and have no value.
[[noreturn]] void refuse_undefined_constants(const std::vector<Name>& names);

struct ReadOptions {
  GivenConstants constants = {};
  const Source* properties = nullptr;  ///< a file of properties beside the model
  bool resolve_uniformly = false;      ///< read an mdp as a dtmc
  /// The file of properties may then have been written for the whole model.
  bool is_slice = false;
  /// They come from the record of a slice, and not from a file.
  bool are_properties_recorded = false;
};

/// What a slice leaves of a model's file.
struct Remainder {
  const Outline& outline;
  const std::vector<bool>& kept;  ///< for each part
  const std::vector<Property>& goals;
  const std::vector<Span>& criteria;  ///< as for the outline
  /// The constituents that stay and must not act, as in `robot[2..5]`.
  std::vector<std::string> idle = {};

  [[nodiscard]] bool keeps(const Span& span) const { return kept[outline.part_at(span)]; }
};

/// What makes a remainder a model that runs as it is.
struct Amendments {
  std::vector<Edit> edits;                    ///< beside the cuts
  std::vector<std::string> definitions = {};  ///< for its record
  /// If the record cannot simply open the file.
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

  /// One entry for each stored property; empty for one without a name.
  [[nodiscard]] virtual std::vector<std::string> stored_names() const = 0;
  /// These three throw `InputError`, after which the reader can still be used.
  virtual Property stored_property(std::size_t index) = 0;
  virtual Property property(const Source& text) = 0;
  virtual Expr expression(const Source& text) = 0;

  /// `criteria` are the texts of the properties and expressions, all read before, that a slice must
  /// still be able to read.
  [[nodiscard]] virtual Outline outline(const std::vector<Span>& criteria) const = 0;
  [[nodiscard]] virtual Amendments amendments(const Remainder& remainder) const = 0;
  [[nodiscard]] virtual MutationSites mutation_sites() const = 0;
};

}  // namespace sosie
