#include "formats/common/reader.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace sosie {

const std::string* GivenConstants::text_of(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : &found->second;
}

std::optional<Word> GivenConstants::value_of(const Name& name, const Type& type) const {
  const std::string* text = text_of(name.text);
  if (text == nullptr) {
    return std::nullopt;
  }
  const std::optional<Word> value = parse_value(type, *text);
  if (!value) {
    throw InputError(
        name.span,
        fmt::format("`{}` has type {}, so it cannot be set to `{}`", name.text, type.name, *text),
        type.is(TypeKind::integer) && parse_real(*text) ? "declare it as a real" : "")
        .caused_by({WrongSetting::Part::value, name.text});
  }
  return value;
}

std::optional<Expr> GivenConstants::undeclared(const Name& name) {
  const std::string* text = text_of(name.text);
  if (text == nullptr) {
    return std::nullopt;
  }
  for (const TypeRef& type : {int_type(), real_type(), bool_type()}) {
    if (const std::optional<Word> value = parse_value(*type, *text)) {
      declare(name.text);
      return undeclared_[name.text] = Expr{expr::Literal{*value}, type, name.span};
    }
  }
  throw InputError(
      name.span, fmt::format("`{}` is set to `{}`, which is no number or bool", name.text, *text));
}

void GivenConstants::require_all_used() const {
  for (const auto& [name, text] : values_) {
    if (declared_.contains(name)) {
      continue;
    }
    const std::vector<std::string> known(declared_.begin(), declared_.end());
    const std::string nearest = suggest(name, known);
    const std::string all =
        known.empty() ? "it has none" : fmt::format("its constants are {:.300}", join(known, ", "));
    const std::string cause = fmt::format("the model has no constant `{}`", name);
    throw InputError(fmt::format("--set {}={}: {}", name, text, cause),
                     nearest.empty() ? all : nearest)
        .caused_by({WrongSetting::Part::name, name, cause});
  }
}

void refuse_undefined_constants(const std::vector<Name>& names) {
  std::vector<std::string> texts;
  texts.reserve(names.size());
  for (const Name& name : names) {
    texts.push_back(name.text);
  }
  const bool is_one = names.size() == 1;
  throw InputError(names.front().span,
                   fmt::format("undefined constant{}: `{}` {} no value", is_one ? "" : "s",
                               join(texts, "`, `"), is_one ? "has" : "have"),
                   fmt::format("add --set {}=VALUE", join(texts, "=VALUE,")));
}

}  // namespace sosie
