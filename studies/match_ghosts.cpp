#include "studies/match_ghosts.hpp"

#include "sim/eleven/formation.hpp"
#include "sim/eleven/tracked.hpp"
#include "sim/engine.hpp"

namespace understudy {
namespace {

/// The sums, not yet the means.
GhostErrors measure_stretch(const MatchGhostStudy& study, const TrackedMatch& match, std::size_t first,
                            const GhostModel& model) {
  const Game& game = game_named("soccer-11");
  const std::size_t frames = std::max<std::size_t>(1, match.frames_in(study.seconds));
  const World start = eleven::world_of(match, first, study.seconds);
  GhostErrors sums;
  for (PlayerId ghost = 0; ghost < match.players.size(); ++ghost) {
    const Spell* real = match.players[ghost].trail.spell_at(first);
    // On his first frame he has no velocity yet.
    if (real == nullptr || real->first == first || real->end() <= first + frames) continue;
    if (!match.shows_play(match.players[ghost], first, first + frames)) continue;
    if (!study.pick.takes(match, match.players[ghost], first)) continue;
    World world = start;
    world.orders[ghost] = Orders::of(model(start, ghost));
    double error = 0;
    for (std::size_t frame = 1; frame <= frames; ++frame) {
      step_until(game, world, match.time_of(frame));
      error = glm::distance(world.players[ghost].position, Vec2(real->at(first + frame)));
      sums.mean += error / static_cast<double>(frames);
    }
    sums.final += error;
    ++sums.players;
  }
  return sums;
}

}  // namespace

GhostErrors measure(const MatchGhostStudy& study, const GhostModel& model, const Progress& progress) {
  std::vector<std::pair<const TrackedMatch*, std::size_t>> stretches;
  for (const TrackedMatch& match : study.matches) {
    const std::size_t frames = std::max<std::size_t>(1, match.frames_in(study.seconds));
    for (std::size_t first = match.frames_in(0.2); first + frames < match.frames; first += frames) {
      if (match.ball_known(first)) stretches.emplace_back(&match, first);
    }
  }
  std::vector<GhostErrors> sums(stretches.size());
  parallel_for(
      sums.size(), 0,
      [&](std::size_t index) {
        sums[index] = measure_stretch(study, *stretches[index].first, stretches[index].second, model);
      },
      progress);
  GhostErrors total;
  for (const GhostErrors& stretch : sums) total.players += stretch.players;
  for (const GhostErrors& stretch : sums) {
    total.mean += stretch.mean / std::max<double>(total.players, 1);
    total.final += stretch.final / std::max<double>(total.players, 1);
  }
  return total;
}

Baseline formation_baseline() {
  return {{{"ball_pull", 0, 0.2}, {"follow", 0.925, 0.2}, {"urgency", 0.03, 0.04}, {"response", 0.9, 0.4}},
          [](const Baseline& given, const World&, PlayerId) -> Cloned<Rule> {
            return std::make_unique<eleven::FormationRule>(eleven::FormationRule::Settings{
                given["ball_pull"], given["follow"], given["urgency"], given["response"]});
          }};
}

}  // namespace understudy
