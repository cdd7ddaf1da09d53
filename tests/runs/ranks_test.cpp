// Ranks as threads of this process, so that the sanitizers see them. The folder mpi/ has real ones.

#include <deque>
#include <mutex>
#include <sstream>
#include <thread>

#include "campaigns.hpp"
#include "cli/app.hpp"
#include "cli/ranks.hpp"
#include "runs/ranks/rank_pool.hpp"
#include "runs/ranks/runs.hpp"

namespace sosie::test {
namespace {

struct Exchange {
  std::mutex mutex;
  std::vector<std::deque<ranks::Transport::Packet>> inboxes;
};

class LocalTransport final : public ranks::Transport {
 public:
  LocalTransport(Exchange& exchange, int rank) : exchange_(exchange), rank_(rank) {}

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return static_cast<int>(exchange_.inboxes.size()); }

  void send(int receiver, std::string bytes) override {
    const std::scoped_lock lock(exchange_.mutex);
    exchange_.inboxes[static_cast<std::size_t>(receiver)].push_back({rank_, std::move(bytes)});
  }

  std::optional<Packet> receive() override {
    const std::scoped_lock lock(exchange_.mutex);
    std::deque<Packet>& inbox = exchange_.inboxes[static_cast<std::size_t>(rank_)];
    if (inbox.empty()) {
      return std::nullopt;
    }
    Packet packet = std::move(inbox.front());
    inbox.pop_front();
    return packet;
  }

 private:
  Exchange& exchange_;
  int rank_;
};

/// Each rank gets its own words. All but the first must end well, and in silence.
Reply on_ranks(const std::vector<Words>& calls) {
  Exchange exchange;
  exchange.inboxes.resize(calls.size());
  std::vector<Reply> replies(calls.size());
  {
    std::vector<std::jthread> threads;
    threads.reserve(calls.size());
    for (std::size_t rank = 0; rank < calls.size(); ++rank) {
      threads.emplace_back([&, rank] {
        LocalTransport transport(exchange, static_cast<int>(rank));
        std::ostringstream out;
        std::ostringstream messages;
        const std::atomic<bool> never = false;
        const int status = cli::run_as_rank(calls[rank], {out, messages, never}, transport);
        replies[rank] = {status, out.str(), messages.str()};
      });
    }
  }
  for (std::size_t rank = 1; rank < calls.size(); ++rank) {
    EXPECT_EQ(replies[rank].status, 0);
    EXPECT_EQ(replies[rank].out + replies[rank].messages, "");
  }
  return replies[0];
}

/// Gives the pieces of work that were handed out.
int compare_with_one(Words words) {
  words.emplace_back("--json");
  const Reply alone = sosie(words);
  const Reply together = on_ranks({words, words, words});
  EXPECT_EQ(together.status, alone.status);
  EXPECT_EQ(together.messages, alone.messages);
  const json report = json::parse(together.out);
  EXPECT_EQ(without_timing(report), without_timing(json::parse(alone.out)));
  EXPECT_EQ(report["timing"]["ranks"], 3);
  return report["timing"]["handed_out"].get<int>();
}

void expect_as_on_one(const Words& words) {
  EXPECT_GT(compare_with_one(words), 0);
}

const std::string walkers = R"(const steps = 20;
environment { var home = 0; }
system Walker(pace = 0.5) {
  var at = 0;
  step { if at < 8 and chance(pace) { at += 1; if at == 8 { home += 1; } } }
}
constituents { walker: Walker[4]; }
goal most: P=? [ F<=steps home >= 2 ];
)";

TEST(Ranks, ASweepOfSeveralGoalsIsAsOnOneProcess) {
  const TempFile model("m.sos", walkers);
  expect_as_on_one({"check", model.path(), "-p", "most", "-p", "P>=0.6 [ F<=16 home >= 2 ]",
                    "--set", "steps=16:4:20", "--set", "walker[1].pace=0.3:0.3:0.6", "--epsilon",
                    "0.02"});
}

TEST(Ranks, TheLowestFailingRunIsReported) {
  const TempFile model("m.pm", R"(dtmc module m x: [0..1];
    [] x = 0 -> 0.999: (x' = 1) + 0.001: (x' = 2); endmodule)");
  // The leader may get there before it hands anything out.
  compare_with_one({"check", model.path(), "-p", "P=? [ F x = 1 ]", "--runs", "20000"});
}

TEST(Ranks, ABatchComesBackUpToItsFailingRun) {
  const TempFile model("m.pm", R"(dtmc module m x: [0..1];
    [] x = 0 -> 0.9: (x' = 1) + 0.1: (x' = 2); endmodule)");
  const Words words = {"check",  model.path(), "-p",     "P=? [ F<=5 x = 1 ]",
                       "--runs", "500",        "--seed", "0"};
  const json failure = json::parse(sosie(words + Words{"--json"}).out)["failure"];
  Exchange exchange;
  exchange.inboxes.resize(2);
  LocalTransport leader(exchange, 0);
  LocalTransport other(exchange, 1);
  const std::jthread follower([&] { cli::follow_leader(other, words); });
  ranks::RankPool rank_pool(leader);
  rank_pool.begin(cli::greeting_of(words, cli::parse_arguments(words, std::cout).value()), 1);
  RunBatch batch{0, 500, {true}};
  ranks::make_elsewhere(1, batch, {}, {}, {.rank_pool = &rank_pool, .briefing = "0 0"}, false);
  EXPECT_EQ(batch.complete, failure["run"]);
  EXPECT_EQ(render(batch.failure), failure["message"].get<std::string>());
}

TEST(Ranks, TheGreetingCoversTheTests) {
  const TempFile model("m.sos", walkers);
  const auto greeting_with = [&](const std::string& table) {
    const Words words = {"mutate", model.path(), "--tests", model.beside("t.csv", table)};
    return cli::greeting_of(words, cli::parse_arguments(words, std::cout).value());
  };
  EXPECT_NE(greeting_with("steps\n16\n"), greeting_with("steps\n9\n"));
}

TEST(Ranks, EachRunOfALocalizationGetsItsTeam) {
  const TempFile model("m.sos", walkers);
  expect_as_on_one({"localize", model.path(), "--set", "walker[2].pace=0.1", "--method", "ochiai",
                    "--runs", "4000"});
}

TEST(Ranks, EachVersionOfAnInterventionGetsItsValuesAndConstants) {
  const TempFile model("m.sos", walkers);
  expect_as_on_one({"localize", model.path(), "--baseline", model.path(), "--set",
                    "steps=14,walker[2].pace=0.1", "--runs", "6000"});
}

TEST(Ranks, MutantsOfAModelAreHandedOut) {
  const TempFile model("m.sos", walkers);
  expect_as_on_one({"mutate", model.path(), "--runs", "40", "--sample", "12", "--tests",
                    model.beside("t.csv", "name,steps\nshort,16\nlong,20\n")});
}

TEST(Ranks, AllUseTheSeedThatTheLeaderDraws) {
  const TempFile model("m.sos", walkers);
  const Words words = {"check", model.path(), "--runs", "3000", "--json", "--seed"};
  const Words drawing = words + Words{"random"};
  const json together = json::parse(on_ranks({drawing, drawing}).out);
  EXPECT_EQ(together["results"],
            json::parse(sosie(words + Words{together["seed"].dump()}).out)["results"]);
}

TEST(Ranks, WrongInputIsToldOnce) {
  for (const Words& words : {Words{"check", "absent.sos"}, Words{"check", "--nonsense"}}) {
    const Reply reply = on_ranks({words, words});
    EXPECT_EQ(reply.status, 2);
    EXPECT_EQ(reply.messages, sosie(words).messages);
  }
}

TEST(Ranks, ARankWithAnotherTaskIsRefused) {
  const TempFile model("m.sos", walkers);
  const Words words = {"check", model.path()};
  const Reply reply = on_ranks({words, words, words + Words{"--set", "steps=3"}});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr("rank 2 cannot work: it has other arguments"));
}

TEST(Shards, TheyShareNoMutantAndTheirStoresMakeTheWhole) {
  const TempFile model("m.sos", walkers);
  const Words campaign = {"mutate", model.path(), "--runs", "40", "--sample", "11"};
  Words merge = {"--store", model.folder() + "/all.db", "--merge"};
  int drawn = 0;
  for (const std::string number : {"1", "2", "3"}) {
    // As on another machine, where the store lies elsewhere.
    merge.push_back(model.beside("job" + number + "/shard.db", ""));
    drawn += json_of(campaign + Words{"--shard", number + "/3", "--store", merge.back()})["drawn"]
                 .get<int>();
  }
  EXPECT_EQ(drawn, 11);
  const json merged = json_of(campaign + merge);
  EXPECT_EQ(merged["timing"]["steps"], 0);
  EXPECT_EQ(without_timing(merged), without_timing(json_of(campaign)));
  merge.push_back(model.beside("killed.db", ""));
  EXPECT_THAT(sosie(campaign + Words{"--seed", "1"} + merge).messages, HasSubstr("another seed"));
}

TEST(Shards, OnlyAStoreOfTheSubjectIsMerged) {
  const TempFile model("m.sos", walkers);
  const std::string other = model.folder() + "/other.db";
  json_of({"mutate", model.beside("other.sos", walkers), "--runs", "40", "--sample", "1", "--store",
           other});
  const Words merge = {"mutate", model.path(), "--store", model.folder() + "/all.db", "--merge"};
  EXPECT_THAT(sosie(merge + Words{other}).messages, HasSubstr("store of another subject"));
  const std::string damaged =
      model.beside("damaged.db", content_of(other).replace(8192, 100, 100, 'x'));
  EXPECT_THAT(sosie(merge + Words{damaged}).messages,
              AllOf(HasSubstr("damaged.db: error"), HasSubstr("is damaged")));
  EXPECT_THAT(sosie(merge + Words{model.path()}).messages, HasSubstr("no store of Sosie"));
  EXPECT_THAT(sosie(merge + Words{other + "2"}).messages, HasSubstr("no such store"));
  EXPECT_THAT(sosie({"mutate", model.path(), "--merge", other}).messages,
              HasSubstr("needs --store"));
  EXPECT_THAT(sosie({"mutate", model.path(), "--shard", "0/3"}).messages,
              HasSubstr("K from 1 to N"));
}

}  // namespace
}  // namespace sosie::test
