#include "studies/quality_survey.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <glm/common.hpp>

#include "datasets/refusal.hpp"
#include "sim/artist.hpp"

namespace understudy {
namespace {

constexpr double cells_across = 12;
constexpr std::size_t fewest_decisions = 3;
constexpr double sample_seconds = 0.2;
constexpr double spell_seconds = 15;  // Then the survey moves on to another player.
constexpr double run_up_seconds = 1;

struct Visit {
  World world;
  PlayerId player;
};

/// Times only grow within a stretch of unbroken play, so this stays inside the one that holds `at`.
const Visit& run_up_to(const Game& game, const std::vector<Visit>& visits, std::size_t at) {
  const World& end = visits[at].world;
  const auto leads_there = [&](const World& world) {
    return world.time < visits[at].world.time && end.time - world.time <= run_up_seconds &&
           game.controls().period(world) == game.controls().period(end);
  };
  while (at > 0 && leads_there(visits[at - 1].world)) --at;
  return visits[at];
}

}  // namespace

QualitySurvey survey_quality(const Game& game, const Policy& policy, Practice::Setup setup, double minutes,
                             const Progress& progress) {
  Notebook notebook(policy);
  Practice practice(game, notebook, setup);
  practice.hand_over();
  QualitySurvey survey{practice.world(), {}, {}, 0, minutes};
  const Vec2 framed = game.artist().framing(survey.backdrop).size();
  const double side = std::min(framed.x, framed.y) / cells_across;

  std::map<std::pair<double, double>, QualitySurvey::Cell> cells;
  std::vector<Visit> visits;
  Recording met{game.schema(), {}, {{}}};
  const auto ticks_in = [&](double seconds) { return std::lround(seconds / game.tick_seconds()); };
  const long ticks = ticks_in(minutes * 60);
  Random random(setup.seed);
  for (long tick = 0; tick < ticks; ++tick) {
    if (setup.whole_team && tick % ticks_in(spell_seconds) == 0) {
      do {
        setup.player = random.below(practice.world().players.size());
        practice.change(setup);
      } while (practice.driven() != setup.player);
    }
    practice.tick({});
    if (!practice.reading() || tick % ticks_in(sample_seconds) != 0) continue;
    const World& world = practice.world();
    const Vec2 place = world.players[practice.driven()].position - world.ball.lineup + survey.backdrop.ball.lineup;
    const Vec2 corner = glm::floor(place / side) * side;
    QualitySurvey::Cell& cell = cells[{corner.x, corner.y}];
    cell = {{corner, corner + side}, cell.quality + practice.reading()->quality, cell.decisions + 1};
    survey.quality += practice.reading()->quality;
    // A sample's time is its place among the visits.
    met.episodes[0].samples.push_back({static_cast<double>(visits.size()), practice.reading()->situation.values(), game.schema().rest_action()});
    visits.push_back({world, practice.driven()});
    if (progress) progress(static_cast<double>(tick) / static_cast<double>(ticks));
  }

  survey.quality /= static_cast<double>(std::max<std::size_t>(visits.size(), 1));
  for (auto& [corner, cell] : cells) {
    cell.quality /= static_cast<double>(cell.decisions);
    if (cell.decisions >= fewest_decisions) survey.cells.push_back(cell);
  }
  for (WeakSpot& weakness : must(weak_spots(policy, met))) {
    const auto at = static_cast<std::size_t>(weakness.example.sample.time);
    survey.spots.push_back({std::move(weakness), {run_up_to(game, visits, at).world, visits[at].player}, visits[at].world});
  }
  return survey;
}

Scene picture_of(const Game& game, const QualitySurvey& survey, const Palette& palette) {
  Scene scene = game.artist().field(palette);
  scene.bounds = game.artist().framing(survey.backdrop);
  for (const QualitySurvey::Cell& cell : survey.cells) {
    scene.add(Polygon{cell.box.grown(-0.03 * cell.box.size().x).corners(), quality_colour(cell.quality).faded(0.85)});
  }
  return scene;
}

}  // namespace understudy
