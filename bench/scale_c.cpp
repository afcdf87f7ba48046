// Times the C interface on a policy of number sensors s0, s1... and actuators a0, a1... Each line that it
// prints is a feature, a tab and its processor seconds. bench/scale_interfaces.py runs it.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <string>
#include <vector>

#include <understudy.h>

namespace {

void must(us_status status) {
  if (status == US_OK) return;
  std::fprintf(stderr, "%s\n", us_message());
  std::exit(1);
}

/// The least of a few rounds, since other programs only ever add to it.
void report(const char* feature, const auto& call) {
  double least = std::numeric_limits<double>::infinity();
  for (int round = 0; round < 5; ++round) {
    const std::clock_t began = std::clock();
    int calls = 0;
    while (std::clock() - began < CLOCKS_PER_SEC / 50) {
      for (int more = calls / 4 + 1; more > 0; --more, ++calls) call();
    }
    least = std::min(least, static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC / calls);
  }
  std::printf("%s\t%g\n", feature, least);
}

template <class Handle>
struct Channels {
  Channels(us_policy policy, const char* letter, us_status (*find)(us_policy, const char*, Handle*)) {
    for (Handle found{}; find(policy, (letter + std::to_string(names.size())).c_str(), &found) == US_OK;) {
      names.push_back(letter + std::to_string(names.size()));
      handles.push_back(found);
    }
  }

  std::vector<std::string> names;
  std::vector<Handle> handles;
};

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return std::fputs("usage: bench_scale_c POLICY\n", stderr), 2;
  const us_background paused{.paused = 1};
  must(us_set_background(&paused));
  us_policy policy{};
  report("load", [&] {
    must(us_policy_destroy(policy));
    must(us_policy_load(arguments[1], &policy));
  });
  report("to bytes", [&] {
    void* bytes = nullptr;
    std::size_t size = 0;
    must(us_policy_to_bytes(policy, &bytes, &size));
    us_free(bytes);
  });
  us_agent agent{};
  report("make an agent", [&] {
    must(us_agent_destroy(agent));
    must(us_agent_create(policy, nullptr, &agent));
  });

  const Channels sensors(policy, "s", us_find_sensor);
  const Channels actuators(policy, "a", us_find_actuator);
  unsigned state = 1;
  float value = 0;
  const auto next = [&] {
    state = state * 1'664'525 + 1'013'904'223;
    return &(value = static_cast<float>(state >> 8) / (1 << 24));
  };
  const auto sense = [&] {
    for (const std::string& name : sensors.names) us_sense(agent, name.c_str(), next(), 1);
  };
  report("act by name", [&] {
    sense();
    must(us_act(agent, nullptr));
    for (const std::string& name : actuators.names) must(us_action(agent, name.c_str(), &value, 1));
  });
  report("act by handle", [&] {
    for (const us_sensor_handle sensor : sensors.handles) us_sense_at(agent, sensor, next(), 1);
    must(us_act(agent, nullptr));
    for (const us_actuator_handle actuator : actuators.handles)
      must(us_action_at(agent, actuator, &value, 1));
  });
  report("explain", [&] {
    const us_reason* reasons = nullptr;
    std::size_t size = 0;
    must(us_explain(agent, &reasons, &size));
  });
  std::size_t size = 0;
  must(us_state_size(agent, &size));
  std::vector<char> saved(size);
  report("roll back", [&] {
    must(us_save_state(agent, saved.data(), size));
    must(us_restore_state(agent, saved.data(), size));
  });
  report("watch", [&] {
    sense();
    value = 1;
    for (const std::string& name : actuators.names) us_show(agent, name.c_str(), &value, 1);
    must(us_watch(agent));
  });
}
