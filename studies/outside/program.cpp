#include "studies/outside/program.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <set>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "common/refusal.hpp"
#include "datasets/editing.hpp"

namespace understudy::outside {
namespace {

constexpr std::size_t most_names = 1000;

std::atomic<Caller*> caller = nullptr;

std::string name_of(const std::vector<std::string>& command) {
  // An interpreter's name says less than what it runs.
  const bool interpreted = command.size() > 1 && command[0] == python_interpreter();
  return in_quotes(interpreted ? command.back() : command.at(0));
}

bool sound(const wire::Description& facts) {
  const double seconds = facts.decision_seconds.value_or(1);
  return (facts.sides == 1 || facts.sides == 2) && !facts.rewards.empty() &&
         facts.rewards.size() <= most_names && facts.scripts.size() <= most_names && seconds > 0 &&
         std::isfinite(seconds);
}

}  // namespace

void Launch::serve_environment(const std::string& id) {
  command = {python_interpreter(), "-m", "understudy.gym", id};
}

void Launch::want(const Schema& wanted, const Labels& labels, bool by_order) {
  schema = wanted;
  if (!by_order || label_in(labels, std::string(inferred_label)) != "inferred") return;
  const auto check = [](const Channel& channel) {
    if (channel.kind == Kind::category && !channel.numeric_categories)
      throw Refusal("the environment's ids for " + listed(channel.categories, 4) +
                    " are unknown; read the table with a schema that lists the categories of " +
                    in_quotes(channel.name) + " in the order of their ids");
  };
  std::ranges::for_each(wanted.sensors(), check);
  std::ranges::for_each(wanted.actuators(), check);
}

Copy::Copy(const Launch& launch)
    : name_(name_of(launch.command)),
      process_(std::in_place, launch.command, launch.folder, Process::Wiring::game),
      socket_(fcntl(process_->socket(), F_DUPFD_CLOEXEC, 0)),
      link_(socket_) {}

Copy::Copy(int socket) : name_("the game"), socket_(socket), link_(socket) {}

void Copy::refuse(const std::string& cause) const {
  throw Refusal(name_ + ", " + doing + ": " + cause);
}

void Copy::check(const Status& status) {
  if (status) return;
  if (status.error().code == ErrorCode::system) {
    refuse(formatted("it was silent for {:g} s, and was stopped; if it is only slow, give it more patience",
                     patience_));
  }
  if (status.error().code != ErrorCode::file) refuse(status.error().message);
  const std::optional<int> ending = process_ ? process_->ending() : std::nullopt;
  if (!ending) refuse("it stopped answering");
  if (WIFSIGNALED(*ending)) refuse(std::string("it crashed (") + strsignal(WTERMSIG(*ending)) + ")");
  if (WEXITSTATUS(*ending) != 0)
    refuse(formatted("it failed with status {}; what it said is on standard error", WEXITSTATUS(*ending)));
  refuse(
      "it exited; a game must call us_next_match until no match is wanted, or us_end_match before it exits");
}

wire::Description Copy::introduce(const Launch& launch) {
  // The caller has the command's own process, so it can be neither stopped nor left waiting for.
  patience_ = process_ ? launch.patience : 0;
  const timeval limit{static_cast<time_t>(patience_),
                      static_cast<suseconds_t>(1e6 * std::fmod(patience_, 1))};
  for (const int way : {SO_RCVTIMEO, SO_SNDTIMEO}) setsockopt(socket_, SOL_SOCKET, way, &limit, sizeof limit);
  send(wire::Greeting{launch.schema});
  wire::Description facts;
  check(link_.receive(facts));
  if (!sound(facts)) refuse("its description of itself makes no sense");
  for (const std::vector<std::string>* names : {&facts.scripts, &facts.rewards}) {
    if (std::set(names->begin(), names->end()).size() < names->size() || std::ranges::count(*names, "") > 0)
      refuse("each of its scripts and rewards needs a name of its own, not " + in_quotes(listed(*names)));
  }
  return facts;
}

bool Copy::ready() {
  wire::Event event;
  const Status received = link_.receive(event);
  if (!received && received.error().code == ErrorCode::file && matches > 0 && process_ &&
      process_->ending() == 0)
    return false;
  check(received);
  if (event.kind == wire::Event::Kind::failure) refuse(event.message);
  if (event.kind != wire::Event::Kind::ready) refuse("it began to play before it was given a match");
  return true;
}

void Copy::receive(wire::Event& event) {
  check(link_.receive(event));
}

Program::Program(Launch launch, std::unique_ptr<Copy> first, bool startable)
    : launch_(std::move(launch)),
      name_(first->name()),
      facts_(first->introduce(launch_)),
      startable_(startable) {
  idle_.push_back(std::move(first));
}

std::shared_ptr<Program> Program::open(const Launch& launch) {
  Caller* const calling = caller;
  if (calling == nullptr)
    return std::shared_ptr<Program>(new Program(launch, std::make_unique<Copy>(launch), true));
  const std::scoped_lock lock(calling->mutex_);
  if (calling->copy_) calling->program_.reset(new Program(launch, std::move(calling->copy_), false));
  if (!calling->program_) throw Refusal("the game could not describe itself");
  return calling->program_;
}

std::unique_ptr<Copy> Program::take() {
  std::unique_ptr<Copy> copy;
  {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [&] { return startable_ || taken_ == 0; });
    if (idle_.empty() && !startable_)
      throw Refusal("the game was let go when an earlier match could not be finished");
    ++taken_;
    if (!idle_.empty()) {
      copy = std::move(idle_.back());
      idle_.pop_back();
    }
  }
  try {
    while (!copy || !copy->ready()) {
      copy = std::make_unique<Copy>(launch_);
      if (copy->introduce(launch_) != facts_) copy->refuse("it described itself otherwise than at first");
    }
  } catch (...) {
    give_back(nullptr);
    throw;
  }
  return copy;
}

void Program::give_back(std::unique_ptr<Copy> copy) {
  const std::scoped_lock lock(mutex_);
  if (copy) idle_.push_back(std::move(copy));
  --taken_;
  returned_.notify_all();
}

Caller::Caller(int socket) : copy_(std::make_unique<Copy>(socket)) {
  if (Caller* none = nullptr; !caller.compare_exchange_strong(none, this))
    throw Refusal("another command is running in this process");
}

Caller::~Caller() {
  caller = nullptr;
}

bool Caller::present() {
  return caller != nullptr;
}

}  // namespace understudy::outside
