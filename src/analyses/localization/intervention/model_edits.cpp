#include "analyses/localization/intervention/model_edits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/entity_table.hpp"
#include "support/text.hpp"

namespace sosie::localization {
namespace {

void drop_statements(Block& block, const std::vector<std::uint32_t>& begins) {
  std::erase_if(block, [&](const Stmt& statement) {
    return std::ranges::binary_search(begins, statement.span.begin);
  });
  for (Stmt& statement : block) {
    for (Block& inner : statement.blocks) {
      drop_statements(inner, begins);
    }
  }
}

std::map<std::string, Selection> constituents_by_name(const Model& model) {
  const EntityTable entity_table(model);
  std::map<std::string, Selection> named;
  for (std::size_t number = 0; number < entity_table.constituents().size(); ++number) {
    const auto [group, index] = entity_table.constituents()[number];
    named.emplace(entity_table.constituent_name(number), Selection{group, index});
  }
  return named;
}

}  // namespace

std::string edit_of_constant(const std::string& name, const std::string& value) {
  return fmt::format("constant {} {}", name, value);
}

std::string edit_to_drop(const Stmt& statement) {
  return fmt::format("drop {}", statement.span.begin);
}

std::string edit_to_link(const std::string& from, const std::string& to, const LinkRule& rule) {
  return fmt::format("link {} {} {} {} {}", from, to, rule.two_way, rule.delay, to_word(rule.loss));
}

std::string simulator_name_of(std::vector<std::string> edits) {
  std::ranges::sort(edits);
  return join(edits, ";");
}

ModelEdits::ModelEdits(const std::string& simulator_name) {
  for (const std::string& edit : split(simulator_name, ';')) {
    const std::vector<std::string> words = split(edit, ' ');
    const auto number = [&](std::size_t at) { return parse_integer(words.at(at)).value_or(0); };
    if (edit.starts_with("constant ")) {
      constants[words.at(1)] = words.at(2);
    } else if (edit.starts_with("drop ")) {
      dropped.push_back(static_cast<std::uint32_t>(number(1)));
    } else if (edit.starts_with("link ")) {
      links.push_back({words.at(1),
                       words.at(2),
                       {{}, {}, words.at(3) == "true", number(4), as_real(number(5))}});
    }
  }
  std::ranges::sort(dropped);
}

void ModelEdits::apply_to(Model& model) const {
  for (Event& event : model.sos().events) {
    drop_statements(event.body, dropped);
  }
  if (links.empty()) {
    return;
  }
  const std::map<std::string, Selection> named = constituents_by_name(model);
  for (const Link& link : links) {
    if (named.contains(link.from) && named.contains(link.to)) {
      LinkRule& rule = model.sos().links.emplace_back(link.rule);
      rule.from = named.at(link.from);
      rule.to = named.at(link.to);
      rule.span = model.groups()[rule.from.group].span;
    }
  }
}

}  // namespace sosie::localization
