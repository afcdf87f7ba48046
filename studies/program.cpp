#include "studies/program.hpp"

#include <csignal>
#include <thread>

#include <nlohmann/json.hpp>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/refusal.hpp"
#include "datasets/json.hpp"

namespace understudy {
namespace {

using Json = nlohmann::json;
using namespace std::chrono_literals;

constexpr std::size_t longest_answer = 16 << 20;

/// What the function prints goes to standard error.
constexpr const char* python_server = R"(
import importlib, json, sys
answers, sys.stdout = sys.stdout, sys.stderr
module, name = sys.argv[1].split(":")
act = getattr(importlib.import_module(module), name)(sys.argv[2], int(sys.argv[3]))
for line in sys.stdin:
    done = act(json.loads(line)["situation"])
    action, quality = done if isinstance(done, tuple) else (done, 0)
    answer = json.dumps({"action": action, "quality": quality}, default=lambda array: array.tolist())
    print(answer, file=answers, flush=True)
)";

/// Its input and output are one socket, which unlike a pipe can be written to safely after it has died.
class Process {
 public:
  Process(std::vector<std::string> command, const std::filesystem::path& folder)
      : name_(in_quotes(command.at(0))) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      throw std::system_error(errno, std::generic_category());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
      posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    const int failure = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    socket_ = ends[0];
    if (failure == 0) return;
    close(socket_);
    throw Refusal("cannot start " + name_ + ": " + std::generic_category().message(failure));
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  ~Process() {
    shutdown(socket_, SHUT_RDWR);
    close(socket_);
    for (auto waited = 0ms; waited < 2s; waited += 10ms) {
      if (waitpid(id_, nullptr, WNOHANG) != 0) return;
      std::this_thread::sleep_for(10ms);
    }
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  const std::string& name() const { return name_; }

  std::string ask(const std::string& line) {
    for (std::string_view rest = line; !rest.empty();) {
      await(POLLOUT);
      rest.remove_prefix(moved(send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT)));
    }
    std::array<char, 4096> block;
    while (heard_.find('\n') == std::string::npos) {
      if (heard_.size() > longest_answer) throw Refusal("its answer passes the limit of 16 MB");
      await(POLLIN);
      heard_.append(block.data(), moved(recv(socket_, block.data(), block.size(), 0)));
    }
    patience_ = 1min;
    std::string answer = heard_.substr(0, heard_.find('\n'));
    heard_.erase(0, answer.size() + 1);
    return answer;
  }

  std::size_t agents = 0;

 private:
  void await(short event) const {
    pollfd wanted{socket_, event};
    if (poll(&wanted, 1, static_cast<int>(patience_.count())) == 0)
      throw Refusal("it gave no answer in time; it must flush a line for each that it reads");
  }
  static std::size_t moved(ssize_t count) {
    if (count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN))) return std::max<ssize_t>(count, 0);
    throw Refusal("it ended without answering; what it said is on standard error");
  }

  std::string name_;
  pid_t id_ = 0;
  int socket_ = -1;
  std::string heard_;
  std::chrono::milliseconds patience_ = 1h;
};

class ProgramDriver final : public Driver {
 public:
  ProgramDriver(std::shared_ptr<Process> process, const Schema& schema)
      : process_(std::move(process)), decision_{Action(schema)} {}

  const Schema& schema() const override { return decision_.action.schema(); }
  void reset(std::uint64_t /*seed*/) override { fresh_ = true; }
  /// A program's state cannot be copied, so a clone is a new agent.
  std::unique_ptr<Driver> clone() const override {
    return std::make_unique<ProgramDriver>(process_, schema());
  }

  const Decision& decide(const Situation& situation) override {
    if (!agent_) agent_ = process_->agents++;
    Json line{{"agent", *agent_}, {"situation", situation_json(schema(), situation.values())}};
    if (std::exchange(fresh_, false)) line["reset"] = true;
    at_place(process_->name(), [&] {
      const Json answer = parse_json(process_->ask(json_text(line) + '\n'));
      if (!answer.is_object() || !answer.contains("action"))
        throw Refusal("its answer has no action: " + in_quotes(json_text(answer)));
      read_action(answer["action"], decision_.action);
      must(decision_.action.check(situation));
      const Json quality = answer.value("quality", Json(0));
      if (!quality.is_number() || quality < 0 || quality > 1)
        throw Refusal("its quality must be a number from 0 to 1");
      decision_.quality = quality;
    });
    return decision_;
  }

 private:
  std::shared_ptr<Process> process_;
  std::optional<std::size_t> agent_;
  bool fresh_ = true;
  Decision decision_;
};

}  // namespace

Cloned<Driver> program_driver(const std::vector<std::string>& command, const std::filesystem::path& folder,
                              const Schema& schema) {
  return std::make_unique<ProgramDriver>(std::make_shared<Process>(command, folder), schema);
}

std::vector<std::string> python_command(const std::string& function, const std::string& recording,
                                        const std::string& seed) {
  const char* chosen = std::getenv("UNDERSTUDY_PYTHON");
  return {chosen != nullptr ? chosen : "python3", "-c", python_server, function, recording, seed};
}

}  // namespace understudy
