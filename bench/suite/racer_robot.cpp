// A TORCS robot that stands in for `bt`, and calls it. racer.py builds it against TORCS's headers.
//
// A process is one match. bt always shifts the gears, and brings a car that has left the road back to it. The
// score is the metres that the side covers in RACER_SECONDS while it is driving, and on the road.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

#include <car.h>
#include <dlfcn.h>
#include <raceman.h>
#include <robot.h>
#include <robottools.h>
#include <tgf.h>
#include <understudy.h>

namespace {

constexpr double recovery_seconds = 3;
constexpr std::array looks{10.0F, 20.0F, 35.0F, 60.0F, 100.0F, 160.0F};
constexpr std::array<std::pair<const char*, std::size_t>, 13> sensors{{{"velocity", 2},
                                                                       {"yaw_rate", 1},
                                                                       {"angle", 1},
                                                                       {"off_centre", 1},
                                                                       {"width", 1},
                                                                       {"grip", 1},
                                                                       {"wheel_slip", 1},
                                                                       {"road_10", 2},
                                                                       {"road_20", 2},
                                                                       {"road_35", 2},
                                                                       {"road_60", 2},
                                                                       {"road_100", 2},
                                                                       {"road_160", 2}}};
constexpr std::array actuators{"steer", "throttle", "brake"};
using Controls = std::array<float, actuators.size()>;

void check(us_status status) {
  if (status == US_OK) return;
  std::fprintf(stderr, "racer: %s\n", us_message());
  std::exit(1);
}

/// The middle of the road some way on, as the driver sees it.
std::array<float, 2> road_ahead(const tCarElt& car, float metres) {
  tTrkLocPos place = car._trkPos;
  float left = metres + place.toStart * (place.seg->type == TR_STR ? 1 : place.seg->radius);
  for (; left > place.seg->length; place.seg = place.seg->next) left -= place.seg->length;
  place.toStart = left / (place.seg->type == TR_STR ? 1 : place.seg->radius);
  place.toMiddle = 0;
  float x = 0;
  float y = 0;
  RtTrackLocal2Global(&place, &x, &y, TR_TOMIDDLE);
  x -= car._pos_X;
  y -= car._pos_Y;
  return {x * std::cos(car._yaw) + y * std::sin(car._yaw), y * std::cos(car._yaw) - x * std::sin(car._yaw)};
}

std::vector<float> sense(tCarElt& car) {
  const tTrackSeg& road = *car._trkPos.seg;
  const float angle =
      std::remainder(RtTrackSideTgAngleL(&car._trkPos) - car._yaw, 2 * static_cast<float>(PI));
  const float rear_wheels =
      (car._wheelSpinVel(REAR_LFT) + car._wheelSpinVel(REAR_RGT)) * car._wheelRadius(REAR_LFT) / 2;
  std::vector values{car._speed_x,         car._speed_y, car._yaw_rate,           angle,
                     car._trkPos.toMiddle, road.width,   road.surface->kFriction, rear_wheels - car._speed_x};
  for (const float metres : looks) std::ranges::copy(road_ahead(car, metres), std::back_inserter(values));
  return values;
}

class Race {
 public:
  Race() {
    std::vector<us_sensor> senses;
    for (const auto& [name, size] : sensors) senses.push_back({name, size == 2 ? US_VECTOR : US_NUMBER});
    const std::array<us_actuator, 3> controls{{{actuators[0]}, {actuators[1]}, {actuators[2]}}};
    const us_schema schema{senses.data(), senses.size(), controls.data(), controls.size()};
    us_policy policy{};
    const us_agent_options options{.tick_seconds = RCM_MAX_DT_ROBOTS};
    check(us_policy_create(&schema, &policy));
    check(us_agent_create(policy, &options, &agent_));
    const us_game game{{agent_}, "bt", "times_off|metres"};
    check(us_next_match(&game, &match_));
    if (match_.wanted == 0) std::_Exit(0);
    start_ = std::atof(std::getenv("RACER_RUN_UP")) * static_cast<double>(match_.seed % 1000) / 1000;
  }

  /// After bt has set the controls.
  void drive(tCarElt& car, double time) {
    if (time > start_ + seconds_) std::_Exit(us_end_match());
    const float metres = car._distRaced - std::exchange(raced_, car._distRaced);
    if (time < start_) return;
    const Controls own = decide(sense(car), {car._steerCmd, car._accelCmd, car._brakeCmd});
    check(us_reward_named(agent_, "metres", metres));
    if (std::abs(car._trkPos.toMiddle) > car._trkPos.seg->width / 2 || car._gearCmd < 0) {
      check(us_reward_named(agent_, "times_off", time >= recovering_until_ ? 1 : 0));
      recovering_until_ = time + recovery_seconds;
    }
    if (time < recovering_until_) return;
    check(us_reward(agent_, metres));
    car._steerCmd = own[0];
    car._accelCmd = own[1];
    car._brakeCmd = own[2];
  }

 private:
  /// bt's controls are shown on every tick, so that a match can check the policy's quality against them.
  Controls decide(const std::vector<float>& seen, Controls controls) const {
    for (const float* values = seen.data(); const auto& [name, size] : sensors)
      us_sense(agent_, name, std::exchange(values, values + size), size);
    for (std::size_t at = 0; at < controls.size(); ++at) us_show(agent_, actuators[at], &controls[at], 1);
    const bool driven = match_.scripts[0] == US_DRIVEN;
    check(driven ? us_act(agent_, nullptr) : us_watch(agent_));
    for (std::size_t at = 0; driven && at < controls.size(); ++at)
      check(us_action(agent_, actuators[at], &controls[at], 1));
    return controls;
  }

  double seconds_ = std::atof(std::getenv("RACER_SECONDS"));
  us_agent agent_{};
  us_match match_{};
  double start_ = 0;
  float raced_ = 0;
  double recovering_until_ = 0;
};

tfModPrivInit start_bt = nullptr;
tfRbDrive drive_bt = nullptr;

int start(int index, void* interface) {
  const int status = start_bt(index, interface);
  drive_bt =
      std::exchange(static_cast<tRobotItf*>(interface)->rbDrive, [](int own, tCarElt* car, tSituation* now) {
        static Race race;
        drive_bt(own, car, now);
        race.drive(*car, now->currentTime);
      });
  return status;
}

}  // namespace

extern "C" int bt(tModInfo* robots) {
  constexpr int robots_a_module = 10;
  const int status =
      reinterpret_cast<tfModInfo>(dlsym(dlopen(std::getenv("RACER_BT"), RTLD_LAZY), "bt"))(robots);
  for (int at = 0; at < robots_a_module; ++at) start_bt = std::exchange(robots[at].fctInit, start);
  return status;
}
