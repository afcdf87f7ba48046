#pragma once

#include "engine/team/run.hpp"

namespace understudy {

/// Runs the team play that each team has called.
class Teamwork final : public Director {
 public:
  /// Makes every player a member, and has each team begin with its first call.
  static void install(std::shared_ptr<const Script> script, World& world);
  /// Null in a world that has no team plays.
  static Teamwork* of(World& world);
  static const Teamwork* of(const World& world);

  explicit Teamwork(std::shared_ptr<const Script> script);

  std::unique_ptr<Director> clone() const override { return std::make_unique<Teamwork>(*this); }
  void direct(const Game& game, World& world) override;

  /// Its team drops what it is doing, and begins it on the next tick. Refuses a play that is not among the
  /// calls.
  void call(const std::string& name);
  /// Null leaves team 0's calls to whoever makes them.
  void set_caller(Cloned<Driver> caller) { caller_ = std::move(caller); }
  bool has_caller() const { return static_cast<bool>(caller_); }
  /// Null for a team that has no call.
  const Run* running(int team) const { return runs_[team].play != nullptr ? &runs_[team] : nullptr; }

 private:
  void ask_caller(const Game& game, const World& world);
  void give_duties(World& world) const;

  std::shared_ptr<const Script> script_;
  std::array<Run, 2> runs_;
  std::uint64_t tickets_ = 0;
  Cloned<Driver> caller_;
  std::string last_wish_;  ///< The caller's.
};

}  // namespace understudy
