#include "viewer/replay/replay_page.hpp"

#include "common/refusal.hpp"
#include "render/solid/troupe.hpp"
#include "viewer/replay/cameraman.hpp"
#include "viewer/replay/studio.hpp"
#include "viewer/replay/what_if.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/timeline.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;
using View = Cameraman::View;

PlayerId player_named(const Tracking& match, const std::string& name) {
  std::vector<std::string> names;
  for (const TrackedPlayer& player : match.players) {
    const std::string shirt = (player.team == 0 ? "home " : "away ") + player.number;
    if (same_ignoring_case(name, player.name) || same_ignoring_case(name, shirt)) return names.size();
    names.push_back(player.name);
  }
  throw Refusal(formatted("{} has no player {}; choose from {}", match.name, in_quotes(name), listed(names)));
}

void tag(const std::string& words, ImVec2 foot, Colour colour) {
  ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * 0.8F);
  const ImVec2 size = ImGui::CalcTextSize(words.c_str());
  const ImVec2 low(std::round(foot.x - size.x / 2), std::round(foot.y - size.y));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({low.x - em(0.2F), low.y}, {low.x + size.x + em(0.2F), low.y + size.y},
                     packed(colour.faded(0.85)), em(0.3F));
  list.AddText(low, packed(screen_palette.background), words.c_str());
  ImGui::PopFont();
}

/// Writes numbers over the heads in the last ImGui item, which shows the shot. Returns who is under the
/// pointer.
std::optional<PlayerId> tag_players(const Shot& shot, const Tracking& match,
                                    const std::set<PlayerId>& chosen_players, bool numbers) {
  const Vec2 corner(ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y);
  const Vec2 size(ImGui::GetItemRectSize().x, ImGui::GetItemRectSize().y);
  const glm::dmat4 projection = shot.projection(size.x / size.y);
  const Vec2 mouse(ImGui::GetMousePos().x, ImGui::GetMousePos().y);
  std::optional<PlayerId> pointed;
  for (const Shot::Body& body : shot.bodies) {
    const auto on_screen = [&](double height) {
      const glm::dvec4 clip = projection * glm::dvec4(Vec2(body.pose.root), height, 1);
      return Vec3(corner + size * (0.5 + Vec2(clip) * Vec2(0.5, -0.5) / clip.w), clip.w);
    };
    const Vec3 top = on_screen(1.95);
    if (top.z < 0.5 || (body.player == shot.unseen && !body.ghost)) continue;
    const Vec2 middle = on_screen(1);
    const bool under =
        !pointed && ImGui::IsItemHovered() &&
        glm::distance(mouse, middle) < std::max<double>(em(0.8F), glm::distance(middle, Vec2(top)));
    if (under) pointed = body.player;
    const bool chosen = chosen_players.contains(body.player) && !body.ghost;
    const TrackedPlayer& player = match.players[body.player];
    const std::string words = under ? player.name : player.number.empty() ? " " : player.number;
    if (!numbers && !under && !chosen) continue;
    tag(words, {static_cast<float>(top.x), static_cast<float>(std::min(top.y, middle.y - em(0.4F)))},
        body.ghost ? ghost_colour
        : chosen   ? screen_palette.highlight
                   : screen_palette.teams[player.team]);
  }
  return pointed;
}

class ReplayPage final : public Page {
 public:
  ReplayPage(Footage footage, const ReplayOptions& options)
      : footage_(std::move(footage)),
        match_(*footage_.match),
        cameraman_(footage_.ground),
        what_if_(footage_) {
    for (const TrackedEvent& event : match_.events)
      events_.push_back({event.name, match_.time_of(event.frame), event.player, {}, label_of(match_, event)});
    const fs::path file = options.motion.empty() ? recalled_path("motion") : options.motion;
    Result<animation::Motion> motion = animation::Motion::load(file);
    if (motion || !options.motion.empty()) {
      move_by(must(std::move(motion)), file.filename().string());
    } else {
      // A remembered file that has gone bad must not stand between him and his match.
      move_by({}, "built in");
    }
    timeline_.time = options.time.value_or(0);
    timeline_.playing = !options.time;
    if (timeline_.time > match_.seconds())
      throw Refusal(formatted("{} lasts {:.1f} s; choose an earlier time", match_.name, match_.seconds()));
    for (const std::string& name : options.players) what_if_.chosen.insert(player_named(match_, name));
    if (!options.players.empty()) cameraman_.player = player_named(match_, options.players.front());
    show_tab(options.camera);
    what_if_.policy = options.ghost;
    if (!options.ghost.empty()) what_if_.hand_over(timeline_.time);
  }

  std::string title() const override { return match_.name + " in 3D"; }
  std::string status() const override {
    const View view = cameraman_.view();
    return formatted("{}, {}{}",
                     view == View::player ? match_.players[cameraman_.player].name
                                          : Cameraman::names[static_cast<std::size_t>(view)],
                     timeline_.playing ? "playing" : "paused at " + clock_text(timeline_.time),
                     what_if_.at(timeline_.time) != nullptr ? ", what if" : "");
  }

  bool show_tab(std::string_view name) override {
    const auto found = std::ranges::find(Cameraman::names, name);
    if (found != Cameraman::names.end())
      cameraman_.choose(static_cast<View>(found - Cameraman::names.begin()));
    return found != Cameraman::names.end();
  }

  void update(Desk& /*desk*/) override {
    if (!what_if_.update()) return;
    other_.emplace(what_if_.outcome()->match, motion_);
    timeline_.time = what_if_.outcome()->from;
    timeline_.playing = stops_at_end_ = true;
  }

  void draw(Desk& desk) override {
    const std::optional<WhatIf::Outcome>& outcome = what_if_.outcome();
    timeline_.span =
        outcome ? std::optional(std::pair(outcome->from, outcome->match->seconds())) : std::nullopt;
    if (timeline_.span && timeline_.time > timeline_.span->second && std::exchange(stops_at_end_, false)) {
      timeline_.time = timeline_.span->second;
      timeline_.playing = false;
    }
    main_area("stage", 17, [&] {
      draw_toolbar();
      draw_stage();
      timeline_.draw(0, match_.seconds(), events_);
    });
    panel("side", {}, [&] { draw_side(desk); });
  }

 private:
  void move_by(animation::Motion motion, std::string name) {
    motion_ = std::make_shared<animation::Motion>(std::move(motion));
    motion_name_ = std::move(name);
    real_.emplace(footage_.match, motion_);
    if (what_if_.outcome()) other_.emplace(what_if_.outcome()->match, motion_);
  }

  void draw_toolbar() {
    constexpr std::array labels{"Broadcast", "Overhead", "Free", "Player's eyes"};
    constexpr std::array tips{"From the stand, following the play", "The whole field",
                              "Drag to turn, right-drag to move, and the wheel to zoom",
                              "Double-click a player to be him. Drag to look around"};
    for (std::size_t index = 0; index < labels.size(); ++index) {
      if (segment(labels[index], cameraman_.view() == static_cast<View>(index), tips[index],
                  ImGuiKey_1 + static_cast<int>(index)))
        cameraman_.choose(static_cast<View>(index));
    }
    ImGui::SameLine(0, em());
    ImGui::Checkbox("Numbers", &numbers_);
  }

  Shot shot_at(double time, double aspect) {
    const WhatIf::Outcome* outcome = what_if_.at(time);
    const bool replaced = outcome != nullptr && what_if_.in_their_place;
    Troupe& troupe = replaced ? *other_ : *real_;
    Shot shot{cameraman_.camera(troupe.match(), time, aspect), {}, troupe.ball(time)};
    if (cameraman_.view() == View::player) shot.unseen = cameraman_.player;
    for (PlayerId player = 0; player < match_.players.size(); ++player) {
      if (const auto pose = troupe.pose(player, time)) shot.bodies.push_back({player, *pose});
      if (outcome == nullptr || replaced || !outcome->players.contains(player)) continue;
      if (const auto pose = other_->pose(player, time)) shot.bodies.push_back({player, *pose, true});
    }
    return shot;
  }

  void draw_stage() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const Vec2 size = glm::max(Vec2(room.x, room.y - Timeline::height()), 16.0);
    ImGui::InvisibleButton("stage", ImVec2(size.x, size.y),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    cameraman_.follow_mouse();
    if (!studio_) studio_.emplace(footage_);
    const Shot shot = shot_at(timeline_.time, size.x / size.y);
    const ImTextureID picture = studio_->draw(shot, size * double{ImGui::GetIO().DisplayFramebufferScale.x});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddImage(picture, corner, ImGui::GetItemRectMax(), {0, 1}, {1, 0});
    list.PushClipRect(corner, ImGui::GetItemRectMax());
    const std::optional<PlayerId> pointed = tag_players(shot, match_, what_if_.chosen, numbers_);
    list.PopClipRect();
    if (!pointed) return;
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) look_through(*pointed);
    const bool dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > 25;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !dragged) toggle(*pointed);
  }

  void toggle(PlayerId player) {
    if (what_if_.chosen.erase(player) == 0) what_if_.chosen.insert(player);
  }

  void look_through(PlayerId player) {
    cameraman_.player = player;
    cameraman_.choose(View::player);
  }

  void draw_side(Desk& desk) {
    if (button(literal("Motion: " + motion_name_).c_str(), "Choose a file from 'understudy animate'", 0,
               -FLT_MIN)) {
      desk.choose_file("How the figures move", {".motion"}, [this](const fs::path& file) {
        move_by(must(animation::Motion::load(file)), file.filename().string());
        remember_path("motion", file);
      });
    }
    what_if_.draw(desk, timeline_.time);
    if (!ImGui::BeginTabBar("lists")) return;
    tab_item("Players", [&] { list_players(); });
    tab_item("Events", [&] { list_events(); });
    ImGui::EndTabBar();
  }

  void list_players() {
    for (const int team : {0, 1}) {
      text(match_.teams[team], screen_palette.teams[team]);
      for (PlayerId id = 0; id < match_.players.size(); ++id) {
        const TrackedPlayer& player = match_.players[id];
        if (player.team != team || player.trail.spell_at(timeline_.time * match_.frame_rate) == nullptr)
          continue;
        ImGui::PushID(&player);
        if (bool chosen = what_if_.chosen.contains(id); ImGui::Checkbox("##chosen", &chosen)) toggle(id);
        tooltip("To be handed to the policy");
        ImGui::SameLine();
        const std::string label = literal(formatted(
            "{}  {}  {}", player.number, player.name == player.number ? "" : player.name, player.role));
        if (selectable(label.c_str(), cameraman_.view() == View::player && cameraman_.player == id))
          look_through(id);
        tooltip("See it through his eyes");
        ImGui::PopID();
      }
    }
  }

  void list_events() {
    constexpr double run_up_seconds = 2;
    if (events_.empty()) muted("None.");
    visible_rows(events_.size(), [&](std::size_t row) {
      const Event& event = events_[row];
      if (list_item(&event, clock_text(event.time) + "   " + event.detail))
        timeline_.time = std::max(0.0, event.time - run_up_seconds);
    });
  }

  Footage footage_;
  const Tracking& match_;
  std::vector<Event> events_;
  std::shared_ptr<const animation::Motion> motion_;
  std::string motion_name_;
  std::optional<Troupe> real_;
  std::optional<Troupe> other_;  ///< Of what might have happened.
  std::optional<Studio> studio_;
  Cameraman cameraman_;
  WhatIf what_if_;
  Timeline timeline_;
  bool stops_at_end_ = false;
  bool numbers_ = true;
};

}  // namespace

std::unique_ptr<Page> replay_page(Footage footage, const ReplayOptions& options) {
  return std::make_unique<ReplayPage>(std::move(footage), options);
}

bool draw_3d_button() {
  return button("Watch in 3D", "From the stand, from above, or through any player's eyes",
                ImGuiMod_Ctrl | ImGuiKey_3, -1);
}

void open_in_3d(Desk& desk, std::function<Footage(const Progress&)> film) {
  desk.open("Staging",
            [film = std::move(film)](const Progress& progress) { return replay_page(film(progress)); });
}

}  // namespace understudy::viewer
