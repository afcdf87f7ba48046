#include "render/team_diagram.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "engine/team/coordination.hpp"
#include "engine/team/run.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

using State = TeamPlay::State;
using Task = TeamPlay::Task;

// In the height of a letter.
constexpr double column_width = 27;
constexpr double box_left = 1.8;
constexpr double box_right = 22.5;
constexpr double line_pitch = 1.3;
constexpr double padding = 0.35;

std::string text_of(const WrittenStep& step) {
  std::string text;
  for (const WrittenRule& rule : leader_first(step)) text += (text.empty() ? "" : " + ") + summary_of(rule);
  return text;
}

const Task* signaller_of(const State& state, const std::string* event) {
  const auto found = std::ranges::find_if(
      state.tasks, [&](const Task& task) { return event != nullptr && signals(task, *event); });
  return found != state.tasks.end() ? &*found : nullptr;
}

/// Writes team plays down one column.
class Column {
 public:
  Column(Scene& scene, const Palette& palette, double left, const World* world = nullptr)
      : scene_(scene),
        palette_(palette),
        quiet_(blend(palette.ink, palette.background, 0.4)),
        left_(left),
        world_(world) {}

  double height() const { return -y_; }

  void add(const TeamPlay& play, const Run* run = nullptr) {
    write(play.formation.empty() ? play.name : formatted("{}, in {}", play.name, play.formation),
          palette_.teams[play.team], -1, 1.15);
    y_ -= padding;
    std::map<std::string, double> entrances;
    std::vector<std::pair<double, std::string>> exits;
    for (const State& state : play.states) {
      const bool present = run != nullptr && run->state == &state;
      const double top = y_;
      const std::size_t behind = scene_.shapes.size();
      y_ -= padding;
      entrances[state.name] =
          write(state.seconds ? formatted("{}, for {} s", state.name, *state.seconds) : state.name,
                present ? palette_.highlight : palette_.ink, 0);
      add_tasks(state, present ? run : nullptr);
      for (const auto& [event, to] : state.on)
        exits.emplace_back(write(formatted("on {}: {}", event, to), quiet_, 0.8, 0.9), to);
      y_ -= padding;
      const Box box{{left_ + box_left, y_}, {left_ + box_right, top}};
      scene_.shapes.insert(
          scene_.shapes.begin() + static_cast<std::ptrdiff_t>(behind),
          Polygon{box.corners(), blend(palette_.background, palette_.ink, 0.07),
                  present ? Stroke{palette_.highlight, 0.14} : Stroke{palette_.markings, 0.06}});
      y_ -= 1.5 * padding;
    }
    // Transitions to one state share a lane.
    const double lane_width = std::min(0.9, 2.8 / static_cast<double>(play.states.size()));
    for (const auto& [y, to] : exits) {
      if (const State* next = find_named(play.states, to)) {
        elbow(box_right, box_right + 1.3 + lane_width * static_cast<double>(next - play.states.data()), y,
              entrances[to], {quiet_, 0.1});
      }
    }
    y_ -= padding;
  }

 private:
  /// Returns the line's height.
  double write(std::string_view text, Colour colour, double indent, double size = 1) {
    const double x = box_left + 0.5 + indent;
    y_ -= line_pitch * size;
    const double middle = y_ + line_pitch * size / 2;
    scene_.add(Caption{fitted(printable(text), size, box_right - x),
                       {left_ + x, middle},
                       size,
                       colour,
                       Caption::Align::left});
    return middle;
  }

  void elbow(double edge, double lane, double from, double to, Stroke stroke) {
    scene_.add_arrow(
        {{{left_ + edge, from}, {left_ + lane, from}, {left_ + lane, to}, {left_ + edge, to}}, stroke});
  }

  void add_tasks(const State& state, const Run* run) {
    std::map<const Task*, double> heads;
    std::vector<std::pair<double, const Task*>> waits;
    for (const Task& task : state.tasks) {
      if (run != nullptr) {
        const TaskRun& now = run->tasks[&task - state.tasks.data()];
        heads[&task] = write(formatted("{} ({})", task.doers(), names_in(now.members)), palette_.ink, 0.8);
        waits.emplace_back(
            write(progress_of(now, state), now.awaited() != nullptr ? palette_.teams[1] : palette_.ink, 2),
            signaller_of(state, now.awaited()));
      } else if (!task.play.empty() || world_ != nullptr) {
        write(formatted("{}: {}", task.doers(),
                        task.play.empty() ? text_of(task.steps.front()) + (task.steps.size() > 1 ? ", …" : "")
                                          : "call " + task.play),
              world_ != nullptr ? quiet_ : palette_.ink, 0.8, 0.9);
      } else {
        heads[&task] = write(task.doers() + (task.repeat ? ", over and over:" : ":"), palette_.ink, 0.8, 0.9);
        for (const WrittenStep& step : task.steps)
          waits.emplace_back(write(text_of(step), palette_.ink, 2, 0.9),
                             signaller_of(state, awaited_in(step)));
      }
    }
    for (const auto& [y, signaller] : waits) {
      if (signaller != nullptr)
        elbow(box_left, heads[signaller] > y ? 0.3 : 0.8, y, heads[signaller],
              {palette_.teams[1], 0.1, true});
    }
  }

  std::string names_in(const Members& members) const {
    std::string names;
    for (const PlayerId member : members) names += (names.empty() ? "" : " ") + world_->players[member].name;
    return names.empty() ? "nobody" : names;
  }

  std::string progress_of(const TaskRun& now, const State& state) const {
    if (now.done()) return "done";
    if (!now.call.empty()) return "runs " + now.task->play;
    if (now.awaited() == nullptr) return text_of(now.task->steps[now.step]);
    const Task* signaller = signaller_of(state, now.awaited());
    return formatted("waits for {}{}, {:.0f} s", signaller != nullptr ? signaller->doers() + ": " : "",
                     *now.awaited(), world_->time - now.step_began);
  }

  Scene& scene_;
  const Palette& palette_;
  Colour quiet_;
  double left_;
  const World* world_;  ///< Null for a play that is not running.
  double y_ = 0;
};

void add_running(const Run& run, Column& column) {
  column.add(*run.play, &run);
  for (const TaskRun& task : run.tasks) {
    if (!task.call.empty()) add_running(task.call.front(), column);
  }
}

}  // namespace

Scene diagram_of(const Play& play, const Palette& palette) {
  Scene scene{.background = palette.background};
  std::vector<Column> columns;
  const auto wanted =
      static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(play.team_plays.size()))));
  for (const TeamPlay& team_play : play.team_plays) {
    if (columns.size() < wanted)
      columns.emplace_back(scene, palette, column_width * static_cast<double>(columns.size()));
    std::ranges::min_element(columns, {}, &Column::height)->add(team_play);
  }
  scene.bounds = Box{{0, -std::ranges::max_element(columns, {}, &Column::height)->height()},
                     {column_width * static_cast<double>(columns.size()), 0}}
                     .grown(0.5);
  return scene;
}

Scene diagram_of(const Run& run, const World& world, const Palette& palette) {
  constexpr double usual_height = 44;  // So that the picture keeps its scale as plays come and go.
  Scene scene{.background = palette.background};
  Column column(scene, palette, 0, &world);
  add_running(run, column);
  scene.bounds = {{0, -std::max(column.height(), usual_height)}, {column_width, 0}};
  return scene;
}

}  // namespace understudy
