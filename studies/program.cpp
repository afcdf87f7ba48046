#include "studies/program.hpp"

#include <chrono>

#include <nlohmann/json.hpp>
#include <poll.h>
#include <sys/socket.h>

#include "common/refusal.hpp"
#include "datasets/json.hpp"
#include "studies/process.hpp"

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
agents = {}
for number, line in enumerate(map(json.loads, sys.stdin)):
    if hasattr(act, "new_agent") and line.get("reset"):
        agents[line["agent"]] = act.new_agent(number)
    done = agents.get(line["agent"], act)(line["situation"])
    action, quality = done if isinstance(done, tuple) else (done, 0)
    answer = json.dumps({"action": action, "quality": quality}, default=lambda array: array.tolist())
    print(answer, file=answers, flush=True)
)";

/// A program that answers each line with a line.
class Conversation {
 public:
  Conversation(const std::vector<std::string>& command, const std::filesystem::path& folder)
      : name_(in_quotes(command.at(0))), process_(command, folder, Process::Wiring::standard_streams) {}

  const std::string& name() const { return name_; }

  std::string ask(const std::string& line) {
    for (std::string_view rest = line; !rest.empty();) {
      await(POLLOUT);
      rest.remove_prefix(
          moved(send(process_.socket(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT)));
    }
    std::array<char, 4096> block;
    while (heard_.find('\n') == std::string::npos) {
      if (heard_.size() > longest_answer) throw Refusal("its answer passes the limit of 16 MB");
      await(POLLIN);
      heard_.append(block.data(), moved(recv(process_.socket(), block.data(), block.size(), 0)));
    }
    patience_ = 1min;
    std::string answer = heard_.substr(0, heard_.find('\n'));
    heard_.erase(0, answer.size() + 1);
    return answer;
  }

  std::size_t agents = 0;

 private:
  void await(short event) const {
    pollfd wanted{process_.socket(), event};
    if (poll(&wanted, 1, static_cast<int>(patience_.count())) == 0)
      throw Refusal("it gave no answer in time; it must flush a line for each that it reads");
  }
  static std::size_t moved(ssize_t count) {
    if (count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN))) return std::max<ssize_t>(count, 0);
    throw Refusal("it ended without answering; what it said is on standard error");
  }

  std::string name_;
  Process process_;
  std::string heard_;
  std::chrono::milliseconds patience_ = 1h;
};

class ProgramDriver final : public Driver {
 public:
  ProgramDriver(std::shared_ptr<Conversation> program, const Schema& schema)
      : program_(std::move(program)), decision_{Action(schema)} {}

  const Schema& schema() const override { return decision_.action.schema(); }
  void reset(std::uint64_t /*seed*/) override { fresh_ = true; }
  /// A program's state cannot be copied, so a clone is a new agent.
  std::unique_ptr<Driver> clone() const override {
    return std::make_unique<ProgramDriver>(program_, schema());
  }

  const Decision& decide(const Situation& situation) override {
    if (!agent_) agent_ = program_->agents++;
    Json line{{"agent", *agent_}, {"situation", situation_json(schema(), situation.values())}};
    if (std::exchange(fresh_, false)) line["reset"] = true;
    at_place(program_->name(), [&] {
      const Json answer = parse_json(program_->ask(json_text(line) + '\n'));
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
  std::shared_ptr<Conversation> program_;
  std::optional<std::size_t> agent_;
  bool fresh_ = true;
  Decision decision_;
};

}  // namespace

Cloned<Driver> program_driver(const std::vector<std::string>& command, const std::filesystem::path& folder,
                              const Schema& schema) {
  return std::make_unique<ProgramDriver>(std::make_shared<Conversation>(command, folder), schema);
}

std::vector<std::string> python_command(const std::string& function, const std::string& recording,
                                        const std::string& seed) {
  return {python_interpreter(), "-c", python_server, function, recording, seed};
}

}  // namespace understudy
