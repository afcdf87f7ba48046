#include "studies/dagger.hpp"

#include "common/refusal.hpp"

namespace understudy {
namespace {

/// So that whole episodes can be held out.
constexpr double episode_seconds = 20;

void add_advice(const TeamGame& game, const Driver& driver, const Lesson& lesson, Recording& recording) {
  std::map<std::pair<int, PlayerId>, Episode> advice;
  const auto advise = [&](const Coaching::Moment& moment) {
    advice[{static_cast<int>(moment.time / episode_seconds), moment.player}].samples.push_back(
        {moment.time, moment.situation.values(), moment.taught.values()});
    return Coaching::Call::play_on;
  };
  MemorySink own_play(game.schema());
  game.coach(lesson, {driver, advise}, own_play, {});
  for (auto& [key, episode] : advice) {
    episode.id = formatted("{}/{}", key.first, key.second);
    episode.recording = formatted("advice-{}", lesson.seed);
    recording.episodes.push_back(std::move(episode));
  }
}

}  // namespace

Cloned<Driver> clone_with_dagger(const TeamGame& game, Recording recording, const Lesson& lesson, int rounds,
                                 const CloningOptions& options) {
  for (int round = 1;; ++round) {
    Cloned<Driver> driver = must(clone_with_network(recording, options));
    if (round > rounds) return driver;
    add_advice(game, *driver, {lesson.teacher, lesson.minutes / rounds, Random(lesson.seed, round).next()},
               recording);
  }
}

}  // namespace understudy
