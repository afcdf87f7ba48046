#pragma once

#include <algorithm>
#include <deque>
#include <map>

#include <nlohmann/json.hpp>

#include "core/thread.hpp"

namespace understudy {

/// Microseconds of this thread's processor time, by the call's name. Reading the clock is timed as well, and
/// taken off.
class Stopwatch {
 public:
  void time(const std::string& name, const auto& call) {
    const double before = 1e6 * thread_seconds();
    const double began = 1e6 * thread_seconds();
    call();
    const double ended = 1e6 * thread_seconds();
    times_[name].push_back(ended - began);
    readings_.push_back(began - before);
  }

  nlohmann::json summary() {
    std::ranges::sort(readings_);
    nlohmann::json all;
    for (auto& [name, times] : times_) {
      std::ranges::sort(times);
      const auto at = [&](std::size_t rank) { return times[rank] - readings_[readings_.size() / 2]; };
      all[name] = {{"calls", times.size()},
                   {"median", at(times.size() / 2)},
                   {"p99", at(times.size() * 99 / 100)},
                   {"most", at(times.size() - 1)}};
    }
    return all;
  }

 private:
  std::map<std::string, std::deque<double>> times_;
  std::deque<double> readings_;
};

}  // namespace understudy
