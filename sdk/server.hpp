#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sdk/agent.hpp"

namespace understudy {

struct Session;

/// Lets `understudy match`, `compare`, `tune` and `record` drive a game. The game plays one match after
/// another, with its usual calls on its agents. During a match they learn nothing and write no journal.
class Server {
 public:
  struct Game {
    /// One for each side. A game that brings its own opponents has only the first.
    std::array<Agent*, 2> agents{};
    std::vector<std::string> scripts;  ///< Its own ways to play a side. The first is the teacher.
    std::vector<std::string> rewards;  ///< Those that it gives besides the score.
  };

  struct Match {
    static constexpr int driven = -1;

    std::uint64_t seed = 0;  ///< All the match's chance should follow from this.
    /// For each side, the index of the script that plays it and calls `watch`, or `driven` to call `act`.
    std::array<int, 2> scripts{driven, driven};
  };

  /// If a command started this process, the first server that is made answers it.
  Server();
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Runs a command on a thread of this process, to drive this game. The words are those that would follow
  /// `understudy`, without `--program`. It needs the tools' library, `libunderstudy_command.so`.
  Status start(std::vector<std::string> words);
  /// Whether a command is driving the game, which should then skip its menus and not wait between ticks.
  bool wanted() const;
  /// The schema that the command would like, for a game that can take any.
  std::optional<Schema> wanted_schema() const;

  /// Ends any match in progress, and waits for the next. There is none once the command has finished, or if
  /// there is no command. A command from `start` that failed gives its error here.
  Result<std::optional<Match>> next_match(const Game& game);
  /// Adds another agent to a side, 0 or 1, for this match.
  Status join(Agent& agent, unsigned side);
  /// A game that can play only one match in a process calls this and exits. It is then started again.
  Status end_match();

 private:
  struct Command;

  Status connect(int socket);
  Status disconnect(Status failure);

  std::shared_ptr<Session> session_;
  std::unique_ptr<Command> command_;
  Status connected_;
};

}  // namespace understudy
