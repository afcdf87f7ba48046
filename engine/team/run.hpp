#pragma once

#include "engine/team/casting.hpp"
#include "engine/team/script.hpp"

namespace understudy {

struct Run;

/// How far one task has got. Its members take each step together.
struct TaskRun {
  const TeamPlay::Task* task = nullptr;
  Members members;
  std::size_t step = 0;
  double step_began = 0;
  std::size_t first_event = 0;  ///< Of the step.
  std::uint64_t ticket = 0;
  std::map<std::string, std::size_t> heard;  ///< How many of each event its waits have used up.
  std::vector<Run> call;                     ///< The play that it calls, if any.

  bool done() const;
  /// Null unless it is waiting.
  const std::string* awaited() const;
};

/// One team play in progress, with those that it has called.
struct Run {
  /// What a tick of directing works with.
  struct Stage {
    const Script& script;
    const Game& game;
    World& world;
    std::uint64_t& tickets;
  };

  const TeamPlay* play = nullptr;
  const TeamPlay::State* state = nullptr;  ///< Null before it begins, and once it is over.
  bool over = false;
  double entered = 0;
  std::size_t first_event = 0;  ///< Of the state.
  Members members;
  std::shared_ptr<const Cast> cast;
  std::vector<TaskRun> tasks;

  /// Takes at most one transition, and moves the tasks on. Roles named as in `callers` keep their holders.
  void advance(const Stage& stage, const Members& present, const Cast& callers);
  /// Adds what each member is to do now.
  void list_duties(std::map<PlayerId, std::pair<const Run*, const TaskRun*>>& duties) const;
  /// Whom it keys off: the holder of its first role, or else the first member whom a person could drive.
  std::optional<PlayerId> leader(const Game& game, const World& world) const;
};

}  // namespace understudy
