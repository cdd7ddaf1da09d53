#pragma once

#include <cstddef>
#include <cstdint>

/// Every bound on the size of input and of runs. docs/limits.md lists them for users.
namespace sosie::limits {

constexpr std::size_t file_bytes = std::size_t{16} << 20;
constexpr std::size_t spectra_bytes = std::size_t{256} << 20;
/// Brackets and blocks inside one another, as written.
constexpr int nesting = 200;
/// Levels of one expression or call chain, with formulas and functions expanded.
constexpr int expanded_depth = 1000;
/// Operators and operands in a model, with formulas and renamed modules expanded.
constexpr std::int64_t expression_nodes = 2'000'000;
constexpr std::size_t instructions = 4'000'000;
/// The stack frame of a longer routine might not fit a thread's stack.
constexpr std::size_t compiled_routine = 400'000;
/// Cells of 8 bytes in one value. The whole state of a run may take twice as many.
constexpr std::int64_t state_cells = std::int64_t{1} << 24;
constexpr std::int64_t constituents = 100'000;
constexpr std::int64_t links = 2'000'000;
/// Cells taken by the messages that are under way or unread in one run.
constexpr std::int64_t message_cells = std::int64_t{1} << 24;
constexpr std::int64_t while_iterations = 10'000'000;
constexpr std::int64_t turn_iterations = 100'000'000;
constexpr std::size_t conditions_in_nested_goal = 62;
/// Members that one goal for each member follows. Nested ones multiply.
constexpr std::int64_t members_in_goal = 100'000;
constexpr std::size_t watched_columns = 1000;
constexpr std::size_t sweep_points = 10'000;
/// Members of all teams of one localization together, which it keeps.
constexpr std::int64_t team_members = 20'000'000;
/// Nodes and edges in the dependence graph of a model that is sliced.
constexpr std::size_t dependences = 40'000'000;
/// Runs of each version in one test of a campaign, which keeps the original's outcomes.
constexpr std::int64_t campaign_runs = 1'000'000;
constexpr std::int64_t mann_whitney_runs = 100;
constexpr std::int64_t generated_tests = 10'000;
/// Starts and ends of runs, changes of the inputs, and samples, in one test of an architecture.
constexpr std::int64_t architecture_events = 10'000'000;
constexpr std::int64_t energy_samples = 100'000;
/// Operations in one question to the solver.
constexpr std::size_t solver_nodes = 1'000'000;
/// Operators in one formula of a traffic policy.
constexpr int formula_operators = 1000;
/// Values of the `select` variables of one edge, together.
constexpr std::int64_t selections = 1'000'000;
/// So many transitions in which time all but stands still are Zeno behaviour.
constexpr std::int64_t zeno_transitions = 500'000;
/// States, and transitions, of a labelled transition system.
constexpr std::int64_t lts_size = 2'000'000'000;
constexpr std::int64_t dot_edges = 2'000'000;
constexpr std::size_t pattern_bytes = 2000;
constexpr int threads = 1024;
/// Runs and steps stay exact as doubles, and their sums fit 64 bits in any feasible job.
constexpr std::int64_t count = 1'000'000'000'000;

constexpr std::int64_t default_max_steps = 1'000'000;
constexpr std::int64_t default_max_runs = 10'000'000;

}  // namespace sosie::limits
