#include "studies/experiment/run.hpp"

#include <chrono>
#include <numeric>
#include <ranges>

#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "datasets/editing.hpp"
#include "studies/cloning.hpp"
#include "studies/drives.hpp"
#include "studies/experiment/entrant.hpp"
#include "studies/ghost.hpp"
#include "studies/outside/series.hpp"
#include "studies/style.hpp"

namespace understudy::experiment {
namespace {

namespace fs = std::filesystem;
using Kind = Task::Kind;
using Method = Contender::Method;

constexpr double held_out_share = 0.2;
constexpr double minutes_to_judge_quality = 2;
/// Keeps the recordings and matches that judge a run apart from those that taught it.
constexpr std::uint64_t judging_stream = 1;

Json json_of(const Mean& mean) {
  return {mean.sum, mean.count};
}

Recording samples_in(std::vector<Tracking> plays, const TrackingFilter& filter) {
  TrackingSet set{std::move(plays)};
  return samples_of(set, filter);
}

/// Random episodes, or where they are few, the start of each.
Recording share_of(Recording recording, double share, std::uint64_t seed) {
  constexpr double fewest_episodes = 10;
  if (share == 1) return recording;
  if (share * static_cast<double>(recording.episodes.size()) >= fewest_episodes)
    return split_by_episode(std::move(recording), share, seed, "episode")[1];
  for (Episode& episode : recording.episodes)
    episode = part_of(
        episode, 0, static_cast<std::size_t>(std::ceil(share * static_cast<double>(episode.samples.size()))));
  return recording;
}

class Trial {
 public:
  Trial(const Run& run, const fs::path& folder) : run_(run), task_(*run.task) {
    if (task_.kind == Kind::scores) game_ = outside::Program::open(task_.launch);
    gather_teaching();
    const auto began = std::chrono::steady_clock::now();
    Entrant entrant(run, taught_, folder, game_);
    const GhostModel ghost = task_.kind == Kind::ghosts ? ghost_for(entrant) : nullptr;
    // A program learns while it is being asked, so its time cannot be told apart.
    const Method method = run.contender->method;
    if ((run.amount || method == Method::scratch) && method != Method::program && method != Method::python)
      result["timings"]["learning_seconds"] =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    if (entrant.bytes) measure("policy_bytes", static_cast<double>(*entrant.bytes));
    if (entrant.shipped_bytes) measure("shipped_bytes", static_cast<double>(*entrant.shipped_bytes));
    if (entrant.driver && !game_) judge_decisions(*entrant.driver);
    if (game_) score(entrant);
    if (task_.kind == Kind::matches) play_series(entrant);
    if (task_.kind == Kind::drives) defend(entrant);
    if (task_.kind == Kind::ghosts) haunt(ghost);
  }

  Json result;

 private:
  void measure(const std::string& name, double value) { result["measures"][name] = value; }
  std::string script() const {
    return run_.contender->source.empty() ? task_.teacher : run_.contender->source;
  }
  MatchOptions match_options() const { return {task_.matches, run_.seed, task_.match_minutes, 1}; }

  void gather_teaching() {
    const double amount = run_.amount.value_or(task_.amounts.front());
    if (game_ && task_.scripted()) {
      MemorySink sink(game_->schema());
      outside::record(game_, {task_.teacher, amount, run_.seed}, task_.against, sink);
      taught_ = std::move(sink.recording);
    } else if (game_) {
      taught_ = share_of(task_.demonstrations, amount, run_.seed);
    } else if (task_.scripted()) {
      const Game& game = *task_.game;
      taught_ = record_lesson(game, {task_.teacher, amount, run_.seed});
      held_out_ = record_lesson(
          game, {task_.teacher, minutes_to_judge_quality, Random(run_.seed, judging_stream).next()});
    } else if (task_.kind == Kind::ghosts) {
      plays_ = task_.to_learn;
      if (amount < 1) Random(run_.seed).shuffle(std::span(plays_));
      plays_.resize(static_cast<std::size_t>(std::ceil(amount * static_cast<double>(plays_.size()))));
      taught_ = samples_in(plays_, task_.filter);
      held_out_ = samples_in(task_.to_check, task_.filter);
    } else {
      auto [rest, held_out] = split_by_episode(task_.demonstrations, held_out_share, run_.seed);
      if (held_out.episodes.empty())
        throw Refusal("its episodes are all of one play, so none can be held out");
      taught_ = amount < 1 && rest.episodes.size() > 1
                    ? split_by_episode(std::move(rest), amount, run_.seed, "episode")[1]
                    : std::move(rest);
      held_out_ = std::move(held_out);
    }
  }

  void judge_decisions(Driver& driver) {
    const Values tolerances =
        tolerances_for(task_.kind == Kind::agreement ? task_.demonstrations : held_out_);
    Agreement all;
    for (const Episode& episode : held_out_.episodes) {
      const Agreement own = agreement_with(episode, driver, tolerances, run_.seed);
      all += own;
      if (task_.kind == Kind::agreement)
        result["units"][episode.recording + "/" + episode.id] =
            Json::array({json_of(task_.judged_by_error() ? own.error : own.agreed)});
    }
    result["timings"]["decision_microseconds"] = 1e6 * all.seconds.value();
    measure("agreement", all.agreed.value());
    if (all.on_changes.count > 0) measure("agreement_on_changes", all.on_changes.value());
    if (all.error.count > 0) measure("action_error", all.error.value());
    if (all.quality.sum == 0) return;
    measure("calibration_error", all.calibration_error());
    measure("brier", all.brier.value());
    for (std::size_t at = 0; at < all.bins.size(); ++at) {
      result["details"]["quality"][std::to_string(at)] = json_of(all.bins[at].quality);
      result["details"]["agreed"][std::to_string(at)] = json_of(all.bins[at].agreed);
    }
  }

  void play_series(const Entrant& entrant) {
    const TeamGame& game = team_game_named(task_.game->name());
    const Side side = entrant.driver ? Side{run_.contender->name, entrant.driver, game.seat_of(task_.teacher)}
                                     : side_named(game, script());
    const Side opponent = side_named(game, task_.against);
    const Series series = play_matches(game, side, opponent, match_options());
    const Statistics& total = series.total[0].statistics;
    measure("goal_share", series.goal_share);
    measure("goals_for", total.goals);
    measure("goals_against", series.total[1].statistics.goals);
    for (const Measure& each : total.measures) measure(each.name, each.value());
    if (!total.heat_maps.empty())
      result["heat_map"] = {{"columns", total.heat_maps[0].columns}, {"cells", total.heat_maps[0].cells}};

    // The teacher's own matches set the scale, and others of his show how far he strays by chance.
    const auto teachers_matches = [&](std::uint64_t seed) {
      std::vector<Statistics> matches;
      for (const MatchResult& match :
           play_matches(game, {task_.teacher}, opponent, {10, seed, task_.match_minutes, 1}).matches)
        matches.push_back(match[0].statistics);
      return matches;
    };
    const StyleClassifier style({{task_.teacher, teachers_matches(Random(0, judging_stream).next())}});
    Mean own;
    Mean teachers;
    for (const Statistics& match : teachers_matches(Random(run_.seed + 1, judging_stream).next()))
      teachers.add(style.distance(match, task_.teacher));
    for (const auto& [ours, theirs] : series.matches) {
      own.add(style.distance(ours.statistics, task_.teacher));
      result["units"][std::to_string(run_.seed)].push_back(
          {ours.statistics.goals, ours.statistics.goals + theirs.statistics.goals});
    }
    measure("style_distance", own.value());
    measure("teachers_style_distance", teachers.value());
  }

  void score(const Entrant& entrant) {
    const outside::Contestant own = entrant.driver
                                        ? outside::Contestant{run_.contender->name, entrant.driver,
                                                              entrant.step_seconds, entrant.tolerances}
                                        : outside::Contestant::scripted(*game_, script());
    const std::optional<outside::Contestant> opponent = outside::opponent_in(*game_, task_.against);
    const outside::Record record =
        outside::play_matches(game_, own, opponent ? &*opponent : nullptr, match_options())[0];
    for (const auto& [name, value] : record.measures) measure(name, value);
    for (const double score : record.scores) result["units"][std::to_string(run_.seed)].push_back({score, 1});

    KeyUse manner;
    Mean earned;
    for (const Episode& episode : taught_.episodes) {
      manner.add(taught_.schema, episode);
      earned += {std::transform_reduce(episode.samples.begin(), episode.samples.end(), 0.0, std::plus{},
                                       std::mem_fn(&Sample::reward)),
                 1};
    }
    for (const auto& [name, value] : manner.measures()) measure("teachers_" + name, value);
    if (!task_.scripted() && earned.sum != 0) measure("teachers_score", earned.value());
  }

  void defend(const Entrant& entrant) {
    const DriveRules& rules = *task_.game->info.drives;
    const Unit defence =
        entrant.driver ? rules.driven_unit(entrant.driver, 1) : rules.unit_named(script(), 1);
    const Drives drives = play_drives(rules, rules.unit_named(task_.against, 0), defence, match_options());
    measure("yards_a_play", drives.plays.mean_gain());
    measure("drives_that_score", drives.goal_share);
    for (const Outcome& outcome : drives.plays.outcomes)
      result["units"][std::to_string(run_.seed)].push_back({outcome.gained, 1});
  }

  GhostModel ghost_for(const Entrant& entrant) {
    const Contender& contender = *run_.contender;
    if (entrant.driver) return learned_ghost(*entrant.driver);
    if (contender.source == "constant_velocity") return constant_velocity_ghost();
    Baseline rule = *find_named(task_.game->info.tracking->baselines(false), contender.source);
    if (contender.fitted) {
      GhostStudy study{plays_, {task_.filter, task_.seconds}, 1};
      LeftOut left_out;
      study.keep_usable(left_out);
      rule = tuned(rule, std::move(study));
    }
    for (const Baseline::Setting& setting : rule.settings) measure("setting_" + setting.name, setting.value);
    return rule.model();
  }

  void haunt(const GhostModel& ghost) {
    const GhostErrors errors = understudy::measure({task_.to_check, {task_.filter, task_.seconds}, 1}, ghost);
    const auto in_yards = [](const Mean& metres) {
      return json_of({metres.sum / metres_per_yard, metres.count});
    };
    measure("mean_error", errors.mean / metres_per_yard);
    measure("final_error", errors.final / metres_per_yard);
    for (const auto& [game, mean] : errors.by_game) result["units"][game] = Json::array({in_yards(mean)});
    for (const auto& [position, mean] : errors.by_position)
      result["details"]["by_position"][position] = in_yards(mean);
    for (const auto& [tenths, mean] : errors.by_tenth_of_a_second)
      result["details"]["by_time"][formatted("{:04}", tenths)] = in_yards(mean);
  }

  const Run& run_;
  const Task& task_;
  std::shared_ptr<outside::Program> game_;  ///< If it is not ours.
  std::vector<Tracking> plays_;             ///< That it is taught.
  Recording taught_, held_out_;
};

}  // namespace

std::string Run::key() const {
  const std::string facts = formatted("{} {} {} {} {}", UNDERSTUDY_VERSION, task->identity,
                                      amount.value_or(-task->amounts.front()), seed, contender->identity);
  return formatted("{:08x}{:08x}", crc32(facts), crc32(std::string(facts.rbegin(), facts.rend())));
}

std::vector<Run> runs_of(const Experiment& experiment) {
  std::vector<Run> runs;
  for (const Task& task : experiment.tasks) {
    for (const Contender& contender : experiment.contenders) {
      if (std::ranges::count(contender.tasks, &task - experiment.tasks.data()) == 0) continue;
      std::vector<std::optional<double>> amounts(task.amounts.begin(), task.amounts.end());
      if (!contender.is_taught()) amounts = {std::nullopt};
      for (const std::optional<double>& amount : amounts) {
        // A rule has no chance in it, unless it is fitted to a random share of the plays.
        const bool certain = contender.method == Method::rule && amount.value_or(1) == 1;
        const std::size_t most = certain                    ? 1
                                 : contender.most_seeds > 0 ? contender.most_seeds
                                                            : experiment.seeds.size();
        for (const std::uint64_t seed : experiment.seeds | std::views::take(most))
          runs.push_back({&task, &contender, amount, seed});
      }
    }
  }
  return runs;
}

Json perform(const Run& run, const fs::path& folder) {
  try {
    return Trial(run, folder).result;
  } catch (const std::exception& failure) {
    return {{"error", failure.what()}};
  }
}

}  // namespace understudy::experiment
