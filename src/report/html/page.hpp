#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "report/table.hpp"
#include "subjects/report.hpp"

/// Reports. A page is one file with inline SVG: it has no script, and loads nothing.
namespace sosie::report::html {

/// Text that is safe between tags and in a quoted attribute.
std::string escaped(std::string_view text);

using subjects::describe_call;
using subjects::Listing;
using subjects::Stretch;

/// Writes a page from top to bottom. Whatever it is given as text, it escapes.
class Page final : public subjects::PageWriter {
 public:
  /// The page must be given its title with `begin`.
  explicit Page(std::ostream& out) : out_(out) {}
  Page(std::ostream& out, const std::string& command, const std::string& subject);

  void begin(const std::string& command, const std::string& subject) override;
  void heading(const std::string& text) override;
  void lead(const std::string& text) override;
  void paragraph(const std::string& text) override;
  void code(const std::string& text) override;
  void listing(const Listing& lines) override;
  void notes(const std::vector<std::string>& notes) override;
  void table(const Row& head, const std::vector<bool>& is_text,
             const std::vector<Row>& rows) override;
  /// `swatches` are colours to put before each row.
  void table(const Row& head, const std::vector<bool>& is_text, const std::vector<Row>& rows,
             const std::vector<std::string>& swatches);
  void grid(const Grid& grid) override;
  void plot(const mutation::Plot& plot, const std::string& first, const std::string& second,
            const std::string& caption) override;
  void transition_system(const lts::Graph& graph, const lts::Labels& labels) override;
  void begin_row() override;
  void end_row() override;

  void figure(const std::string& svg, const std::string& caption);
  /// A drawing that keeps its own size, as far as there is room.
  void drawing(const std::string& svg);
  void finish();

 private:
  void element(std::string_view tag, std::string_view style, const std::string& text);

  std::ostream& out_;
};

}  // namespace sosie::report::html
