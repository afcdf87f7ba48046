#include "bench/plain_soccer.hpp"

#include "core/cloned.hpp"
#include "datasets/refusal.hpp"
#include "sim/soccer/pitch.hpp"

namespace understudy {
namespace {

constexpr std::array kept{"position",     "velocity",      "heading",       "role",           "wing",
                          "shirt",        "ball",          "ball_velocity", "can_kick",       "kick_off",
                          "keeper_holds", "last_touch_by", "last_touch",    "last_touch_time"};

Schema plain_schema(const Schema& usual) {
  SchemaSpec spec = usual.spec();
  std::erase_if(spec.sensors,
                [](const Sensor& sensor) { return std::ranges::count(kept, sensor.name) == 0; });
  spec.sensors.push_back(Sensor::position("goal"));
  for (const char* list : {"teammates", "opponents"}) {
    Sensor& players = spec.sensors.emplace_back(*usual.sensor(list));
    players.fields[0] = Sensor::position("at");
  }
  return must(Schema::make(std::move(spec)));
}

void sense_plainly(const Schema& usual, ValueView situation, Situation& plain) {
  plain.clear();
  for (const char* name : kept) plain.set(name, usual.sensor(name)->in(situation));
  plain.set("goal", {static_cast<float>(soccer::goal_centre.x), static_cast<float>(soccer::goal_centre.y)});
  const ValueView position = usual.sensor("position")->in(situation);
  for (const char* list : {"teammates", "opponents"}) {
    const EntityRows rows = usual.rows(*usual.sensor(list), situation);
    for (std::size_t at = 0; at < rows.size(); ++at) {
      Values row(rows[at].begin(), rows[at].end());
      row[0] += position[0];
      row[1] += position[1];
      plain.add(list, row);
    }
  }
}

class PlainDriver final : public Driver {
 public:
  PlainDriver(const Schema& usual, std::unique_ptr<Driver> plain)
      : plain_(std::move(plain)), seen_(plain_->schema()), decision_{Action(usual)} {}

  const Schema& schema() const override { return decision_.action.schema(); }
  void reset(std::uint64_t seed) override { plain_->reset(seed); }
  std::unique_ptr<Driver> clone() const override { return std::make_unique<PlainDriver>(*this); }

  const Decision& decide(const Situation& situation) override {
    sense_plainly(schema(), situation.values(), seen_);
    const Decision& decided = plain_->decide(seen_);
    decision_.action.assign(decided.action.values());
    decision_.quality = decided.quality;
    decision_.status = decided.status;
    return decision_;
  }

 private:
  Cloned<Driver> plain_;
  Situation seen_;
  Decision decision_;
};

}  // namespace

Recording with_plain_sensors(Recording soccer) {
  const Schema usual = std::exchange(soccer.schema, plain_schema(soccer.schema));
  Situation plain(soccer.schema);
  for (Episode& episode : soccer.episodes) {
    episode.final_situation.clear();
    for (Sample& sample : episode.samples) {
      sense_plainly(usual, sample.situation, plain);
      sample.situation = plain.values();
    }
  }
  return soccer;
}

std::unique_ptr<Driver> plain_soccer_driver(const Schema& usual, std::unique_ptr<Driver> plain) {
  return std::make_unique<PlainDriver>(usual, std::move(plain));
}

}  // namespace understudy
