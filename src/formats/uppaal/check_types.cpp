// Resolves UPPAAL's types: bounded ints, channels, structs, arrays and typedefs. Ranges and array
// sizes are constant expressions, which are evaluated here.

#include <fmt/core.h>

#include <ranges>

#include "formats/uppaal/builtins.hpp"
#include "formats/uppaal/checker.hpp"
#include "formats/uppaal/constants.hpp"
#include "formats/uppaal/operators.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::uppaal {
namespace {

/// The type that a constant of this type has: a plain `int` loses its 16-bit range, also within
/// arrays and structs.
TypeRef as_constant(const TypeRef& type) {
  if (type == short_int_type()) {
    return int_type();
  }
  if (type->is_scalar() || type->holds_device || type->is(TypeKind::nothing)) {
    return type;
  }
  Type widened = *type;
  widened.element = type->element ? as_constant(type->element) : nullptr;
  for (Field& field : widened.fields) {
    field.type = as_constant(field.type);
  }
  return std::make_shared<const Type>(std::move(widened));
}

TypeRef channel_type(const TypeSyntax& written) {
  if (written.is_broadcast) {
    return device_type(written.is_urgent ? Device::urgent_broadcast : Device::broadcast);
  }
  return device_type(written.is_urgent ? Device::urgent_channel : Device::channel);
}

}  // namespace

Expr Checker::constant(const syntax::Expr& written, const TypeRef& type) {
  const Expr value = as_type(check(written), type, "this");
  if (!is_constant(model_, value)) {
    throw InputError(written.span, "a constant is needed here, but this is not known before a run",
                     "it may use only what is declared `const`");
  }
  return {expr::Literal{fold(value).front()}, type, written.span};
}

Word Checker::constant_int(const syntax::Expr& written) {
  return constant(written, int_type()).as<expr::Literal>()->value;
}

double Checker::constant_number(const syntax::Expr& written) {
  return as_real(constant(written, real_type()).as<expr::Literal>()->value);
}

TypeRef Checker::domain(const syntax::Expr& written) {
  const Symbol* symbol = written.is(syntax::Kind::name) ? find(written.text) : nullptr;
  const bool names_type = symbol != nullptr
                              ? symbol->kind == Symbol::Kind::type
                              : written.is(syntax::Kind::name) && builtin_type(written.text);
  if (names_type) {
    const TypeRef type =
        type_of(TypeSyntax{.name = {written.text, written.span}, .fields = {}}).type;
    if (!type->range.bounded() && !type->is(TypeKind::boolean)) {
      throw InputError(written.span, fmt::format("`{}` is no int with a range", written.text));
    }
    return type->range.bounded() ? type : bounded_int_type({0, 1});
  }
  const bool has_ends = written.is(syntax::Kind::bound, "int");
  const Word low = has_ends ? constant_int(written.operands[0]) : 0;
  const Word last =
      constant_int(written.is(syntax::Kind::bound) ? written.operands.back() : written);
  const Range range{static_cast<double>(low), static_cast<double>(last) - (has_ends ? 0 : 1)};
  if (range.low > range.high || !range.within({INT32_MIN, INT32_MAX})) {
    throw InputError(written.span,
                     fmt::format("the range from {:.0f} to {:.0f} {}", range.low, range.high,
                                 range.low > range.high ? "is empty" : "does not fit 32 bits"));
  }
  return bounded_int_type(range);
}

TypeRef Checker::struct_of(const TypeSyntax& written) {
  std::vector<Field> fields;
  std::vector<std::string> titles;
  for (const Declaration& declaration : written.fields) {
    const Declared base = type_of(declaration.type);
    for (const Declarator& declarator : declaration.names) {
      const Name& field = declarator.name;
      if (std::ranges::count(fields, field.text, &Field::name) > 0) {
        throw InputError(field.span, fmt::format("there is already a field `{}`", field.text));
      }
      if (declarator.initial) {
        throw InputError(declarator.initial->span, "a field has no initial value of its own");
      }
      fields.push_back({field.text, type_of(base, declarator).type});
      titles.push_back(fmt::format("{} {};", title_of(*fields.back().type), field.text));
    }
  }
  // Structs with the same fields are the same type, so the name spells out the fields. A long name
  // is hashed, because it could otherwise double in length with each level of nesting.
  constexpr std::size_t longest_name = 200;
  const std::string inner = join(titles, " ");
  return record_type(inner.size() <= longest_name
                         ? fmt::format("struct {{ {} }}", inner)
                         : fmt::format("struct {:x}", random::key_of(inner)),
                     std::move(fields), written.name.span);
}

Checker::Declared Checker::type_of(const TypeSyntax& written) {
  const auto& [name, span] = written.name;
  if (name == "chan") {
    return {channel_type(written)};
  }
  if (written.is_urgent || written.is_broadcast) {
    throw InputError(span, "only a `chan` can be urgent or broadcast");
  }
  if (written.range || name == "struct") {
    return {written.range ? domain(*written.range) : struct_of(written), written.is_const};
  }
  const Symbol* symbol = find(name);
  if (symbol != nullptr && symbol->kind == Symbol::Kind::type) {
    note_use(span, symbol->declared);
    return {symbol->value.type, written.is_const || symbol->is_const};
  }
  if (symbol != nullptr || !builtin_type(name)) {
    refuse_unknown(name, span, "type");
  }
  return {builtin_type(name), written.is_const};
}

Checker::Declared Checker::type_of(const Declared& base, const Declarator& declarator) {
  if (base.type->is(TypeKind::nothing)) {
    throw InputError(declarator.name.span, "only a function can be void");
  }
  TypeRef type = base.is_const ? as_constant(base.type) : base.type;
  for (const syntax::Expr& dimension : std::views::reverse(declarator.dimensions)) {
    const Range indices = domain(dimension)->range;
    Type array = *container_type(TypeKind::array, type,
                                 static_cast<Word>(indices.high - indices.low) + 1, dimension.span);
    array.first_index = static_cast<Word>(indices.low);
    type = std::make_shared<const Type>(std::move(array));
  }
  return {type, base.is_const};
}

}  // namespace sosie::uppaal
