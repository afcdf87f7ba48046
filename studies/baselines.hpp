#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "studies/ghost.hpp"

// Hand-authored rules as ghosts, for a policy to be measured against.
namespace understudy {

struct Baseline {
  /// In yards, seconds or shares.
  struct Setting {
    std::string name;
    double value = 0;
    double stride = 0;  ///< The first step that tuning tries.
  };

  std::vector<Setting> settings;
  Cloned<Rule> (*make)(const Baseline& baseline, const World& world, PlayerId player) = nullptr;

  double operator[](std::string_view setting) const;
  GhostModel model() const;
};

// Their settings are the best on the learning split of the highlights; docs/figures.md gives the commands.

/// Alone, he covers the receiver who is nearest. Together, each takes a different one; of those left over,
/// the ones on the line rush and the rest drop.
Baseline cover_baseline(bool together);
/// He takes a landmark by where he lines up: deep, outside or underneath. On the line, he rushes.
Baseline zone_baseline(bool together);

/// With the settings that give the least mean error on the study's plays.
Baseline tuned(Baseline baseline, GhostStudy study, const Progress& progress = {});
Baseline tuned(Baseline baseline, const std::function<double(const GhostModel&)>& error_of,
               const Progress& progress = {});

}  // namespace understudy
