#pragma once

#include <mutex>

#include "engine/graph/state_graph.hpp"
#include "engine/lanes/lane_code.hpp"
#include "engine/method_choice.hpp"
#include "engine/tuning.hpp"

namespace sosie::engine {

/// What a worker has found out about a chain. It passes to the next worker, since a job has several
/// series, and another rank has a worker for each batch.
struct Measurements {
  MethodChoice choice{LaneCode::host_lanes()};
  std::optional<StateGraph> graph = {};
  bool is_graph_dropped = false;
  /// The call of `anticipate` whose runs the choice has been told of.
  std::int64_t series = 0;
};

/// The code of each method for one chain, which is made when a thread first asks for it.
class ChainMethods {
 public:
  /// Whether the graph, lanes and tuned code can make the runs that are asked for. They make only
  /// whole runs, and show nothing on the way.
  static bool suit(const Model& model, const Observation& observation);

  /// All that the arguments refer to must outlive it. The cache may be null. Lanes rely on the
  /// order in which lowering writes a program, so they cannot run one that has been rewritten.
  ChainMethods(const SharedCode& code, CodeCache* cache, bool is_rewritten = false);

  [[nodiscard]] const SharedCode& code() const { return code_; }

  void anticipate(std::int64_t runs, int threads);
  /// Lends a worker those that no other has at present, or else new ones.
  std::unique_ptr<Measurements> borrow();
  void give_back(std::unique_ptr<Measurements> measurements);
  /// Tells their choice of runs that have been anticipated since it was last told.
  void update(Measurements& measurements) const;
  /// The memory that the graph of one thread may take.
  [[nodiscard]] std::size_t bytes_of_graph() const;

  /// As `MethodChoice` takes them.
  [[nodiscard]] double setup_seconds(Method method) const;
  /// These give null if the method cannot be used.
  GraphCode* graph_code();
  const LaneCode* lane_code();
  TunedCode* tuned_code();
  /// How long compiling has taken for those three. No run may be under way.
  [[nodiscard]] double compile_seconds() const;

 private:
  SharedCode code_;
  CodeCache* cache_;
  std::atomic<std::int64_t> sure_runs_of_thread_ = 0;
  std::atomic<std::int64_t> series_ = 0;
  std::atomic<int> threads_ = 1;

  std::atomic<double> graph_seconds_;
  std::once_flag has_graph_code_;
  std::optional<GraphCode> graph_code_;

  std::atomic<double> lane_seconds_;
  std::once_flag has_lane_code_;
  std::optional<LaneCode> lane_code_;
  double lane_compile_seconds_ = 0;

  std::atomic<double> tuning_seconds_;
  std::once_flag has_tuned_code_;
  std::optional<TunedCode> tuned_code_;

  std::mutex mutex_;
  int lent_ = 0;
  std::vector<std::unique_ptr<Measurements>> spare_;
};

}  // namespace sosie::engine
