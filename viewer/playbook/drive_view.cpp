#include "viewer/playbook/drive_view.hpp"

#include "common/refusal.hpp"
#include "engine/artist.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/editing/library.hpp"
#include "playbook/editing/notation.hpp"
#include "playbook/matchups.hpp"
#include "playbook/scouting.hpp"
#include "render/picture.hpp"
#include "viewer/playbook/calls.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

void DriveView::open(Workbench& bench, PlayerId player) {
  if (learning()) throw Refusal(name_ + " is still learning from his takes; try again in a moment");
  // If only his first take has changed the play, he goes on from that.
  Play after = drawn_;
  if (takes_.size() == 1) after.players[player_].steps = steps_shown(takes_[0]);
  if (takes_.size() != 1 || player != player_ || after != bench.play()) {
    drawn_ = bench.play();
    player_ = player;
    name_ = drawn_.players[player].name;
    takes_ = takes_behind(drawn_, player, bench.rehearsal().files());
    earlier_ = takes_.size();
  }
  against_.clear();
  bench.take_up(nullptr);
  bench.timeline.time = 0;
  prepare(bench);
}

std::string DriveView::status() const {
  return formatted("{} {}, take {}", running_ ? "driving" : "ready to drive", name_, takes_.size() + 1);
}

void DriveView::prepare(const Workbench& bench) {
  const std::size_t number = takes_.size();
  Play look =
      against_.empty() ? look_for(drawn_, player_, number) : against(drawn_, call_with(drawn_, against_));
  const PlayerId player = *player_called(look, name_);
  take_.emplace(std::move(look), player, bench.rehearsal().files(), number + 1);
  running_ = hands_free_ = false;
}

void DriveView::keep(Workbench& bench) {
  takes_.push_back(take_->shown());
  against_.clear();
  teach(bench);
  prepare(bench);
}

void DriveView::teach(Workbench& bench) {
  learning_.abandon();
  if (takes_.size() == earlier_ || takes_.size() == 1) {
    taught_ = takes_.size() == earlier_ ? drawn_.players[player_].steps : steps_shown(takes_[0]);
    return;
  }
  learning_.start([takes = takes_, files = bench.rehearsal().files(), folder = bench.playbook / "takes",
                   name = drawn_.name + " " + name_](const Progress& progress) {
    // He may already be driving the next take.
    const unsigned all_cores_but_one = std::max(2U, std::thread::hardware_concurrency()) - 1;
    const Policy policy =
        learn_from_takes(takes, files, {.threads = all_cores_but_one, .progress = progress});
    std::filesystem::create_directories(folder);
    const std::filesystem::path file = std::filesystem::absolute(unused_file(folder, name, ".policy"));
    must(policy.save(file));
    return steps_learned(takes, file);
  });
}

void DriveView::update(Workbench& bench, Desk& desk) {
  if (learning_.take_into(taught_))
    desk.notify(formatted("{} has learned from {}.", name_, counted(takes_.size(), "take")));
  if (!taught_ || bench.edits.busy()) return;
  bench.edits.apply(name_ + "'s take",
                    [name = name_, steps = *std::exchange(taught_, std::nullopt)](const Rehearsal& now) {
                      Play play = now.play();
                      if (const std::optional<PlayerId> player = player_called(play, name))
                        play.players[*player].steps = steps;
                      return play;
                    });
}

std::vector<std::string> DriveView::buttons(const Workbench& bench) const {
  std::vector<std::string> names;
  for (const WrittenRule& rule : roster_of(drawn_).buttons) {
    if (rule_type(rule.type).kicks() || bench.rehearsal().ball(0).holder == player_ ||
        take_->world().ball.holder == player_)
      names.push_back(worded(rule.type));
  }
  return names;
}

void DriveView::draw_field(Workbench& bench) {
  // Behind another page, or a dialog, his hands were elsewhere.
  if ((arrival_.just_now() || ImGui::GetIO().AppFocusLost) && running_) prepare(bench);
  const Hands hands = read_hands(field_, true, buttons(bench));
  running_ = running_ || (hands_free_ && (hands.input.any() || hands.pause || pressed(ImGuiKey_Space)));
  hands_free_ = hands_free_ || !hands.input.any();
  if (running_) {
    pacer_.advance(hands.input, take_->game().tick_seconds(), slow_ ? 0.5 : 1, [&](const Input& now) {
      if (!take_->over()) take_->tick(now);
    });
    if (take_->over() || hands.hand_over) keep(bench);
  }
  keep_animating();

  const World& world = take_->world();
  const PlayerId player = take_->shown().player;
  const double radius = take_->game().artist().player_radius();
  Scene scene = field_of(bench.rehearsal(), screen_palette);
  scene.bounds = working_area(bench.rehearsal(), world.ball);
  draw_rules(bench.rehearsal(), {.team = drawn_.players[player_].team, .opacity = 0.35}, scene);
  Polyline trail;
  for (const Take::Footstep& step : take_->shown().steps) trail.push_back(step.position);
  scene.add(Line{std::move(trail), {screen_palette.highlight, 0.2 * radius}});
  if (const auto mate = world.ball.holder == player ? take_->receiver(hands.input) : std::nullopt)
    scene.add(
        Disc{world.players[*mate].position, 1.5 * radius, {}, {screen_palette.ink, 0.12 * radius, true}});
  draw_players(take_->game(), world, {.focus = player}, scene);
  field_.show(scene);
  if (!running_)
    field_.banner(formatted("Take {}. Move to start: yours is the ringed player.", takes_.size() + 1),
                  screen_palette.ink);
}

void DriveView::draw_opponents(const Workbench& bench) {
  const Scouting* calls = calls_against(drawn_, player_);
  if (calls == nullptr) return;
  ImGui::SeparatorText("This take is against");
  ImGui::BeginDisabled(running_);
  for (const std::string& coverage : calls->coverages) {
    if (!chip(spoken(coverage), take_->shown().look.defence.find(coverage) != std::string::npos,
              "Left alone, man and zone come in turn"))
      continue;
    against_ = coverage;
    prepare(bench);
  }
  ImGui::EndDisabled();
  ImGui::NewLine();
}

void DriveView::draw_panel(Workbench& bench) {
  heading("Drive " + name_);
  text(takes_.empty() ? "Show him his job while the rest play theirs. One take becomes his rule."
                      : "More takes teach him to react. The opponents change each time, so do "
                        "what is right against these.");
  ImGui::Spacing();
  list_controls(buttons(bench));
  ImGui::Checkbox("Half speed", &slow_);
  draw_opponents(bench);
  ImGui::SeparatorText(counted(takes_.size(), "take").c_str());
  const float width = share_of_row(2);
  if (button_if(running_, "End the take", "Keep it as far as it has got. Gamepad: Y", ImGuiKey_Enter, width))
    keep(bench);
  ImGui::SameLine();
  if (button_if(running_, "Start again", "Throw this take away", ImGuiKey_R, width)) prepare(bench);
  if (button_if(!running_ && takes_.size() > earlier_, "Drop the last take", "He forgets it",
                ImGuiKey_Backspace, -FLT_MIN)) {
    takes_.pop_back();
    teach(bench);
    prepare(bench);
  }
  if (learning()) progress_bar("Learning", progress());
  ImGui::Spacing();
  if (main_button("Done", "Back to the plan (Escape)", 0, -FLT_MIN)) close();
}

}  // namespace understudy::viewer
