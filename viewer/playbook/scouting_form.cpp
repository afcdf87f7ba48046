#include "viewer/playbook/scouting_form.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

/// With fewer, a policy is mostly unsure.
constexpr std::size_t few_plays = 15;

std::vector<std::pair<std::string, std::string>> conditions_of(const Survey::Tally& tally) {
  std::vector<std::pair<std::string, std::string>> conditions;
  for (const auto& [value, plays] : tally) {
    // A comma would make it two values.
    if (value.find(',') == std::string::npos)
      conditions.emplace_back("=" + value, formatted("{} ({})", value, plays));
  }
  return conditions;
}

std::vector<std::string> roles_of(const Workbench& bench) {
  std::set<std::string> roles;
  for (const PlayerId player : bench.cast) roles.insert(bench.play().players[player].role);
  roles.erase("");
  return {roles.begin(), roles.end()};
}

}  // namespace

void ScoutingForm::read(const fs::path& folder) {
  reading_.start([folder](const Progress& progress) {
    Folder tracking{folder, read_tracking({folder}, {}, progress)};
    tracking.survey = survey_of(tracking.set.plays);
    remember_path("tracking", folder);
    return tracking;
  });
}

void ScoutingForm::draw_condition(const std::string& label, const std::string& column,
                                  const Conditions& conditions) {
  std::vector<std::string> names{"any"};
  std::size_t chosen = 0;
  for (const auto& [condition, words] : conditions) {
    if (opponent_.where.contains(column) && opponent_.where[column] == condition) chosen = names.size();
    names.push_back(words);
  }
  row_label(label);
  if (!pick(("##" + column).c_str(), chosen, names)) return;
  opponent_.where.erase(column);
  if (chosen > 0) opponent_.where[column] = conditions[chosen - 1].first;
  matching_.reset();
}

void ScoutingForm::draw_conditions() {
  auto labels = tracking_->survey.labels;
  draw_condition("Club", "team", conditions_of(tracking_->survey.clubs));
  for (const auto& [label, column] : {std::pair{"Down", "down"}, {"Play type", "play_type"}}) {
    if (const auto found = labels.extract(column))
      draw_condition(label, column, conditions_of(found.mapped()));
  }
  if (labels.erase("distance") > 0) {
    draw_condition(
        "To go", "distance",
        {{"<=3", "3 or fewer"}, {"<=6", "6 or fewer"}, {">=7", "7 or more"}, {">=11", "11 or more"}});
  }
  if (labels.empty() || !ImGui::TreeNodeEx("More situations", ImGuiTreeNodeFlags_NoTreePushOnOpen)) return;
  for (const auto& [column, tally] : labels) draw_condition(column, column, conditions_of(tally));
}

void ScoutingForm::learn(const Workbench& bench) {
  Learned learned{.tick = bench.tick()};
  for (const PlayerId player : bench.cast) learned.players.push_back(bench.play().players[player].name);
  learning_.start([learned, opponent = opponent_, tracking = tracking_->folder,
                   playbook = bench.playbook](const Progress& progress) mutable {
    const Scouted scouted = scout({tracking}, opponent.filter(), {.progress = progress});
    fs::create_directories(playbook);
    learned.file = unused_file(playbook, opponent.name(), ".policy");
    learned.plays = scouted.plays;
    must(scouted.policy.save(learned.file));
    return learned;
  });
}

void ScoutingForm::draw(const Workbench& bench, Desk& desk) {
  if (!std::exchange(recalled_, true) && !tracking_folder().empty()) read(tracking_folder());
  if (reading_.take_into(tracking_)) {
    opponent_ = {};
    matching_.reset();
  }
  ImGui::SeparatorText("Or learn one from tracking");
  if (reading() || learning()) {
    progress_bar(learning() ? "Learning" : "Reading", learning() ? progress() : reading_.progress(),
                 -em(4.6F));
    ImGui::SameLine();
    if (button("Cancel", "", 0, -FLT_MIN)) learning() ? learning_.abandon() : reading_.abandon();
    return;
  }
  const std::string folder =
      tracking_ ? literal(tracking_->folder.filename().string()) + "/" : "Choose a folder…";
  if (button((folder + "###folder").c_str(), "A folder of NFL tracking files", ImGuiKey_O, -FLT_MIN)) {
    desk.choose_folder("A folder of tracking", tracking_folder(),
                       [this](const fs::path& chosen) { read(fs::weakly_canonical(chosen)); });
  }
  if (!tracking_)
    return muted(
        "Real players at the same positions teach it: all of them, one club's, or those in one situation.");

  if (std::vector<std::string> roles = roles_of(bench); roles != opponent_.roles) {
    opponent_.roles = std::move(roles);
    matching_.reset();
  }
  draw_conditions();
  if (!matching_) matching_ = opponent_.plays_among(tracking_->set.plays);
  if (main_button_if(!opponent_.roles.empty() && *matching_ > 0,
                     ("Learn from " + counted(*matching_, "play") + "###learn").c_str(),
                     opponent_.roles.empty() ? "First choose who is to play by it"
                                             : "From every " + listed(opponent_.roles) +
                                                   " in them. You can go on editing meanwhile",
                     ImGuiKey_Enter, -FLT_MIN)) {
    learn(bench);
  }
  if (*matching_ > 0 && *matching_ < few_plays)
    text("From so few plays, expect low quality.", warning_colour);
}

}  // namespace understudy::viewer
