
#include <ranges>

#include <imgui_internal.h>

#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "engine/world.hpp"
#include "playbook/editing/editor.hpp"
#include "render/picture.hpp"
#include "render/team_diagram.hpp"
#include "viewer/pages.hpp"
#include "viewer/policy/hands.hpp"
#include "viewer/team/team_lessons.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr double report_seconds = 5;
constexpr float side_width = 21;
constexpr float control_column = 3.6F;
constexpr std::size_t keyed = 9;

bool forms_up(Play play) {
  bool any = false;
  for_each_rule(play, [&](const WrittenRule& rule) {
    any = any || rule.type == "formation" || rule.type == "form_up";
  });
  return any;
}

class TeamPage final : public Page {
 public:
  TeamPage(Play play, std::filesystem::path file)
      : file_(std::move(file)),
        lessons_(play),
        practice_(std::move(play), lessons_.roles(), lessons_.calls()) {}

  std::string title() const override {
    return practice_.play().name.empty() ? "Team play" : practice_.play().name;
  }

  std::string status() const override {
    if (saving()) return "saving";
    const std::optional<PlayerId> driven = practice_.driven();
    return formatted("{}, {}{}", practice_.run().play->name,
                     !driven
                         ? "watching"
                         : (practice_.taking() ? "recording " : "driving ") + world().players[*driven].name,
                     paused_ ? ", paused" : "");
  }

  void update(Desk& desk) override { lessons_.update(desk, practice_); }

  void draw(Desk& desk) override {
    // Behind another page the game stands still, and must not run on when it comes back.
    if (arrival_.just_now()) paused_ = true;
    const bool blocked = saving() || ImGui::GetTopMostPopupModal() != nullptr;
    const Hands hands =
        blocked ? Hands{} : read_hands(field_, !paused_, practice_.game().controls().buttons());
    ImGui::BeginDisabled(saving());
    main_area("main", side_width, [&] {
      draw_toolbar(desk, hands);
      draw_members();
      draw_calls();
      caption("Teach", control_column);
      const bool was_taking = practice_.taking();
      if (lessons_.draw(practice_)) paused_ = false;
      if (practice_.taking() != was_taking) paused_ = true;
      if (paused_ && hands.input.any() && !last_hands_.input.any()) paused_ = false;
      last_hands_ = hands;
      if (blocked || (ImGui::GetIO().AppFocusLost && practice_.driven())) paused_ = true;
      if (!paused_) advance(hands.input);
      draw_field();
    });
    diagram_.show(diagram_of(practice_.run(), world(), screen_palette));
    ImGui::EndDisabled();
  }

  bool can_save() const override { return true; }
  bool unsaved() const override { return lessons_.unsaved(); }
  bool saving() const override { return lessons_.saving(); }
  void discard() override { lessons_.discard(); }

  void save(Desk& desk, bool /*under_new_name*/) override {
    paused_ = true;
    practice_.end_take();
    practice_.teach_calls(false);
    lessons_.save(desk);
  }

 private:
  const World& world() const { return practice_.world(); }

  void draw_toolbar(Desk& desk, const Hands& hands) {
    if (button(paused_ ? "Play###pause" : "Pause###pause", "Stop and start the clock", ImGuiKey_Space,
               em(4)) ||
        (hands.pause && !last_hands_.pause))
      paused_ = !paused_;
    ImGui::SameLine();
    if (main_button(practice_.driven() ? "Hand back###hand" : "Lead###hand",
                    "Give your player back to the play, or take over its leader", ImGuiKey_H, em(6)) ||
        (hands.hand_over && !last_hands_.hand_over)) {
      practice_.drive(practice_.driven() ? std::nullopt : practice_.leader());
      paused_ = false;
    }
    ImGui::SameLine();
    if (button("Restart", "From the start, with your takes replayed", ImGuiKey_R)) practice_.restart();
    ImGui::SameLine();
    const bool maps = practice_.game().info.maps != nullptr;
    if (button(maps ? "New map" : "New luck", "Your takes stay taught, but are no longer replayed",
               ImGuiKey_N))
      practice_.change_ground();
    ImGui::SameLine();
    if (maps && button("Open a map…", "Play on a .map file")) {
      desk.choose_file("Which map?", {".map"},
                       [this](const std::filesystem::path& file) { practice_.change_ground(file); });
    }
    ImGui::SameLine();
    if (button("Save", "Keep what you have taught as policies (Ctrl+S)")) save(desk, false);
    ImGui::SameLine(0, em());
    ImGui::Checkbox("Show rules", &overlays_);
    ImGui::SameLine();
    if (!button("Edit", "Change its roles, states and tasks", ImGuiKey_E)) return;
    desk.open("Opening the editor", [play = practice_.play(), file = file_](const Progress&) {
      return play_page(file.empty() ? play : open_play(file), file);
    });
  }

  void draw_members() {
    caption("Drive", control_column);
    for (std::size_t keys = 0, member = 0; member < world().players.size(); ++member) {
      const Player& player = world().players[member];
      if (player.team != practice_.team() || !(player.lost || practice_.drivable(member))) continue;
      ImGui::BeginDisabled(player.lost);
      const std::string label = literal(player.name) + (practice_.has_take(member) ? "*" : "");
      const std::size_t key = keys++;
      ImGui::PushID(static_cast<int>(member));
      if (segment(label.c_str(), member == practice_.driven(),
                  "Take him over, or hand him back. A star marks a take",
                  key < keyed ? ImGuiKey_1 + static_cast<int>(key) : 0))
        practice_.drive(member == practice_.driven() ? std::nullopt : std::optional(member));
      ImGui::PopID();
      ImGui::EndDisabled();
    }
    if (!forms_up_) return ImGui::NewLine();
    ImGui::Dummy({});
    ImGui::SameLine();
    caption("Spacing");
    slider("##spacing", practice_.manner().spacing, {1.5, 8}, "%.1f m", em(6));
    ImGui::SameLine();
    caption("Pace");
    slider("##pace", practice_.manner().pace, {0.5, 2}, "%.1f ×", em(6));
    ImGui::SameLine();
    auto formation = static_cast<std::size_t>(std::ranges::find(formations, practice_.manner().formation) -
                                              formations.begin()) %
                     formations.size();
    pick("##formation", formation, {formations.begin(), formations.end()}, em(6));
    tooltip("The formation, which changes without a new call");
    practice_.manner().formation = formations[formation];
  }

  void draw_calls() {
    caption("Call", control_column);
    for (std::size_t index = 0; const std::string& name : calls_of(practice_.play(), practice_.team())) {
      if (segment(literal(name).c_str(), name == practice_.run().play->name,
                  "The team drops what it is doing, and runs this",
                  index < keyed ? ImGuiKey_F1 + static_cast<int>(index) : 0))
        practice_.call(name);
      ++index;
    }
    ImGui::NewLine();
  }

  void advance(const Input& input) {
    // If a tick is refused, as on a full disk, play stays paused.
    paused_ = true;
    pacer_.advance(input, practice_.game().tick_seconds(), 1, [&](const Input& now) { practice_.tick(now); });
    paused_ = practice_.over();
    if (paused_) practice_.end_take();
  }

  void draw_field() {
    field_.use_mouse(paused_ ? Canvas::Mouse::pans : Canvas::Mouse::plays);
    field_.show(picture_of(practice_.game(), world(), {.focus = practice_.driven(), .overlays = overlays_}));
    const auto events = std::views::reverse(world().events);
    const auto timeout = std::ranges::find(events, TeamPlay::timed_out, &Event::name);
    const std::optional<Outcome> outcome = practice_.game().outcome(world());
    if (outcome || practice_.over()) {
      field_.banner(formatted("Over{}. R plays it again.", outcome ? ": " + outcome->result : ""),
                    screen_palette.ink);
    } else if (timeout != events.end() && world().time - timeout->time < report_seconds) {
      field_.banner("Timed out: " + timeout->detail, warning_colour);
    } else if (paused_ && practice_.driven()) {
      std::string keys;
      for (std::size_t index = 0; const std::string& name : practice_.game().controls().buttons())
        keys += formatted(" {}: {}.", "ZX"[index++ % 2], name);
      field_.banner(formatted("{} the ringed player with {}.{}", practice_.taking() ? "Take: move" : "Move",
                              steering(), for_touch() ? "" : keys + " H hands him back."),
                    screen_palette.ink);
    } else if (practice_.taking()) {
      field_.banner("Recording a take", screen_palette.highlight);
    }
  }

  std::filesystem::path file_;
  TeamLessons lessons_;
  TeamPractice practice_;
  Canvas field_;
  Canvas diagram_;
  Hands last_hands_;
  Pacer pacer_;
  Arrival arrival_;
  bool forms_up_ = forms_up(practice_.play());
  bool paused_ = true;
  bool overlays_ = false;
};

}  // namespace

std::unique_ptr<Page> team_page(Play play, const std::filesystem::path& file) {
  return std::make_unique<TeamPage>(std::move(play), file);
}

}  // namespace understudy::viewer
