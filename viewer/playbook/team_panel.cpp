#include <imgui_stdlib.h>

#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/editing/team_plays.hpp"
#include "viewer/pages.hpp"
#include "viewer/playbook/panels.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

using Names = std::vector<std::string>;

/// `blank` is what an empty name is called.
bool choose(const char* id, std::string& name, const Names& names, const char* blank = "",
            float width = -FLT_MIN) {
  Names spoken = names;
  for (std::string& each : spoken) {
    std::ranges::replace(each, '_', ' ');
    if (each.empty()) each = blank;
  }
  std::size_t chosen = std::ranges::find(names, name) - names.begin();
  if (!pick(id, chosen, spoken, width)) return false;
  name = names[chosen];
  return true;
}

/// The new name, once it has been typed whole.
std::optional<std::string> retyped(const std::string& name) {
  std::string typed = name;
  row_label("Name");
  ImGui::InputText("##name", &typed);
  return ImGui::IsItemDeactivatedAfterEdit() && typed != name ? std::optional(typed) : std::nullopt;
}

/// A header for each item, with a cross. Returns the one whose cross was pressed.
template <class Item>
std::optional<std::size_t> list(const char* id, std::vector<Item>& items, const auto& title_of,
                                const auto& draw, bool open = false) {
  std::optional<std::size_t> removed;
  ImGui::PushID(id);
  for (std::size_t index = 0; index < items.size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    bool stays = true;
    if (ImGui::CollapsingHeader((literal(title_of(items[index])) + "###item").c_str(), &stays,
                                open ? ImGuiTreeNodeFlags_DefaultOpen : 0)) {
      ImGui::Indent(em(0.4F));
      draw(index);
      ImGui::Unindent(em(0.4F));
    }
    if (!stays) removed = index;
    ImGui::PopID();
  }
  ImGui::PopID();
  return removed;
}

template <class Item>
void erase(std::vector<Item>& items, std::optional<std::size_t> index) {
  if (index) items.erase(items.begin() + static_cast<std::ptrdiff_t>(*index));
}

/// The controls of one team play, which change it in place.
class Form {
 public:
  Form(Play& play, TeamPlay& team_play) : play_(play), team_play_(team_play) {}

  void draw() {
    ImGui::SeparatorText("Roles");
    const auto name_of = [](const auto& item) { return item.name; };
    if (const auto gone =
            list("roles", team_play_.roles, name_of, [&](std::size_t index) { draw_role(index); }))
      remove_doer(team_play_, team_play_.roles[*gone].name);
    if (const auto gone =
            list("groups", team_play_.sub_teams, name_of, [&](std::size_t index) { draw_sub_team(index); }))
      remove_doer(team_play_, team_play_.sub_teams[*gone].name);
    if (button("Add a role", "A job that goes to whoever fits it best")) add_role(team_play_);
    ImGui::SameLine();
    if (button_if(team_play_.roles.size() > 1, "Add a group", "Roles that take their steps together"))
      add_sub_team(team_play_);
    ImGui::SeparatorText("States, from the first");
    const auto gone =
        list("states", team_play_.states, name_of, [&](std::size_t index) { draw_state(index); });
    if (gone) remove_state(team_play_, *gone);
    if (button("Add a state", "A phase of the play, with its own tasks")) add_state(team_play_);
  }

 private:
  Names kinds() const {
    std::set<std::string> all{""};
    const std::vector<Player> players =
        play_.players.empty() ? game_of(play_).reset(1).players : std::vector<Player>();
    for (const Player& player : players) all.insert(player.team == team_play_.team ? player.role : "");
    for (const Assignment& player : play_.players)
      all.insert(player.team == team_play_.team ? player.role : "");
    return {all.begin(), all.end()};
  }

  static void toggle(Names& chosen, const Names& all) {
    for (const std::string& name : all) {
      if (!name.empty() && chip(name, std::ranges::count(chosen, name) > 0, "") &&
          std::erase(chosen, name) == 0)
        chosen.push_back(name);
    }
    ImGui::NewLine();
  }

  void draw_role(std::size_t index) {
    TeamPlay::Role& role = team_play_.roles[index];
    if (const auto name = retyped(role.name)) rename_doer(team_play_, role.name, *name);
    Names counts{"All the rest"};
    for (std::size_t count = 1; count <= std::max<std::size_t>(10, role.count.value_or(0)); ++count)
      counts.push_back(std::to_string(count));
    row_label("Players");
    if (std::size_t count = role.count.value_or(0); pick("##count", count, counts))
      role.count = count > 0 ? std::optional(count) : std::nullopt;
    const Names all_kinds = kinds();
    row_label("Only a", "With none chosen, anyone may fill it");
    toggle(role.is, all_kinds);
    row_label("Best a");
    choose("##prefer", role.prefer, all_kinds, "Anyone");
    Names marks{""};
    if (game_of(play_).info.has_ball) marks.emplace_back("ball");
    std::ranges::copy(names_of(team_play_.roles) | std::views::take(index), std::back_inserter(marks));
    row_label("Nearest to");
    choose("##nearest", role.nearest, marks, "Nothing");
    row_label("On the", "Side of whoever has the first role");
    choose("##side", role.side, {"", "left", "right"}, "Either side");
  }

  void draw_sub_team(std::size_t index) {
    TeamPlay::SubTeam& sub_team = team_play_.sub_teams[index];
    if (const auto name = retyped(sub_team.name)) rename_doer(team_play_, sub_team.name, *name);
    toggle(sub_team.roles, names_of(team_play_.roles));
  }

  void draw_state(std::size_t index) {
    TeamPlay::State& state = team_play_.states[index];
    if (const auto name = retyped(state.name)) rename_state(team_play_, index, *name);
    row_label("Time limit");
    if (bool limited = state.seconds.has_value(); ImGui::Checkbox("##limited", &limited))
      state.seconds = limited ? std::optional(2.0) : std::nullopt;
    if (state.seconds) {
      ImGui::SameLine();
      ImGui::SetNextItemWidth(-FLT_MIN);
      unit_slider("##seconds", *state.seconds, {0, 20}, {0, Play::most_seconds}, "s");
    }
    const auto title_of = [](const TeamPlay::Task& task) { return "Task for " + task.doers(); };
    erase(state.tasks, list(
                           "tasks", state.tasks, title_of,
                           [&](std::size_t task) { draw_task(state, state.tasks[task]); }, true));
    const Names free = free_doers(team_play_, state);
    if (button_if(!free.empty(), "Add a task", "For a role that has none in this state"))
      state.tasks.push_back(new_task(free.front()));
    mend_transitions(state);
    draw_transitions(state);
  }

  void draw_transitions(TeamPlay::State& state) {
    const Names events = events_in(play_, state);
    Names states = names_of(team_play_.states);
    states.emplace_back(TeamPlay::end);
    std::optional<std::size_t> removed;
    for (TeamPlay::Transition& transition : state.on) {
      ImGui::PushID(static_cast<int>(&transition - state.on.data()));
      caption("On");
      choose("##event", transition.event, events, "", em(7));
      ImGui::SameLine(0, em(0.25F));
      caption("to");
      choose("##to", transition.to, states, "", -em(1.8F));
      ImGui::SameLine(0, em(0.25F));
      if (button("×", "Remove this way out")) removed = &transition - state.on.data();
      ImGui::PopID();
    }
    erase(state.on, removed);
    if (button("Add a way out", "An event on which the play goes to another state"))
      state.on.push_back({events.front(), states.back()});
  }

  void draw_task(const TeamPlay::State& state, TeamPlay::Task& task) {
    row_label("For");
    choose("##who", task.who, free_doers(team_play_, state, &task), "everyone");
    Names others = names_of(play_.team_plays);
    std::ranges::replace(others, team_play_.name, "");
    if (others.size() > 1) {
      row_label("Runs");
      if (choose("##play", task.play, others, "its own rules"))
        task = task.play.empty() ? new_task(task.who) : TeamPlay::Task{.who = task.who, .play = task.play};
    }
    if (!task.play.empty()) return;
    const Offer offer{[&](const RuleType& type) { return targets_in(play_, team_play_, type); },
                      events_in_tasks(play_),
                      {},
                      true};
    const auto title_of = [](const WrittenStep& step) { return worded(summary_of(leader_of(step))); };
    erase(task.steps, list("steps", task.steps, title_of, [&](std::size_t step) {
            for (WrittenRule& rule : task.steps[step]) {
              ImGui::PushID(static_cast<int>(&rule - task.steps[step].data()));
              if (task.steps[step].size() > 1) muted(worded(rule.type));
              draw_parameters(play_, offer, rule);
              ImGui::PopID();
            }
          }));
    ImGui::Checkbox("Repeat", &task.repeat);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::BeginCombo("##add", "Add a rule", ImGuiComboFlags_HeightLargest)) return;
    for (const RuleType* type : task_rules(play_)) {
      if (selectable(worded(type->name).c_str())) add_rule(task, *type);
      tooltip(type->about);
    }
    ImGui::EndCombo();
  }

  /// The first takes the place of the wait that a new task has.
  void add_rule(TeamPlay::Task& task, const RuleType& type) const {
    const WrittenRule rule = new_task_rule(play_, team_play_, type);
    if (task.steps == new_task(task.who).steps) task.steps.clear();
    if (!type.adjusts || type.needs_ball || task.steps.empty()) task.steps.emplace_back();
    task.steps.back().push_back(rule);
  }

  Play& play_;
  TeamPlay& team_play_;
};

void draw_heading(Play& play, std::size_t index) {
  TeamPlay& team_play = play.team_plays[index];
  if (const auto name = retyped(team_play.name)) rename_team_play(play, index, *name);
  if (game_of(play).info.has_ball) {
    row_label("Side");
    const auto& teams = roster_of(play).teams;
    if (auto team = static_cast<std::size_t>(team_play.team);
        pick("##team", team, {teams.begin(), teams.end()}))
      team_play.team = static_cast<int>(team);
  } else {
    Names shapes{""};
    shapes.insert(shapes.end(), formations.begin(), formations.end());
    row_label("Formation");
    choose("##formation", team_play.formation, shapes, "As it is");
  }
  if (play.team_plays.size() == 1) return;
  Names calls = play.calls.empty() ? Names{play.team_plays[0].name} : play.calls;
  if (bool called = std::ranges::count(calls, team_play.name) > 0;
      ImGui::Checkbox("A leader may call it", &called)) {
    if (std::erase(calls, team_play.name) == 0) calls.push_back(team_play.name);
    play.calls = calls;
  }
}

}  // namespace

void draw_team_panel(Workbench& bench, Desk& desk) {
  Play play = bench.play();
  if (play.team_plays.empty()) {
    muted(
        "A team play gives tasks to roles, and moves from state to state as things happen. While a player "
        "has a task, it comes before his own rules.");
  } else if (button("Lead it", "Drive its leader, make the calls, and teach its roles", 0, -FLT_MIN)) {
    desk.open("Starting", [play](const Progress&) { return team_page(play); });
  }
  const auto gone = list(
      "plays", play.team_plays, [](const TeamPlay& each) { return each.name; },
      [&](std::size_t index) {
        draw_heading(play, index);
        Form(play, play.team_plays[index]).draw();
      },
      play.team_plays.size() == 1);
  if (gone) remove_team_play(play, *gone);
  ImGui::Spacing();
  if (button_if(!is_blank(play), "Add a team play", "Its first role is for a player like the selected one", 0,
                -FLT_MIN))
    add_team_play(play, bench.selected);
  if (play == bench.play()) return;
  bench.edits.adjust("the team play", [edited = std::move(play)](const Rehearsal& now) {
    Play next = now.play();
    next.team_plays = edited.team_plays;
    next.calls = edited.calls;
    return next;
  });
}

}  // namespace understudy::viewer
