#include <algorithm>

#include "common/text.hpp"
#include "core/background.hpp"
#include "engine/agent_driver.hpp"
#include "engine/controls.hpp"
#include "engine/engine.hpp"
#include "engine/rules/learned.hpp"
#include "studies/cloning.hpp"
#include "viewer/pages.hpp"
#include "viewer/playback/playback_view.hpp"
#include "viewer/widgets/job.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

constexpr double match_seconds = 300;

/// A scripted team's name, or a file.
struct Pick {
  std::string name;
  fs::path file;
};

Playback play_match(const TeamGame& game, const std::array<Pick, 2>& picks, std::uint64_t seed,
                    const Progress& progress) {
  const auto team = [&](const Pick& pick) {
    if (pick.file.empty()) return team_for(game, {pick.name});
    return team_for(game, lower_case(pick.file.extension().string()) == ".toml"
                              ? Side{pick.file.string()}
                              : side_of(game, load_policy_for(game, pick.file)));
  };
  return {game, game.line_up(team(picks[0]), team(picks[1]), match_seed(seed, 0)), match_seconds, progress};
}

/// For a game that is played a play at a time. The second side's script sets the play up.
Playback play_one_play(const Game& game, const std::array<Pick, 2>& picks, std::uint64_t seed) {
  World world = game.start(picks[1].file.empty() ? picks[1].name : game.teachers().front(), seed);
  while (!game.controls().period(world) && !game.controls().over(world)) step(game, world);
  for (const int team : {0, 1}) {
    if (picks[team].file.empty()) continue;
    const Cloned<Driver> driver = agent_driver(game, load_policy_for(game, picks[team].file));
    for (PlayerId player = 0; player < world.players.size(); ++player) {
      if (world.players[player].team != team || !game.controls().drivable(world, player)) continue;
      world.orders[player] = Orders::of(std::make_unique<LearnedRule>(driver));
    }
  }
  World end = world;
  while (!game.controls().over(end)) step(game, end);
  return {game, world, end.time - world.time};
}

class MatchPage final : public Page {
 public:
  explicit MatchPage(const Game& game) : game_(game), with_teams_(dynamic_cast<const TeamGame*>(&game)) {
    const std::vector<std::string>& teachers = game.teachers();
    picks_ = {Pick{with_teams_ != nullptr ? teachers[1 % teachers.size()] : "scripted"},
              Pick{teachers.front()}};
    view_.overlays = true;
    play();
  }

  std::string title() const override { return picks_[0].name + " v " + picks_[1].name; }

  void update(Desk& /*desk*/) override {
    if (std::optional<Playback> played = playing_.take()) {
      playback_ = std::make_shared<Playback>(*std::move(played));
      view_.timeline.play_from(0);
    }
  }

  void draw(Desk& desk) override {
    draw_toolbar(desk);
    if (playing_.running()) return progress_bar("Playing the match", playing_.progress());
    if (!playback_) return empty_state("No match", "Choose two sides above.");
    const World* world = nullptr;
    main_area("field", 17, [&] { world = &view_.draw(*playback_); });
    panel("side", {}, [&] {
      PlaybackView::offer_3d(desk, *playback_, title());
      if (with_teams_ != nullptr) {
        ImGui::BeginChild("statistics", {0, ImGui::GetContentRegionAvail().y * 0.55F});
        draw_statistics(*world);
        ImGui::EndChild();
      }
      ImGui::BeginChild("events");
      view_.list_events(*playback_);
      ImGui::EndChild();
    });
  }

 private:
  void play() {
    if (playback_) free_in_background(std::exchange(playback_, nullptr));
    playing_.start(
        [&game = game_, with_teams = with_teams_, picks = picks_, seed = seed_](const Progress& progress) {
          return with_teams != nullptr ? play_match(*with_teams, picks, seed, progress)
                                       : play_one_play(game, picks, seed);
        });
  }

  void draw_picker(Desk& desk, int team) {
    ImGui::PushID(team);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(screen_palette.teams[team]));
    ImGui::SetNextItemWidth(em(12));
    const bool open =
        ImGui::BeginCombo("##side", literal(picks_[team].name).c_str(), ImGuiComboFlags_HeightLarge);
    ImGui::PopStyleColor();
    if (open) {
      for (const std::string& name :
           with_teams_ != nullptr || team == 1 ? game_.teachers() : std::vector<std::string>{"scripted"}) {
        if (!selectable(name.c_str(), name == picks_[team].name)) continue;
        picks_[team] = {name};
        play();
      }
      ImGui::Separator();
      if (selectable("A policy or team file…")) {
        desk.choose_file("Who plays?", {".policy", ".toml"}, [this, team](const fs::path& file) {
          picks_[team] = {file.stem().string(), file};
          play();
        });
      }
      ImGui::EndCombo();
    }
    ImGui::PopID();
    ImGui::SameLine();
  }

  void draw_toolbar(Desk& desk) {
    draw_picker(desk, 0);
    caption("against");
    draw_picker(desk, 1);
    if (button("Another match", "The same sides, with other luck", ImGuiKey_N)) {
      ++seed_;
      play();
    }
    ImGui::SameLine(0, em());
    ImGui::Checkbox("Show what scripts intend", &view_.overlays);
    tooltip("Each player's state, and the spots that a team weighs up for support");
  }

  void draw_statistics(const World& world) const {
    const std::array sides{with_teams_->statistics(world, 0), with_teams_->statistics(world, 1)};
    if (!ImGui::BeginTable("statistics", 3)) return;
    ImGui::TableSetupColumn("name");
    for (const char* column : {"a", "b"})
      ImGui::TableSetupColumn(column, ImGuiTableColumnFlags_WidthFixed, em(2.4F));
    const auto row = [&](std::string name, const auto& value_of) {
      std::ranges::replace(name, '_', ' ');
      ImGui::TableNextColumn();
      ImGui::TextDisabled("%s", name.c_str());
      for (const int team : {0, 1}) {
        ImGui::TableNextColumn();
        ImGui::TextColored(unpacked(screen_palette.teams[team]), "%.3g",
                           std::round(100 * value_of(sides[team])) / 100);
      }
    };
    ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * 1.5F);
    row("Goals", [](const Statistics& side) { return side.goals; });
    ImGui::PopFont();
    for (const Measure& measure : sides[0].measures) {
      row(measure.name, [&](const Statistics& side) { return side[measure.name]; });
    }
    ImGui::EndTable();
  }

  const Game& game_;
  const TeamGame* with_teams_;
  std::array<Pick, 2> picks_;
  std::uint64_t seed_ = 1;
  Job<Playback> playing_;
  std::shared_ptr<Playback> playback_;
  PlaybackView view_;
};

}  // namespace

std::unique_ptr<Page> match_page(const Game& game) {
  return std::make_unique<MatchPage>(game);
}

}  // namespace understudy::viewer
