#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace understudy {

/// Another program, started with no shell. It is reached through a socket, which unlike a pipe can be written
/// to safely after the program has died.
class Process {
 public:
  enum class Wiring : std::uint8_t {
    standard_streams,  ///< The socket is its input and its output.
    game,              ///< A Server finds the socket. It has no input, and its output goes to standard error.
  };

  Process(std::vector<std::string> command, const std::filesystem::path& folder, Wiring wiring);
  /// Kills it, unless it ends by itself within two seconds. That is time enough to sync a journal.
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  int socket() const { return socket_; }
  /// Waits for up to two seconds, and gives its status as `waitpid` does if it has ended.
  std::optional<int> ending();

 private:
  pid_t id_ = 0;
  int socket_ = -1;
  std::optional<int> ending_;
};

/// The interpreter that UNDERSTUDY_PYTHON names, or else python3.
std::string python_interpreter();

}  // namespace understudy
