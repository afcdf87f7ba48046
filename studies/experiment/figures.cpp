// The charts of an experiment's report.

#include "common/text.hpp"
#include "engine/palette.hpp"
#include "engine/team_game.hpp"
#include "render/heat_map.hpp"
#include "studies/experiment/report.hpp"

namespace understudy::experiment {
namespace {

bool has_style(const Game& game) {
  return !team_game_named(game.name()).statistics(game.reset(0), 0).heat_maps.empty();
}

/// A point on a curve of calibration needs this many decisions behind it.
constexpr double fewest_decisions = 20;

class Gallery {
 public:
  Gallery(const Experiment& experiment, const Task& task, const std::vector<Entry>& entries)
      : experiment_(experiment), task_(task), entries_(entries), yardstick_(Yardstick::of(task)) {
    for (const Entry& entry : entries) {
      if (&entry == &entries.back() || (&entry)[1].contender != entry.contender) fullest_.push_back(&entry);
    }
    strength();
    differences();
    if (task.amounts.size() > 1) learning_curves();
    if (task.kind == Task::Kind::matches && has_style(*task.game)) {
      style();
      heat_maps();
    }
    if (task.kind == Task::Kind::ghosts) {
      error_by_time();
      error_by_position();
    }
    calibration();
  }

  std::vector<Figure> figures;

 private:
  std::size_t colour_of(const Entry& entry) const { return entry.contender - experiment_.contenders.data(); }
  std::string better() const { return yardstick_.higher_is_better ? "Higher is better" : "Lower is better"; }

  std::vector<ChartRow> rows(const std::function<std::optional<Estimate>(const Entry&)>& estimate) const {
    std::vector<ChartRow> all;
    for (const Entry& entry : entries_) {
      if (const std::optional<Estimate> own = estimate(entry))
        all.push_back({entry.label(task_), *own, colour_of(entry)});
    }
    return all;
  }

  /// A line for each contender, with all its teaching.
  std::vector<ChartLine> lines(const std::function<void(const Entry&, ChartLine&)>& fill) const {
    std::vector<ChartLine> all;
    for (const Entry* entry : fullest_) {
      fill(*entry, all.emplace_back(ChartLine{entry->label(task_), {}, colour_of(*entry)}));
      if (all.back().points.empty()) all.pop_back();
    }
    return all;
  }

  void strength() {
    const auto even = task_.kind == Task::Kind::matches
                          ? std::optional(ChartMark{0.5, "as good as the opponent"})
                          : std::nullopt;
    figures.push_back(
        {"strength",
         formatted("Strength, with 95% intervals bootstrapped over {}. {}.", yardstick_.resampled, better()),
         interval_chart(rows(&Entry::strength), yardstick_.title, even)});
  }

  void differences() {
    const std::vector<ChartRow> all = rows(&Entry::difference);
    if (all.empty()) return;
    const std::string& first = entries_[0].contender->name;
    figures.push_back(
        {"differences",
         formatted("Paired differences from {}. An interval that crosses the line shows no clear difference.",
                   first),
         interval_chart(all, "Difference: " + yardstick_.title, ChartMark{0, shortened(first, 30)})});
  }

  void learning_curves() {
    std::vector<ChartLine> all = lines([&](const Entry& fullest, ChartLine& line) {
      line.name = fullest.contender->name;
      for (const Entry& entry : entries_) {
        if (entry.contender == fullest.contender)
          line.points.emplace_back(entry.amount.value_or(NAN) * (task_.scripted() ? 1 : 100), entry.strength);
      }
    });
    figures.push_back({"learning", "Learning curves. Dashed lines are contenders that are not taught.",
                       line_chart(all, {task_.scripted() ? "Minutes of teaching" : "Per cent of the teaching",
                                        yardstick_.title})});
  }

  void style() {
    const auto distance = [](const Entry& entry) {
      Estimate over_seeds{entry.mean("style_distance").value_or(0)};
      for (const Json& result : entry.results) {
        over_seeds.low = std::min<double>(over_seeds.low, result["measures"]["style_distance"]);
        over_seeds.high = std::max<double>(over_seeds.high, result["measures"]["style_distance"]);
      }
      return over_seeds;
    };
    const ChartMark own{entries_[0].mean("teachers_style_distance").value_or(0), "the teacher's own matches"};
    figures.push_back(
        {"style", "Style: how far a match's statistics lie from the teacher's average. Bars span the seeds.",
         interval_chart(rows(distance), "Distance, in the teacher's match-to-match standard deviations",
                        own)});
  }

  static HeatGrid heat_of(const Entry& entry, const Box& area) {
    HeatGrid grid{area, entry.results[0]["heat_map"]["columns"]};
    grid.values.resize(entry.results[0]["heat_map"]["cells"].size());
    for (const Json& result : entry.results) {
      for (std::size_t cell = 0; cell < grid.values.size(); ++cell) {
        const std::size_t from_the_bottom = grid.rows() - 1 - cell / grid.columns;
        grid.values[from_the_bottom * grid.columns + cell % grid.columns] +=
            result["heat_map"]["cells"][cell].get<float>();
      }
    }
    const float hottest = std::max(std::ranges::max(grid.values), 1e-6F);
    for (float& value : grid.values) value = std::sqrt(value / hottest);
    return grid;
  }

  void heat_maps() {
    constexpr std::size_t across = 3;
    constexpr Vec2 pitch{231, 126};
    constexpr Vec2 stride{253, 164};
    const std::size_t down = (fullest_.size() + across - 1) / across;
    Scene scene{{{-11, -stride.y * static_cast<double>(down)}, {stride.x * across - 11, 0}},
                paper_palette.background};
    for (std::size_t at = 0; at < fullest_.size(); ++at) {
      const std::size_t row = at / across;
      const Vec2 low = stride * Vec2(at % across, -1.0 - static_cast<double>(row)) + Vec2(0, 10);
      const Box area{low, low + pitch};
      draw_heat_map(heat_of(*fullest_[at], area), density_ramp(paper_palette.teams[1], paper_palette), scene);
      scene.add(Polygon{area.corners(), {}, {paper_palette.markings, 1}});
      scene.add(Caption{shortened(fullest_[at]->label(task_), 30),
                        {area.centre().x, area.high.y + 13},
                        14,
                        paper_palette.ink});
    }
    figures.push_back({"heat",
                       "Where the field players spent their time, attacking to the right. Darker is longer.",
                       std::move(scene)});
  }

  void error_by_time() {
    const auto curves = lines([](const Entry& entry, ChartLine& line) {
      for (const auto& [tenths, mean] : entry.details("by_time"))
        line.points.emplace_back(std::stod(tenths) / 10, Estimate{mean.value()});
    });
    figures.push_back({"time", "Distance from the real player, as the play goes on.",
                       line_chart(curves, {"Seconds from the snap", "Yards"})});
  }

  void error_by_position() {
    ChartAxes axes{"Position", "Mean error in yards"};
    const auto points = lines([&](const Entry& entry, ChartLine& line) {
      axes.categories.clear();
      for (const auto& [position, mean] : entry.details("by_position")) {
        line.points.emplace_back(axes.categories.size(), Estimate{mean.value()});
        axes.categories.push_back(position);
      }
    });
    figures.push_back(
        {"position", "Distance from the real player, by his position.", line_chart(points, axes)});
  }

  void calibration() {
    const auto curves = lines([](const Entry& entry, ChartLine& line) {
      const std::map<std::string, Mean> agreed = entry.details("agreed");
      for (const auto& [bin, quality] : entry.details("quality")) {
        if (quality.count >= fewest_decisions)
          line.points.emplace_back(quality.value(), Estimate{agreed.at(bin).value()});
      }
    });
    if (curves.empty()) return;
    figures.push_back({"calibration",
                       "Calibration on held-out play. On the dashed line, quality is the true chance of "
                       "agreeing with the teacher.",
                       line_chart(curves, {"Quality", "Agreement", true})});
  }

  const Experiment& experiment_;
  const Task& task_;
  const std::vector<Entry>& entries_;
  Yardstick yardstick_;
  std::vector<const Entry*> fullest_;  ///< Each contender's, with the most teaching.
};

}  // namespace

std::vector<Figure> figures_for(const Experiment& experiment, const Task& task,
                                const std::vector<Entry>& entries) {
  return entries.empty() ? std::vector<Figure>{} : Gallery(experiment, task, entries).figures;
}

}  // namespace understudy::experiment
