#include "studies/outside/series.hpp"

#include <algorithm>
#include <ranges>

#include "common/refusal.hpp"
#include "core/random.hpp"

namespace understudy::outside {
namespace {

/// A Part without its samples.
struct Tally {
  std::vector<double> rewards;
  KeyUse manner;
  Mean quality;
  Agreement shadowed;
};

Tally tally_of(const Program& program, const Contestant& contestant, const Part& part) {
  if (contestant.script < 0 && part.episodes.empty())
    throw Refusal(
        formatted("{} played a whole match and never called us_act for {}", program.name(), contestant.name));
  Tally tally{part.rewards, {}, part.quality, part.shadowed};
  for (const Episode& episode : part.episodes) tally.manner.add(program.schema(), episode);
  return tally;
}

Record record_of(const Program& program, const std::vector<Tally>& matches) {
  Record record;
  Tally all;
  for (const Tally& match : matches) {
    record.scores.push_back(match.rewards[0]);
    for (std::size_t at = 0; at < match.rewards.size(); ++at)
      record.measures[program.facts().rewards[at]] += match.rewards[at] / static_cast<double>(matches.size());
    all.manner += match.manner;
    all.quality += match.quality;
    all.shadowed += match.shadowed;
  }
  record.measures.merge(all.manner.measures());
  if (all.quality.sum > 0) record.measures.emplace("mean_quality", all.quality.value());
  if (all.shadowed.agreed.count > 0)
    record.measures.emplace("calibration_error", all.shadowed.calibration_error());
  return record;
}

std::array<const Contestant*, 2> seated(const Contestant& own, std::size_t side, const Contestant* other) {
  return side == 0 ? std::array{&own, other} : std::array{other, &own};
}

class Sparring final : public Environment {
 public:
  Sparring(std::shared_ptr<Program> program, double step_seconds, std::vector<Contestant> pool)
      : program_(std::move(program)),
        own_{.name = "the policy", .step_seconds = step_seconds},
        pool_(std::move(pool)),
        step_{Situation(program_->schema())} {}

  std::vector<std::string> rewards() const override { return program_->facts().rewards; }

  const Step& reset(std::uint64_t seed) override {
    Random random(seed);
    side_ = random.below(program_->facts().sides);
    match_.reset();
    match_.emplace(program_,
                   seated(own_, side_, pool_.empty() ? nullptr : &pool_[random.below(pool_.size())]),
                   lesson_seed(seed, 0));
    earned_ = match_->parts[side_].rewards;
    return play_on();
  }

  const Step& step(const Action& action) override {
    match_->answer(action);
    return play_on();
  }

 private:
  const Step& play_on() {
    const Match::Turn* turn = match_->play_on();
    const std::vector<double>& earned = match_->parts[side_].rewards;
    step_.rewards.resize(earned.size());
    std::ranges::transform(earned, earned_, step_.rewards.begin(),
                           [](double now, double before) { return static_cast<float>(now - before); });
    earned_ = earned;
    step_.ending = turn != nullptr ? Ending::unfinished : Ending::terminated;
    if (turn == nullptr) return step_;
    step_.situation.assign(turn->situation.values());
    step_.agent = turn->agent;
    step_.fresh = turn->fresh;
    return step_;
  }

  std::shared_ptr<Program> program_;
  Contestant own_;
  std::vector<Contestant> pool_;
  std::size_t side_ = 0;
  std::optional<Match> match_;
  std::vector<double> earned_;
  Step step_;
};

/// Gives the sink a side's episodes, and returns how long its busiest agent played.
double keep(std::vector<Episode> episodes, std::size_t match, Sink& sink) {
  std::map<std::string, double> seconds{{"", 0}};
  for (Episode& episode : episodes) {
    seconds[episode.labels["agent"]] += episode.samples.back().time - episode.samples.front().time;
    episode.labels["match"] = std::to_string(match);
    must(sink.add_episode(std::move(episode)));
  }
  return std::ranges::max(seconds | std::views::values);
}

void record_matches(const std::shared_ptr<Program>& program, const Contestant& player, const Lesson& lesson,
                    const std::string& against, Sink& sink, const Progress& progress) {
  const std::optional<Contestant> opponent = opponent_in(*program, against);
  double seconds = 0;
  for (std::size_t number = 0; seconds < 60 * lesson.minutes; ++number) {
    const std::size_t side = number % program->facts().sides;
    Match match(program, seated(player, side, opponent ? &*opponent : nullptr),
                lesson_seed(lesson.seed, number));
    std::vector<Episode>& episodes = match.parts[side].episodes;
    try {
      match.play_on();
    } catch (const Refusal&) {
      std::erase_if(episodes, [](const Episode& episode) { return episode.samples.empty(); });
      keep(std::move(episodes), number, sink);
      throw;
    }
    const double played = keep(std::move(episodes), number, sink);
    if (played == 0) {
      throw Refusal(formatted("{} played a whole match, and {} did not call {} on each tick", program->name(),
                              player.driver ? player.name : in_quotes(player.name),
                              player.driver ? "us_act" : "us_watch"));
    }
    seconds += played;
    if (progress) progress(std::min(1.0, seconds / 60 / lesson.minutes));
  }
}

}  // namespace

std::vector<Record> play_matches(const std::shared_ptr<Program>& program, const Contestant& a,
                                 const Contestant* b, const MatchOptions& options, const Progress& progress) {
  const std::array contestants{&a, b};
  std::vector<std::vector<Tally>> tallies(b != nullptr ? 2 : 1, std::vector<Tally>(options.matches));
  const bool together = program->facts().sides == 2;
  const auto play = [&](std::size_t job) {
    const std::size_t number = job % options.matches;
    const std::size_t first = job / options.matches;
    const std::size_t side = together ? number % 2 : 0;
    Match match(program, seated(*contestants[first], side, b), match_seed(options.seed, number));
    match.play_on();
    tallies[first][number] = tally_of(*program, *contestants[first], match.parts[side]);
    if (together) tallies[1][number] = tally_of(*program, *b, match.parts[1 - side]);
  };
  parallel_for(options.matches * (together ? 1 : tallies.size()), options.threads, play, progress);
  std::vector<Record> records(tallies.size());
  std::ranges::transform(tallies, records.begin(), [&](const auto& own) { return record_of(*program, own); });
  return records;
}

std::optional<Contestant> opponent_in(const Program& program, const std::string& name) {
  if (program.facts().sides == 1) {
    if (!name.empty())
      throw Refusal(program.name() + " has one side, and brings its own opponents; name none");
    return std::nullopt;
  }
  if (name.empty() && program.facts().scripts.empty())
    throw Refusal(program.name() + " has two sides and no script; name a policy as the opponent");
  return Contestant::named(program, name);
}

void record(const std::shared_ptr<Program>& program, const Lesson& lesson, const std::string& against,
            Sink& sink, const Progress& progress) {
  record_matches(program, Contestant::scripted(*program, lesson.teacher), lesson, against, sink, progress);
}

Recording record_shadowing(const std::shared_ptr<Program>& program, const Policy& policy,
                           const Lesson& lesson, const std::string& against, const Progress& progress) {
  Contestant player = Contestant::of(*program, policy);
  player.keeps_shadows = true;
  MemorySink sink(program->schema());
  record_matches(program, player, lesson, against, sink, progress);
  const auto shadowed = [](const Episode& episode) {
    return std::ranges::count(episode.samples, DrivenBy::teacher, &Sample::driver) > 0;
  };
  if (std::ranges::none_of(sink.recording.episodes, shadowed))
    throw Refusal(program->name() +
                  " never said what its teacher would have done; call us_show before us_act");
  return std::move(sink.recording);
}

MakeEnvironment sparring(const std::shared_ptr<Program>& program, double step_seconds,
                         const std::vector<std::string>& pool) {
  std::vector<Contestant> opponents;
  for (const std::string& name : pool.empty() ? std::vector<std::string>{""} : pool) {
    if (std::optional<Contestant> opponent = opponent_in(*program, name))
      opponents.push_back(std::move(*opponent));
  }
  return [=] { return std::make_unique<Sparring>(program, step_seconds, opponents); };
}

}  // namespace understudy::outside
