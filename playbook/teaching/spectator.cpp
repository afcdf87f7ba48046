#include "playbook/teaching/spectator.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace understudy {
namespace {

constexpr std::size_t bytes_at_once = 1 << 20;
/// Two of a journal's bursts, and a little.
constexpr double longest_lag = 1.2;
/// An episode that a crash left open is given up once the others have had so many entries each.
constexpr std::size_t silent_entries = 120;
constexpr std::size_t most_recent = 2000;

}  // namespace

bool Spectator::read() {
  JournalFollower::News news = follower_.read(bytes_at_once);
  if (news.replaced) {
    Spectator fresh({});
    fresh.follower_ = std::move(follower_);
    fresh.replacements_ = replacements_ + 1;
    *this = std::move(fresh);
  }
  if (follower_.outline && recording_.episodes.empty()) recording_ = *follower_.outline;
  for (JournalEntry& entry : news.entries) apply(std::move(entry));
  return news.more;
}

void Spectator::apply(JournalEntry entry) {
  ++entries_;
  if (entry.type == JournalRecord::begin) {
    recording_.episodes.push_back({.id = std::move(entry.id), .labels = std::move(entry.labels)});
    std::erase_if(open_,
                  [&](const auto& open) { return entries_ - open.second > silent_entries * open_.size(); });
    return;
  }
  Episode& episode = recording_.episodes[entry.episode];
  const auto count_of = [&](const Sample& sample) -> std::size_t& {
    return sample.driver == DrivenBy::teacher ? taught_ : played_;
  };
  if (entry.type == JournalRecord::sample) {
    ++count_of(episode.samples.emplace_back(std::move(entry.sample)));
    open_[entry.episode] = entries_;
    last_added_to_ = entry.episode;
  } else if (entry.type == JournalRecord::end) {
    episode.ending = entry.ending;
    episode.final_situation = std::move(entry.final_situation);
    open_.erase(entry.episode);
  } else {
    const auto from = std::ranges::lower_bound(episode.samples, entry.from, {}, &Sample::time);
    const auto to = std::ranges::upper_bound(from, episode.samples.end(), entry.to, {}, &Sample::time);
    for (const Sample& sample : std::ranges::subrange(from, to)) --count_of(sample);
    episode.samples.erase(from, to);
    if (followed_ == entry.episode) shown_ = std::min(shown_, episode.samples.size());
  }
}

Recording Spectator::latest(std::size_t count) const {
  Recording latest{recording_.schema};
  const std::size_t share = count / std::max<std::size_t>(playing().size(), 1);
  for (const Episode& episode : recording_.episodes | std::views::reverse) {
    const std::size_t size = episode.samples.size(), taken = std::min({count, share, size});
    if (taken > 0) latest.episodes.push_back(part_of(episode, size - taken, size));
    count -= taken;
  }
  return latest;
}

std::vector<std::size_t> Spectator::playing() const {
  std::vector<std::size_t> episodes;
  for (const auto& [episode, entry] : open_) {
    if (entries_ - entry <= silent_entries * open_.size() && !recording_.episodes[episode].samples.empty())
      episodes.push_back(episode);
  }
  return episodes;
}

void Spectator::follow(std::size_t episode) {
  followed_ = episode;
  clock_ = -HUGE_VAL;
  shown_ = 0;
  judge_afresh();
}

void Spectator::move_on() {
  const std::vector<std::size_t> now = playing();
  if (followed_ &&
      (shown_ < recording_.episodes[*followed_].samples.size() || std::ranges::count(now, *followed_) > 0))
    return;
  const auto alike = std::ranges::find(
      now, wanted_, [&](std::size_t episode) { return recording_.episodes[episode].samples.back().driver; });
  const std::optional next = alike != now.end() ? *alike : !now.empty() ? now.front() : last_added_to_;
  if (next && (!followed_ || !now.empty() || *next > *followed_)) follow(*next);
}

void Spectator::advance(double seconds) {
  move_on();
  if (!followed_) return;
  const std::vector<Sample>& samples = recording_.episodes[*followed_].samples;
  if (samples.empty()) return;
  const double end = samples.back().time;
  clock_ = std::clamp(std::max(clock_, end - longest_lag) + seconds, samples.front().time, end);
  shown_ = std::ranges::upper_bound(samples, clock_, {}, &Sample::time) - samples.begin();
  wanted_ = samples[shown_ - 1].driver;
  judge_up_to_now();
}

std::span<const Sample> Spectator::recent() const {
  if (shown_ == 0) return {};
  const auto past =
      std::span(recording_.episodes[*followed_].samples).first(shown_).last(std::min(shown_, most_recent));
  return {std::ranges::lower_bound(past, past.back().time - recent_seconds, {}, &Sample::time), past.end()};
}

bool Spectator::could_act(const Sample& sample) const {
  const Schema& schema = recording_.schema;
  return std::ranges::any_of(schema.actuators(), [&](const Actuator& actuator) {
    return schema.available(actuator, sample.situation);
  });
}

void Spectator::judge_by(const Policy& policy) {
  judge_.emplace(policy, Performer::Options{.likeliest = true});
  judge_afresh();
  judge_up_to_now();
}

void Spectator::judge_afresh() {
  judged_ = 0;
  qualities_.clear();
  if (judge_) judge_->reset(0);
}

void Spectator::judge_up_to_now() {
  if (!judge_) return;
  const std::span samples = recent();
  if (judged_ > shown_ || shown_ - judged_ > samples.size()) judge_afresh();
  Situation situation(recording_.schema);
  for (const Sample& sample : samples.last(std::min(shown_ - judged_, samples.size()))) {
    situation.assign(sample.situation);
    qualities_.push_back(judge_->decide(situation).quality);
  }
  judged_ = shown_;
  while (qualities_.size() > samples.size()) qualities_.pop_front();
}

}  // namespace understudy
