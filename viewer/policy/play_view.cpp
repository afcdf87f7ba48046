#include "viewer/policy/play_view.hpp"

#include <random>

#include <imgui_internal.h>

#include "common/text.hpp"
#include "engine/team_game.hpp"
#include "render/picture.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

using Driving = Practice::Driving;

constexpr double rewind_seconds = 5;
constexpr double slow_speed = 0.4;
/// Someone who has touched nothing for this long has left, and is not teaching it to stand still.
constexpr double absent_seconds = 12;
constexpr double unsure_below = 0.5;
constexpr float controls_width = 18.5F;

Practice::Setup with_fresh_luck(Practice::Setup setup) {
  setup.seed = std::random_device()();
  return setup;
}

}  // namespace

PlayView::PlayView(const Game& game, Notebook& notebook)
    : notebook_(notebook),
      practice_(game, notebook, with_fresh_luck(Practice::Setup::usual(game, notebook.policy()))),
      lesson_(notebook, practice_),
      why_(notebook, practice_) {
  if (!notebook.policy().blank()) watch();
}

std::string PlayView::status() const {
  constexpr std::array words{"you are teaching", "you are correcting", "the understudy is driving"};
  return why_.replaying() ? "replaying a clip"
         : paused_        ? "paused"
                          : words[static_cast<std::size_t>(practice_.driving())];
}

std::string PlayView::score() const {
  const auto* scored = dynamic_cast<const TeamGame*>(&practice_.game());
  if (scored == nullptr || practice_.drill()) return {};
  return formatted("{} – {}", scored->statistics(practice_.world(), 0).goals,
                   scored->statistics(practice_.world(), 1).goals);
}

void PlayView::watch() {
  practice_.hand_over();
  paused_ = false;
}

void PlayView::start_drill(Drill drill) {
  practice_.start_drill(std::move(drill));
  why_.stop_replaying();
  to_explain_ = false;
  paused_ = true;
}

void PlayView::run(Desk& desk) {
  const bool blocked = ImGui::GetTopMostPopupModal() != nullptr ||
                       (ImGui::GetCurrentContext()->CurrentItemFlags & ImGuiItemFlags_Disabled) != 0;
  const bool with_mouse = !paused_ && field_.in_view();
  const Hands hands = blocked || why_.replaying()
                          ? Hands{}
                          : read_hands(field_, with_mouse, practice_.game().controls().buttons());
  const bool was_paused = paused_;
  ImGui::BeginDisabled(why_.replaying());
  draw_toolbar(hands);
  ImGui::EndDisabled();
  if (paused_ && hands.input.any() && !last_hands_.input.any()) {
    paused_ = false;
    practice_.take_over();
  }
  last_hands_ = hands;
  if (blocked || (ImGui::GetIO().AppFocusLost && teaching())) paused_ = true;
  if (was_paused && !paused_) to_explain_ = false;
  if (!paused_) advance(desk, hands.input);
}

void PlayView::draw_toolbar(const Hands& hands) {
  const bool understudy = practice_.driving() == Driving::understudy;
  if (button(paused_ ? "Play###pause" : "Pause###pause", "Pause to ask why it acts as it does",
             ImGuiKey_Space, em(4)) ||
      (hands.pause && !last_hands_.pause)) {
    paused_ = !paused_;
    if (paused_ && understudy) to_explain_ = true;
  }
  ImGui::SameLine();
  if (main_button(understudy ? "Take over###hand" : "Hand over###hand",
                  understudy ? "Drive again; moving does this too"
                             : "Let the understudy drive. Any input takes control back",
                  ImGuiKey_H, em(6)) ||
      (hands.hand_over && !last_hands_.hand_over)) {
    understudy ? practice_.take_over() : practice_.hand_over();
    paused_ = false;
  }
  ImGui::SameLine();
  if (button_if(practice_.can_rewind(), "Rewind 5 s",
                "Go back five seconds, take back what was taught in them, and show it how", ImGuiKey_R) ||
      (hands.rewind && !last_hands_.rewind)) {
    paused_ = true;
    to_explain_ = false;
    practice_.rewind(rewind_seconds);
  }
  ImGui::SameLine();
  if (toggle_button("Slow motion", slow_, "Play at less than half speed", ImGuiKey_M)) slow_ = !slow_;
  ImGui::SameLine();
  const bool drilling = practice_.drill().has_value();
  if (toggle_button(drilling ? "End the drill###drill" : "Drill this###drill", drilling,
                    "Restart this situation again and again, a little different each time", ImGuiKey_L)) {
    drilling ? practice_.stop_drill() : start_drill({practice_.world(), practice_.driven()});
  }
  ImGui::SameLine();
  if (button("Restart", "Start play afresh. The teaching is kept", ImGuiKey_N)) practice_.restart();
}

void PlayView::advance(Desk& desk, const Input& input) {
  // If a tick is refused, as on a full disk, play stays paused.
  paused_ = true;
  pacer_.advance(input, practice_.game().tick_seconds(), slow_ ? slow_speed : 1, [&](const Input& now) {
    practice_.tick(now);
    lesson_.follow();
  });
  paused_ = practice_.driving() != Driving::understudy && practice_.idle_seconds() > absent_seconds;
  if (!paused_) return;
  practice_.drop_idle_time();
  desk.notify("You seemed to be away, so play is paused and the idle time was not taught.");
}

Scene PlayView::picture() const {
  const Game& game = practice_.game();
  const World& world = practice_.world();
  Scene scene = picture_of(game, world, {.focus = practice_.driven(), .overlays = lesson_.overlays});
  if (practice_.reading() && practice_.driving() == Driving::understudy && !explaining_) {
    draw_intent(game, world, practice_.driven(), practice_.reading()->intent,
                quality_colour(practice_.reading()->quality).faded(0.8), scene);
  }
  return scene;
}

void PlayView::draw_banner() const {
  const bool understudy = practice_.driving() == Driving::understudy;
  if (paused_) {
    return field_.banner(
        explaining_ && why_.has_ghosts() ? "Paused. Click a numbered ghost to replay what it learned from."
        : understudy                     ? "Paused. Space plays on, and moving takes over."
                     : "Move with " + steering() + " to show it how. Yours is the ringed player.",
        screen_palette.ink);
  }
  if (understudy && notebook_.policy().blank())
    return field_.banner("It has been taught nothing yet. Move to take over.", warning_colour);
  if (understudy && practice_.reading() && lesson_.quality() < unsure_below) {
    return field_.banner("The understudy is unsure. Move to show it how.", warning_colour);
  }
  std::string words = practice_.getting_ready() ? "get ready" : status();
  words[0] = static_cast<char>(std::toupper(words[0]));
  if (const std::string goals = score(); !goals.empty()) words += "   ·   " + goals;
  field_.banner(words, understudy ? screen_palette.teams[1] : screen_palette.highlight);
}

void PlayView::draw(Desk& desk) {
  const ImVec2 size{-em(controls_width) - ImGui::GetStyle().ItemSpacing.x, 0};
  if (why_.replaying()) {
    why_.draw_replay(desk, size);
  } else {
    field_.use_mouse(paused_ ? Canvas::Mouse::pans : Canvas::Mouse::plays);
    field_.show(picture(), size);
    if (explaining_ && paused_) why_.draw_over(field_);
    draw_banner();
  }
  ImGui::SameLine();
  panel("side", {}, [&] { draw_side(desk); });
}

void PlayView::draw_side(Desk& desk) {
  if (!ImGui::BeginTabBar("side")) return;
  const auto flags = [&](bool explaining) {
    return to_explain_ == explaining ? ImGuiTabItemFlags_SetSelected : 0;
  };
  if (ImGui::BeginTabItem("Lesson", nullptr, flags(false))) {
    explaining_ = false;
    if (to_explain_ == false) to_explain_.reset();
    why_.stop_replaying();
    lesson_.draw();
    ImGui::EndTabItem();
  }
  if (ImGui::BeginTabItem("Why", nullptr, flags(true))) {
    explaining_ = true;
    if (to_explain_ == true) to_explain_.reset();
    if (!to_explain_) paused_ = true;
    why_.draw_panel(desk);
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

}  // namespace understudy::viewer
