// A TORCS robot that stands in for `bt`, and calls it. racer.py builds it against TORCS's headers.
//
// With RACER_POLICY, a policy drives through the C library, and the file RACER_SHADOW gets its quality, its
// controls and bt's for each tick. Otherwise each tick's sensors and bt's own
// controls go down the pipe RACER_QUESTIONS, and the controls to use come up RACER_ANSWERS. bt always shifts
// the gears, and brings a car that has left the road back to it. After RACER_SECONDS it prints how the race
// went.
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
    if (const char* file = std::getenv("RACER_POLICY")) {
      us_policy policy{};
      const us_agent_options options{.tick_seconds = RCM_MAX_DT_ROBOTS};
      check(us_policy_load(file, &policy));
      check(us_agent_create(policy, &options, &agent_));
      shadow_ = std::fopen(std::getenv("RACER_SHADOW"), "w");
    } else {
      questions_ = std::fopen(std::getenv("RACER_QUESTIONS"), "w");
      answers_ = std::fopen(std::getenv("RACER_ANSWERS"), "r");
    }
  }

  /// After bt has set the controls.
  void drive(tCarElt& car, double time) {
    if (time > seconds_) finish(car);
    if (time < 0) return;
    const std::vector<float> seen = sense(car);
    const Controls bts{car._steerCmd, car._accelCmd, car._brakeCmd};
    const Controls own = questions_ != nullptr ? ask(seen, bts) : act(seen, bts);
    const bool off = std::abs(car._trkPos.toMiddle) > car._trkPos.seg->width / 2;
    if (off || car._gearCmd < 0) {
      times_off_ += time >= recovering_until_ ? 1 : 0;
      recovering_until_ = time + recovery_seconds;
    }
    if (time < recovering_until_) return;
    car._steerCmd = own[0];
    car._accelCmd = own[1];
    car._brakeCmd = own[2];
  }

 private:
  Controls act(const std::vector<float>& seen, const Controls& bts) const {
    for (const float* values = seen.data(); const auto& [name, size] : sensors)
      us_sense(agent_, name, std::exchange(values, values + size), size);
    float quality = 0;
    check(us_act(agent_, &quality));
    Controls controls{};
    for (std::size_t at = 0; at < controls.size(); ++at)
      check(us_action(agent_, actuators[at], &controls[at], 1));
    std::fwrite(&quality, sizeof quality, 1, shadow_);
    for (const Controls& each : {controls, bts}) std::fwrite(each.data(), sizeof each, 1, shadow_);
    return controls;
  }

  Controls ask(const std::vector<float>& seen, Controls controls) const {
    std::fwrite(seen.data(), sizeof(float), seen.size(), questions_);
    std::fwrite(controls.data(), sizeof controls, 1, questions_);
    std::fflush(questions_);
    if (std::fread(controls.data(), sizeof controls, 1, answers_) != 1) std::exit(1);
    return controls;
  }

  [[noreturn]] void finish(const tCarElt& car) const {
    std::printf("\n{\"times_off\": %d, \"metres\": %f}\n", times_off_, static_cast<double>(car._distRaced));
    std::fflush(nullptr);
    std::_Exit(0);
  }

  double seconds_ = std::atof(std::getenv("RACER_SECONDS"));
  us_agent agent_{};
  std::FILE* questions_ = nullptr;
  std::FILE* answers_ = nullptr;
  std::FILE* shadow_ = nullptr;
  int times_off_ = 0;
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
