#pragma once

#include <string_view>

#include "games/soccer/actuators.hpp"
#include "games/soccer/style.hpp"
#include "games/soccer/view.hpp"

namespace understudy::soccer {

/// The book's keeper. He catches whatever comes within reach; that is the referee's business.
class Keeper {
 public:
  explicit Keeper(const Style& style);

  /// His state.
  std::string_view name() const;
  Command decide(World& world, PlayerId self);

 private:
  enum class Task : std::uint8_t { tend_goal, intercept_ball, return_home, put_ball_back };

  Task next_task(const World& world, PlayerId self, const View& view) const;
  std::optional<Vec2> choose_pass(const View& view, long held_ticks) const;

  Style style_;
  Task task_ = Task::tend_goal;
};

}  // namespace understudy::soccer
