// The mutation operators of Yun et al., applied to the syntax tree of a model. Each mutant is an
// edit of the user's text. They replace a name (AR, VR), a number (NCR), a relational or logical
// operator (ROR), an arithmetic operator (AOR) or a function (FR), delete an operand or an effect
// (VD), or exchange two values (NVE). Replacements respect types and keep probabilities adding up
// to 1, so that most mutants are valid models.

#include "analyses/mutation/models/operators.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/mutation/models/lexicon.hpp"
#include "analyses/mutation/models/mutant_collector.hpp"
#include "support/text.hpp"

namespace sosie::mutation {
namespace {

using syntax::Kind;
using Words = std::vector<std::string>;
using Declared = MutationSites::Declared;

const Words relations = {"<", "<=", "==", "!=", ">=", ">"};
const std::vector<Words> function_families = {
    {"min", "max"}, {"argmin", "argmax"}, {"any", "all"},   {"floor", "ceil", "round"},
    {"sin", "cos"}, {"insert", "remove"}, {"fmin", "fmax"}, {"forall", "exists"}};

bool is_one_of(const std::string& word, const Words& words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_number(const syntax::Expr& written) {
  return written.is(Kind::integer) || written.is(Kind::real);
}

/// The span of the node's own token, such as its operator or name. A node that the parser has
/// inserted has none.
std::optional<Span> word_of(const syntax::Expr& written) {
  const bool follows_operand =
      written.is(Kind::field) || written.is(Kind::binary) || written.text.starts_with('.');
  Span span = written.span;
  span.begin = follows_operand ? written.operands[0].span.end : span.begin;
  span.end = written.is(Kind::binary) ? written.operands[1].span.begin : span.end;
  for (const Token& token : tokens_in(span)) {
    const bool is_own = written.is(Kind::binary) || written.is(Kind::unary) ||
                        token.text() == written.text ||
                        (written.text.starts_with('.') && token.text() == written.text.substr(1));
    if (is_own && token.kind != TokenKind::end) {
      return token.span;
    }
  }
  return std::nullopt;
}

class ModelMutator {
 public:
  ModelMutator(const MutationSites& mutation_sites, Lexicon lexicon, MutantCollector collector,
               const ReplacementValues& values, bool has_probabilities)
      : mutation_sites_(mutation_sites),
        lexicon_(std::move(lexicon)),
        collector_(std::move(collector)),
        values_(values),
        has_probabilities_(has_probabilities) {}

  std::vector<Mutant> run() {
    for (const syntax::Expr* value : mutation_sites_.values) {
      mutate(*value, false);
    }
    for (const MutationSites::Effect& effect : mutation_sites_.effects) {
      collector_.add_deletion(effect);
    }
    for (const Span& update : mutation_sites_.updates) {
      offer("AOR", update, {"+=", "-=", "*=", "="});
    }
    std::ranges::for_each(mutation_sites_.weights,
                          [&](const auto& weights) { mutate_weights(weights); });
    Words actions;
    for (const Name& action : mutation_sites_.actions) {
      if (!is_one_of(action.text, actions)) {
        actions.push_back(action.text);
      }
    }
    for (const Name& action : mutation_sites_.actions) {
      offer("AR", action.span, neighbours_in(actions, action.text));
      collector_.add("AR", action.span, "");
    }
    return collector_.finish();
  }

 private:
  /// Adds a mutant for each replacement except `own`, the canonical spelling of the word that is
  /// there.
  void offer(const char* op, const Span& span, const Words& replacements,
             const std::string& own = "") {
    for (const std::string& word : replacements) {
      if (word != own) {
        collector_.add(op, span, mutation_sites_.spell ? mutation_sites_.spell(word, span) : word);
      }
    }
  }

  void mutate(const syntax::Expr& written, bool is_probability) {
    if (const std::optional<Span> word = written.text.empty() ? std::nullopt : word_of(written)) {
      mutate_word(written, *word, is_probability);
    }
    if (written.is(Kind::conditional)) {
      exchange(written.operands[1], written.operands[2]);
    }
    for (std::size_t at = 0; at < written.operands.size(); ++at) {
      mutate(written.operands[at], written.is(Kind::call, "chance") ||
                                       (is_probability && written.is(Kind::conditional) && at > 0));
    }
  }

  void mutate_word(const syntax::Expr& written, const Span& word, bool is_probability) {
    if (is_number(written)) {
      for (const std::string& text : replacements_of(written)) {
        if (!is_probability || Range{0, 1}.contains(parse_real(text).value_or(0))) {
          collector_.add("NCR", word, text.starts_with('-') ? "(" + text + ")" : text);
        }
      }
    } else if (written.is(Kind::name)) {
      mutate_name(written, word);
    } else if (written.is(Kind::field)) {
      offer("AR", word, lexicon_.neighbours_of_field(written));
      const Declared* value = lexicon_.find(written.text, word);
      if (value != nullptr && value->kind == Declared::Kind::enumerator &&
          written.operands[0].is(Kind::name, value->sort)) {
        offer("AR", word, lexicon_.neighbours_of(*value, word));
      }
    } else if (written.is(Kind::binary)) {
      mutate_operator(written, word);
      delete_operands(written);
    } else if (written.is(Kind::unary, "not")) {
      collector_.add("ROR", word, "");
    } else if (written.is(Kind::call)) {
      mutate_call(written, word);
    }
  }

  [[nodiscard]] Words replacements_of(const syntax::Expr& number) const {
    return values_.of(parse_real(number.text).value_or(0),
                      number.is(Kind::integer) ? Number::whole : Number::real);
  }

  void mutate_name(const syntax::Expr& written, const Span& word) {
    if (written.text == "true" || written.text == "false") {
      offer("AR", word, {"true", "false"});
    } else if (const Declared* declared = lexicon_.find(written.text, word)) {
      const bool is_value =
          declared->kind == Declared::Kind::variable || declared->kind == Declared::Kind::constant;
      offer(is_value ? "VR" : "AR", word, lexicon_.neighbours_of(*declared, word));
    }
  }

  void mutate_operator(const syntax::Expr& written, const Span& word) {
    const std::string& op = written.text;
    if (op == "and" || op == "or") {
      offer("ROR", word, {"and", "or"}, op);
    } else if (is_one_of(op, relations)) {
      const Type* compared = lexicon_.type_of(written.operands[0]);
      const bool is_ordered =
          !is_one_of(op, {"==", "!="}) || (compared != nullptr && compared->is_number());
      offer("ROR", word, is_ordered ? relations : Words{"==", "!="}, op);
    } else if (is_one_of(op, {"+", "-", "*", "/", "%", "^"})) {
      offer("AOR", word, {"+", "-", "*"});
      // Where a quotient is a real, it cannot stand for an int.
      if (const Type* type = lexicon_.type_of(written);
          mutation_sites_.divides_ints || (type != nullptr && type->is(TypeKind::real))) {
        collector_.add("AOR", word, "/");
      }
    }
    if (is_one_of(op, {"-", "/", "%", "^", "=>"})) {
      exchange(written.operands[0], written.operands[1]);
    }
  }

  /// Deletes a variable from a sum or a product, or one condition from an `and` or an `or`.
  void delete_operands(const syntax::Expr& written) {
    for (std::size_t side = 0; side < 2; ++side) {
      const syntax::Expr& operand = written.operands[side];
      const bool is_variable =
          operand.is(Kind::name) || operand.is(Kind::field) || operand.is(Kind::index);
      const bool can_go = is_one_of(written.text, {"and", "or"})
                              ? !operand.is(Kind::binary, written.text)
                              : is_variable && is_one_of(written.text, {"+", "-", "*", "/"});
      if (can_go && !collector_.draws(operand.span)) {
        collector_.add("VD", written.operands[0].span.through(written.operands[1].span),
                       written.operands[1 - side].span.text());
      }
    }
  }

  void mutate_call(const syntax::Expr& written, const Span& word) {
    const std::string callee(word.text());
    const bool is_method = written.text.starts_with('.');
    const Declared* function = is_method ? nullptr : lexicon_.find(callee, word);
    if (function != nullptr && function->kind == Declared::Kind::function) {
      for (const std::string& other : lexicon_.neighbours_of(*function, word)) {
        collector_.add_other_callee(written, word, other);
      }
    } else {
      for (const Words& family : function_families) {
        offer("FR", word, is_one_of(callee, family) ? family : Words{});
      }
    }
    const auto value_of = [](const syntax::Expr& argument) {
      return argument.is(Kind::named) ? argument.operands.data() : &argument;
    };
    for (std::size_t at = 1;
         at < written.operands.size() && !is_one_of(callee, {"min", "max", "fmin", "fmax"}); ++at) {
      const syntax::Expr& first = *value_of(written.operands[at - 1]);
      const syntax::Expr& second = *value_of(written.operands[at]);
      const Type* type = lexicon_.type_of(first);
      const Type* other = lexicon_.type_of(second);
      if (type != nullptr && other != nullptr && same_type(*type, *other)) {
        exchange(first, second);
      }
    }
  }

  void exchange(const syntax::Expr& first, const syntax::Expr& second) {
    if (!collector_.draws(first.span.through(second.span))) {
      collector_.add(exchange_of(first.span, second.span));
    }
  }

  void mutate_weights(const std::vector<const syntax::Expr*>& weights) {
    std::vector<const syntax::Expr*> numbers;
    for (std::size_t at = 0; at < weights.size(); ++at) {
      if (at > 0) {
        exchange(*weights[at - 1], *weights[at]);
      }
      if (has_probabilities_ && is_number(*weights[at])) {
        numbers.push_back(weights[at]);
      }
    }
    for (std::size_t at = 1; has_probabilities_ && numbers.size() < 2 && at < weights.size();
         ++at) {
      halve_probability(weights[at - 1]->span, weights[at]->span);
    }
    for (std::size_t at = 0; numbers.size() > 1 && at < numbers.size(); ++at) {
      shift_probability(*numbers[at], *numbers[(at + 1) % numbers.size()]);
    }
  }

  /// Moves half of a probability to the next one. This is for probabilities that are not literals.
  void halve_probability(const Span& changed, const Span& next) {
    const Span between{changed.source, changed.end, next.begin};
    collector_.add(
        "NCR", changed.through(next),
        fmt::format("({0})/2{1}({2})+({0})/2", changed.text(), between.text(), next.text()));
  }

  /// Changes one probability and moves the difference to the other, so that they still add up to 1.
  void shift_probability(const syntax::Expr& changed, const syntax::Expr& other) {
    const double value = parse_real(changed.text).value_or(0);
    const double both = value + parse_real(other.text).value_or(0);
    const bool is_first = changed.span.begin < other.span.begin;
    const Span span =
        is_first ? changed.span.through(other.span) : other.span.through(changed.span);
    const Span between{span.source, std::min(changed.span.end, other.span.end),
                       std::max(changed.span.begin, other.span.begin)};
    for (const std::string& text : values_.of(value, Number::real)) {
      const double share = parse_real(text).value_or(-1);
      const auto written = [](double number) { return fmt::format("{:.12g}", number); };
      if (Range{0, both}.contains(share)) {
        collector_.add("NCR", span,
                       fmt::format("{}{}{}", written(is_first ? share : both - share),
                                   between.text(), written(is_first ? both - share : share)));
      }
    }
  }

  const MutationSites& mutation_sites_;
  Lexicon lexicon_;
  MutantCollector collector_;
  const ReplacementValues& values_;
  bool has_probabilities_;
};

}  // namespace

std::vector<Mutant> mutants_of(const Reader& reader, const Outline& outline,
                               const std::set<PartId>& spared, const ReplacementValues& values) {
  const MutationSites mutation_sites = reader.mutation_sites();
  return ModelMutator(mutation_sites, Lexicon(mutation_sites, reader.model()),
                      MutantCollector(mutation_sites, outline, spared), values,
                      reader.model().is_discrete())
      .run();
}

std::vector<Mutant> mutants_of(const MutationSites& mutation_sites, const std::vector<Expr>& typed,
                               const ReplacementValues& values) {
  const Outline no_parts;
  const std::set<PartId> none;
  return ModelMutator(mutation_sites, Lexicon(mutation_sites, typed),
                      MutantCollector(mutation_sites, no_parts, none), values, false)
      .run();
}

}  // namespace sosie::mutation
