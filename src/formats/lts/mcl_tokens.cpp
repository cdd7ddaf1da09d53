// The lexer and macro expander of MCL. As in CADP, expansion is textual: the arguments replace the
// parameters, no parentheses are added, and the result is expanded again. Each library is included
// once. Limits on the depth and on the number of tokens stop runaway macros.

#include "formats/lts/mcl_tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <set>

#include "support/cursor.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::formats {
namespace {

using Tokens = std::vector<Token>;

/// MCL needs its own lexer, since its comments and quotations differ from those of the shared one.
class MclLexer {
 public:
  explicit MclLexer(const Source& source) : source_(source), text_(source.text) {}

  std::vector<Token> run() {
    while (at_ < text_.size()) {
      const auto letter = static_cast<unsigned char>(text_[at_]);
      if (std::isspace(letter) != 0) {
        ++at_;
      } else if (text_.substr(at_).starts_with("(*")) {
        skip_comment();
      } else if (letter == '"' || letter == '\'') {
        take(TokenKind::quoted, end_of_quotation());
      } else if (std::isalpha(letter) != 0 || letter == '_') {
        take(TokenKind::name,
             end_of([](unsigned char next) { return std::isalnum(next) != 0 || next == '_'; }));
      } else {
        take(TokenKind::symbol,
             text_.substr(at_).starts_with("-|") ? at_ + 2 : end_of(continues_character));
      }
    }
    at_ = tokens_.empty() ? 0 : tokens_.back().span.end;
    take(TokenKind::end, at_);
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] Span span_to(std::size_t end) const {
    return {&source_, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(end)};
  }

  void take(TokenKind kind, std::size_t end) {
    tokens_.push_back({kind, false, span_to(end)});
    at_ = end;
  }

  template <typename Continues>
  [[nodiscard]] std::size_t end_of(const Continues& continues) const {
    return static_cast<std::size_t>(
        std::find_if_not(text_.begin() + at_ + 1, text_.end(), continues) - text_.begin());
  }

  void skip_comment() {
    const std::size_t end = text_.find("*)", at_ + 2);
    if (end == text_.npos) {
      throw InputError(span_to(at_ + 2), "this comment is never closed");
    }
    at_ = end + 2;
  }

  [[nodiscard]] std::size_t end_of_quotation() const {
    for (std::size_t end = at_ + 1; end < text_.size() && text_[end] != '\n'; ++end) {
      if (text_[end] == text_[at_]) {
        return end + 1;
      }
      end += text_[end] == '\\' ? 1U : 0U;
    }
    throw InputError(span_to(at_ + 1), "this quotation is not closed on its line");
  }

  const Source& source_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
};

/// Returns the token with the span of the place where it is used, and with its own text.
Token placed_at(const Span& span, const Token& token) {
  return {token.kind, false, span, token.text()};
}

/// Looks in the current folder, beside the file that names the library, and in CADP's installation.
std::optional<std::filesystem::path> find_library(const Span& name) {
  std::vector<std::filesystem::path> folders = {
      "", std::filesystem::path(name.source->name).parent_path()};
  if (const char* cadp = std::getenv("CADP")) {
    folders.push_back(std::filesystem::path(cadp) / "src" / "xtl");
  }
  for (const std::filesystem::path& folder : folders) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(folder / name.text(), ignored)) {
      return folder / name.text();
    }
  }
  return std::nullopt;
}

class MacroExpander {
 public:
  explicit MacroExpander(Sources& libraries) : libraries_(libraries) {}

  Tokens run(const Source& source) {
    Tokens tokens = MclLexer(source).run();
    const Token end = tokens.back();
    expand(std::move(tokens));
    expanded_.push_back(end);
    return std::move(expanded_);
  }

 private:
  struct Macro {
    std::map<std::string, std::size_t, std::less<>> parameters;
    Tokens body;
  };

  void expand(Tokens tokens) {
    if (tokens.empty()) {
      return;
    }
    const DepthGuard guard(depth_, limits::nesting, tokens.front().span);
    Cursor in(std::move(tokens));
    while (!in.at_end()) {
      if (in.accept("macro")) {
        define(in);
      } else if (in.sees("library")) {
        include_all(in);
      } else if (in.sees("(", 1) && macros_.contains(in.peek().text())) {
        call(in);
      } else {
        expanded_.push_back(in.take());
      }
    }
  }

  void define(Cursor& in) {
    const Name name = in.expect_name("the macro's name");
    Macro macro;
    in.expect("(");
    while (!in.accept(")")) {
      if (!macro.parameters.empty()) {
        in.expect(",");
      }
      const Name parameter = in.expect_name("a parameter");
      if (!macro.parameters.emplace(parameter.text, macro.parameters.size()).second) {
        throw InputError(parameter.span, "the macro already has a parameter of this name");
      }
    }
    in.expect("=");
    while (!in.accept("end_macro")) {
      if (in.at_end() || in.sees("macro")) {
        throw InputError(name.span, "this macro has no `end_macro`");
      }
      macro.body.push_back(in.take());
    }
    const std::size_t arity = macro.parameters.size();
    if (!macros_[name.text].emplace(arity, std::move(macro)).second) {
      throw InputError(name.span,
                       fmt::format("there is already a macro `{}` with {}", name.text,
                                   counted(static_cast<std::int64_t>(arity), "parameter")));
    }
  }

  static std::vector<Tokens> arguments_of(Cursor& in) {
    in.expect("(");
    std::vector<Tokens> arguments(in.sees(")") ? 0 : 1);
    for (int depth = 0; depth > 0 || !in.accept(")");) {
      if (in.at_end()) {
        in.fail_expected("`)`");
      }
      if (depth == 0 && in.accept(",")) {
        arguments.emplace_back();
        continue;
      }
      depth += static_cast<int>(in.sees("(")) - static_cast<int>(in.sees(")"));
      arguments.back().push_back(in.take());
    }
    return arguments;
  }

  void call(Cursor& in) {
    const Name name = in.expect_name("a macro");
    const std::vector<Tokens> arguments = arguments_of(in);
    const Span span = in.since(name.span);
    const auto found = macros_.at(name.text).find(arguments.size());
    if (found == macros_.at(name.text).end()) {
      throw InputError(span, fmt::format("there is no macro `{}` with {}", name.text,
                                         counted(std::ssize(arguments), "parameter")));
    }
    const auto& [parameters, body] = found->second;
    Tokens text;
    for (const Token& token : body) {
      const auto parameter = parameters.find(token.text());
      const std::span<const Token> parts = parameter == parameters.end()
                                               ? std::span<const Token>(&token, 1)
                                               : arguments[parameter->second];
      count_substituted(std::max<std::int64_t>(std::ssize(parts), 1), span);
      std::ranges::transform(parts, std::back_inserter(text),
                             [&](const Token& part) { return placed_at(span, part); });
    }
    expand(std::move(text));
  }

  void count_substituted(std::int64_t tokens, const Span& call) {
    substituted_ += tokens;
    if (substituted_ > limits::expression_nodes) {
      throw InputError(call, fmt::format("macros may give at most {} words and symbols",
                                         with_commas(limits::expression_nodes)));
    }
  }

  void include_all(Cursor& in) {
    const Span start = in.take().span;
    const std::size_t first_included = expanded_.size();
    do {
      const Span first = in.peek().span;
      do {
        if (in.at_end()) {
          throw InputError(start, "this `library` has no `end_library`");
        }
        in.take();
      } while (!in.sees(",") && !in.sees("end_library"));
      include(in.since(first));
    } while (in.accept(","));
    in.expect("end_library");
    for (Token& token : std::span(expanded_).subspan(first_included)) {
      token = placed_at(in.since(start), token);
    }
  }

  void include(const Span& name) {
    if (!name.text().ends_with(".mcl")) {
      throw InputError(name, "expected the name of a library, which ends in `.mcl`");
    }
    const std::optional<std::filesystem::path> path = find_library(name);
    if (!path) {
      throw InputError(name, fmt::format("there is no library `{}`", name.text()),
                       "it is looked for in the current folder, beside the formula, and in "
                       "$CADP/src/xtl; Sosie brings none");
    }
    std::error_code ignored;
    if (included_.insert(std::filesystem::canonical(*path, ignored)).second) {
      expand(MclLexer(libraries_.load_table(path->string())).run());
    }
  }

  Sources& libraries_;
  std::set<std::filesystem::path> included_;
  /// The macros by their names, and then by their numbers of parameters.
  std::map<std::string, std::map<std::size_t, Macro>, std::less<>> macros_;
  Tokens expanded_;
  std::int64_t substituted_ = 0;
  int depth_ = 0;
};

}  // namespace

std::vector<Token> mcl_tokens(const Source& source, Sources& libraries) {
  return MacroExpander(libraries).run(source);
}

}  // namespace sosie::formats
