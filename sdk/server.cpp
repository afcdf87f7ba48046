#include "sdk/server.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#ifdef __linux__
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#endif

#include "core/thread.hpp"
#include "sdk/remote.hpp"

namespace understudy {
namespace {

using EventKind = wire::Event::Kind;

/// The socket of the command that started this process, once; otherwise -1.
int inherited_socket() {
#ifdef __linux__
  static std::atomic<bool> taken = false;
  const char* const given = std::getenv(wire::socket_variable);
  if (given == nullptr || taken.exchange(true)) return -1;
  char* rest = nullptr;
  const auto socket = static_cast<int>(std::strtol(given, &rest, 10));
  struct stat facts{};
  if (*rest == ':' && fstat(socket, &facts) == 0 && facts.st_ino == std::strtoull(rest + 1, nullptr, 10)) {
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    return socket;
  }
#endif
  return -1;
}

Result<wire::Description> description_of(const Server::Game& game) {
  if (game.agents[0] == nullptr) return Error{"the game needs an agent for its first side"};
  if (game.agents[0] == game.agents[1]) return Error{"each side needs an agent of its own"};
  const Pace& pace = game.agents[0]->pace();
  wire::Description description{game.agents[0]->policy().schema(), pace.tick_seconds,
                                game.agents[1] != nullptr ? 2U : 1U, game.scripts, game.rewards};
  if (pace.tick_seconds) *description.decision_seconds *= pace.ticks_per_decision;
  std::erase(description.rewards, Agent::score);
  description.rewards.emplace(description.rewards.begin(), Agent::score);
  return description;
}

}  // namespace

/// A command on a thread of this process.
struct Server::Command {
  /// It closes the socket. If it fails, it says why and returns other than 0.
  using Entry = int (*)(const char* const* words, std::size_t count, int socket, char* message,
                        std::size_t size);

  std::array<char, 1024> message{};
  int status = 0;
  Thread thread;
};

Server::Server() {
  if (const int socket = inherited_socket(); socket >= 0) connected_ = connect(socket);
}

Server::~Server() {
  static_cast<void>(disconnect({}));
}

Status Server::connect(int socket) {
  session_ = std::make_shared<Session>();
  return session_->link.emplace(socket).receive(session_->greeting);
}

Status Server::disconnect(Status failure) {
  if (const std::shared_ptr<Session> session = std::exchange(session_, nullptr)) {
    const std::scoped_lock lock(session->mutex);
    session->playing = 0;
    if (!failure && session->description)
      static_cast<void>(
          session->link->send(wire::Event{.kind = EventKind::failure, .message = failure.error().message}));
    static_cast<void>(session->link->flush());
    session->link.reset();
  }
  // A command that has finished just closes its end.
  if (!failure && failure.error().code == ErrorCode::file) failure = {};
  connected_ = {};
  const std::unique_ptr<Command> command = std::move(command_);
  if (command) command->thread.join();
  return failure && command && command->status != 0 ? Error{command->message.data()} : failure;
}

Status Server::start([[maybe_unused]] std::vector<std::string> words) {
  if (wanted()) return Error{"a command is already driving this game", ErrorCode::in_use};
#ifdef __linux__
  void* const library = dlopen("libunderstudy_command.so", RTLD_NOW);
  void* const entry = library != nullptr ? dlsym(library, "understudy_command") : nullptr;
  if (entry == nullptr)
    return Error{
        std::string("running a command in the game needs the library of Understudy's tools: ") + dlerror(),
        ErrorCode::file};
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return Error{"the system has no socket to give", ErrorCode::system};
  command_ = std::make_unique<Command>();
  const bool started = command_->thread.start([&command = *command_, words = std::move(words), entry, ends] {
    std::vector<const char*> texts(words.size());
    std::ranges::transform(words, texts.begin(), &std::string::c_str);
    command.status = reinterpret_cast<Command::Entry>(entry)(texts.data(), texts.size(), ends[1],
                                                             command.message.data(), command.message.size());
  });
  if (!started) {
    for (const int end : ends) const wire::Link closing(end);
    return Error{"the system has no thread to give", ErrorCode::system};
  }
  const Status greeted = connect(ends[0]);
  return greeted ? greeted : disconnect(greeted);
#else
  return Error{"Understudy's commands run only on Linux"};
#endif
}

bool Server::wanted() const {
  return session_ != nullptr;
}

std::optional<Schema> Server::wanted_schema() const {
  return session_ ? session_->greeting.schema : std::nullopt;
}

Result<std::optional<Server::Match>> Server::next_match(const Game& game) {
  const auto begin = [&]() -> Status {
    if (!connected_) return connected_;
    if (Status ended = end_match(); !ended) return ended;
    const Result<wire::Description> description = description_of(game);
    if (!description) return description.error();
    Session& session = *session_;
    if (!session.description) {
      if (Status sent = session.link->send(session.description.emplace(*description)); !sent) return sent;
    }
    if (*description != session.description)
      return Error{"the game's schema, pace, sides, scripts and rewards must be the same for every match"};
    if (Status sent = session.link->send(wire::Event{.kind = EventKind::ready}); !sent) return sent;
    if (Status received = session.link->receive(session.match); !received) return received;
    session.agents = 0;
    session.playing = ++session.matches;
    const Status joined = join(*game.agents[0], 0);
    return joined && game.agents[1] != nullptr ? join(*game.agents[1], 1) : joined;
  };
  if (!wanted()) return std::optional<Match>();
  if (const Status begun = begin(); !begun) {
    if (const Status finished = disconnect(begun); !finished) return finished.error();
    return std::optional<Match>();
  }
  const wire::Match& match = session_->match;
  return std::optional(Match{match.seed, {match.first.script, match.second.script}});
}

Status Server::join(Agent& agent, unsigned side) {
  if (!wanted() || session_->playing == 0) return {};
  if (side >= session_->description->sides) return Error{"the game has no side " + std::to_string(side)};
  if (agent.policy().schema() != session_->description->schema)
    return Error{"every agent in a match must have the same sensors and actuators", ErrorCode::other_schema};
  std::unique_ptr<Remote> remote;
  {
    const std::scoped_lock lock(session_->mutex);
    remote = std::make_unique<Remote>(session_, agent.policy().schema(), agent.pace(), side);
  }
  return agent.serve(std::move(remote));
}

Status Server::end_match() {
  if (!wanted()) return {};
  const std::scoped_lock lock(session_->mutex);
  if (session_->playing.exchange(0) == 0) return {};
  const Status sent = session_->link->send(wire::Event{.kind = EventKind::over});
  return sent ? session_->link->flush() : sent;
}

}  // namespace understudy
