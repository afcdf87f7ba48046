#include "studies/match.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "common/refusal.hpp"
#include "studies/style.hpp"
#include "studies/tournament.hpp"
#include "tests/games/soccer/support.hpp"

using namespace understudy;
using Catch::Approx;
using test::soccer_game;

namespace {

const std::vector<std::string> teachers{"buckland", "short-passing", "long-ball", "dribbling"};

double goals_a_match(const Series& series) {
  return (series.total[0].statistics.goals + series.total[1].statistics.goals) /
         static_cast<double>(series.matches.size());
}

Side driven(Seat seat) {
  return {"driver", std::make_unique<test::FunctionDriver>(test::chase_and_shoot), seat};
}

}  // namespace

TEST_CASE("each teacher holds its own against buckland, and beats the chasers") {
  const std::string teacher = GENERATE(from_range(teachers));
  CAPTURE(teacher);
  const Series even = play_matches(soccer_game(), {teacher}, {"buckland"}, {.matches = 40});
  CHECK(even.goal_share == Approx(0.5).margin(0.1));
  CHECK(goals_a_match(even) >= 2);
  const Series easy = play_matches(soccer_game(), {teacher}, {"chasers"}, {.matches = 20});
  CHECK(easy.goal_share >= 0.8);
  CHECK(goals_a_match(easy) >= 2);
}

TEST_CASE("neither end of the pitch has an advantage") {
  const Series series = play_matches(soccer_game(), {"buckland"}, {"buckland"}, {.matches = 100});
  std::array<double, 2> by_end{};
  for (std::size_t match = 0; match < series.matches.size(); ++match) {
    for (const std::size_t side : {0, 1})
      by_end[(match + side) % 2] += series.matches[match][side].statistics.goals;
  }
  CHECK(by_end[0] / (by_end[0] + by_end[1]) == Approx(0.5).margin(0.05));
}

TEST_CASE("user case 18: one seed gives the same matches on any thread count") {
  const auto play = [](std::uint64_t seed, unsigned threads) {
    std::vector<Statistics> all;
    for (const auto& [a, b] :
         play_matches(soccer_game(), driven(Seat::nearest_to_ball), {"keyboard"}, {5, seed, 0.5, threads})
             .matches) {
      all.insert(all.end(), {a.statistics, b.statistics});
    }
    return all;
  };
  CHECK(play(1, 1) == play(1, 4));
  CHECK(play(1, 1) != play(2, 1));
}

TEST_CASE("a driver's seat sets how many players it drives, and its quality is averaged") {
  const MatchOptions brief{.matches = 2, .minutes = 0.25};
  const auto [all, scripted] =
      play_matches(soccer_game(), driven(Seat::field_players), {"buckland"}, brief).total;
  const Performance one =
      play_matches(soccer_game(), driven(Seat::nearest_to_ball), {"buckland"}, brief).total[0];
  CHECK(all.quality.count == Approx(1200).epsilon(0.1));
  CHECK(one.quality.count > 100);
  CHECK(one.quality.count < 360);
  CHECK(all.quality.if_any() == 0.25);
  CHECK_FALSE(scripted.quality.if_any());
  CHECK(all.statistics["possession"] + scripted.statistics["possession"] == Approx(1));
}

TEST_CASE("the interval covers the true share, and stays wide on little evidence") {
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<std::array<int, 2>> scores(20);
    for (auto& score : scores) {
      // Goals are not independent: each match leans one way.
      const double share = random.uniform(0, 0.6);
      for (int goal = 0; goal < 8; ++goal) ++score[random.chance(share) ? 0 : 1];
    }
    const auto [low, high] = Scoreline::of(scores).interval;
    covered += low <= 0.3 && 0.3 <= high ? 1 : 0;
  }
  CHECK(covered >= 180);
  CHECK(covered < 200);
  CHECK(Scoreline::of({{3, 0}}).interval[0] < 0.5);
  CHECK(Scoreline::of({{0, 0}}).interval == std::array{0.0, 1.0});
}

TEST_CASE("ratings put 400 points between sides that score ten to one") {
  const std::vector<double> ratings = ratings_from({{0, 10000, 10000}, {1000, 0, 5000}, {1000, 5000, 0}});
  CHECK(ratings[0] - ratings[1] == Approx(400).margin(1));
  CHECK(ratings[1] == Approx(ratings[2]));
  CHECK(ratings[0] + ratings[1] + ratings[2] == Approx(4500));
  CHECK(std::isfinite(ratings_from({{0, 9}, {0, 0}})[0]));
}

TEST_CASE("a tournament plays every pair, and ranks the chasers last") {
  const Tournament tournament =
      play_tournament(soccer_game(), {{"chasers"}, {"buckland"}, {"dribbling"}}, {.matches = 4});
  CHECK(tournament.standings.back().side == 0);
  for (const Standing& standing : tournament.standings)
    CHECK(standing.won + standing.drawn + standing.lost == 8);
  CHECK_THROWS_AS(play_tournament(soccer_game(), {{"buckland"}}, {}), Refusal);
}

TEST_CASE("the classifier names the teacher of unseen matches, even against a new opponent") {
  const StyleClassifier classifier = StyleClassifier::of_teachers(soccer_game(), teachers, {.matches = 4});
  for (const std::string& teacher : teachers) {
    const Series series = play_matches(soccer_game(), {teacher}, {"keyboard"}, {.matches = 5, .seed = 2});
    for (const MatchResult& match : series.matches)
      CHECK(classifier.classify(match[0].statistics) == teacher);
    const Statistics& total = series.total[0].statistics;
    for (const std::string& other : teachers) {
      CAPTURE(teacher, other);
      if (other != teacher)
        CHECK(classifier.distance(total, other) > 1.5 * classifier.distance(total, teacher));
    }
  }
  CHECK_THROWS_AS(classifier.distance({}, "nobody"), Refusal);
}
