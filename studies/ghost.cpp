#include "studies/ghost.hpp"

#include <cmath>

#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "engine/engine.hpp"
#include "engine/rules/learned.hpp"

namespace understudy {

namespace {

class CoastRule final : public CopyableRule<CoastRule> {
 public:
  std::string_view name() const override { return "constant velocity"; }
  void steer(const Turn& /*turn*/, Intent& intent) override { intent.acceleration = Vec2{}; }
};

const TrackedSport& sport_of(const Tracking& tracking) {
  return *game_for(tracking.sport).info.tracking;
}

/// The sums, not yet the means, over one stretch's players.
GhostErrors measure_stretch(const Tracking& play, const Stretch& stretch, const GhostOptions& options,
                            const GhostModel& model) {
  const Game& game = game_for(play.sport);
  const TrackedSport& sport = sport_of(play);
  const World start = sport.world_for(play, stretch, options);
  GhostErrors sums{stretch.ghosts.size()};
  const auto run = [&](const decltype(Stretch::ghosts)& ghosts) {
    World world = start;
    world.luck = crc32(play.id) + stretch.first;
    for (const auto& [ghost, last] : ghosts) {
      if (model) world.orders[ghost] = Orders::of(model(start, ghost));
    }
    for (std::size_t frame = stretch.first + 1; frame <= stretch.last; ++frame) {
      const double time = play.time_of(frame - stretch.first);
      step_until(game, world, time);
      for (const auto& [ghost, last] : ghosts) {
        if (frame > last) continue;
        const TrackedPlayer& real = play.players[ghost];
        const double error = glm::distance(world.players[ghost].position, real.at(frame));
        const double weight = 1 / static_cast<double>(last - stretch.first);
        sums.mean += error * weight;
        sums.by_position[real.position.empty() ? real.role : real.position] += {error * weight, weight};
        sums.by_tenth_of_a_second[std::lround(10 * time)].add(error);
        if (frame == last) sums.final += error;
      }
    }
    if (options.together && sport.coverage != nullptr) sums.coverage = sport.coverage(world, play, stretch);
  };
  if (options.together) {
    run(stretch.ghosts);
  } else {
    for (const auto& ghost : stretch.ghosts) run({ghost});
  }
  return sums;
}

/// A landmark may be towards the line, and a cushion underneath; every other setting stops at zero.
double least_of(const Baseline::Setting& setting) {
  const std::string& name = setting.name;
  return name.ends_with("drop") || name.ends_with("cushion") ? -INFINITY : 0;
}

}  // namespace

GhostModel learned_ghost(const Driver& driver) {
  return [prototype = Cloned<Driver>(driver.clone())](const World&, PlayerId) {
    return std::make_unique<LearnedRule>(prototype);
  };
}

GhostModel constant_velocity_ghost() {
  return [](const World&, PlayerId) { return std::make_unique<CoastRule>(); };
}

void GhostStudy::keep_usable(LeftOut& left_out) {
  std::erase_if(plays, [&](const Tracking& play) {
    const auto stretches = sport_of(play).stretches(play, options);
    if (!stretches) left_out.add(stretches.error().message, play.game, play.id);
    return !stretches;
  });
}

GhostErrors measure(const GhostStudy& study, const GhostModel& model, const Progress& progress) {
  std::vector<std::pair<const Tracking*, Stretch>> stretches;
  for (const Tracking& play : study.plays) {
    for (Stretch& stretch : must(sport_of(play).stretches(play, study.options)))
      stretches.emplace_back(&play, std::move(stretch));
  }
  std::vector<GhostErrors> sums(stretches.size());
  const auto measure_one = [&](std::size_t at) {
    sums[at] = measure_stretch(*stretches[at].first, stretches[at].second, study.options, model);
  };
  parallel_for(sums.size(), study.threads, measure_one, progress);

  GhostErrors total;
  for (const GhostErrors& part : sums) total.players += part.players;
  const auto players = static_cast<double>(std::max<std::size_t>(total.players, 1));
  const auto parts = static_cast<double>(sums.size());
  for (const GhostErrors& part : sums) {
    total.by_game[stretches[&part - sums.data()].first->game] +=
        {part.mean, static_cast<double>(part.players)};
    for (const auto& [position, mean] : part.by_position) total.by_position[position] += mean;
    for (const auto& [tenths, mean] : part.by_tenth_of_a_second) total.by_tenth_of_a_second[tenths] += mean;
    total.mean += part.mean / players;
    total.final += part.final / players;
    total.coverage.separation += part.coverage.separation / parts;
    total.coverage.target_separation += part.coverage.target_separation / parts;
    total.coverage.uncovered += part.coverage.uncovered / parts;
  }
  return total;
}

// A compass search: step each setting while that helps, then halve the steps.
Baseline tuned(Baseline baseline, GhostStudy study, const Progress& progress) {
  // A rule that covers takes no notice of team-mates, so one run of a play serves for all its ghosts.
  if (!study.plays.empty()) study.options.together = sport_of(study.plays[0]).coverage != nullptr;
  const auto error_of = [&](const GhostModel& model) { return measure(study, model).mean; };
  constexpr int halvings = 4;
  constexpr double worth_having = 1e-4;
  double least = error_of(baseline.model());
  for (int halving = 0; halving < halvings; ++halving) {
    for (bool improved = true; std::exchange(improved, false);) {
      for (Baseline::Setting& setting : baseline.settings) {
        for (const double way : {1, -1}) {
          const double before = setting.value;
          setting.value = std::max(least_of(setting), before + way * std::ldexp(setting.stride, -halving));
          if (setting.value == before) continue;
          const double error = error_of(baseline.model());
          if (error < least - worth_having) {
            least = error;
            improved = true;
            break;
          }
          setting.value = before;
        }
      }
    }
    if (progress) progress((halving + 1.0) / halvings);
  }
  return baseline;
}

}  // namespace understudy
