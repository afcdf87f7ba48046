#pragma once

#include <condition_variable>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "sdk/wire.hpp"
#include "studies/process.hpp"

// Games that are not ours. Each has a Server, and runs as a program of its own or has called this command.
namespace understudy::outside {

struct Launch {
  std::vector<std::string> command;
  std::filesystem::path folder = ".";
  double patience = 60;          ///< The seconds for which it may be silent.
  std::optional<Schema> schema;  ///< For a game that can take any.

  /// Of a Gymnasium environment, which takes the schema of these samples or this policy.
  void serve_environment(const std::string& id);
  /// Refuses a schema whose categories were guessed, since an environment's ids go by their order.
  void want(const Schema& wanted, const Labels& labels, bool by_order);
};

/// One running copy of a game. Every failure is a refusal that names it.
class Copy {
 public:
  explicit Copy(const Launch& launch);
  /// The game that called this command.
  explicit Copy(int socket);

  const std::string& name() const { return name_; }
  /// Call first.
  wire::Description introduce(const Launch& launch);
  /// False if it has instead exited well after a match.
  bool ready();
  void send(const auto& message) { check(link_.send(message)); }
  void receive(wire::Event& event);
  [[noreturn]] void refuse(const std::string& cause) const;

  std::string doing = "before it asked for a match";  ///< For messages.
  std::size_t matches = 0;                            ///< That it has finished.

 private:
  void check(const Status& status);

  std::string name_;
  std::optional<Process> process_;
  int socket_;
  wire::Link link_;
  double patience_ = 0;
};

/// A game, with as many copies as there are matches in progress. Any thread may use it.
class Program {
 public:
  /// Where a game has called this command, it is that game whatever the launch says.
  static std::shared_ptr<Program> open(const Launch& launch);

  const std::string& name() const { return name_; }
  const wire::Description& facts() const { return facts_; }
  const Schema& schema() const { return facts_.schema; }

  /// One that is waiting for a match. If it cannot be given back, as after a failure, give back null.
  std::unique_ptr<Copy> take();
  void give_back(std::unique_ptr<Copy> copy);

 private:
  Program(Launch launch, std::unique_ptr<Copy> first, bool startable);

  Launch launch_;
  std::string name_;
  wire::Description facts_;
  bool startable_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Copy>> idle_;
  std::size_t taken_ = 0;
};

/// While it lives, the game at the socket's other end is the one that every Program stands for. There is one
/// copy of it, so its matches are played in turn.
class Caller {
 public:
  explicit Caller(int socket);
  ~Caller();
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;

  static bool present();

 private:
  friend Program;

  std::mutex mutex_;
  std::unique_ptr<Copy> copy_;
  std::shared_ptr<Program> program_;
};

}  // namespace understudy::outside
