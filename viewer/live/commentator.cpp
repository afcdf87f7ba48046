#include "viewer/live/commentator.hpp"

#include <imgui.h>

#include "datasets/editing.hpp"
#include "viewer/user_files.hpp"

namespace understudy::viewer {
namespace {

constexpr std::size_t fewest_samples = 50;
/// It learns again when the teaching has grown by this share, so all its fits take a few times the last one.
constexpr double growth = 0.25;
constexpr std::size_t surveyed_samples = 5000;

}  // namespace

bool Commentator::Pacer::due(double seconds, std::tuple<std::uint64_t, std::size_t, double> subject) {
  // A new policy is asked at once.
  const bool same_policy = last && std::get<0>(*last) == std::get<0>(subject);
  if (last == subject || (same_policy && ImGui::GetTime() < started + seconds)) return false;
  started = ImGui::GetTime();
  last = subject;
  return true;
}

void Commentator::update(Spectator& spectator) {
  if (!spectator.journal().outline) return;
  keep_policy_fresh(spectator);
  if (!policy) return;
  keep_reasons_fresh(spectator);
  keep_weak_spots_fresh(spectator);
}

void Commentator::keep_policy_fresh(Spectator& spectator) {
  if (const std::optional<Result<Policy>> got = getting_.take()) {
    trouble = !*got ? got->error().message
              : (*got)->schema() != spectator.recording().schema
                  ? file_.string() + " has other sensors or actuators than the journal."
                  : "";
    if (trouble.empty()) {
      spectator.judge_by(policy.emplace(**got));
      ++revision;
    }
  }
  if (getting_.running()) return;
  if (!file_.empty()) {
    if (const auto written = time_written(file_); std::exchange(written_, written) != written)
      getting_.start([file = file_](const Progress&) { return Policy::load(file); });
    return;
  }
  const std::size_t taught = spectator.taught();
  const double change = std::abs(static_cast<double>(taught) - static_cast<double>(learned_from_));
  if (taught < fewest_samples || change < growth * static_cast<double>(learned_from_) ||
      !learning_pace_.due(3, {0, taught, 0}))
    return;
  learned_from_ = taught;
  // On one core, to leave the rest to the game.
  getting_.start([recording = teachers_part(spectator.recording())](const Progress& progress) {
    return Policy::learn(recording, {}, {1, progress});
  });
}

void Commentator::keep_reasons_fresh(const Spectator& spectator) {
  if (const auto answer = explaining_.take(); answer && *answer) why = **answer;
  const std::span recent = spectator.recent();
  // While he can do nothing, the last real decision stays.
  if (recent.empty() || (why && !spectator.could_act(recent.back())) || explaining_.running() ||
      !reason_pace_.due(0.5, {revision, *spectator.followed(), recent.back().time}))
    return;
  Situation situation(policy->schema());
  situation.assign(recent.back().situation);
  explaining_.start(
      [judge = *spectator.judge(), situation](const Progress&) { return judge.explain(situation); });
}

void Commentator::keep_weak_spots_fresh(const Spectator& spectator) {
  if (const auto found = surveying_.take(); found && *found) weak_spots = **found;
  if (surveying_.running() || !spot_pace_.due(5, {revision, spectator.taught() + spectator.played(), 0}))
    return;
  surveying_.start([judge = *policy, met = spectator.latest(surveyed_samples)](const Progress&) {
    return understudy::weak_spots(judge, met);
  });
}

}  // namespace understudy::viewer
