#include "lts/pattern.hpp"

#include <fmt/core.h>
#include <regex.h>

#include <array>
#include <utility>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::lts {

struct Pattern::Compiled {
  Compiled(const std::string& text, const Span& span) {
    if (const int failure = regcomp(&expression, text.c_str(), 0); failure != 0) {
      std::array<char, 200> cause{};
      regerror(failure, &expression, cause.data(), cause.size());
      throw InputError(
          span, fmt::format("`{}` is no regular expression: {}", text, lower_case(cause.data())),
          "a `\\` before one of . * [ ^ $ \\ makes it plain");
    }
  }
  Compiled(const Compiled&) = delete;
  Compiled& operator=(const Compiled&) = delete;
  ~Compiled() { regfree(&expression); }

  using Groups = std::array<regmatch_t, 10>;

  bool matches_whole(const std::string& label, Groups& groups) const {
    // POSIX gives the leftmost longest match, so it finds a match of the whole label if there is
    // one.
    return regexec(&expression, label.c_str(), groups.size(), groups.data(), 0) == 0 &&
           groups[0].rm_so == 0 && std::cmp_equal(groups[0].rm_eo, label.size());
  }

  regex_t expression{};
};

Pattern::Pattern(std::string text, const Span& span) : text_(std::move(text)) {
  if (text_.find_first_of(".*[^$\\") == std::string::npos) {
    return;
  }
  // `regcomp` is recursive, so a very long pattern could overflow the stack.
  if (text_.size() > limits::pattern_bytes) {
    throw InputError(span, fmt::format("a regular expression may have at most {} characters",
                                       with_commas(limits::pattern_bytes)));
  }
  compiled_ = std::make_shared<Compiled>(text_, span);
}

bool Pattern::matches(const std::string& label) const {
  return replaced(label, "").has_value();
}

bool Pattern::matches_as_expression(const std::string& label) const {
  Compiled::Groups groups{};
  return compiled_ ? compiled_->matches_whole(label, groups) : label == text_;
}

std::optional<std::string> Pattern::replaced(const std::string& label,
                                             const std::string& replacement) const {
  Compiled::Groups groups{};
  const bool is_found = compiled_ && compiled_->matches_whole(label, groups);
  if (!is_found && label != text_) {
    return std::nullopt;
  }
  std::string text;
  for (std::size_t at = 0; at < replacement.size(); ++at) {
    const char next = replacement[at + 1];
    if (replacement[at] != '\\' || next < '1' || next > '9') {
      text += replacement[at];
      continue;
    }
    const auto number = static_cast<std::size_t>(next - '0');
    if (!compiled_ || number > compiled_->expression.re_nsub) {
      throw InputError(fmt::format("`{}` has no group {}", text_, number),
                       "a group is written \\(...\\)");
    }
    if (const auto [begin, end] = groups.at(number); is_found && begin >= 0) {
      text.append(label.begin() + begin, label.begin() + end);
    }
    ++at;
  }
  return text;
}

}  // namespace sosie::lts
