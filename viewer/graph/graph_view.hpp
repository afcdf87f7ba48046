#pragma once

#include <deque>

#include "render/graph/layout.hpp"
#include "render/narrator.hpp"
#include "viewer/graph/health_panel.hpp"
#include "viewer/widgets/canvas.hpp"

namespace understudy::viewer {

/// A policy's situation graph, with its nodes, tree and health beside it.
class GraphView {
 public:
  /// A game that is going on meanwhile.
  struct Live {
    std::function<void()> draw;  ///< A small picture of it, in the space that is left.
    std::size_t player = 0;
    Values situation;  ///< His; empty while play is stopped.
  };

  /// `revision` changes whenever the policy does.
  void draw(const Policy& policy, std::uint64_t revision, const std::optional<Live>& live);

 private:
  /// What is on the canvas, or is wanted there.
  struct Sheet {
    std::shared_ptr<const Atlas> atlas;
    std::size_t actuator = 0;
    std::size_t zoom = 0;
    std::optional<std::size_t> around;  ///< Only this node's neighbourhood.
    bool numbers = false;

    const Atlas::Graph& graph() const { return atlas->graphs()[actuator]; }
    const Atlas::Level& level() const { return graph().levels[zoom]; }
    std::optional<std::size_t> node_of(ValueView situation) const;
    bool operator==(const Sheet&) const = default;
  };
  struct Drawing {
    Sheet sheet;
    GraphLayout layout;
    Scene scene;
  };

  void keep_atlas_fresh(const Policy& policy, std::uint64_t revision);
  void draw_controls(const Narrator& narrator);
  void choose_zoom(std::size_t zoom);
  void choose_centre(ValueView live);
  void keep_drawing_fresh(const Narrator& narrator);
  void draw_canvas(ValueView live);
  void draw_side(const Policy& policy, std::uint64_t revision);
  void select(std::size_t node);

  Job<std::shared_ptr<const Atlas>> surveying_;
  std::optional<std::uint64_t> surveyed_;
  Sheet wanted_;
  bool zoom_chosen_ = false;  ///< Until then it follows the graph's growth.
  bool neighbourhood_ = false;
  double centred_at_ = 0;

  Job<Drawing> drawing_;
  Sheet asked_;
  std::shared_ptr<const Drawing> shown_;
  Canvas canvas_;
  /// The selected node's typical situation, which finds it again at another level or after more teaching.
  Values selection_;
  bool to_node_tab_ = false;
  std::deque<std::size_t> path_;  ///< The live node first.
  std::size_t path_player_ = 0;
  HealthPanel health_;
};

}  // namespace understudy::viewer
