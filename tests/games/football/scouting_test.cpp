
#include "playbook/scouting.hpp"

#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "games/football/sensors.hpp"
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
