#pragma once

#include "engine/lower/timed/task_writer.hpp"

namespace sosie::engine {

/// Fills a race's tables of processes, locations, edges and rate groups, and writes their tasks.
class NetworkWriter {
 public:
  /// With `is_traced`, each edge shows a tracer when it is enabled.
  NetworkWriter(const Model& model, const StateMap& state, TaskWriter& tasks, RaceTables& tables,
                bool is_traced);

  /// The tables must already have a row for each process.
  void write();

 private:
  /// A location, with its numbers in the tables.
  struct NumberedLocation {
    std::uint32_t process = 0;
    std::uint32_t number = 0;
    const Location* location = nullptr;
  };

  // network_writer.cpp
  [[nodiscard]] std::vector<NumberedLocation> add_rows();
  void write_plans(const NumberedLocation& numbered);
  void write_closed_form(const NumberedLocation& numbered);
  /// Whether the race may ask when the location's guards and invariant turn.
  [[nodiscard]] bool is_scanned(const NumberedLocation& numbered) const;
  void write_edge(const NumberedLocation& numbered, const Edge& edge, EdgeRow& row);
  void write_rate_group(std::size_t number);
  void wait_on_locations_of_rules();
  void wait_on(const std::vector<CellRange>& cells, const Waiter& waiter);
  /// Tells the scan of a location's offers about the curves of a task that it also runs.
  void add_to_offers(const NumberedLocation& numbered, const Scan& part);
  void wait_on_receivers(const NumberedLocation& numbered, const Edge& edge);

  // edge_tasks.cpp
  [[nodiscard]] bool is_unguarded(const Edge& edge) const;
  [[nodiscard]] bool is_sure(const Edge& edge) const;
  [[nodiscard]] std::optional<Cell> fixed_cell_of(const Expr& channel) const;
  /// For an edge that receives on `c[i]`, where `i` is its one `select` variable: the channel of
  /// each selection. It is empty if the guard may fail.
  [[nodiscard]] std::optional<CellRange> selected_channels_of(const Edge& edge) const;
  /// Whether its guard can meet a fault.
  [[nodiscard]] bool may_fail(const Edge& edge) const;
  WrittenTask write_for_edge(std::uint32_t process, const Edge& edge,
                             ClockCodeGenerator::Purpose purpose, const TaskWriter::Body& body);
  void list_if_enabled(CodeGenerator& codegen, const Edge& edge, std::size_t number,
                       const Local& count) const;
  WrittenTask write_list(const NumberedLocation& numbered, const std::vector<std::size_t>& edges);
  void write_offers(const NumberedLocation& numbered);
  void write_receptions(const NumberedLocation& numbered);
  SentChannel write_channel(const NumberedLocation& numbered, const Edge& edge,
                            const std::optional<Synchronisation>& synchronisation);
  TaskId write_weights(const NumberedLocation& numbered, const Edge& edge);
  TaskId write_block(std::uint32_t process, const Edge& edge, const Block& block);
  TaskId write_hook(const Block& block);

  const Model& model_;
  const StateMap& state_;
  TaskWriter& tasks_;
  RaceTables& tables_;
  bool is_traced_;
  /// For each location, the task that lists its receiving edges, if it has one.
  std::vector<WrittenTask> receptions_;
  /// For each process, whether a flow or an expression of another party reads its location.
  std::vector<bool> is_location_read_;
};

}  // namespace sosie::engine
