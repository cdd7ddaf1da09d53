#include "subjects/machine/testing/test_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <utility>

#include "formats/json/document.hpp"
#include "formats/lts/aut.hpp"
#include "lts/directions.hpp"
#include "lts/subsets.hpp"
#include "lts/verdicts.hpp"
#include "support/files.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using Json = nlohmann::ordered_json;

/// Suites with waits have a format of their own, since a reader of the first would take a wait for
/// an input.
constexpr int first_format = 1;
constexpr int format_with_waits = 2;

int format_for(const std::vector<TestGraph>& tests) {
  const bool waits = std::ranges::any_of(tests, [](const TestGraph& test) {
    return std::ranges::any_of(test.nodes,
                               [](const TestGraph::Node& node) { return node.wait > 0; });
  });
  return waits ? format_with_waits : first_format;
}

bool is_json(const std::string& path) {
  return lower_case(path).ends_with(".json");
}

/// Replaces a `?` or `!` at either end of a label with the prefix `ctr` or `obs`.
std::string with_prefix(const std::string& text) {
  if (text.size() < 2 || text.starts_with("ctr ") || text.starts_with("obs ")) {
    return text;
  }
  for (const std::size_t place : {std::size_t{0}, text.size() - 1}) {
    if (text[place] == '?' || text[place] == '!') {
      return (text[place] == '?' ? "ctr " : "obs ") + std::string(text).erase(place, 1);
    }
  }
  return text;
}

/// Returns nothing if the label has no direction, or is a delay or a wait with an invalid time.
std::optional<Label> label_for(const std::string& written, Alphabet& alphabet) {
  const std::string text = with_prefix(written);
  if (text == "i" || text == "tau") {
    return lts::internal;
  }
  if (text == "obs " + std::string(lts::quiescence_text)) {
    return alphabet.quiescence();
  }
  if (error_in_delay(text)) {
    return std::nullopt;
  }
  if (text.starts_with("ctr ") || text == lts::quiescence_text || text == lts::otherwise_text) {
    return alphabet.add(text);
  }
  if (!text.starts_with("obs ")) {
    return std::nullopt;
  }
  const std::optional<Milliseconds> delay = delay_named(text.substr(text.find(' ') + 1));
  return delay ? alphabet.delay(*delay) : alphabet.add(text);
}

std::string objection_to(const std::string& text) {
  if (auto cause = error_in_delay(with_prefix(text))) {
    return *cause;
  }
  return fmt::format(
      "nothing tells whether `{}` is an input or an output; a test's labels begin with "
      "`ctr ` and `obs `, or with `?` and `!`",
      text);
}

TestGraph finished(lts::Graph graph, const std::string& path, std::string name,
                   const Alphabet& alphabet, const lts::Budget& budget) {
  lts::Subsets sets(graph, lts::Steps::visible, budget);
  TestGraph test = test_of(explored(sets, budget), path, alphabet);
  test.name = std::move(name);
  return test;
}

TestGraph read_aut_test(const std::string& path, std::string name, Alphabet& alphabet,
                        const lts::Budget& budget) {
  formats::AutScanner scanner(path);
  lts::GraphBuilder graph;
  while (const std::optional<formats::AutScanner::Row> row = scanner.next()) {
    const std::string text = formats::label_text(row->label);
    const std::optional<Label> label = label_for(text, alphabet);
    if (!label) {
      const bool is_purpose = lower_case(text) == "accept" || lower_case(text) == "refuse";
      throw InputError::about_file(
          fmt::format("{}:{}", path, scanner.line()),
          is_purpose ? "this is a test purpose; `generate --purpose` makes a test of it"
                     : objection_to(text));
    }
    graph.add(row->source, *label, row->target);
  }
  return finished(graph.finish(scanner.initial()), path, std::move(name), alphabet, budget);
}

const std::vector<json::Node>& tests_in(const json::Node& suite) {
  const json::Node* format =
      suite.is(json::Node::Kind::object) ? suite.find("suite_format") : nullptr;
  if (format == nullptr) {
    throw InputError(suite.span, "this is no suite of tests: it has no `suite_format`");
  }
  if (format->text != std::to_string(first_format) &&
      format->text != std::to_string(format_with_waits)) {
    throw InputError(format->span, fmt::format("this Sosie reads suites of format {} and {}",
                                               first_format, format_with_waits));
  }
  return suite.at("tests").elements();
}

lts::Graph graph_in(const json::Node& test, Alphabet& alphabet) {
  const std::vector<json::Node>& nodes = test.at("nodes").elements();
  if (nodes.empty()) {
    throw InputError(test.span, "this test has no node");
  }
  lts::Graph graph;
  for (const json::Node& node : nodes) {
    node.allow_only({"verdict", "steps"});
    if (const json::Node* verdict = node.find("verdict")) {
      const std::string& name = verdict->string();
      if (name != "pass" && name != "fail" && name != "inconclusive") {
        throw InputError(verdict->span, "a verdict is `pass`, `fail` or `inconclusive`");
      }
      graph.add(alphabet.output(name), static_cast<lts::State>(nodes.size()));
    }
    for (const json::Node& step : node.list("steps")) {
      const std::optional<Label> label = label_for(step.at("label").string(), alphabet);
      const std::int64_t next = parse_integer(step.at("next").text).value_or(-1);
      if (!label) {
        throw InputError(step.at("label").span, objection_to(step.at("label").string()));
      }
      if (next < 0 || next >= std::ssize(nodes)) {
        throw InputError(step.at("next").span,
                         fmt::format("the nodes of this test are 0 to {}", nodes.size() - 1));
      }
      graph.add(*label, static_cast<lts::State>(next));
    }
    graph.close_state();
  }
  graph.close_state();
  return graph;
}

std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Formats the nodes of a test as JSON, one on each line.
std::string nodes_of(const TestGraph& test, Alphabet& alphabet) {
  const lts::Graph graph = graph_of(test, alphabet);
  std::vector<std::string> lines;
  for (lts::State at = 0; at < test.nodes.size(); ++at) {
    Json steps = Json::array();
    for (const auto& [label, target] : graph.from(at)) {
      steps.push_back({{"label", alphabet.text(label)}, {"next", target}});
    }
    const std::optional<TestVerdict> verdict = test.nodes[at].verdict;
    lines.push_back("        " +
                    dump(verdict ? Json{{"verdict", name_of(*verdict)}} : Json{{"steps", steps}}));
  }
  return join(lines, ",\n");
}

}  // namespace

bool holds_only_traces(const std::string& path) {
  std::set<std::string> endings;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(path, ignored)) {
    endings.insert(lower_case(entry.path().extension().string()));
  }
  return is_json(path) || lower_case(path).ends_with(".aut") ||
         (endings.contains(".aut") && !endings.contains(".csv"));
}

std::vector<TestGraph> read_tests(const std::vector<std::string>& paths, Alphabet& alphabet,
                                  const lts::Budget& budget) {
  const std::vector<std::string> files = files_in(paths, ".aut");
  const std::vector<std::string> names = short_names(files);
  std::vector<TestGraph> tests;
  for (std::size_t at = 0; at < files.size(); ++at) {
    if (!is_json(files[at])) {
      tests.push_back(read_aut_test(files[at], names[at], alphabet, budget));
      continue;
    }
    Sources sources;
    const json::Node suite = json::read(sources.load_table(files[at]));
    for (const json::Node& test : tests_in(suite)) {
      const std::string prefix = files.size() > 1 ? names[at] + "/" : "";
      tests.push_back(finished(graph_in(test, alphabet), files[at],
                               prefix + test.at("name").string(), alphabet, budget));
    }
  }
  return tests;
}

std::string aut_of(const TestGraph& test, Alphabet& alphabet) {
  std::ostringstream text;
  formats::write_aut(text, graph_of(test, alphabet), alphabet.labels(), /*writes_tau=*/false);
  return text.str();
}

std::string json_of(const std::vector<TestGraph>& tests,
                    const std::vector<std::vector<std::string>>& kills, const std::string& subject,
                    Alphabet& alphabet) {
  constexpr std::string_view entry = R"(
    {{
      "name": {},
      "digest": "{}",
      "kills": {},
      "nodes": [
{}
      ]
    }})";
  std::vector<std::string> entries(tests.size());
  for (std::size_t at = 0; at < tests.size(); ++at) {
    entries[at] =
        fmt::format(entry, dump(tests[at].name), stable_hash_of(aut_of(tests[at], alphabet)),
                    dump(kills[at]), nodes_of(tests[at], alphabet));
  }
  const std::string list = "[" + join(entries, ",") + "\n  ]";
  return fmt::format(
      "{{\n  \"suite_format\": {},\n  \"subject\": {},\n  \"digest\": \"{}\",\n  \"tests\": "
      "{}\n}}\n",
      format_for(tests), dump(subject), stable_hash_of(dump(Json::parse(list))), list);
}

EarlierSuite earlier_suite(const std::string& path) {
  Sources sources;
  const Source& source = sources.load_table(path);
  const json::Node suite = json::read(source);
  EarlierSuite earlier;
  for (const json::Node& test : tests_in(suite)) {
    if (const json::Node* digest = test.find("digest")) {
      earlier.digests[test.at("name").string()] = digest->text;
    }
  }
  const Json whole = Json::parse(source.text, nullptr, /*allow_exceptions=*/false);
  const json::Node* digest = suite.find("digest");
  if (digest == nullptr || whole.is_discarded() ||
      digest->text != stable_hash_of(dump(whole["tests"]))) {
    throw InputError(suite.at("tests").span, "these tests are not as they were generated");
  }
  earlier.subject = suite.at("subject").string();
  return earlier;
}

}  // namespace sosie::machines
