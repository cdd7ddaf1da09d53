// Builds a JSON tree in which every value has its span in the source. nlohmann-json parses the text
// and reports each token through its SAX interface, but without a position. A cursor therefore
// advances by one token for each report. It needs no error handling, because the library has
// already validated that token.

#include "formats/json/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::json {
namespace {

using Kind = Node::Kind;

void require_kind(const Node& node, Kind kind, std::string_view what) {
  if (!node.is(kind)) {
    throw InputError(node.span, node.key.empty() ? fmt::format("expected {}", what)
                                                 : fmt::format("`{}` must be {}", node.key, what));
  }
}

bool is_between_tokens(char sign) {
  return sign == ' ' || sign == '\t' || sign == '\r' || sign == '\n' || sign == ',' || sign == ':';
}

bool is_bracket(char sign) {
  return sign == '{' || sign == '}' || sign == '[' || sign == ']';
}

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit TreeBuilder(const Source& source) : source_(source) {}

  Node finish() { return std::move(nodes_.front()); }

  bool null() override { return add_word(Kind::null); }
  bool boolean(bool /*value*/) override { return add_word(Kind::boolean); }
  bool number_integer(number_integer_t /*value*/) override { return add_word(Kind::number); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return add_word(Kind::number); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return add_word(Kind::number);
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool string(string_t& value) override {
    add(Kind::string).text = value;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) override { return open(Kind::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& value) override {
    const Span span = take();
    if (std::ranges::find(first_child(), nodes_.end(), value, &Node::key) != nodes_.end()) {
      throw InputError(span, fmt::format("this object already has `{}`", value));
    }
    key_ = value;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const auto end =
        static_cast<std::uint32_t>(std::clamp<std::size_t>(position, 1, source_.text.size()));
    const std::string message = error.what();
    const std::size_t cause = message.find(" - ");
    throw InputError(
        {&source_, end - 1, end},
        "this is not JSON" +
            (cause == message.npos ? "" : printable(": " + message.substr(cause + 3, 100))));
  }

 private:
  /// Advances the cursor over the next token that is not a comma or a colon, and returns its span.
  Span take() {
    const std::string& text = source_.text;
    while (is_between_tokens(text[at_])) {
      ++at_;
    }
    const std::size_t begin = at_++;
    if (text[begin] == '"') {
      while (text[at_] != '"') {
        at_ += text[at_] == '\\' ? 2U : 1U;
      }
      ++at_;
    } else if (!is_bracket(text[begin])) {
      while (at_ < text.size() && !is_between_tokens(text[at_]) && !is_bracket(text[at_])) {
        ++at_;
      }
    }
    return {&source_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_)};
  }

  Node& add(Kind kind) {
    Node& node = nodes_.emplace_back();
    node.kind = kind;
    node.span = take();
    node.key.swap(key_);
    return node;
  }

  bool add_word(Kind kind) {
    Node& node = add(kind);
    node.text = node.span.text();
    return true;
  }

  bool open(Kind kind) {
    const Span span = add(kind).span;
    open_.push_back(std::ssize(nodes_) - 1);
    if (std::ssize(open_) >= limits::expanded_depth) {
      throw InputError(span, fmt::format("nesting is deeper than the limit of {} levels",
                                         limits::expanded_depth));
    }
    return true;
  }

  /// Of the innermost open array or object.
  std::vector<Node>::iterator first_child() { return nodes_.begin() + open_.back() + 1; }

  bool close() {
    const auto first = first_child();
    Node& node = *std::prev(first);
    node.span = node.span.through(take());
    node.children.assign(std::move_iterator(first), std::move_iterator(nodes_.end()));
    nodes_.erase(first, nodes_.end());
    open_.pop_back();
    return true;
  }

  const Source& source_;
  std::size_t at_ = 0;
  std::string key_;
  /// The arrays and objects that are still open, each followed by the children that it has so far.
  /// The list of a node's children is thus allocated only once.
  std::vector<Node> nodes_;
  /// The positions of the open ones in `nodes_`.
  std::vector<std::ptrdiff_t> open_;
};

}  // namespace

const std::string& Node::string() const {
  require_kind(*this, Kind::string, "a string");
  return text;
}

const std::vector<Node>& Node::elements() const {
  require_kind(*this, Kind::array, "an array");
  return children;
}

const Node* Node::find(std::string_view name) const {
  require_kind(*this, Kind::object, "an object");
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

const Node& Node::at(std::string_view name) const {
  const Node* member = find(name);
  if (member == nullptr) {
    throw InputError(span, fmt::format("this object lacks `{}`", name));
  }
  return *member;
}

const std::vector<Node>& Node::list(std::string_view name) const {
  static const std::vector<Node> none;
  return find(name) == nullptr ? none : at(name).elements();
}

bool Node::flag(std::string_view name) const {
  const Node* member = find(name);
  if (member != nullptr) {
    require_kind(*member, Kind::boolean, "true or false");
  }
  return member != nullptr && member->text == "true";
}

void Node::allow_only(std::initializer_list<std::string_view> names) const {
  require_kind(*this, Kind::object, "an object");
  for (const Node& member : children) {
    if (std::ranges::find(names, member.key) == names.end() && member.key != "comment" &&
        !member.key.starts_with("x-")) {
      throw InputError(member.span, fmt::format("`{}` is not supported here", member.key),
                       suggest(member.key, std::vector<std::string>(names.begin(), names.end())));
    }
  }
}

Node read(const Source& source) {
  if (source.text.empty()) {
    throw InputError::about_file(source.name, "the file is empty");
  }
  TreeBuilder builder(source);
  nlohmann::json::sax_parse(source.text, &builder);
  return builder.finish();
}

}  // namespace sosie::json
