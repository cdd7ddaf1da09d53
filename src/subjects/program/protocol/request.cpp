#include "subjects/program/protocol/request.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::external {
namespace {

constexpr int protocol_version = 1;

/// Names are words of the model, so they need no escapes.
std::string member_of(const std::string& name, const std::string& value) {
  return fmt::format(R"("{}":{})", name, value);
}

std::string object_of(const std::vector<std::string>& members) {
  return "{" + join(members, ",") + "}";
}

template <typename Values>
Word given_or(const Values& values, const typename Values::key_type& key, Word otherwise) {
  const auto found = values.find(key);
  return found != values.end() ? found->second : otherwise;
}

}  // namespace

std::string quoted_text(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::int64_t seed_of_run(std::uint64_t seed, std::int64_t run) {
  constexpr unsigned dropped_bits = 33;
  return static_cast<std::int64_t>(random::run_key(seed, run) >> dropped_bits);
}

RequestWriter::RequestWriter(const EntityTable& entity_table, const Setup& setup,
                             const Parameters& parameters)
    : entity_table_(entity_table) {
  std::vector<std::string> members;
  members.reserve(parameters.size());
  for (const auto& [name, value] : parameters) {
    members.push_back(member_of(name, value));
  }
  parameters_ = object_of(members);
  for (const auto& [constituent, attribute, value] : setup.attributes) {
    attributes_[{constituent, attribute}] = value;
  }
  for (const auto& [link, property, value] : setup.link_values) {
    link_values_[{link, property}] = value;
  }
}

std::string RequestWriter::member_for_constituent(std::size_t constituent) const {
  const Model& model = entity_table_.model();
  const auto [group_number, index] = entity_table_.constituents()[constituent];
  const Group& group = model.groups()[group_number];
  const std::vector<VariableId>& attributes = model.sos().systems[group.system].attributes;
  std::vector<std::string> members(attributes.size());
  for (std::size_t at = 0; at < attributes.size(); ++at) {
    const Variable& attribute = model.variables[attributes[at]];
    const Word value =
        given_or(attributes_, {constituent, at}, group.attributes[index * attributes.size() + at]);
    members[at] = member_of(attribute.name, format_literal(*attribute.type, value));
  }
  return member_of(entity_table_.constituent_name(constituent), object_of(members));
}

std::string RequestWriter::member_for_link(std::size_t link) const {
  const LinkRule& rule = entity_table_.model().sos().links[entity_table_.links()[link].rule];
  const Word delay = given_or(link_values_, {link, LinkProperty::delay}, rule.delay);
  const Word loss = given_or(link_values_, {link, LinkProperty::loss}, to_word(rule.loss));
  return member_of(entity_table_.link_name(link),
                   object_of({member_of("delay", std::to_string(delay)),
                              member_of("loss", format_literal(*real_type(), loss))}));
}

std::string RequestWriter::opening(std::int64_t seed, const Team& team, std::int64_t states) const {
  std::vector<std::string> entities;
  entities.reserve(team.constituents.size() + team.links.size());
  for (const std::size_t constituent : team.constituents) {
    entities.push_back(member_for_constituent(constituent));
  }
  for (const std::size_t link : team.links) {
    entities.push_back(member_for_link(link));
  }
  return fmt::format(R"({{"protocol":{},"seed":{},"states":{},"parameters":{},"team":{}}})",
                     protocol_version, seed, states, parameters_, object_of(entities));
}

std::string RequestWriter::continuation(std::int64_t states) {
  return fmt::format(R"({{"states":{}}})", states);
}

}  // namespace sosie::external
