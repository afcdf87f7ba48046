#include "studies/process.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/refusal.hpp"
#include "sdk/wire.hpp"

namespace understudy {
namespace {

using namespace std::chrono_literals;

constexpr int games_descriptor = 3;

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

}  // namespace

Process::Process(std::vector<std::string> command, const std::filesystem::path& folder, Wiring wiring) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  const std::string setting = std::string(wire::socket_variable) + "=";
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with(setting)) variables.emplace_back(*variable);
  }

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (wiring == Wiring::game) {
    struct stat facts{};
    fstat(ends[1], &facts);
    variables.push_back(formatted("{}{}:{}", setting, games_descriptor, facts.st_ino));
    posix_spawn_file_actions_adddup2(&actions, ends[1], games_descriptor);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  } else {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
      posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  }
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  const int failure = posix_spawnp(&id_, command.at(0).c_str(), &actions, nullptr,
                                   pointers_to(command).data(), pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (failure == 0) return;
  close(socket_);
  const bool beside = !command[0].starts_with('.') && failure == ENOENT && exists(folder / command[0]);
  throw Refusal(
      "cannot start " + in_quotes(command[0]) + ": " +
      (beside ? "it is not on the PATH; put './' before it" : std::generic_category().message(failure)));
}

Process::~Process() {
  shutdown(socket_, SHUT_RDWR);
  close(socket_);
  if (ending()) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::optional<int> Process::ending() {
  for (auto waited = 0ms; !ending_ && waited < 2s; waited += 2ms) {
    int status = 0;
    if (waitpid(id_, &status, WNOHANG) != 0) return ending_ = status;
    std::this_thread::sleep_for(2ms);
  }
  return ending_;
}

std::string python_interpreter() {
  const char* chosen = std::getenv("UNDERSTUDY_PYTHON");
  return chosen != nullptr ? chosen : "python3";
}

}  // namespace understudy
