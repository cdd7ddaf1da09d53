#include "formats/common/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/error.hpp"
#include "support/limits.hpp"

namespace sosie::syntax {

void adopt(Expr& parent, Expr child) {
  parent.height = std::max(parent.height, child.height + 1);
  if (parent.height > limits::expanded_depth) {
    throw InputError(child.span,
                     fmt::format("this expression chains more operators than the limit of {}",
                                 limits::expanded_depth),
                     "group its parts with parentheses");
  }
  parent.span.end = std::max(parent.span.end, child.span.end);
  parent.operands.push_back(std::move(child));
}

Expr binary(std::string_view text, Expr left, Expr right) {
  const Span start = left.span;
  return node(Kind::binary, text, start, std::move(left), std::move(right));
}

std::string short_form_of(const std::string& word) {
  static const std::map<std::string, std::string> forms = {{"==", "="}, {"and", "&"}, {"or", "|"}};
  const auto found = forms.find(word);
  return found == forms.end() ? word : found->second;
}

}  // namespace sosie::syntax
