#include "support/cursor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/limits.hpp"

namespace sosie {

Cursor::Cursor(std::vector<Token> tokens) : tokens_(std::move(tokens)) {
  const Span last = tokens_.back().span;
  tokens_.push_back({TokenKind::end, true, {last.source, last.end, last.end}});
}

const Token& Cursor::peek(std::size_t ahead) const {
  return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
}

const Token& Cursor::take() {
  const Token& token = peek();
  if (!at_end()) {
    ++at_;
  }
  return token;
}

bool Cursor::accept(std::string_view text) {
  if (!sees(text)) {
    return false;
  }
  take();
  return true;
}

void Cursor::expect(std::string_view text) {
  if (accept(text)) {
    return;
  }
  if (text == ";" && at_ > 0 && peek().starts_line) {
    // A missing token is reported on the line that lacks it, not on the next.
    const Span last = tokens_[at_ - 1].span;
    throw InputError(Span{last.source, last.end, last.end},
                     "expected `;` at the end of this line, before " + describe_next());
  }
  fail_expected(fmt::format("`{}`", text));
}

void Cursor::expect_closing_angle() {
  if (sees(">=")) {
    ++tokens_[at_].span.begin;
  } else {
    expect(">");
  }
}

Name Cursor::expect_name(std::string_view what) {
  if (!sees_name()) {
    fail_expected(what);
  }
  const Token& token = take();
  return {std::string(token.text()), token.span};
}

Name Cursor::expect_quoted(std::string_view what) {
  if (peek().kind != TokenKind::quoted) {
    fail_expected(fmt::format("{} in double quotes", what));
  }
  const Token& token = take();
  return {std::string(token.text().substr(1, token.text().size() - 2)), token.span};
}

void Cursor::fail_expected(std::string_view what, const std::string& hint) const {
  throw InputError(peek().span, fmt::format("expected {}, found {}", what, describe_next()), hint);
}

Span Cursor::since(const Span& first) const {
  return first.through(tokens_[at_ - 1].span);
}

DepthGuard Cursor::nest() {
  return {depth_, limits::nesting, peek().span};
}

std::string Cursor::describe_next() const {
  return at_end() ? "the end of the text" : fmt::format("`{:.60}`", peek().text());
}

}  // namespace sosie
