// The library's life in the host's process: background work, forking and unloading.
#include "core/background.hpp"
#include "core/thread.hpp"
#include "sdk/c/handles.hpp"

using namespace understudy;
using namespace understudy::c;

namespace {

std::atomic<bool> in_use = false;

#ifdef __linux__
// Unloading runs this before the static destructors, and the end of the program runs it after them. At the
// end the handles are left alone, since the game's other threads may still be using them.
[[gnu::destructor]] void unload() {
  if (in_use) us_shutdown();
}
#endif

}  // namespace

void understudy::c::watch_process() {
  struct Watch {
    Watch() {
      const auto unlock = [] { handles_mutex.unlock(); };
      on_fork([] { handles_mutex.lock(); }, unlock, unlock);
      in_use = true;
    }
    ~Watch() { in_use = false; }
  };
  static const Watch watch;
}

us_status us_set_background(const us_background* options) {
  return guarded([&] {
    const us_background declared = options != nullptr ? *options : us_background{};
    BackgroundOptions chosen{.paused = declared.paused != 0, .host_runs_jobs = declared.host_runs_jobs != 0};
    if (declared.share != 0) chosen.share = declared.share;
    if (declared.max_samples != 0) chosen.max_samples = declared.max_samples;
    require(set_background(chosen));
  });
}

us_status us_run_background_job(int32_t* ran) {
  if (ran != nullptr) *ran = 0;
  return guarded([&] {
    if (run_background_job() && ran != nullptr) *ran = 1;
  });
}

us_status us_shutdown() {
  return guarded([] {
    destroy_server();
    destroy_agents();
    journals.clear();
    policies.clear();
    stop_background();
  });
}
