#include "studies/quality_survey.hpp"

#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"
#include "engine/artist.hpp"
#include "render/narrator.hpp"

namespace understudy {
namespace {

constexpr std::size_t rows = 16;
/// The decisions in a cell that make its colour solid.
constexpr double ample_decisions = 8;
constexpr double visit_seconds = 0.2;
constexpr double run_up_seconds = 1;

/// One player's decision.
struct Visit {
  std::size_t world = 0;
  PlayerId player = 0;
  Vec2 place{};
  double quality = 0;
};

/// Each visit counts a little in the cells around its own too.
HeatGrid grid_of(const std::vector<Visit>& visits, const Box& area) {
  const auto columns = static_cast<std::size_t>(std::lround(rows * area.size().x / area.size().y));
  HeatGrid grid{area, columns, std::vector(rows * columns, absent), std::vector<float>(rows * columns)};
  for (std::size_t index = 0; index < grid.values.size(); ++index) {
    const Box cell = grid.cell(index);
    double sum = 0;
    double weight = 0;
    for (const Visit& visit : visits) {
      const double share = 1 - glm::distance(visit.place, cell.centre()) / (1.3 * cell.size().y);
      sum += std::max(share, 0.0) * visit.quality;
      weight += std::max(share, 0.0);
    }
    const bool visited =
        std::ranges::any_of(visits, [&](const Visit& visit) { return cell.holds(visit.place); });
    if (visited) grid.values[index] = static_cast<float>(sum / weight);
    grid.opacities[index] = static_cast<float>(0.35 + 0.5 * std::min(1.0, weight / ample_decisions));
  }
  return grid;
}

/// It stays inside the stretch of unbroken play that holds `at`.
const World& run_up_to(const Game& game, const std::vector<World>& worlds, std::size_t at) {
  const World& end = worlds[at];
  const auto leads_there = [&](const World& world) {
    return world.time < worlds[at].time && end.time - world.time <= run_up_seconds &&
           game.controls().period(world) == game.controls().period(end);
  };
  while (at > 0 && leads_there(worlds[at - 1])) --at;
  return worlds[at];
}

/// Three at least, if it is anywhere less sure than elsewhere. Those that read alike count as one.
std::vector<WeakSpot> weakest_in(const Recording& met, const Policy& policy) {
  constexpr std::size_t wanted = 3;
  const Narrator narrator = Narrator::of(policy);
  std::vector<WeakSpot> spots;
  std::set<std::string> told;
  for (const float below : {0.5F, 0.7F, 0.9F}) {
    if (spots.size() >= wanted) break;
    for (WeakSpot& spot : must(weak_spots(policy, met, below))) {
      if (!narrator.has_phrases() || told.insert(narrator.sentence(spot.example.sample)).second)
        spots.push_back(std::move(spot));
    }
  }
  return spots;
}

}  // namespace

QualitySurvey survey_quality(const Game& game, const Policy& policy, const Practice::Setup& setup,
                             double minutes, const Progress& progress) {
  Notebook notebook(policy);
  Practice practice(game, notebook, setup);
  practice.hand_over();
  QualitySurvey survey{practice.world(), {}, {}, 0, minutes};
  std::vector<World> worlds;
  std::vector<Visit> visits;
  Recording met{policy.schema(), {}, {{}}};
  Action action(game.schema());
  const auto ticks_in = [&](double seconds) { return std::lround(seconds / game.tick_seconds()); };
  for (long tick = 0, ticks = ticks_in(minutes * 60); tick < ticks; ++tick) {
    practice.tick({});
    if (!practice.reading() || tick % ticks_in(visit_seconds) != 0) continue;
    const World& world = worlds.emplace_back(practice.world());
    for (const auto& [player, reading] : practice.stand_in_readings()) {
      // A sample's time is its place among the visits.
      game.fill_action(reading.intent, world, player, action);
      met.episodes[0].samples.push_back(
          {static_cast<double>(visits.size()), reading.situation.values(), action.values()});
      const Vec2 place = world.players[player].position - world.ball.lineup + survey.backdrop.ball.lineup;
      visits.push_back({worlds.size() - 1, player, place, reading.quality});
    }
    if (progress) progress(static_cast<double>(tick) / static_cast<double>(ticks));
  }

  for (const Visit& visit : visits) survey.quality += visit.quality / static_cast<double>(visits.size());
  survey.grid = grid_of(visits, game.artist().framing(survey.backdrop));
  for (WeakSpot& weakness : weakest_in(met, policy)) {
    const Visit& visit = visits[static_cast<std::size_t>(weakness.example.sample.time)];
    survey.spots.push_back(
        {std::move(weakness), {run_up_to(game, worlds, visit.world), visit.player}, worlds[visit.world]});
  }
  return survey;
}

Scene picture_of(const Game& game, const QualitySurvey& survey, const Palette& palette) {
  Scene scene = game.artist().field(palette);
  scene.bounds = survey.grid.area;
  draw_heat_map(survey.grid, quality_colour, scene);
  game.artist().mark(survey.backdrop, palette, scene);
  add_legend({.title = "Quality", .note = "Bare ground: it did not play there"}, palette, scene);
  return scene;
}

}  // namespace understudy
