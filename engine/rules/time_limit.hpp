#pragma once

#include "engine/play/rule_type.hpp"

namespace understudy {

/// Ends a rule after its `seconds` or on its `until` event, whichever comes first.
class TimeLimit {
 public:
  TimeLimit() = default;
  explicit TimeLimit(double seconds, std::string until = {}) : seconds_(seconds), until_(std::move(until)) {}
  explicit TimeLimit(const Parameters& given) : TimeLimit(given.number("seconds"), given.text("until")) {}

  bool endless() const { return std::isinf(seconds_) && until_.empty(); }
  void start(const Turn& turn) { began_ = turn.world.time; }

  bool reached(const Turn& turn) const {
    if (turn.world.time - began_ > seconds_ - turn.game.tick_seconds() / 2) return true;
    return !until_.empty() && turn.heard(until_);
  }

 private:
  double seconds_ = INFINITY;
  std::string until_;
  double began_ = 0;
};

}  // namespace understudy
