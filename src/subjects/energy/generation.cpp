// Mutation-based generation of tests. The given tests and some random ones are run on every mutant.
// For each mutant that survives them, the solver searches for inputs that kill it, and these become
// a further test. Lastly a set cover chooses a small suite that kills the same mutants as all the
// candidates together.

#include "subjects/energy/generation.hpp"

#include <algorithm>
#include <utility>

#include "analyses/mutation/subset.hpp"
#include "support/error.hpp"

namespace sosie::energy {
namespace {

/// The solver gets this many mutants at a time, and its tests are then tried on the others. The
/// size is fixed, so that the suite does not depend on the number of threads.
constexpr std::size_t batch_size = 16;

class Generator {
 public:
  Generator(std::vector<SignalTest> given, const mutation::PendingMutants& pending_mutants,
            MutantChecker& checker, mutation::Session& session)
      : pool_(std::move(given)),
        pending_mutants_(pending_mutants),
        checker_(checker),
        session_(session),
        killers_(pending_mutants.size()),
        is_unfit_(pending_mutants.size()) {}

  Suite run(std::int64_t random_tests) {
    for (std::int64_t number = 0;
         number < random_tests && (pool_.empty() || !session_.is_stopping()); ++number) {
      add({"a random test", checker_.random_inputs(static_cast<std::uint64_t>(number)),
           SignalTest::Origin::random});
    }
    try_new_tests();
    std::vector<std::size_t> survivors;
    for (std::size_t at = 0; at < pending_mutants_.size() && checker_.has_solver(); ++at) {
      if (killers_[at].empty() && is_unfit_[at] == 0) {
        survivors.push_back(at);
      }
    }
    session_.expect(std::ssize(survivors));
    solve_for(survivors);
    return minimised(survivors);
  }

 private:
  void add(SignalTest test) {
    if (std::ranges::find(pool_, test.stimulus, &SignalTest::stimulus) == pool_.end()) {
      checker_.complete(test);
      pool_.push_back(std::move(test));
    }
  }

  void try_new_tests() {
    const std::size_t first = std::exchange(tried_, pool_.size());
    session_.for_each(first < tried_ ? pending_mutants_.size() : 0, [&](std::size_t at) {
      const Version mutant = read_version(text_of(*pending_mutants_[at]), checker_.original());
      Replayer replayer(mutant.architecture);
      try {
        for (std::size_t test = first; test < pool_.size() && !session_.is_stopping(); ++test) {
          if (outcome_of(replayer, pool_[test]).kills()) {
            killers_[at].push_back(test);
          }
        }
      } catch (const InputError&) {
        is_unfit_[at] = 1;  // the campaign will say why
      }
      session_.steps += replayer.steps();
    });
  }

  void solve_for(const std::vector<std::size_t>& survivors) {
    for (auto next = survivors.begin(); next != survivors.end() && !session_.is_stopping();) {
      std::vector<std::size_t> batch;
      for (; next != survivors.end() && batch.size() < batch_size; ++next) {
        if (killers_[*next].empty()) {
          batch.push_back(*next);
        } else {
          session_.settle(1);
        }
      }
      std::vector<solver::Difference> differences(batch.size());
      session_.for_each(batch.size(), [&](std::size_t at) {
        differences[at] = checker_.ask_solver(pending_mutants_[batch[at]], session_);
        session_.settle(1);
      });
      for (solver::Difference& difference : differences) {
        if (difference.answer == solver::Answer::yes) {
          add({"a test of the solver's",
               {std::move(difference.moments), std::move(difference.values)},
               SignalTest::Origin::solver});
        }
      }
      try_new_tests();
    }
  }

  Suite minimised(const std::vector<std::size_t>& survivors) {
    const auto count = [&](SignalTest::Origin origin) {
      return std::ranges::count(pool_, origin, &SignalTest::origin);
    };
    mutation::Subset subset = mutation::smallest_subset(killers_);
    Suite suite{{},
                {count(SignalTest::Origin::given),
                 count(SignalTest::Origin::random),
                 count(SignalTest::Origin::solver),
                 {},
                 subset.is_smallest}};
    for (const std::size_t at : survivors) {
      if (!killers_[at].empty()) {
        suite.candidates.solver_kills.push_back(pending_mutants_[at]->id);
      }
    }
    // A test that kills no mutant still records the expected energy, so one is kept.
    if (subset.tests.empty()) {
      subset.tests = {0};
    }
    for (const std::size_t test : subset.tests) {
      suite.tests.push_back(std::move(pool_[test]));
    }
    return suite;
  }

  std::vector<SignalTest> pool_;
  std::size_t tried_ = 0;
  const mutation::PendingMutants& pending_mutants_;
  MutantChecker& checker_;
  mutation::Session& session_;
  std::vector<std::vector<std::size_t>> killers_;
  std::vector<char> is_unfit_;  ///< not `vector<bool>`, since several threads write to it
};

}  // namespace

Suite generate_suite(std::vector<SignalTest> given, std::int64_t random_tests,
                     const mutation::PendingMutants& pending_mutants, MutantChecker& checker,
                     mutation::Session& session) {
  return Generator(std::move(given), pending_mutants, checker, session).run(random_tests);
}

}  // namespace sosie::energy
