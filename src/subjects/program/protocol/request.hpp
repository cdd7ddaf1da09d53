#pragma once

#include <map>

#include "engine/runtime/state_source.hpp"
#include "model/setup.hpp"

/// The lines that Sosie writes to a program, in the protocol of docs/protocol.md.
namespace sosie::external {

/// The names of parameters, each with its value as JSON.
using Parameters = std::vector<std::pair<std::string, std::string>>;

class Pool;

/// A program, with the values that all of its runs get.
struct Binding final : engine::StateSource {
  Binding() = default;
  Binding(Pool* processes, Parameters values) : pool(processes), parameters(std::move(values)) {}

  [[nodiscard]] std::unique_ptr<engine::StateStream> open(
      const EntityTable& entity_table, const std::vector<engine::Slot>& slots,
      const Request& request, const std::atomic<bool>& stop) const override;

  Pool* pool = nullptr;
  Parameters parameters;
};

/// The text as a quoted string of JSON, which is also valid TOML.
std::string quoted_text(const std::string& text);

/// The seed that the program gets for a run. It has 31 bits, which the generator of any language
/// accepts.
std::int64_t seed_of_run(std::uint64_t seed, std::int64_t run);

/// For a message: what a program must do to repeat its runs.
constexpr std::string_view advice_on_seeds =
    "seed every generator from the request, and keep nothing from one run for the next";

class RequestWriter {
 public:
  RequestWriter(const EntityTable& entity_table, const Setup& setup, const Parameters& parameters);

  [[nodiscard]] std::string opening(std::int64_t seed, const Team& team, std::int64_t states) const;
  static std::string continuation(std::int64_t states);

 private:
  [[nodiscard]] std::string member_for_constituent(std::size_t constituent) const;
  [[nodiscard]] std::string member_for_link(std::size_t link) const;

  const EntityTable& entity_table_;
  std::string parameters_;
  /// The values that the setup overrides, by entity and attribute.
  std::map<std::pair<std::size_t, std::size_t>, Word> attributes_;
  std::map<std::pair<std::size_t, LinkProperty>, Word> link_values_;
};

}  // namespace sosie::external
