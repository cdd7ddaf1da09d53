#pragma once

#include <array>
#include <ostream>

#include "formats/lts/line_reader.hpp"
#include "lts/graph.hpp"
#include "lts/purpose.hpp"
#include "lts/relabelling.hpp"

/// Reads the Aldebaran (.aut) format of CADP, mCRL2 and LTSmin row by row. Its functions and the
/// readers below throw `InputError`.
namespace sosie::formats {

class AutScanner {
 public:
  struct Row {
    lts::State source = 0;
    std::string_view label;
    lts::State target = 0;
  };

  /// Reads the header.
  explicit AutScanner(const std::string& path);

  /// The row's label is valid until the next call.
  std::optional<Row> next();

  [[nodiscard]] lts::State initial() const { return initial_; }
  [[nodiscard]] std::int64_t transitions() const { return transitions_; }
  [[nodiscard]] std::int64_t line() const { return lines_.number(); }

 private:
  [[nodiscard]] std::array<std::string_view, 3> fields_of(std::string_view text,
                                                          std::string_view form) const;
  [[nodiscard]] std::int64_t number_in(std::string_view field, std::string_view what) const;
  [[nodiscard]] lts::State state_in(std::string_view field) const;

  LineReader lines_;
  std::int64_t states_ = 0;
  std::int64_t transitions_ = 0;
  lts::State initial_ = 0;
  std::int64_t rows_ = 0;
};

/// Returns a label as UTF-8. Text that is not valid UTF-8 is read as Windows-1252.
std::string label_text(std::string_view written);

lts::Graph read_aut(const std::string& path, const lts::LabelMaker& label_for,
                    const lts::Budget& budget);

/// Reads a test purpose. Its spans point into `sources`, which must outlive it.
lts::Purpose read_purpose(const std::string& path, Sources& sources);

/// The internal label is written as `"tau"` if `writes_tau` is set, and otherwise as `i`.
void write_aut(std::ostream& out, const lts::Graph& graph, const lts::Labels& labels,
               bool writes_tau);

}  // namespace sosie::formats
