// Short versions of the soccer figures in docs/figures.md.
#include "studies/cloning.hpp"

#include <algorithm>

#include <catch2/catch_approx.hpp>

#include "learner/inspect.hpp"
#include "studies/style.hpp"
#include "tests/games/soccer/support.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;

namespace {

Policy clone_of(const Lesson& lesson) {
  return ok(Policy::learn(record_lesson(soccer_game(), lesson)));
}

Series against_teacher(const Policy& policy, std::size_t matches) {
  return play_matches(soccer_game(), side_of(soccer_game(), policy), {policy.labels().at("teacher")},
                      {.matches = matches});
}

/// Spearman's, with ties sharing their ranks.
double rank_correlation(const std::vector<double>& a, const std::vector<double>& b) {
  const auto centred_rank = [](const std::vector<double>& all, double value) {
    double rank = 0;
    for (const double other : all) rank += other < value ? 1 : other > value ? -1 : 0;
    return rank;
  };
  double both = 0;
  double only_a = 0;
  double only_b = 0;
  for (std::size_t at = 0; at < a.size(); ++at) {
    both += centred_rank(a, a[at]) * centred_rank(b, b[at]);
    only_a += centred_rank(a, a[at]) * centred_rank(a, a[at]);
    only_b += centred_rank(b, b[at]) * centred_rank(b, b[at]);
  }
  return both / std::sqrt(only_a * only_b);
}

}  // namespace

TEST_CASE("ten-minute clones hold their own, in their teachers' styles, and know how sure they are") {
  const std::vector<std::string> teachers{"buckland", "short-passing", "long-ball", "dribbling"};
  const auto classifier = StyleClassifier::of_teachers(soccer_game(), teachers, {.matches = 4});
  double share = 0;
  for (const std::string& teacher : teachers) {
    CAPTURE(teacher);
    const Policy clone = clone_of({teacher, 10, 1});
    const Series series = against_teacher(clone, 10);
    share += series.goal_share / 4;
    CHECK(classifier.classify(series.total[0].statistics) == teacher);
    const Agreement quality = judge_quality(clone, record_lesson(soccer_game(), {teacher, 5, 2}));
    CHECK(quality.calibration_error() <= 0.05);
    CHECK(quality.brier.value() < quality.constant_brier());
  }
  CHECK(share >= 0.43);
}

TEST_CASE("the keyboard teacher's clone is as late as he is, and is a match for him") {
  const Policy clone = clone_of({"keyboard", 10, 1});
  CHECK(summarise(clone).parts[0].remembers);
  const double share = against_teacher(clone, 6).goal_share;
  CHECK(share >= 0.35);
  CHECK(share <= 0.8);
  const Recording fresh = record_lesson(soccer_game(), {"keyboard", 5, 2});
  CHECK(judge_quality(clone, fresh).calibration_error() <= 0.07);
}

TEST_CASE("quality is calibrated from three minutes, when team-mates' episodes could leak") {
  const Recording fresh = record_lesson(soccer_game(), {"long-ball", 5, 2});
  CHECK(judge_quality(clone_of({"long-ball", 3, 1}), fresh).calibration_error() <= 0.05);
}

TEST_CASE("mean quality ranks policies as matches do") {
  std::vector<double> qualities;
  std::vector<double> leads;
  // Clones of under a minute all fail to score, so matches cannot rank them among themselves.
  for (const double minutes : {0.1, 1.0, 3.0, 9.0}) {
    qualities.push_back(0);
    leads.push_back(0);
    // One short recording holds a shot or none by luck, which decides its matches.
    for (const std::uint64_t seed : {1, 2, 3}) {
      const Series series = against_teacher(clone_of({"short-passing", minutes, seed}), 2);
      qualities.back() += *series.total[0].quality.if_any();
      leads.back() += series.total[0].statistics.goals - series.total[1].statistics.goals;
    }
  }
  CHECK(rank_correlation(qualities, leads) >= 0.8);
}

TEST_CASE("take-overs last as long as asked, and go where quality is low") {
  const Policy clone = clone_of({"buckland", 1, 1});
  const Recording take_overs = record_take_overs(soccer_game(), clone, {"buckland", 0.5, 2});
  // Four players, ten times a second, and a few kicks between.
  CHECK(static_cast<double>(take_overs.sample_count()) == Catch::Approx(1200).epsilon(0.1));
  for (const Episode& episode : take_overs.episodes)
    CHECK(std::ranges::all_of(episode.samples, &Sample::correction));
  CHECK(judge_quality(clone, take_overs).quality.value() <
        judge_quality(clone, record_lesson(soccer_game(), {"buckland", 2, 2})).quality.value());
}

TEST_CASE("the area under the ROC curve counts ties as half") {
  CHECK(area_under_roc({3, 2}, {2, 1}) == 0.875);
}
