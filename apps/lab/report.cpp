#include "apps/lab/report.hpp"

#include <algorithm>

#include "apps/lab/detail/page.hpp"
#include "apps/lab/detail/run_csv.hpp"
#include "apps/lab/detail/study_plots.hpp"
#include "apps/lab/detail/summary.hpp"
#include "problems/common/svg.hpp"

namespace ferz::lab {
namespace {

/// The names of a row are one cell, so that they can stay in view together.
std::string html_table(const detail::RunTable& table) {
  std::string html = "<div class=\"table\" tabindex=\"0\"><table>\n";
  for (const Row& row : table.rows) {
    const bool heads = &row == &table.rows.front();
    html += fmt::format("<tr><th scope=\"{}\"><div>", heads ? "col" : "row");
    for (const std::string& name : std::span(row).first(table.name_columns)) {
      html += fmt::format("<span>{}</span>", escape_xml(name));
    }
    html += "</div></th>";
    for (const std::string& cell : std::span(row).subspan(table.name_columns)) {
      html += fmt::format("<{0}>{1}</{0}>", heads ? "th" : "td", escape_xml(cell));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

}  // namespace

std::string table(std::span<const Run> runs) {
  auto [rows, name_columns] = detail::table_rows(detail::Summary(runs));
  // Figures go to the right even where they have words.
  for (auto column = name_columns; column + 1 < rows.front().size(); ++column) {
    std::size_t width = 0;
    for (const Row& row : rows) width = std::max(width, row[column].size());
    for (Row& row : rows) row[column].insert(0, width - row[column].size(), ' ');
  }
  return format_table(rows);
}

std::string html_report(std::span<const Run> runs, std::string_view title) {
  std::string body =
      "<p>A <b>node</b> is one value tried for a variable, a <b>failure</b> is a node that failed "
      "at once, and a <b>check</b> is one test of values against a constraint. A run that hit its "
      "limit counts with what it had reached, so its mean is <b>at least</b> what is "
      "shown.</p>\n<div class=\"plots\">\n";
  for (const auto& [name, plot] : detail::plots(runs)) {
    body += fmt::format("<figure id=\"{}\">\n{}</figure>\n", name, detail::svg(plot));
  }
  body += fmt::format("</div>\n<h2>{} {}</h2>\n", runs.size(), runs.size() == 1 ? "run" : "runs");
  body += html_table(detail::table_rows(detail::Summary(runs)));
  body +=
      "<p>A row of several runs gives their means. "
      "~ marks an estimate, and the error is the 95% interval of its nodes.</p>\n";
  return detail::html_page(title, "report.css", body);
}

std::string csv(std::span<const Run> runs) {
  std::string text = detail::csv_header();
  for (const Run& run : runs) text += detail::csv_row(run);
  return text;
}

}  // namespace ferz::lab
