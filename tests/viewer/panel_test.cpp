#include <catch2/matchers/catch_matchers_string.hpp>
#include <imgui.h>
#include <imgui_internal.h>
#include <understudy_imgui.h>

#include "sdk/agent.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

namespace {

/// A game's own ImGui, with no window.
class Host {
 public:
  Host() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {800, 600};
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  }
  ~Host() { ImGui::DestroyContext(); }
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  /// Returns the text that was drawn, with every header unfolded.
  static std::string frame(const std::function<void()>& draw) {
    ImGui::NewFrame();
    ImGui::LogToBuffer();
    draw();
    std::string text = GImGui->LogBuffer.c_str();
    ImGui::EndFrame();
    return text;
  }

  static void click(const char* window, const char* label, const std::function<void()>& draw) {
    ImGui::ActivateItemByID(ImGui::FindWindowByName(window)->GetID(label));
    for (int frames = 0; frames < 2; ++frames) frame(draw);
  }
};

}  // namespace

TEST_CASE("the ImGui panel shows and controls an agent of either interface") {
  const Policy policy = ok(Policy::learn(scripted(everything(), 5, 40, do_everything)));
  Agent agent(policy);
  Situation situation(everything());
  situation.assign(policy.teaching().episodes[0].samples[0].situation);
  agent.act(situation);

  const us_sensor rock{"rock"};
  const us_actuator dodge{"dodge", US_BUTTON};
  const us_schema schema{&rock, 1, &dodge, 1};
  us_policy blank{};
  us_agent pupil{};
  REQUIRE(us_policy_create(&schema, &blank) == US_OK);
  REQUIRE(us_agent_create(blank, nullptr, &pupil) == US_OK);
  const float distance = 2;
  us_sense(pupil, "rock", &distance, 1);
  REQUIRE(us_watch(pupil) == US_OK);

  const Host host;
  const auto draw = [&] {
    us_imgui_panel(agent, situation);
    CHECK(us_imgui_panel(pupil, "Pupil") == US_OK);
  };
  Host::frame(draw);
  for (const char* window : {"Understudy", "Pupil"}) Host::click(window, "Why", draw);
  CHECK_THAT(Host::frame(draw), ContainsSubstring("Playing, with 200 samples") &&
                                    ContainsSubstring("fire, quality") &&
                                    ContainsSubstring("Watching the teacher, with 1 sample") &&
                                    ContainsSubstring("dodge, quality"));
  for (const char* window : {"Understudy", "Pupil"}) Host::click(window, "Learn from the teacher", draw);
  us_report report{};
  REQUIRE(us_agent_report(pupil, &report) == US_OK);
  CHECK(report.learning == 0);
  CHECK_FALSE(agent.learning());
  REQUIRE(us_shutdown() == US_OK);
  Host::frame([&] { CHECK(us_imgui_panel(pupil) == US_STALE_HANDLE); });
}
