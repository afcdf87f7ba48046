#include "viewer/playbook/policy_panel.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/library.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

void give(Workbench& bench, std::vector<PlayerId> players, std::size_t tick, const fs::path& policy) {
  bench.edits.apply("play by " + policy.stem().string(),
                    [=, policy = fs::absolute(policy).lexically_normal()](const Rehearsal& now) {
                      return with_policy(now, std::min(tick, now.last_tick()), players, policy);
                    });
  if (!bench.casting()) return;
  bench.take_up(nullptr);
  bench.selected = players.size() == 1 ? std::optional(players[0]) : std::nullopt;
  bench.tab = players.size() == 1 ? Workbench::Tab::player : Workbench::Tab::results;
}

void give_to_cast(Workbench& bench, const fs::path& policy) {
  give(bench, {bench.cast.begin(), bench.cast.end()}, bench.tick(), policy);
}

void draw_groups(Workbench& bench, int team) {
  std::map<std::string, std::set<PlayerId>> groups;
  for (PlayerId id = 0; const Assignment& player : bench.play().players) {
    if (player.team == team && !player.role.empty()) groups[player.role].insert(id);
    ++id;
  }
  if (groups.empty()) return;
  ImGui::PushID(team);
  row_label(roster_of(bench.play()).teams[team]);
  ImGui::SameLine(em(4.6F));
  for (const auto& [role, players] : groups) {
    const bool all = std::ranges::includes(bench.cast, players);
    if (!chip(role, all, counted(players.size(), "player"))) continue;
    for (const PlayerId player : players)
      all ? void(bench.cast.erase(player)) : void(bench.cast.insert(player));
  }
  ImGui::NewLine();
  ImGui::PopID();
}

}  // namespace

void PolicyPanel::list_policies(const Workbench& bench) {
  listing_.start([play = bench.play(), playbook = bench.playbook](const Progress&) mutable {
    std::vector<fs::path> files;
    for_each_rule(play, [&](WrittenRule& rule) {
      for_each_text(rule, Parameter::Kind::file, [&](const std::string& name) { files.emplace_back(name); });
    });
    for (const std::vector<fs::path>& more : {files_below(playbook), recent_files()})
      files.insert(files.end(), more.begin(), more.end());
    std::set<fs::path> seen;
    std::erase_if(files, [&](const fs::path& file) {
      return file.extension() != ".policy" || !seen.insert(file).second;
    });
    return files;
  });
}

void PolicyPanel::update(Workbench& bench, Desk& desk) {
  if (bench.edits.busy()) return;
  const std::optional<ScoutingForm::Learned> learned =
      learning_.running() ? learning_.take() : scouting.take();
  if (!learned) return;
  desk.notify(learned->draft
                  ? "They have a first policy. A better one will take its place."
                  : formatted("Learned from {}, and saved as {}.",
                              game_of(bench.play()).info.scouting != nullptr ? counted(learned->plays, "play")
                                                                             : "the tracking",
                              learned->file.string()));
  std::vector<PlayerId> players;
  for (const std::string& name : learned->players) {
    if (const std::optional<PlayerId> player = player_called(bench.play(), name)) players.push_back(*player);
  }
  give(bench, std::move(players), learned->tick, learned->file);
}

void PolicyPanel::draw_match_form(const Workbench& bench, Desk& desk) {
  ImGui::SeparatorText("Or learn a new one");
  muted("They will move as real players in their positions did. It takes a minute or two.");
  if (learning_.running()) return progress_bar("Learning", learning_.progress());
  if (!button_if(!bench.cast.empty(), "Choose a folder of tracking…", "One match or several", 0, -FLT_MIN))
    return;
  ScoutingForm::Learned learned{.tick = bench.tick()};
  Opponent opponent;
  for (const PlayerId id : bench.cast) {
    const Assignment& player = bench.play().players[id];
    learned.players.push_back(player.name);
    if (std::ranges::count(opponent.roles, player.role) == 0) opponent.roles.push_back(player.role);
  }
  desk.choose_folder("A folder of tracking", tracking_folder(),
                     [=, this, playbook = bench.playbook](const fs::path& folder) {
                       learning_.start([=](const Progress& progress) {
                         const Scouted scouted = scout({folder}, opponent.filter(), {.progress = progress});
                         ScoutingForm::Learned done = learned;
                         fs::create_directories(playbook);
                         done.file = unused_file(playbook, opponent.name() + " " + folder.filename().string(),
                                                 ".policy");
                         must(scouted.policy.save(done.file));
                         return done;
                       });
                     });
}

void PolicyPanel::draw(Workbench& bench, Desk& desk) {
  if (arrival_.just_now()) list_policies(bench);
  listing_.take_into(policies_);
  heading(bench.cast.empty() ? "Who plays by a policy?"
                             : "A policy for " + counted(bench.cast.size(), "player"));
  for (const int team : {0, 1}) draw_groups(bench, team);

  ImGui::BeginDisabled(bench.cast.empty());
  ImGui::SeparatorText("Pick a policy");
  if (policies_.empty()) muted("Your playbook has none yet.");
  for (const fs::path& policy : policies_) {
    if (list_item(&policy, policy.stem().string())) give_to_cast(bench, policy);
    tooltip(policy.string());
  }
  if (button("From a file…", "Any policy that was learned from this game", 0, -FLT_MIN)) {
    desk.choose_file("A " + bench.play().game + " policy", {".policy"},
                     [&bench](const fs::path& file) { give_to_cast(bench, file); });
  }
  ImGui::EndDisabled();
  if (game_of(bench.play()).info.scouting != nullptr) return scouting.draw(bench, policies_, desk);
  if (game_of(bench.play()).info.tracking != nullptr) draw_match_form(bench, desk);
}

}  // namespace understudy::viewer
