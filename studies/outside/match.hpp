#pragma once

#include <array>
#include <map>

#include "core/cloned.hpp"
#include "learner/policy.hpp"
#include "studies/agreement.hpp"
#include "studies/outside/program.hpp"

namespace understudy::outside {

/// What plays a side: a driver, one of the game's scripts, or with neither, whoever asks for its turns.
struct Contestant {
  std::string name;
  Cloned<Driver> driver;    ///< Each agent gets a clone.
  double step_seconds = 0;  ///< From one sample of its teaching to the next, if that is known.
  Values tolerances;        ///< With these, its quality is checked wherever the teacher shadows it.
  int script = -1;
  bool keeps_shadows =
      false;  ///< Its samples have their situations, and the teacher's actions where he gave any.

  static Contestant of(const Program& program, const Policy& policy);
  /// A script, or a policy file.
  static Contestant named(const Program& program, const std::string& name);
  static Contestant scripted(const Program& program, const std::string& name);
};

/// Refuses a policy of another schema, and says how it differs.
void check_policy_for(const Program& program, const Policy& policy, const std::string& name);

/// One side's part in a match.
struct Part {
  std::vector<double> rewards;    ///< In the game's order, so the score is first.
  std::vector<Episode> episodes;  ///< A driver's have no situations, unless it `keeps_shadows`.
  Mean quality;
  Agreement shadowed;
};

/// A match in progress.
class Match {
 public:
  struct Turn {
    Situation situation;
    std::size_t agent = 0;
    bool fresh = false;  ///< It begins an episode.
  };

  /// The contestants must outlive it. A game with one side ignores the second.
  Match(std::shared_ptr<Program> program, std::array<const Contestant*, 2> sides, std::uint64_t seed);
  ~Match();
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  /// Plays on until a side with no driver and no script must decide. Null once the match is over.
  const Turn* play_on();
  void answer(const Action& action, float quality = 0);

  std::array<Part, 2> parts;

 private:
  struct Player {
    std::uint8_t side = 0;
    Cloned<Driver> driver;
    std::optional<std::size_t> episode;
    float quality = 0;
  };

  Player& player();
  Sample& add_sample();
  bool take_question();
  void take_sample();
  void take_shadow();
  void take_reward();
  void require(const Status& status) const;

  std::shared_ptr<Program> program_;
  std::array<const Contestant*, 2> sides_;
  std::uint64_t seed_;
  std::unique_ptr<Copy> copy_;
  wire::Event event_;
  std::size_t events_ = 0;
  std::map<std::uint32_t, Player> players_;
  Turn turn_;
};

}  // namespace understudy::outside
