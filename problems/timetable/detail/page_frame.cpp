#include "problems/timetable/detail/page_frame.hpp"

#include <algorithm>
#include <set>

#include "problems/common/detail/names.hpp"
#include "problems/common/svg.hpp"
#include "problems/timetable/detail/words.hpp"

namespace ferz::timetable::detail {
namespace {

constexpr std::string_view page_style = R"(
* { box-sizing: border-box; print-color-adjust: exact; }
body { font: 15px/1.35 system-ui, sans-serif; color: #1b1f24; background: #fff;
  max-width: 70rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere; }
h1 { margin: .4rem 0; } h2 { margin: 2rem 0 .5rem; } h3 { margin: 1.2rem 0 .4rem; }
a { color: #0b57a4; } nav p { margin: .3rem 0; } nav a { margin-right: .5rem; display: inline-block; }
.partial { border: 2px solid #b3261e; background: #fdecea; padding: .2rem 1rem; }
.mark { color: #b3261e; font-weight: normal; }
.frame { overflow-x: auto; clear: both; }
table { border-collapse: collapse; width: 100%; overflow-wrap: break-word; }
th, td { border: 1px solid #b8bec6; padding: .25rem .4rem; text-align: start; vertical-align: top; }
th { background: #eef0f3; }
.week { table-layout: fixed; } .week td { height: 3rem; padding: 0; }
.week thead th:first-child { width: 4rem; }
.week td div { padding: .25rem .4rem; } .week td div + div { border-top: 1px dashed #8a929c; }
.week small { display: block; } .week small bdi { display: inline-block; }
.week .break { background: #e3e5e8; }
.small { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(28rem, 100%), 1fr)); gap: 0 1.5rem; }
section { break-inside: avoid; } section > button { float: inline-end; }
.moved { outline: 2px solid #b84a00; outline-offset: -2px; } .moved em { color: #8a3700; font-size: smaller; }
.week tbody th small { font-weight: normal; }
.imprint { display: none; font-weight: normal; font-size: 10pt; float: inline-end; }
#search { font: inherit; font-size: 16px; padding: .5rem; width: min(100%, 24rem); margin: .4rem .6rem .4rem 0; }
.searching :is(nav, .notes), .searching .chapter:not(:has(section:not([hidden]))) { display: none; }
@page { size: landscape; margin: 12mm; }
@media print {
  nav, .chapter > h2, button, #search, #found, header:not(:has(.partial)) { display: none; }
  .tight td div { padding: 1px .3rem; } .tight td small { display: inline; margin-inline-start: .4em; }
  .imprint { display: block; } h3 { margin-top: 0; } .frame { zoom: var(--scale, 1); }
  body:has(.alone) :is(header, .notes, section:not(.alone), .chapter:not(:has(.alone))) { display: none; }
  body:has(.alone) :is(.chapter, section) { break-before: auto !important; }
  body { max-width: none; padding: 0; font-size: 10pt; }
  .chapter, .large section + section, .notes { break-before: page; }
  header + .chapter { break-before: auto; }
  .week { min-width: 0 !important; } .week td { height: 2.2rem; } .frame { overflow: visible; }
}
)";

/// The contents list names no more than this in one chapter.
constexpr std::size_t most_links = 300;

std::string html_list(const std::vector<std::string>& sentences) {
  std::string html = "<ul>\n";
  for (const std::string& sentence : sentences) html += "<li>" + page_text(sentence) + "</li>\n";
  if (sentences.size() == Score::max_faults) html += "<li>There may be more.</li>\n";
  return html + "</ul>\n";
}

std::string partial_notice(const Problem& problem, const Handout& handout) {
  std::vector<std::string> sentences;
  sentences.reserve(handout.partial->unplaced.size());
  for (const auto& [event, obstacles] : handout.partial->unplaced)
    sentences.push_back(cited(problem.events[event]) + " is not placed: " + obstacles);
  const auto& faults = handout.partial->faults;
  sentences.insert(sentences.end(), faults.begin(), faults.end());
  return "<div class=\"partial\" role=\"alert\"><p><strong>This timetable is partial.</strong> The "
         "search stopped before it found a valid one.</p>\n" +
         html_list(sentences) + "</div>\n";
}

std::string compromise_notice(const Handout& handout) {
  return "<div class=\"partial\" role=\"alert\"><p><strong>This timetable breaks hard "
         "rules.</strong></p>\n" +
         html_list(handout.breaches) + "</div>\n";
}

/// A sheet's address comes from its name, so a link to it also suits the next version.
std::vector<std::string> anchors_of(const Chapter& chapter) {
  std::set<std::string> taken;
  std::vector<std::string> anchors;
  for (const PageSheet& sheet : chapter.sheets) {
    std::string stem = folded(chapter.heading);
    std::string name = folded(sheet.name);
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, ' ');
    for (const std::string_view word : split(name)) stem += fmt::format("-{}", word);
    std::string& anchor = anchors.emplace_back(stem);
    for (int copy = 2; !taken.insert(anchor).second; ++copy)
      anchor = fmt::format("{}--{}", stem, copy);
    anchor = escape_xml(anchor);
  }
  return anchors;
}

std::string contents_list(const std::vector<Chapter>& chapters, bool changed) {
  std::string html =
      R"(<input id="search" type="search" placeholder="Find a name" aria-label="Find a name" hidden>)"
      "<span id=\"found\" role=\"status\"></span>\n<nav>\n";
  for (const Chapter& chapter : chapters) {
    const auto& sheets = chapter.sheets;
    if (sheets.empty()) continue;
    html += fmt::format("<p><a href=\"#{}\"><strong>{}</strong></a>", folded(chapter.heading),
                        chapter.heading);
    const auto anchors =
        sheets.size() <= most_links ? anchors_of(chapter) : std::vector<std::string>();
    for (std::size_t s = 0; s < anchors.size(); ++s)
      html += fmt::format(" <a href=\"#{}\">{}</a>", anchors[s], page_text(sheets[s].name));
    html += "</p>\n";
  }
  html += R"(<p><a href="#wishes"><strong>Soft rules that were broken</strong></a>)";
  return html + (changed ? R"( <a href="#changes"><strong>Changes</strong></a>)" : "") +
         "</p>\n</nav>\n";
}

}  // namespace

std::string page_text(std::string_view text) { return "<bdi>" + escape_xml(text) + "</bdi>"; }

std::string framed_page(const Problem& problem, const Handout& handout,
                        const std::vector<Chapter>& chapters) {
  const bool partial = handout.partial != nullptr;
  std::string html = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta "
      "name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}{}</title>\n<style>{}</style>\n</head>\n<body>\n<header>\n<h1>{}</h1>\n",
      partial ? "Partial: " : "", escape_xml(handout.title), page_style, page_text(handout.title));
  if (partial) html += partial_notice(problem, handout);
  if (!handout.breaches.empty()) html += compromise_notice(handout);
  html += contents_list(chapters, !handout.changes.empty()) + "</header>\n";
  const std::string imprint =
      fmt::format("<span class=\"imprint\">{}{}</span>", page_text(handout.title),
                  handout.date.empty() ? "" : ", " + handout.date);
  const char* mark = partial                    ? " <span class=\"mark\">(partial)</span>"
                     : handout.breaches.empty() ? ""
                                                : " <span class=\"mark\">(breaks rules)</span>";
  for (const Chapter& chapter : chapters) {
    const auto& [heading, sheets, small] = chapter;
    if (sheets.empty()) continue;
    html += fmt::format("<div class=\"chapter\" id=\"{}\">\n<h2>{}</h2>\n<div class=\"{}\">\n",
                        folded(heading), heading, small ? "small" : "large");
    const auto anchors = anchors_of(chapter);
    for (std::size_t s = 0; s < sheets.size(); ++s) {
      html += fmt::format(
          "<section id=\"{}\">{}<h3>{}{}</h3>\n<div class=\"frame\"{}>{}</div></section>\n",
          anchors[s], imprint, page_text(sheets[s].name), mark,
          sheets[s].scale < 1 ? fmt::format(" style=\"--scale:{:.2f}\"", sheets[s].scale) : "",
          sheets[s].html);
    }
    html += "</div>\n</div>\n";
  }
  html += "<div class=\"notes\">\n<h2 id=\"wishes\">Soft rules that were broken</h2>\n";
  const Score& score = handout.score;
  html += score.blemishes.empty() ? "<p>None.</p>\n"
                                  : fmt::format("<p>Their weights add up to {}.</p>\n{}",
                                                score.cost, html_list(score.blemishes));
  if (!handout.changes.empty())
    html += "<h2 id=\"changes\">Changes</h2>\n" + html_list(handout.changes);
  return html + fmt::format("</div>\n<script>{}</script>\n</body>\n</html>\n", page_script());
}

}  // namespace ferz::timetable::detail
