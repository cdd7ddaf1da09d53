#include "report/html/page.hpp"

#include <fmt/core.h>

#include "report/displayable.hpp"
#include "report/html/plot.hpp"
#include "support/text.hpp"

namespace sosie::report::html {
namespace {

constexpr std::string_view document_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2530; background: #fff;
       max-width: 1320px; margin: 0 auto; padding: 20px 24px 48px; overflow-wrap: anywhere; }
h1 { font-size: 22px; margin: 0 0 14px; }
h1 small { display: block; font-size: 13px; font-weight: 400; color: #5b6876; }
h2 { font-size: 17px; margin: 30px 0 8px; }
p { margin: 6px 0; }
pre { font-size: 13px; white-space: pre-wrap; margin: 6px 0; }
.listing { font: 13px/1.5 ui-monospace, monospace; tab-size: 4; margin: 8px 0; }
.listing div { white-space: pre-wrap; padding-left: 8ch; text-indent: -8ch; }
.listing i { display: inline-block; width: 6ch; margin-right: 2ch; text-indent: 0; text-align: right;
             font-style: normal; color: #8794a3; user-select: none; }
.dim { color: #aab3bd; }
.sampled { background: #fdeed8; color: #a08b6c; }
.killed, .survived { font: 11px system-ui, sans-serif; padding: 1px 6px; margin-left: 4px;
                     border-radius: 8px; white-space: nowrap; background: #dcefdc; }
.survived { background: #fadcd9; }
.drawing svg { width: auto; max-width: 100%; height: auto; }
.lead { font-size: 18px; font-weight: 600; }
.note { border-left: 3px solid #eea03c; padding: 2px 10px; background: #fdf6ec; }
.row { display: flex; flex-wrap: wrap; gap: 12px 28px; align-items: flex-start; margin-top: 14px; }
.row > * { flex: 1 1 440px; min-width: 0; }
.row > figure { max-width: 640px; }
.row > .table { flex: 4 1 760px; }
.table { overflow: auto; max-height: 760px; margin: 8px 0; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 8px; border-bottom: 1px solid #e3e8ee; text-align: right; white-space: nowrap; }
th { position: sticky; top: 0; background: #fff; color: #5b6876; font-weight: 600;
     white-space: normal; overflow-wrap: normal; }
.text { text-align: left; }
td.text { white-space: normal; min-width: min(20ch, 14vw); max-width: 48ch; }
td.text:last-child { min-width: 12ch; }
td.text:empty { min-width: 0; }
.swatch { display: block; width: 11px; height: 11px; border-radius: 50%; border: 1px solid #8794a3; }
figure { margin: 0; }
figcaption { font-size: 13px; color: #5b6876; }
svg { width: 100%; height: auto; display: block; font-size: 12px; }
svg text { fill: #1c2530; }
</style>
)";

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : displayable(text)) {
    const bool is_markup = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    safe += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return safe;
}

Page::Page(std::ostream& out, const std::string& command, const std::string& subject) : out_(out) {
  Page::begin(command, subject);
}

void Page::begin(const std::string& command, const std::string& subject) {
  out_ << document_head
       << fmt::format(
              "<title>{1}: sosie {0}</title>\n</head>\n<body>\n"
              "<h1><small>sosie {0}</small>{1}</h1>\n",
              command, escaped(subject));
}

void Page::element(std::string_view tag, std::string_view style, const std::string& text) {
  out_ << fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                      style.empty() ? "" : fmt::format(R"( class="{}")", style), escaped(text));
}

void Page::heading(const std::string& text) {
  element("h2", "", text);
}

void Page::lead(const std::string& text) {
  element("p", "lead", text);
}

void Page::paragraph(const std::string& text) {
  element("p", "", text);
}

void Page::code(const std::string& text) {
  element("pre", "", text);
}

void Page::listing(const Listing& lines) {
  out_ << "<div class=\"listing\">\n";
  for (std::size_t at = 0; at < lines.size(); ++at) {
    out_ << fmt::format("<div><i>{}</i>", at + 1);
    for (const auto& [text, style] : lines[at]) {
      out_ << (style.empty() ? escaped(text)
                             : fmt::format(R"(<span class="{}">{}</span>)", style, escaped(text)));
    }
    out_ << "</div>\n";
  }
  out_ << "</div>\n";
}

void Page::notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) {
    element(note.find('\n') == note.npos ? "p" : "pre", "note", note);
  }
}

void Page::table(const Row& head_row, const std::vector<bool>& is_text,
                 const std::vector<Row>& rows, const std::vector<std::string>& swatches) {
  const auto cells = [&](std::string_view tag, const Row& row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      element(tag, is_text[column] ? "text" : "", row[column]);
    }
    out_ << "</tr>\n";
  };
  out_ << R"(<div class="table"><table><tr>)" << (swatches.empty() ? "" : "<th></th>");
  cells("th", head_row);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    out_ << "<tr>";
    if (!swatches.empty()) {
      out_ << fmt::format(R"(<td><span class="swatch" style="background:{}"></span></td>)",
                          swatches[row]);
    }
    cells("td", rows[row]);
  }
  out_ << "</table></div>\n";
}

void Page::table(const Row& head_row, const std::vector<bool>& is_text,
                 const std::vector<Row>& rows) {
  table(head_row, is_text, rows, {});
}

void Page::plot(const mutation::Plot& plot, const std::string& first, const std::string& second,
                const std::string& caption) {
  figure(drawing_of(plot, first, second), caption);
}

void Page::grid(const Grid& grid) {
  if (grid.rows.size() > 1) {
    if (!grid.title.empty()) {
      heading(grid.title);
    }
    table(grid.rows.front(), grid.is_text, {grid.rows.begin() + 1, grid.rows.end()});
  }
}

void Page::drawing(const std::string& svg) {
  out_ << "<div class=\"drawing\">" << displayable(svg) << "</div>\n";
}

void Page::figure(const std::string& svg, const std::string& caption) {
  out_ << "<figure>\n" << svg;
  element("figcaption", "", caption);
  out_ << "</figure>\n";
}

void Page::begin_row() {
  out_ << "<div class=\"row\">\n";
}

void Page::end_row() {
  out_ << "</div>\n";
}

void Page::finish() {
  out_ << "</body>\n</html>\n";
}

}  // namespace sosie::report::html
