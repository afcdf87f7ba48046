#include "viewer/replay/what_if.hpp"

#include "common/refusal.hpp"
#include "common/text.hpp"
#include "engine/agent_driver.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

void WhatIf::hand_over(double time) {
  playing_.start(
      [footage = footage_, file = policy, players = chosen, time, seconds = seconds_](const Progress&) {
        const Cloned<Driver> driver = agent_driver(*footage.game, load_policy_for(*footage.game, file));
        return Outcome{time, players,
                       std::make_shared<Tracking>(footage.what_if(time, seconds, players, *driver))};
      });
}

const WhatIf::Outcome* WhatIf::at(double time) const {
  return outcome_ && time >= outcome_->from && time <= outcome_->match->seconds() + 1e-6 ? &*outcome_
                                                                                         : nullptr;
}

void WhatIf::draw(Desk& desk, double time) {
  ImGui::SeparatorText("What if");
  const std::string game(footage_.game->name());
  if (button(policy.empty() ? "Choose a policy…" : literal(policy.filename().string()).c_str(),
             "One that was learned from " + game, ImGuiKey_P, -FLT_MIN)) {
    desk.choose_file("A policy for " + game, {".policy"},
                     [this](const std::filesystem::path& file) { policy = file; });
  }
  slider("##seconds", seconds_, {1, 30}, "for %.0f s");
  if (playing_.running()) return progress_bar("Playing", 0);
  if (main_button_if(!policy.empty() && !chosen.empty(),
                     formatted("Hand over {}###hand", counted(chosen.size(), "player")).c_str(),
                     "Click players to choose them. The policy plays them from this moment", ImGuiKey_H,
                     -FLT_MIN))
    hand_over(time);
  if (!outcome_) return;
  if (segment("As ghosts", !in_their_place, "Beside the real players")) in_their_place = false;
  if (segment("In their place", in_their_place, "Only what might have happened")) in_their_place = true;
  if (button("Clear", "Back to the real play")) outcome_.reset();
}

}  // namespace understudy::viewer
