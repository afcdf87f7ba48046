#include "studies/key_use.hpp"

#include <algorithm>

namespace understudy {

void KeyUse::add(const Schema& schema, const Episode& episode) {
  const std::vector<Sample>& samples = episode.samples;
  if (samples.size() < 2) return;
  // The last sample lasts as long as the others do on average.
  const double span = samples.back().time - samples.front().time;
  const double end = samples.back().time + span / static_cast<double>(samples.size() - 1);
  const auto time_of = [&](std::size_t at) { return at < samples.size() ? samples[at].time : end; };

  std::vector<bool> busy;
  for (const Actuator& key : schema.actuators()) {
    if (key.kind != Kind::button && key.kind != Kind::category) continue;
    busy.resize(samples.size());
    for (std::size_t at = 0, began = 0; at < samples.size(); ++at) {
      const float value = samples[at].action[key.offset];
      const bool last = at + 1 == samples.size();
      if (value != key.rest[0]) busy[at] = true;
      if (!last && samples[at + 1].action[key.offset] == value) continue;
      if (value != key.rest[0]) holds_.push_back(static_cast<float>(time_of(at + 1) - time_of(began)));
      changes_ += last ? 0 : 1;
      began = at + 1;
    }
  }
  for (std::size_t at = 0; at < busy.size(); ++at) {
    seconds_ += time_of(at + 1) - time_of(at);
    idle_seconds_ += busy[at] ? 0 : time_of(at + 1) - time_of(at);
  }
}

KeyUse& KeyUse::operator+=(const KeyUse& more) {
  seconds_ += more.seconds_;
  idle_seconds_ += more.idle_seconds_;
  changes_ += more.changes_;
  holds_.insert(holds_.end(), more.holds_.begin(), more.holds_.end());
  return *this;
}

std::map<std::string, double> KeyUse::measures() const {
  if (!(seconds_ > 0)) return {};
  std::vector<float> holds = holds_.empty() ? std::vector{0.0F} : holds_;
  const auto middle = holds.begin() + std::ssize(holds) / 2;
  std::ranges::nth_element(holds, middle);
  return {{"changes_a_second", changes_ / seconds_},
          {"median_hold_seconds", *middle},
          {"idle_share", idle_seconds_ / seconds_}};
}

}  // namespace understudy
