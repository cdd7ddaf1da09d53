// A recursive-descent parser for DOT. It flattens subgraphs, and gives each node and edge the
// default attributes that are in force where it is first written. It does not use the shared lexer,
// since DOT's quoted strings span lines and its HTML labels nest.

#include "formats/lts/dot_syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <memory>
#include <set>
#include <tuple>
#include <unordered_map>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::formats::dot {
namespace {

bool is_of_name(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || byte >= 0x80U || letter == '_' || letter == '.';
}

class DotScanner {
 public:
  explicit DotScanner(const Source& source) : source_(source), text_(source.text) { skip_blanks(); }

  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
  [[nodiscard]] bool sees(std::string_view symbol) const {
    return text_.substr(at_).starts_with(symbol);
  }
  [[nodiscard]] Span here() const { return span_of(at_, std::min(at_ + 1, text_.size())); }

  bool accept(std::string_view symbol) {
    if (!sees(symbol)) {
      return false;
    }
    move_to(at_ + symbol.size());
    return true;
  }

  bool accept_keyword(std::string_view word) {
    const std::size_t end = at_ + word.size();
    if (end > text_.size() || lower_case(text_.substr(at_, word.size())) != word ||
        is_of_name(source_.text[end])) {
      return false;
    }
    move_to(end);
    return true;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) {
      fail(fmt::format("`{}`", symbol));
    }
  }

  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError(here(),
                     fmt::format("expected {}{}", expected, at_end() ? ", but the file ends" : ""));
  }

  Value value(std::string_view what) {
    if (sees("\"")) {
      Value whole = quoted();
      while (accept("+")) {
        whole.text += sees("\"") ? quoted().text : value("a text").text;
      }
      return whole;
    }
    if (sees("<")) {
      return html();
    }
    const std::size_t begin = at_;
    std::size_t end = at_ + (sees("-") && is_of_name(source_.text[at_ + 1]) ? 1 : 0);
    while (is_of_name(source_.text[end])) {
      ++end;
    }
    if (end == begin) {
      fail(what);
    }
    move_to(end);
    return {std::string(text_.substr(begin, end - begin)), false, span_of(begin, end)};
  }

 private:
  [[nodiscard]] Span span_of(std::size_t begin, std::size_t end) const {
    return {&source_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }

  void move_to(std::size_t place) {
    at_ = place;
    skip_blanks();
  }

  void skip_blanks() {
    while (!at_end()) {
      if (sees("//") || sees("#")) {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      } else if (sees("/*")) {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == text_.npos) {
          throw InputError(here(), "this comment is never closed");
        }
        at_ = end + 2;
      } else if (std::isspace(static_cast<unsigned char>(text_[at_])) != 0) {
        ++at_;
      } else {
        break;
      }
    }
  }

  /// Resolves only escaped quotation marks and line breaks, since other escapes have a meaning only
  /// in labels.
  Value quoted() {
    const Span opening = here();
    std::string text;
    for (++at_; !sees("\""); ++at_) {
      if (at_end()) {
        throw InputError(opening, "this quotation is never closed");
      }
      if (sees("\\\n") || sees("\\\r\n")) {
        at_ = text_.find('\n', at_);
        continue;
      }
      if (sees("\\\\")) {
        text += text_[at_++];
      } else if (sees("\\\"")) {
        ++at_;
      }
      text += text_[at_];
    }
    const Span span = span_of(opening.begin, at_ + 1);
    move_to(at_ + 1);
    return {text, false, span};
  }

  Value html() {
    const std::size_t begin = at_;
    int depth = 0;
    for (std::size_t end = begin; end < text_.size(); ++end) {
      depth += static_cast<int>(text_[end] == '<') - static_cast<int>(text_[end] == '>');
      if (depth == 0) {
        move_to(end + 1);
        return {std::string(text_.substr(begin + 1, end - begin - 1)), true,
                span_of(begin, end + 1)};
      }
    }
    throw InputError(here(), "this HTML label is never closed");
  }

  const Source& source_;
  std::string_view text_;
  std::size_t at_ = 0;
};

void override_with(Attributes& attributes, const Attributes& others) {
  for (const auto& [key, value] : others) {
    attributes[key] = value;
  }
}

class DotParser {
 public:
  explicit DotParser(const Source& source) : in_(source) {}

  Drawing run() {
    is_strict_ = in_.accept_keyword("strict");
    if (!in_.accept_keyword("digraph")) {
      in_.fail(in_.sees("graph") ? "`digraph`: an undirected graph is no transition system"
                                 : "`digraph`");
    }
    if (!in_.sees("{")) {
      made_.name = in_.value("`{`").text;
    }
    Subgraph root;
    block(root, {});
    if (!in_.at_end()) {
      in_.fail("the end of the file, after its one graph");
    }
    made_.attributes = std::move(root.attributes);
    return std::move(made_);
  }

 private:
  struct Defaults {
    Attributes of_nodes;
    Attributes of_edges;
  };

  using Ends = std::set<std::size_t>;

  /// A subgraph with a name may be opened again, and then keeps its attributes, defaults and nodes.
  struct Subgraph {
    Attributes attributes;
    Defaults defaults;
    Ends nodes;
    std::map<std::string, std::unique_ptr<Subgraph>> named;
  };

  /// `defaults` are those of the enclosing graph.
  void block(Subgraph& graph, Defaults defaults) {
    const DepthGuard guard(depth_, limits::nesting, in_.here());
    override_with(defaults.of_nodes, graph.defaults.of_nodes);
    override_with(defaults.of_edges, graph.defaults.of_edges);
    in_.expect("{");
    while (!in_.accept("}")) {
      if (in_.accept_keyword("node")) {
        override_with(graph.defaults.of_nodes, read_attributes());
        override_with(defaults.of_nodes, graph.defaults.of_nodes);
      } else if (in_.accept_keyword("edge")) {
        override_with(graph.defaults.of_edges, read_attributes());
        override_with(defaults.of_edges, graph.defaults.of_edges);
      } else if (in_.accept_keyword("graph")) {
        override_with(graph.attributes, read_attributes());
      } else if (!in_.accept(";")) {
        statement(graph, defaults);
      }
    }
  }

  Attributes read_attributes() {
    Attributes attributes;
    while (in_.accept("[")) {
      while (!in_.accept("]")) {
        const Value key = in_.value("an attribute, or `]`");
        attributes[key.text] =
            in_.accept("=") ? in_.value("a value") : Value{"true", false, key.span};
        if (!in_.accept(",")) {
          in_.accept(";");
        }
      }
    }
    return attributes;
  }

  std::size_t node_named(const Value& name, const Defaults& defaults) {
    const auto [entry, is_new] = numbers_.emplace(name.text, made_.nodes.size());
    if (is_new) {
      made_.nodes.push_back({name, defaults.of_nodes});
    }
    while (in_.accept(":")) {
      in_.value("a port");
    }
    return entry->second;
  }

  Ends subgraph(Subgraph& parent, const Defaults& defaults) {
    if (in_.sees("{")) {
      Subgraph nameless;
      block(nameless, defaults);
      return std::move(nameless.nodes);
    }
    std::unique_ptr<Subgraph>& graph = parent.named[in_.value("`{`").text];
    if (!graph) {
      graph = std::make_unique<Subgraph>();
    }
    block(*graph, defaults);
    return graph->nodes;
  }

  /// Reads a list of nodes, or else an attribute `name = value` of the graph, for which it returns
  /// no node.
  Ends node_list(Subgraph& graph, const Defaults& defaults) {
    Ends nodes;
    do {
      const Value name = in_.value("a node, or `}`");
      if (nodes.empty() && in_.accept("=")) {
        graph.attributes[name.text] = in_.value("a value");
        break;
      }
      nodes.insert(node_named(name, defaults));
    } while (in_.accept(","));
    return nodes;
  }

  void statement(Subgraph& graph, const Defaults& defaults) {
    const Span start = in_.here();
    std::vector<Ends> chain;
    bool is_subgraph = false;
    do {
      is_subgraph = in_.accept_keyword("subgraph") || in_.sees("{");
      chain.push_back(is_subgraph ? subgraph(graph, defaults) : node_list(graph, defaults));
      graph.nodes.insert(chain.back().begin(), chain.back().end());
    } while (in_.accept("->"));
    if (in_.sees("--")) {
      in_.fail("`->`, since a transition has a direction");
    }
    const Attributes attributes = read_attributes();
    if (chain.size() == 1 && !is_subgraph) {
      for (const std::size_t node : chain[0]) {
        override_with(made_.nodes[node].attributes, attributes);
      }
    }
    for (std::size_t link = 1; link < chain.size(); ++link) {
      for (const std::size_t source : chain[link - 1]) {
        for (const std::size_t target : chain[link]) {
          add_edge({source, target, defaults.of_edges, start}, attributes);
        }
      }
    }
  }

  /// A repeated edge in a strict graph, or one with the same `key`, only changes the attributes of
  /// the earlier edge.
  void add_edge(Edge edge, const Attributes& attributes) {
    if (++written_edges_ > limits::dot_edges) {
      throw InputError(edge.span, fmt::format("a DOT file may have at most {} edges",
                                              with_commas(limits::dot_edges)));
    }
    std::size_t position = made_.edges.size();
    if (is_strict_ || attributes.contains("key")) {
      const std::string key = is_strict_ ? "" : attributes.at("key").text;
      position =
          positions_.emplace(std::tuple(edge.source, edge.target, key), position).first->second;
    }
    if (position == made_.edges.size()) {
      made_.edges.push_back(std::move(edge));
    }
    override_with(made_.edges[position].attributes, attributes);
  }

  DotScanner in_;
  Drawing made_;
  bool is_strict_ = false;
  std::unordered_map<std::string, std::size_t> numbers_;
  /// The positions of the edges that can be named again, by their source, target and key.
  std::map<std::tuple<std::size_t, std::size_t, std::string>, std::size_t> positions_;
  std::int64_t written_edges_ = 0;
  int depth_ = 0;
};

}  // namespace

std::string attribute_of(const Attributes& attributes, const std::string& key) {
  const auto found = attributes.find(key);
  return found == attributes.end() ? "" : found->second.text;
}

Drawing parse(const Source& source) {
  return DotParser(source).run();
}

}  // namespace sosie::formats::dot
