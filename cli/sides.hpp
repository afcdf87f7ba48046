#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "studies/match.hpp"

namespace understudy::cli {

/// The arguments that `match` and `tournament` share.
struct Fixture {
  /// Declares the options. The sides are the command's own positional argument.
  void add_options(Command& command);
  /// Each name is a scripted team, a `.toml` file of parameters or a policy file.
  std::vector<Side> load_sides() const;
  /// Declares the options for the first two sides' difficulties.
  void add_difficulties(Command& command);
  void turn_dial(std::size_t side, Cloned<Driver>& driver) const;

  static constexpr std::string_view adaptive = "adaptive";

  std::vector<std::string> sides;
  std::array<std::string, 2> difficulties;
  std::string game = default_game().info.name;
  std::string seat;  ///< Empty: a policy takes its teacher's.
  MatchOptions options;
  bool json = false;
};

}  // namespace understudy::cli
