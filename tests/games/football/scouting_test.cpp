
#include "playbook/scouting.hpp"

#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/refusal.hpp"
#include "games/football/sensors.hpp"
#include "games/football/tendencies.hpp"
#include "tests/support/files.hpp"

namespace understudy::football {
namespace {

using Catch::Matchers::ContainsSubstring;

/// The highlights of one club in one season, as separate files.
std::vector<std::filesystem::path> highlights_of(std::string_view prefix) {
  std::vector<std::filesystem::path> files;
  for (const auto& file : std::filesystem::directory_iterator(test::shared_data("nfl/highlights/learn"))) {
    if (file.path().filename().string().starts_with(prefix)) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

TEST_CASE("a survey counts clubs and situations, and leaves out kicks and what does not vary") {
  const auto play = [](const char* type, const char* down, const char* club) {
    return Tracking{.players = {{.club = "KC"}, {.club = "KC"}, {.club = club}},
                    .labels = {{"play_type", type}, {"down", down}, {"season", "2018"}}};
  };
  const Survey survey = survey_of(std::vector{play("pass", "3", "NE"), play("run", "1", "NE"),
                                              play("pass", "3", "LA"), play("special", "4", "SF")});
  CHECK(survey.clubs == Survey::Tally{{"KC", 3}, {"LA", 1}, {"NE", 2}});
  CHECK(survey.labels.at("down") == Survey::Tally{{"1", 1}, {"3", 2}});
  CHECK_FALSE(survey.labels.contains("season"));
}

TEST_CASE("scouting learns from one club's players alone, on as many plays as the survey said") {
  const auto files = highlights_of("2019_KC");
  const Survey survey = survey_of(read_tracking(files).plays);
  double done = 0;
  const Scouted scouted = scout(files, {.roles = {"WR", "LB"}, .where = {Condition("team=KC")}},
                                {.progress = [&](double share) { done = share; }});
  CHECK(scouted.plays == survey.clubs.at("KC"));
  CHECK(scouted.plays + scouted.left_out.count() == files.size());
  CHECK(scouted.policy.schema() == schema());
  CHECK(done > 0.9);
  const Recording teaching = scouted.policy.teaching();
  CHECK(teaching.episodes.size() >= scouted.plays);
  for (const Episode& episode : teaching.episodes) {
    CHECK(episode.labels.at("team") == "KC");
    CHECK((episode.labels.at("role") == "WR" || episode.labels.at("role") == "LB"));
  }
}

TEST_CASE("a policy that leans toward a club keeps the league's teaching, and counts that club's more") {
  const auto files = highlights_of("2019_KC");
  TrackingSet set = read_tracking(files);
  const Policy league = must(Policy::learn(samples_of(set, {.roles = {"DB"}}), {.rollouts = 0.3F}));
  const std::string club = league.teaching().episodes.at(0).labels.at("team");
  const Policy leaning =
      scout(files, {.roles = {"DB"}, .where = {Condition("team=" + club)}}, {}, &league).policy;
  CHECK(leaning.sample_count() == league.sample_count());
  for (const Episode& episode : leaning.teaching().episodes)
    CHECK((episode.samples[0].weight > 1) == (episode.labels.at("team") == club));
}

TEST_CASE("tendencies count each of a club's runs and passes once, as the league's table lists them") {
  const std::vector<Tracking> plays = read_tracking({test::shared_data("nfl/big-data-bowl/2019")}).plays;
  const auto listed = [&](const auto& holds) {
    return std::ranges::count_if(plays, [&](const Tracking& play) {
      return play.label("offence") == "KC" && !play.is_special() && holds(play);
    });
  };
  const std::vector<Tendencies> tables = tendencies_of(plays, "kc");
  REQUIRE(tables.size() == 4);
  CHECK(std::cmp_equal(tables[0].rows.at("1st down").counts[0].times, listed([](const Tracking& play) {
                         return play.label("down") == "1" && !play.label("PassResult").empty();
                       })));
  long shotgun = 0;
  for (const auto& [formation, row] : tables[1].rows)
    shotgun += formation.starts_with("Shotgun") ? row.plays : 0;
  const long said = listed([](const Tracking& play) {
    return play.label("playDescription").find("Shotgun") != std::string::npos;
  });
  // The league's note of a play does not always say so.
  CHECK(said > 20);
  CHECK(std::abs(shotgun - said) < said / 8);
  CHECK(tendencies_of(plays, "GB").empty());
}

TEST_CASE("scouting refuses a filter that leaves nothing, and can be cancelled") {
  const auto files = highlights_of("2019_KC");
  CHECK_THROWS_WITH(scout(files, {.where = {Condition("team=Nobody")}}),
                    ContainsSubstring("no play is left"));
  CHECK_THROWS_WITH(scout({}, {}), ContainsSubstring("no tracking"));
  struct Cancelled {};
  for (const double at : {0.1, 0.5, 0.8}) {
    const auto cancel = [&](double share) {
      if (share > at) throw Cancelled();
    };
    CHECK_THROWS_AS(scout(files, {.roles = {"WR"}}, {.progress = cancel}), Cancelled);
  }
}

}  // namespace
}  // namespace understudy::football
