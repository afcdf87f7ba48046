#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/archive.hpp"

// What a game and the command that drives it say to each other. The command sends a Greeting, and the game a
// Description. Then the game sends Events: `ready` is answered by a Match, and `question` by an Answer.
namespace understudy::wire {

inline constexpr std::uint32_t version = 1;
/// Holds "DESCRIPTOR:INODE" of the game's socket. The inode keeps the game's own children from mistaking it.
inline constexpr const char* socket_variable = "UNDERSTUDY_SOCKET";

struct Greeting {
  std::optional<Schema> schema;  ///< For a game that has none of its own.

  friend void fields(auto& io, Greeting& g) { io(g.schema); }
};

struct Description {
  Schema schema;
  std::optional<double> decision_seconds;
  std::uint32_t sides = 1;
  std::vector<std::string> scripts;
  std::vector<std::string> rewards;  ///< The first is the score.

  bool operator==(const Description&) const = default;
  friend void fields(auto& io, Description& d) {
    io(d.schema, d.decision_seconds, d.sides, d.scripts, d.rewards);
  }
};

struct Match {
  struct Side {
    std::int32_t script = -1;  ///< Below 0, the command drives it.
    double step_seconds = 0;   ///< It need be asked no more often than this.

    friend void fields(auto& io, Side& s) { io(s.script, s.step_seconds); }
  };

  std::uint64_t seed = 0;
  Side first, second;

  friend void fields(auto& io, Match& m) { io(m.seed, m.first, m.second); }
};

struct Event {
  enum class Kind : std::uint8_t {
    ready,
    question,  ///< Has a time and a situation.
    sample,    ///< A script's, with its action too.
    shadow,    ///< The action that the teacher would have given to the last question.
    broken,    ///< The agent's episode has ended.
    reward,
    over,
    failure
  };

  Kind kind = Kind::ready;
  std::uint32_t agent = 0;
  std::uint8_t side = 0;
  double time = 0;
  Values situation, action;
  std::uint32_t reward = 0;  ///< Which of them.
  float amount = 0;
  std::string message;

  friend void fields(auto& io, Event& e) {
    io(e.kind, e.agent, e.side, e.time, e.situation, e.action, e.reward, e.amount, e.message);
  }
};

struct Answer {
  Values action;
  float quality = 0;

  friend void fields(auto& io, Answer& a) { io(a.action, a.quality); }
};

/// One end of a socket, which it owns. A failure's code is `file` if the other end has closed, `system` if
/// the socket's time limit passed, `damaged` for nonsense and `too_new` for another version.
class Link {
 public:
  explicit Link(int socket);
  ~Link();
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  /// Messages wait until there are many, or one is expected back.
  Status send(const auto& message) { return post(serialised(message)); }
  Status flush();

  Status receive(auto& message) {
    const Result<std::string_view> bytes = next();
    if (!bytes) return bytes.error();
    Reader reader(*bytes);
    reader(message);
    return reader.finished() ? Status{} : nonsense();
  }

 private:
  static Error nonsense();
  Status post(std::string_view message);
  Result<std::string_view> next();
  Status fill(std::size_t size);

  int socket_;
  std::string unsent_, unread_;
  std::size_t read_ = 0;  ///< Of `unread_`.
  bool greeted_ = false;
};

}  // namespace understudy::wire
