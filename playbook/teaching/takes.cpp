#include "playbook/teaching/takes.hpp"

#include "common/refusal.hpp"
#include "engine/engine.hpp"
#include "engine/play/file.hpp"
#include "engine/play/written.hpp"
#include "playbook/matchups.hpp"
#include "playbook/scouting.hpp"

namespace understudy {
namespace {

/// How far an opponent stands from where he was drawn, at most, in a game with no calls.
constexpr double a_few_steps = 3;

void shift_opponents(Play& play, int team, double most, Random& random) {
  for (Assignment& other : play.players) {
    if (other.team == team || other.role == "OL" || other.role == "DL" || other.role == "QB") continue;
    Vec2 shift = most * Vec2{random.uniform(-1, 1), random.uniform(-1, 1)};
    // Nobody crosses a line of scrimmage.
    if (roster_of(play).lines_up_on_ball() && (other.at.x + shift.x) * other.at.x < 1) shift.x = 0;
    other.at = rounded(other.at + shift);
  }
}

Play practice_look(const Take::Shown& take, Random& random) {
  Play look = take.look;
  const Scouting* calls = calls_against(look, take.player);
  if (calls != nullptr) {
    if (random.chance(0.3))
      look.defence = call_with(look, calls->blitzes[random.below(calls->blitzes.size())]);
    // The last front is the one that was drawn.
    look.defence = call_with(look, calls->fronts[random.below(calls->fronts.size() - 1)]);
    look =
        calls->against_call(look, call_with(look, calls->coverages[random.below(calls->coverages.size())]));
  }
  shift_opponents(look, take.look.players[take.player].team, calls != nullptr ? 0.5 : a_few_steps, random);
  return look;
}

constexpr std::size_t ticks_in_a_sample = 10;

/// Each opponent's place and velocity, from his, at each sample.
using Surroundings = std::vector<std::vector<std::pair<Vec2, Vec2>>>;

Surroundings surroundings_in(const Take::Shown& take, const Play& look, std::uint64_t seed,
                             LoadedFiles& files) {
  Surroundings all;
  replay(take, look, seed, files, [&](const World& world, PlayerId player) {
    if (world.tick % ticks_in_a_sample != 0) return;
    const Player& self = world.players[player];
    all.emplace_back();
    for (const Player& other : world.players) {
      if (other.team != self.team)
        all.back().emplace_back(other.position - self.position, other.velocity - self.velocity);
    }
  });
  return all;
}

/// The mean gap from each opponent in one to his likest in the other, both ways. The nearer count for more.
double unlikeness(const Surroundings& one, const Surroundings& other) {
  constexpr double near = 4;
  constexpr std::size_t most_samples = 15;  // Later, the ball decides where everyone goes.
  const std::size_t samples = std::min({one.size(), other.size(), most_samples});
  double sum = 0;
  double weights = 1e-9;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    for (const auto& [these, those] :
         {std::pair(&one[sample], &other[sample]), {&other[sample], &one[sample]}}) {
      for (const auto& [place, velocity] : *these) {
        double gap = 4 * near;
        for (const auto& [his_place, his_velocity] : *those)
          gap = std::min(gap, glm::distance(place, his_place) + glm::distance(velocity, his_velocity));
        const double weight = std::exp(-glm::length(place) / near);
        sum += weight * gap;
        weights += weight;
      }
    }
  }
  return sum / weights;
}

Episode episode_of(const Take::Shown& take, const Play& look, std::uint64_t seed, LoadedFiles& files) {
  const Game& game = game_of(look);
  const double seconds = ticks_in_a_sample * game.tick_seconds();
  Episode episode{.recording = "takes",
                  .labels = {{"player", take.look.players[take.player].name}},
                  .ending = Ending::truncated};
  Action action(game.schema());
  replay(take, look, seed, files, [&](const World& world, PlayerId player) {
    const auto tick = static_cast<std::size_t>(world.tick);
    if (tick % ticks_in_a_sample != 0 || tick + ticks_in_a_sample >= take.steps.size()) return;
    const Take::Footstep& next = take.steps[tick + ticks_in_a_sample];
    // Games differ in which of the two they steer by.
    game.fill_action({.destination = next.position + next.velocity * seconds,
                      .acceleration = (next.velocity - take.steps[tick].velocity) / seconds},
                     world, player, action);
    episode.samples.push_back({world.time, game.situation_of(world, player).values(), action.values()});
  });
  return episode;
}

/// The look, in which he has a track up to each throw or kick.
Play play_of(const Take::Shown& take) {
  Play play = take.look;
  std::vector<WrittenStep>& steps = play.players[take.player].steps;
  Polyline track;
  for (const Take::Footstep& step : take.steps) {
    track.push_back(rounded(step.position / game_of(play).unit()));
    if (!step.played && &step != &take.steps.back()) continue;
    steps.push_back(
        {{"track",
          {{"positions", std::exchange(track, {})}, {"frame_rate", 1 / game_of(play).tick_seconds()}}}});
    if (step.played) steps.push_back({*step.played});
  }
  return play;
}

Take::Shown take_in(const Episode& episode) {
  Take::Shown take{parse_play(episode.labels.at("take"))};
  const Game& game = game_of(take.look);
  take.player = player_called(take.look, label_in(episode.labels, "player")).value_or(0);
  take.seed = static_cast<std::uint64_t>(parse_number(label_in(episode.labels, "seed")).value_or(1));
  for (const WrittenStep& step : std::exchange(take.look.players[take.player].steps, {})) {
    const auto* track = setting_of<Polyline>(step[0], "positions");
    if (track == nullptr && !take.steps.empty()) take.steps.back().played = step[0];
    for (const Vec2 place : track != nullptr ? *track : Polyline()) {
      const Vec2 position = place * game.unit();
      take.steps.push_back({position, take.steps.empty()
                                          ? Vec2{}
                                          : (position - take.steps.back().position) / game.tick_seconds()});
    }
  }
  return take;
}

}  // namespace

const Scouting* calls_against(const Play& play, PlayerId player) {
  return play.players[player].team == 0 && play.ball.track.empty() ? game_of(play).info.scouting : nullptr;
}

Play look_for(const Play& play, PlayerId player, std::size_t take) {
  if (take == 0) return play;
  if (const Scouting* calls = calls_against(play, player)) {
    // The list runs from man to zone. Its halves take turns, each starting after the one that was drawn.
    const std::span<const std::string> all = calls->coverages;
    const auto drawn = std::ranges::find_if(
        all, [&](const std::string& each) { return play.defence.find(each) != std::string::npos; });
    const bool drawn_man = drawn < all.begin() + std::ssize(all) / 2;
    const bool as_drawn = take % 2 == 0;
    const auto half = drawn_man == as_drawn ? all.first(all.size() / 2) : all.subspan(all.size() / 2);
    const std::size_t first = as_drawn ? drawn - half.begin() : 1;
    return calls->against_call(play, call_with(play, half[(first + take / 2) % half.size()]));
  }
  Play look = play;
  Random random(take);
  shift_opponents(look, play.players[player].team, a_few_steps, random);
  return look;
}

Policy learn_from_takes(std::span<const Take::Shown> takes, LoadedFiles files, const Effort& effort) {
  constexpr std::size_t practice_looks = 60;
  const Game& game = game_of(takes[0].look);
  Recording recording{game.schema(),
                      {{"game", std::string(game.name())}, {"teacher", std::string(person_teacher)}}};
  const auto add = [&](Episode episode) {
    episode.id = std::to_string(recording.episodes.size() + 1);
    if (!episode.samples.empty()) recording.episodes.push_back(std::move(episode));
  };
  std::vector<Surroundings> shown;
  for (const Take::Shown& take : takes) {
    shown.push_back(surroundings_in(take, take.look, take.seed, files));
    Episode episode = episode_of(take, take.look, take.seed, files);
    episode.labels.insert({{"take", text_of(play_of(take))}, {"seed", std::to_string(take.seed)}});
    add(std::move(episode));
  }
  Random random(1);
  for (std::size_t number = 0; number < practice_looks; ++number) {
    if (effort.progress) effort.progress(0);
    const Play look = practice_look(takes[number % takes.size()], random);
    const std::uint64_t seed = random.next();
    std::vector<double> gaps(takes.size());
    for (std::size_t index = 0; index < takes.size(); ++index)
      gaps[index] = unlikeness(shown[index], surroundings_in(takes[index], look, seed, files));
    add(episode_of(takes[std::ranges::min_element(gaps) - gaps.begin()], look, seed, files));
  }
  // He lines up on one side, so his mirror image would only take up the network's room.
  return must(Policy::learn(std::move(recording), {.mirror = false, .rollouts = 1.5}, effort));
}

std::vector<WrittenStep> steps_learned(std::span<const Take::Shown> takes,
                                       const std::filesystem::path& policy) {
  const Take::Shown& last = takes.back();
  WrittenRule learned{"learned", {{"policy", policy.generic_string()}}};
  // A passer reads those whom he threw to, the latest first.
  std::optional<WrittenRule> thrown;
  for (const Take::Shown& take : takes | std::views::reverse) {
    const auto step =
        std::ranges::find_if(take.steps, [](const Take::Footstep& each) { return each.played.has_value(); });
    if (step == take.steps.end() || !rule_type(step->played->type).adjusts) continue;
    const double time =
        std::round(10 * game_of(take.look).tick_seconds() * static_cast<double>(step - take.steps.begin())) /
        10;
    if (!thrown) thrown = {step->played->type, {{"after", time}}};
    thrown->settings["after"] = std::min(time, std::get<double>(thrown->settings["after"]));
    const Setting& target = step->played->settings.at("target");
    for (const Parameter& read : rule_type(thrown->type).parameters) {
      if (read.kind == Parameter::Kind::target &&
          thrown->settings.try_emplace(read.name, target).first->second == target)
        break;
    }
  }
  if (thrown) return {{learned, *thrown}};
  if (grammar_of(last.look).kicking.make == nullptr) {
    if (last.look.players[last.player].team == 0 && !last.steps[last.steps.size() / 10].has_ball)
      learned.settings["until"] = "catch";
    return {{learned}};
  }
  std::vector<WrittenStep> steps = steps_shown(last);
  const auto on_the_ball = [](const WrittenStep& step) { return rule_type(step[0].type).needs_ball; };
  if (last.steps.front().has_ball) {
    steps.erase(std::find_if(steps.rbegin(), steps.rend(), on_the_ball).base(), steps.end());
    steps.push_back({learned});
    return steps;
  }
  const auto kick =
      std::ranges::find_if(last.steps, [](const Take::Footstep& step) { return step.played.has_value(); });
  if (grammar_of(last.look).conditions.contains("has_ball")) {
    learned.settings["until"] = "has_ball";
  } else if (kick != last.steps.end()) {
    learned.settings["seconds"] =
        rounded(game_of(last.look).tick_seconds() * static_cast<double>(kick - last.steps.begin()));
  }
  steps.erase(steps.begin(), std::ranges::find_if(steps, on_the_ball));
  steps.insert(steps.begin(), {learned});
  return steps;
}

std::vector<Take::Shown> takes_behind(const Play& play, PlayerId player, const LoadedFiles& files) {
  std::vector<Take::Shown> takes;
  for (const WrittenRule& rule : play.players[player].steps | std::views::join) {
    const auto* name = setting_of<std::string>(rule, "policy");
    const auto found =
        name != nullptr ? files.find(std::filesystem::path(*name).lexically_normal()) : files.end();
    const auto* policy = found != files.end() ? std::any_cast<Policy>(&found->second) : nullptr;
    if (policy == nullptr) continue;
    for (const Episode& episode : policy->teaching().episodes) {
      if (episode.labels.contains("take")) takes.push_back(take_in(episode));
    }
  }
  std::erase_if(takes, [&](const Take::Shown& take) {
    return glm::distance(take.look.players[take.player].at, play.players[player].at) > 2;
  });
  return takes;
}

}  // namespace understudy
