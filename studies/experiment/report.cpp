#include "studies/experiment/report.hpp"

#include <regex>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "render/html.hpp"
#include "render/picture_file.hpp"

namespace understudy::experiment {
namespace {

namespace fs = std::filesystem;
using Kind = Task::Kind;

/// Plain text, of which the first row is the headings. Columns with nothing in them are left out.
std::string table_of(const std::vector<std::vector<std::string>>& rows) {
  std::string html = "<div class=\"table\"><table>\n";
  for (const auto& row : rows) {
    html += "<tr>";
    for (std::size_t at = 0; at < row.size(); ++at) {
      if (std::all_of(rows.begin() + 1, rows.end(), [&](const auto& other) { return other[at].empty(); }))
        continue;
      html += formatted("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", html_text(row[at]));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string figure_text(std::optional<double> value, int digits, double scale = 1) {
  return value ? formatted("{:.{}f}", *value * scale, digits) : "";
}

std::string introduction(const Task& task) {
  const auto name = [](const std::string& script) { return fs::path(script).filename().string(); };
  switch (task.kind) {
    case Kind::matches:
      return formatted(
          "Taught by the script {}. Each run plays {} of {:g} minutes against {}, who is rated 1500.",
          name(task.teacher), task.matches == 1 ? "1 match" : formatted("{} matches", task.matches),
          task.match_minutes, name(task.against));
    case Kind::drives:
      return formatted("Taught by the scripted defence {}. Each run defends {} against {}.",
                       name(task.teacher), counted(task.matches, "drive"), name(task.against));
    case Kind::scores:
      return formatted("Taught by {}. Each run plays {} {}{}.",
                       task.scripted() ? "the script " + task.teacher
                                       : counted(task.demonstrations.sample_count(), "sample") + " in " +
                                             counted(task.demonstrations.episodes.size(), "episode"),
                       task.matches, task.matches == 1 ? "match" : "matches",
                       task.against.empty() ? "" : " against " + name(task.against));
    case Kind::ghosts:
      return formatted(
          "Taught by up to {}. One tracked player at a time ({}) is replaced for {:g} s from the snap, in {} "
          "of other games.",
          counted(task.to_learn.size(), "play"), listed(task.filter.roles), task.seconds,
          counted(task.to_check.size(), "play"));
    default:
      return formatted("{} in {} or stretches. Each seed holds out another fifth of them.",
                       counted(task.demonstrations.sample_count(), "sample"),
                       counted(task.demonstrations.episodes.size(), "episode"));
  }
}

/// How like its teacher each contender plays, with the game's further rewards.
std::string manner_table(const Task& task, const std::vector<Entry>& entries) {
  std::vector<std::vector<std::string>> rows{
      {"Contender", "Key changes a second", "Median hold, s", "Idle, %"}};
  rows[0].insert(rows[0].end(), task.facts.rewards.begin(), task.facts.rewards.end());
  const auto add = [&](const std::string& label, const Entry& entry, const std::string& whose) {
    std::vector<std::string>& row =
        rows.emplace_back(std::vector{label, figure_text(entry.mean(whose + "changes_a_second"), 2),
                                      figure_text(entry.mean(whose + "median_hold_seconds"), 2),
                                      figure_text(entry.mean(whose + "idle_share"), 0, 100)});
    for (const std::string& reward : task.facts.rewards)
      row.push_back(figure_text(entry.mean(whose + reward), 2));
  };
  add("The teaching", *std::ranges::max_element(entries, {}, &Entry::amount), "teachers_");
  for (const Entry& entry : entries) add(entry.label(task), entry, "");
  return table_of(rows);
}

std::string tables_for(const Task& task, const std::vector<Entry>& entries) {
  std::vector<std::vector<std::string>> strength{{"Contender", "Runs", Yardstick::of(task).title,
                                                  "Difference from " + entries[0].contender->name, "Rating",
                                                  "Style distance", "Final error"}};
  std::vector<std::vector<std::string>> costs{{"Contender", "Agreement, %", "On changes, %",
                                               "Calibration error", "Decision, µs", "Learning, s",
                                               "Policy, MB"}};
  for (const Entry& entry : entries) {
    const Estimate& own = entry.strength;
    const std::optional<Estimate>& gap = entry.difference;
    strength.push_back({entry.label(task), std::to_string(entry.results.size()),
                        formatted("{:.3f} ({:.3f} to {:.3f})", own.value, own.low, own.high),
                        gap ? formatted("{:+.3f} ({:+.3f} to {:+.3f})", gap->value, gap->low, gap->high) : "",
                        task.kind == Kind::matches ? figure_text(entry.rating(), 0) : "",
                        figure_text(entry.mean("style_distance"), 2),
                        figure_text(entry.mean("final_error"), 2)});
    if (!entry.mean("agreement") && !entry.mean("learning_seconds")) continue;
    costs.push_back(
        {entry.label(task), figure_text(entry.mean("agreement"), 1, 100),
         figure_text(entry.mean("agreement_on_changes"), 1, 100),
         figure_text(entry.mean("calibration_error"), 3), figure_text(entry.mean("decision_microseconds"), 1),
         figure_text(entry.mean("learning_seconds"), 1), figure_text(entry.mean("policy_bytes"), 2, 1e-6)});
  }
  return table_of(strength) + (task.kind == Kind::scores ? manner_table(task, entries) : "") +
         (costs.size() > 1 ? table_of(costs) : "");
}

std::string section_for(const Findings& findings, std::size_t index, const fs::path& figures) {
  const Task& task = findings.experiment.tasks[index];
  const std::vector<Entry>& entries = findings.entries[index];
  std::string html = formatted("<h2 id=\"task-{}\">{}</h2>\n<p>{}</p>\n", index + 1, html_text(task.name),
                               html_text(introduction(task)));
  if (entries.empty()) return html + "<p class=\"failed\">Every run failed.</p>\n";
  html += tables_for(task, entries);
  for (const Figure& figure : figures_for(findings.experiment, task, entries)) {
    const fs::path file = figures / formatted("task-{}-{}.svg", index + 1, figure.name);
    save_picture(figure.scene, file, static_cast<int>(figure.scene.bounds.size().x));
    html += formatted("<figure><img alt=\"{0}\" src=\"{1}\"><figcaption>{0}</figcaption></figure>\n",
                      html_text(figure.caption), svg_address(must(read_file(file))));
  }
  return html;
}

std::string provenance(const Experiment& experiment) {
  std::vector<std::string> seeds(experiment.seeds.size());
  std::ranges::transform(experiment.seeds, seeds.begin(),
                         [](std::uint64_t seed) { return std::to_string(seed); });
  std::vector<std::vector<std::string>> sums{{"Data", "CRC-32"}};
  for (const auto& [name, sum] : experiment.checksums) sums.push_back({name, sum});
  return formatted(
      "<h2>How to repeat it</h2>\n<p>Understudy {}, built by compiler {}. Seeds {}. The same file and data "
      "give the same numbers, timings aside.</p>\n"
      "{}<details><summary>{}</summary><pre>{}</pre></details>\n",
      UNDERSTUDY_VERSION, __VERSION__, listed(seeds, seeds.size()), sums.size() > 1 ? table_of(sums) : "",
      html_text(experiment.file.filename().string()), html_text(experiment.text));
}

}  // namespace

void write_report(const Findings& findings, const fs::path& folder) {
  const Experiment& experiment = findings.experiment;
  const fs::path figures = folder / "figures";
  fs::create_directories(figures);
  // An earlier report's figures may be of tasks that have gone.
  const std::regex ours(R"(task-\d+-[a-z]+\.svg)");
  for (const fs::path& file : fs::directory_iterator(figures)) {
    if (std::regex_match(file.filename().string(), ours)) fs::remove(file);
  }
  std::string body = "<p>";
  for (std::size_t task = 0; task < experiment.tasks.size() && experiment.tasks.size() > 1; ++task)
    body += formatted("{}<a href=\"#task-{}\">{}</a>", task > 0 ? " · " : "", task + 1,
                      html_text(experiment.tasks[task].name));
  body += "</p>\n";
  for (const std::string& failure : findings.failures())
    body += "<p class=\"failed\">Failed: " + html_text(failure) + "</p>\n";
  for (std::size_t task = 0; task < experiment.tasks.size(); ++task)
    body += section_for(findings, task, figures);
  must(replace_file(folder / "report.html", html_page(experiment.title, body + provenance(experiment))));
}

}  // namespace understudy::experiment
