#include "viewer/playbook/scouting_form.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "playbook/editing/glossary.hpp"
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

void ScoutingForm::draw_tendencies() {
  const auto club = opponent_.where.find("team");
  if (club == opponent_.where.end() ||
      !ImGui::TreeNodeEx("Their tendencies", ImGuiTreeNodeFlags_NoTreePushOnOpen))
    return;
  const TrackingSet& set = tracking_->set;
  if (std::exchange(scouted_, club->second) != club->second)
    tendencies_ = scouting_of(game_for(set.sport)).tendencies(set.plays, club->second.substr(1));
  for (const Tendencies& table : tendencies_) {
    const std::string title = worded(table.side) + " by " + table.by;
    muted(title);
    if (!ImGui::BeginTable(title.c_str(), static_cast<int>(table.columns.size()) + 1, ImGuiTableFlags_RowBg))
      continue;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(4.8F));
    ImGui::TableNextColumn();
    for (const std::string& column : table.columns) {
      ImGui::TableNextColumn();
      muted(worded(column));
    }
    for (const auto& [situation, row] : table.rows) {
      ImGui::TableNextColumn();
      text(situation);
      for (const auto& [times, of] : row.counts) {
        ImGui::TableNextColumn();
        text(of > 0 ? formatted("{}/{}", times, of) : "");
      }
    }
    ImGui::EndTable();
  }
}

void ScoutingForm::learn(const Workbench& bench, const fs::path& league) {
  Learned learned{.tick = bench.tick()};
  for (const PlayerId player : bench.cast) learned.players.push_back(bench.play().players[player].name);
  const auto draft = std::make_shared<std::promise<Learned>>();
  draft_ = draft->get_future();
  learning_.start([=, opponent = opponent_, tracking = tracking_->folder,
                   playbook = bench.playbook](const Progress& progress) {
    // Each gets a file of its own, since the play may be saved with either.
    const auto keep = [&](const Policy& policy, bool is_draft) {
      fs::create_directories(playbook);
      Learned kept = learned;
      kept.file = unused_file(playbook, opponent.name() + (is_draft ? " draft" : ""), ".policy");
      kept.draft = is_draft;
      must(policy.save(kept.file));
      return kept;
    };
    const std::optional<Policy> start =
        league.empty() ? std::nullopt : std::optional(must(Policy::load(league)));
    const Effort effort{.progress = progress,
                        .draft = [&](const Policy& early) { draft->set_value(keep(early, true)); }};
    const Scouted scouted = scout({tracking}, opponent.filter(), effort, start ? &*start : nullptr);
    Learned kept = keep(scouted.policy, false);
    kept.plays = scouted.plays;
    return kept;
  });
}

std::optional<ScoutingForm::Learned> ScoutingForm::take() {
  if (learning() && draft_.valid() && draft_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    try {
      return draft_.get();
    } catch (const std::future_error&) {  // Short learning ends without one.
      return learning_.take();
    }
  }
  return learning_.take();
}

void ScoutingForm::draw(const Workbench& bench, const std::vector<fs::path>& policies, Desk& desk) {
  if (!std::exchange(recalled_, true) && !tracking_folder().empty()) read(tracking_folder());
  if (reading_.take_into(tracking_)) {
    opponent_ = {};
    scouted_.clear();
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
  std::vector<std::string> starts{"nothing"};
  for (const fs::path& policy : policies) starts.push_back(policy.stem().string());
  league_ = league_ < starts.size() ? league_ : 0;
  row_label("Start from",
            "A policy of the whole league's, which then leans toward these plays. That suits a few plays");
  pick("##league", league_, starts);
  if (!matching_) matching_ = opponent_.plays_among(tracking_->set.plays);
  if (main_button_if(!opponent_.roles.empty() && *matching_ > 0,
                     ("Learn from " + counted(*matching_, "play") + "###learn").c_str(),
                     opponent_.roles.empty() ? "First choose who is to play by it"
                                             : "From every " + listed(opponent_.roles) +
                                                   " in them. You can go on editing meanwhile",
                     ImGuiKey_Enter, -FLT_MIN)) {
    learn(bench, league_ > 0 ? policies[league_ - 1] : fs::path());
  }
  if (*matching_ > 0 && *matching_ < few_plays && league_ == 0)
    text("These are few plays to learn from alone. Start from the league's policy.", warning_colour);
  draw_tendencies();
}

}  // namespace understudy::viewer
