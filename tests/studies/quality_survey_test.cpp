#include "studies/quality_survey.hpp"

#include <algorithm>
#include <cmath>

#include <catch2/catch_test_macros.hpp>

#include "common/refusal.hpp"
#include "studies/cloning.hpp"

using namespace understudy;

TEST_CASE("the quality map is low where nothing was taught, and a weak spot's drill leads there") {
  const Game& game = game_named("soccer");
  Recording recording = record_lesson(game, {"buckland", 2, 1});
  const Sensor& position = *game.schema().sensor("position");
  for (Episode& episode : recording.episodes)
    std::erase_if(episode.samples,
                  [&](const Sample& sample) { return position.in(sample.situation)[0] > 0; });
  std::erase_if(recording.episodes, [](const Episode& episode) { return episode.samples.empty(); });
  const Policy policy = must(Policy::learn(recording));
  const QualitySurvey survey = survey_quality(game, policy, Practice::Setup::usual(game, policy), 2);

  const auto mean_quality = [&](double way) {
    double sum = 0;
    int cells = 0;
    for (std::size_t cell = 0; cell < survey.grid.values.size(); ++cell) {
      if (std::isnan(survey.grid.values[cell]) || way * survey.grid.cell(cell).centre().x < 2) continue;
      sum += survey.grid.values[cell];
      ++cells;
    }
    return sum / cells;
  };
  CHECK(mean_quality(1) < mean_quality(-1) - 0.2);

  REQUIRE_FALSE(survey.spots.empty());
  for (const QualitySurvey::Spot& spot : survey.spots) {
    CHECK(spot.weakness.quality < survey.quality + 0.1);
    CHECK(spot.drill.start.time <= spot.world.time);
    CHECK(spot.drill.start.time > spot.world.time - 1.1);
  }
}
