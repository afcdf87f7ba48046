#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "common/refusal.hpp"
#include "common/text.hpp"
#include "engine/agent_driver.hpp"
#include "engine/artist.hpp"
#include "engine/play/grammar.hpp"
#include "playbook/scouting.hpp"
#include "viewer/pages.hpp"
#include "viewer/playback/playback_view.hpp"
#include "viewer/replay/replay_page.hpp"
#include "viewer/widgets/job.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

/// A policy learns from no more of a play than this.
constexpr double ghost_seconds = 5;

struct Shown {
  Playback real;
  std::vector<Ghost> ghosts;
};

Shown play_back(const Tracking& play, const std::optional<Policy>& policy, std::size_t group) {
  const Game& game = game_for(play.sport);
  const double seconds = play.seconds_in_play();
  const Excerpt real =
      game.info.tracking->excerpt(play, {scouting_of(game).role_groups[group].roles}, {0, seconds});
  Shown shown{{game, real.world, seconds}};
  if (policy)
    shown.ghosts = ghosts_of(game, real, *agent_driver(game, *policy), std::min(seconds, ghost_seconds));
  return shown;
}

std::string searchable(const Tracking& play) {
  std::string words = play.id;
  for (const auto& [name, value] : play.labels) words += ' ' + value;
  for (const TrackedPlayer& player : play.players) words += ' ' + player.name + ' ' + player.club;
  return lower_case(words);
}

class TrackingPage final : public Page {
 public:
  TrackingPage(TrackingSet set, std::string title)
      : plays_(std::make_shared<std::vector<Tracking>>(std::move(set.plays))),
        left_out_(set.left_out.report()),
        title_(std::move(title)) {
    for (const Tracking& play : *plays_) words_.push_back(searchable(play));
    search();
    if (!plays_->empty()) show();
  }

  std::string title() const override { return title_; }

  void update(Desk& /*desk*/) override {
    if (loading_.take_into(policy_)) show();
    if (playing_.take_into(shown_)) view_.timeline.play_from(0);
  }

  void draw(Desk& desk) override {
    if (plays_->empty())
      return empty_state("No play to show", left_out_.empty() ? "It holds no tracking." : left_out_);
    panel("plays", {em(15), 0}, [&] { draw_list(); });
    ImGui::SameLine();
    main_area("field", 17, [&] {
      if (shown_)
        view_.draw(shown_->real, [&](const World& world, Scene& scene) { draw_ghosts(world, scene); });
    });
    panel("side", {}, [&] {
      if (button("Edit this play", "Open it as track rules, to redraw, correct or save", ImGuiKey_E,
                 -FLT_MIN)) {
        desk.open("Opening the play", [plays = plays_, index = index_](const Progress&) {
          return play_page(editable((*plays)[index]));
        });
      }
      if (draw_3d_button()) {
        open_in_3d(
            desk, [plays = plays_, index = index_](const Progress&) { return Footage::of((*plays)[index]); });
      }
      draw_ghost_panel(desk);
      if (shown_) view_.list_events(shown_->real);
      ImGui::SeparatorText("This play");
      for (const auto& [name, value] : (*plays_)[index_].labels) fact(name, value);
    });
  }

 private:
  void show() {
    playing_.start([plays = plays_, index = index_, policy = policy_, group = group_](const Progress&) {
      return play_back((*plays)[index], policy, group);
    });
  }

  void search() {
    const std::string wanted = lower_case(trimmed(query_));
    found_.clear();
    for (std::size_t index = 0; index < words_.size(); ++index) {
      if (words_[index].find(wanted) != std::string::npos) found_.push_back(index);
    }
  }

  void draw_list() {
    heading(counted(found_.size(), "play"));
    tooltip(left_out_);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputTextWithHint("##query", "Player, club or word", &query_)) search();
    ImGui::BeginChild("list");
    if (found_.empty()) muted("No play mentions that.");
    visible_rows(found_.size(), [&](std::size_t row) {
      const Tracking& play = (*plays_)[found_[row]];
      if (!list_item(&play, title_of(play), found_[row] == index_)) return;
      index_ = found_[row];
      show();
    });
    ImGui::EndChild();
  }

  void draw_ghost_panel(Desk& desk) {
    const Game& game = game_for(plays_->front().sport);
    heading("Ghosts");
    if (!policy_) muted("See where a learned player would have gone in each real one's place.");
    if (loading_.running()) {
      progress_bar("Loading", 0);
    } else if (policy_ ? button("Another policy…", "", 0, -FLT_MIN)
                       : main_button("Choose a policy…", "One that was learned from " + game.info.name, 0,
                                     -FLT_MIN)) {
      desk.choose_file("A " + game.info.name + " policy", {".policy"}, [this, &game](const fs::path& file) {
        loading_.start([file, &game](const Progress&) { return load_policy_for(game, file); });
      });
    }
    if (!policy_ || !shown_) return;
    if (pick("##group", group_, names_of(scouting_of(game).role_groups))) show();
    const World& world = shown_->real.at(std::min(view_.timeline.time, ghost_seconds));
    for (const Ghost& ghost : shown_->ghosts) {
      const Player& real = world.players[ghost.player];
      const double gap = glm::distance(real.position, ghost.at(world.tick).position);
      fact(real.name, formatted("{:.1f} {} off", gap / game.unit(), game.info.grammar->roster.unit));
    }
  }

  void draw_ghosts(const World& world, Scene& scene) {
    if (world.time > ghost_seconds) return;
    const double radius = shown_->real.game().artist().player_radius();
    for (const Ghost& ghost : shown_->ghosts) {
      const Vec2 at = ghost.at(world.tick).position;
      scene.add(
          Line{{world.players[ghost.player].position, at}, {ghost_colour.faded(0.8), 0.1 * radius, true}});
      scene.add(Disc{at, 0.9 * radius, ghost_colour.faded(0.45), {ghost_colour, 0.14 * radius}});
    }
  }

  std::shared_ptr<const std::vector<Tracking>> plays_;
  std::string left_out_;
  std::string title_;
  std::vector<std::string> words_;  ///< Of each play.
  std::string query_;
  std::vector<std::size_t> found_;
  std::size_t index_ = 0;

  Job<Policy> loading_;
  std::optional<Policy> policy_;
  std::size_t group_ = 0;
  Job<Shown> playing_;
  std::optional<Shown> shown_;
  PlaybackView view_;
};

}  // namespace

std::unique_ptr<Page> tracking_page(TrackingSet set, std::string title) {
  return std::make_unique<TrackingPage>(std::move(set), std::move(title));
}

}  // namespace understudy::viewer
