// RapidCheck supplies the choices from which a model is grown. The choice 0 always grows the
// simplest text, so a failing model shrinks by setting ever shorter runs of its choices to 0.

#include "engine/shrinking.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <algorithm>
#include <span>
#include <sstream>
#include <unordered_map>

namespace sosie::test {
namespace {

/// RapidCheck would print a bare list, where the model says more.
struct GrowthChoices {
  std::vector<unsigned> numbers;
};

rc::Seq<GrowthChoices> simpler_than(const GrowthChoices& choices) {
  std::vector<std::pair<std::size_t, std::size_t>> stretches;
  for (std::size_t length = choices.numbers.size(); length > 0; length /= 2) {
    for (std::size_t end = choices.numbers.size(); end >= length; end -= length) {
      const std::span stretch = std::span(choices.numbers).subspan(end - length, length);
      if (std::ranges::any_of(stretch, [](unsigned number) { return number != 0; })) {
        stretches.emplace_back(end - length, length);
      }
    }
  }
  return rc::seq::map(rc::seq::fromContainer(std::move(stretches)), [choices](const auto& stretch) {
    GrowthChoices simpler = choices;
    std::ranges::fill(std::span(simpler.numbers).subspan(stretch.first, stretch.second), 0);
    return simpler;
  });
}

rc::Gen<GrowthChoices> any_choices() {
  return [](const rc::Random& source, int /*size*/) {
    constexpr std::size_t count = 2048;
    rc::Random random = source;
    GrowthChoices choices{std::vector<unsigned>(count)};
    std::ranges::generate(choices.numbers, [&] { return static_cast<unsigned>(random.next()); });
    return rc::shrinkable::shrinkRecur(std::move(choices), &simpler_than);
  };
}

}  // namespace

void for_random_models(ModelGrower grower, int count,
                       const std::function<void(const RandomModel&)>& property) {
  const auto check = [&] {
    const GrowthChoices choices = *any_choices();
    std::size_t next = 0;
    const RandomModel model = grower([&](std::size_t bound) {
      return next < choices.numbers.size() ? choices.numbers[next++] % bound : 0;
    });
    RC_LOG() << model.text << "\nfor " << testing::PrintToString(model.goals) << '\n';
    property(model);
  };
  // `rc::check` would take its seed and its count from the environment, once for all tests.
  rc::detail::TestListenerAdapter silent;
  const std::unordered_map<std::string, rc::detail::Reproduce> no_reproductions;
  const rc::detail::TestResult result = rc::detail::checkTestable(
      check, rc::detail::TestMetadata(), rc::detail::TestParams{.seed = 1, .maxSuccess = count},
      silent, no_reproductions);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

}  // namespace sosie::test
