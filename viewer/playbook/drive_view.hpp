#pragma once

#include "playbook/teaching/takes.hpp"
#include "viewer/page.hpp"
#include "viewer/playbook/workbench.hpp"
#include "viewer/policy/hands.hpp"
#include "viewer/widgets/job.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

/// Drive him: take after take of one player, which become his rules.
class DriveView {
 public:
  void open(Workbench& bench, PlayerId player);
  /// Learning goes on after this.
  void close() { take_.reset(); }
  bool is_open() const { return take_.has_value(); }
  bool learning() const { return learning_.running(); }
  double progress() const { return learning_.progress(); }
  std::string status() const;

  void update(Workbench& bench, Desk& desk);
  void draw_field(Workbench& bench);
  void draw_panel(Workbench& bench);

 private:
  using Steps = std::vector<WrittenStep>;

  /// Lines the next take up.
  void prepare(const Workbench& bench);
  void keep(Workbench& bench);
  /// Makes his rules what the takes so far come to.
  void teach(Workbench& bench);
  std::vector<std::string> buttons(const Workbench& bench) const;
  void draw_opponents(const Workbench& bench);

  std::string name_;
  Play drawn_;  ///< As it was before the first take.
  PlayerId player_ = 0;
  std::size_t earlier_ = 0;  ///< How many of the takes he had already learned from.
  std::vector<Take::Shown> takes_;
  std::string against_;  ///< A coverage that the coach has asked for.
  std::optional<Take> take_;
  bool running_ = false;
  bool hands_free_ = false;  ///< He has let go since the last take.
  std::optional<Steps> taught_;
  Job<Steps> learning_;
  Canvas field_{Canvas::Mouse::plays};
  Pacer pacer_;
  bool slow_ = false;
  Arrival arrival_;
};

}  // namespace understudy::viewer
