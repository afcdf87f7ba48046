// Records or plays one of our own games for bench/suite/own_games.py, and ends with a line of JSON.
#include <iostream>

#include <nlohmann/json.hpp>

#include "bench/plain_soccer.hpp"
#include "common/refusal.hpp"
#include "core/mirror.hpp"
#include "datasets/json.hpp"
#include "datasets/recording_file.hpp"
#include "engine/agent_driver.hpp"
#include "engine/engine.hpp"
#include "engine/play/spread.hpp"
#include "engine/rules/learned.hpp"
#include "engine/team/casting.hpp"
#include "games/squad/mission.hpp"
#include "games/squad/sensors.hpp"
#include "learner/inspect.hpp"
#include "studies/cloning.hpp"

using namespace understudy;
using Json = nlohmann::json;

namespace {

constexpr double shadowed_minutes = 3;
constexpr double calibrated_minutes = 5;

/// Asks whoever started this program, a line at a time.
class Caller final : public Driver {
 public:
  explicit Caller(const Schema& schema) : decision_{Action(schema)} {}

  const Schema& schema() const override { return decision_.action.schema(); }
  std::unique_ptr<Driver> clone() const override { return std::make_unique<Caller>(*this); }
  void reset(std::uint64_t seed) override { episode_ = seed; }

  const Decision& decide(const Situation& situation) override {
    Json seen = situation_json(schema(), situation.values());
    for (const Sensor& list : schema().sensors()) {
      if (list.kind != Kind::entities) continue;
      const ValueView rows = schema().rows(list, situation.values()).values;
      seen[list.name] = Values(rows.begin(), rows.end());
    }
    std::cout << Json{{"episode", episode_}, {"situation", seen}} << '\n' << std::flush;
    std::string answer;
    std::getline(std::cin, answer);
    read_action(Json::parse(answer), decision_.action);
    return decision_;
  }

 private:
  Decision decision_;
  std::uint64_t episode_ = 0;
};

/// The learner makes these for itself, so a baseline is given them.
void add_mirror_images(Recording& recording) {
  if (!recording.schema.spec().mirror) return;
  const Mirror mirror = must(Mirror::of(recording.schema));
  for (Episode image : std::vector(recording.episodes)) {
    image.id += " mirrored";
    for (Sample& sample : image.samples) {
      const Sample original = sample;
      mirror.reflect_situation(original.situation, sample.situation);
      mirror.reflect_action(original.action, sample.action);
    }
    recording.episodes.push_back(std::move(image));
  }
}

/// The share of missions that succeed. Without a driver, the teacher's.
double missions(const Game& game, const Lesson& lesson, const Cloned<Driver>& driver, std::size_t count) {
  Mean successes;
  for (std::size_t mission = 0; mission < count; ++mission) {
    const std::uint64_t seed = match_seed(lesson.seed, mission);
    World world = driver ? game.info.maps->opening({}, seed) : game.start(lesson.teacher, seed);
    for (const PlayerId member : members_of(world, 0)) {
      if (driver) world.orders[member] = Orders::of(std::make_unique<LearnedRule>(driver));
    }
    successes.add(play_out(game, world, squad::mission_seconds).scored ? 1 : 0);
  }
  return successes.value();
}

/// The clones play, while the teacher's team play goes on giving orders that nobody follows.
Agreement shadowed_missions(const Game& game, const Lesson& lesson, const Policy& policy,
                            Shadowing& shadowing) {
  Agreement tally;
  Situation seen(game.schema());
  Action taught(game.schema());
  Action done(game.schema());
  double played = 0;
  for (std::size_t mission = 0; played < 60 * lesson.minutes; ++mission) {
    World world = game.start(lesson.teacher, match_seed(lesson.seed, mission));
    std::map<PlayerId, LearnedRule> clones;
    for (const PlayerId member : members_of(world, 0))
      clones.try_emplace(member, agent_driver(game, policy)).first->second.start({game, world, member});
    while (!game.outcome(world)) {
      std::vector<Intent> intents = gather_intents(game, world);
      for (const PlayerId member : members_of(world, 0)) {
        squad::fill_action(intents[member], world, member, taught);
        LearnedRule& clone = clones.at(member);
        clone.steer({game, world, member}, intents[member]);
        if (!game.decides(world, member)) continue;
        squad::fill_action(intents[member], world, member, done);
        squad::sense(world, member, seen);
        shadowing.add(member, world.time, seen, taught);
        tally.add(clone.latest().quality, same_action(policy, done.values(), taught.values()));
      }
      apply_intents(game, world, intents);
    }
    played += world.time;
  }
  return tally;
}

Json play_squad(const Game& game, const Lesson& lesson, const Cloned<Driver>& driver, const Policy* policy,
                const Json& request) {
  Json result{{"score", missions(game, lesson, driver, request["episodes"])}};
  if (Shadowing shadowing(game); policy != nullptr)
    result["calibration"] = shadowed_missions(game, lesson, *policy, shadowing).calibration_error();
  return result;
}

Json play_soccer(const TeamGame& game, const Lesson& lesson, const Cloned<Driver>& driver,
                 const Policy* policy, const Json& request) {
  const Series series = play_matches(game, {"clone", driver, game.seat_of(lesson.teacher)}, {lesson.teacher},
                                     {.matches = request["episodes"], .seed = lesson.seed, .threads = 1});
  Agreement tally;
  const auto judge = [&](const Coaching::Moment& moment) {
    if (policy != nullptr)
      tally.add(moment.decision.quality,
                same_action(*policy, moment.decision.action.values(), moment.taught.values()));
    return Coaching::Call::play_on;
  };
  MemorySink own_play(game.schema());
  if (policy != nullptr || request.contains("own_play")) game.coach(lesson, {*driver, judge}, own_play, {});
  if (request.contains("own_play"))
    write_recording(request["own_play"].get<std::string>(), own_play.recording);
  Json result{{"score", series.goal_share}};
  if (policy != nullptr) result["calibration"] = tally.calibration_error();
  return result;
}

Recording shadowed_play(const Game& game, const Lesson& lesson, const Policy& policy) {
  if (const auto* soccer = dynamic_cast<const TeamGame*>(&game))
    return record_shadowing(*soccer, policy, lesson);
  Shadowing shadowing(game);
  shadowed_missions(game, lesson, policy, shadowing);
  return std::move(shadowing.recording);
}

Json serve(const Json& request) {
  const std::string name = request["game"];
  const Game& game = name == "plain-soccer" ? plain_soccer()
                     : name == "pad-soccer" ? pad_soccer()
                                            : game_named(name);
  const Lesson lesson{request["teacher"], request.value("minutes", shadowed_minutes), request["seed"]};
  if (request.contains("record")) {
    Recording recording = record_lesson(game, lesson);
    if (request.value("mirrored", false)) add_mirror_images(recording);
    write_recording(request["record"].get<std::string>(), recording);
    return Json::object();
  }

  std::optional<Policy> policy;
  Cloned<Driver> driver;
  if (request.contains("policy")) {
    policy = must(Policy::load(request["policy"].get<std::string>()));
    if (request.contains("calibration_seed")) {
      const Lesson earlier{lesson.teacher, calibrated_minutes, request["calibration_seed"]};
      policy = must(policy->calibrated(shadowed_play(game, earlier, *policy)));
    }
    driver = agent_driver(game, *policy);
  } else if (request.value("ask", false)) {
    driver = std::make_unique<Caller>(game.schema());
  }
  const auto* soccer = dynamic_cast<const TeamGame*>(&game);
  return soccer != nullptr ? play_soccer(*soccer, lesson, driver, policy ? &*policy : nullptr, request)
                           : play_squad(game, lesson, driver, policy ? &*policy : nullptr, request);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const Json result = serve(Json::parse(argc > 1 ? argv[1] : ""));
    std::cout << result << '\n';
  } catch (const std::exception& failure) {
    std::cerr << "bench_own_games: " << failure.what() << '\n';
    return 1;
  }
}
