#pragma once

#include "animation/motion.hpp"
#include "datasets/tracking_filter.hpp"
#include "engine/footage.hpp"
#include "engine/play/play.hpp"
#include "engine/tracked_sport.hpp"
#include "learner/policy.hpp"
#include "playbook/editing/sheets.hpp"
#include "render/presence.hpp"

// Pictures of each kind of file, as `understudy render` makes them.
namespace understudy {

/// Where a picture goes, and how it looks.
struct Plate {
  std::filesystem::path file;
  std::optional<int> width;
  Look look;
  std::string title;
  Progress progress;
  Force force;

  void save(const Scene& scene) const;
};

/// Which part of a play to show: one moment, or a span. By default it is all of a short play.
struct Timing {
  std::optional<double> time;
  double from = 0;
  std::optional<double> seconds;

  /// Refuses a time past the end. A span that runs past it is cut there.
  Span within(double length, double usual_seconds) const;
};

/// Cards in playbook notation, on as many pages as a PDF needs. Any other format has one. The plays' files
/// must be named in full.
void illustrate_playbook(const std::vector<Play>& plays, std::size_t cards, const Plate& plate,
                         Sheet sheet = Sheet::cards);

/// A GIF moves; any other picture shows the paths that were run. `world` is the staged play.
void illustrate_play(const Play& play, const World& world, const Timing& timing, const Plate& plate);

/// The same for tracking, from any snap. With a policy, each player that the filter selects gets a ghost.
void illustrate_tracking(const Tracking& play, const Timing& timing, const Policy* ghost,
                         const TrackingFilter& filter, const Plate& plate);

/// An animated .glb file, or a WebXR page.
void illustrate_solid(const Footage& footage, const animation::Motion& motion, const Timing& timing,
                      const Plate& plate);
bool is_solid(const std::filesystem::path& file);

struct GraphChoice {
  std::string actuator;  ///< Empty for the first that was taught.
  std::optional<std::size_t> zoom;
  std::optional<std::size_t> node;  ///< Numbered from 1, as on the cards.
  bool numbers = false;             ///< Conditions in place of sentences.
};

/// The situation graph, which may also go to a `.dot` file.
void illustrate_graph(const Policy& policy, const GraphChoice& choice, const Plate& plate);
bool is_dot(const std::filesystem::path& file);

/// A heat map of the policy's quality as it plays by itself. Refuses a policy from an outside game.
void illustrate_quality(const Policy& policy, const Plate& plate);

}  // namespace understudy
