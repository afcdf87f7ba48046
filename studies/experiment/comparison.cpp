#include "studies/experiment/comparison.hpp"

#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "core/file.hpp"
#include "datasets/json.hpp"
#include "studies/experiment/report.hpp"

namespace understudy::experiment {

namespace fs = std::filesystem;

namespace {

/// Ends the name of a run that is kept only until the comparison finishes.
constexpr std::string_view until_finished = ".unfinished";

/// Its result may depend on any file, and not only on those that the experiment names.
bool runs_users_code(const Run& run) {
  return run.contender->method == Contender::Method::python ||
         run.contender->method == Contender::Method::program;
}

/// Changes when a Python file in or under the folder is saved.
std::uint32_t stamp_of_modules(const fs::path& folder) {
  std::uint32_t stamp = 0;
  std::error_code unreadable;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied, unreadable),
       end;
       entry != end; entry.increment(unreadable)) {
    const fs::path& path = entry->path();
    if (path.filename().string().starts_with('.')) entry.disable_recursion_pending();
    if (path.extension() == ".py")
      stamp += crc32(formatted("{} {}", path.lexically_relative(folder).string(),
                               entry->last_write_time(unreadable).time_since_epoch().count()));
  }
  return stamp;
}

}  // namespace

Comparison::Comparison(const fs::path& file)
    : experiment_(Experiment::read(file)),
      runs_(runs_of(experiment_)),
      results_(runs_.size(), {{"error", "it was not run"}}) {}

fs::path Comparison::file_of(std::size_t run) const {
  const std::string key = runs_.at(run).key();
  return folder_ / "runs" /
         (runs_users_code(runs_[run]) ? formatted("{}-{:08x}{}", key, modules_, until_finished) : key);
}

std::vector<std::size_t> Comparison::open(const fs::path& folder, bool afresh) {
  folder_ = folder;
  const bool ours = fs::is_directory(folder / "runs");
  for (const char* name : {"results.json", "results.csv", "summary.csv", "report.html"}) {
    if (!ours && fs::exists(folder / name))
      throw Refusal((folder / name).string() +
                    ": it would be replaced, and no comparison wrote it; choose another folder");
  }
  std::error_code failure;
  fs::create_directories(folder / "runs", failure);
  if (failure) throw Refusal(folder.string() + ": cannot make the folder: " + failure.message());

  if (std::ranges::any_of(runs_, runs_users_code))
    modules_ = stamp_of_modules(fs::absolute(experiment_.file).parent_path());
  std::vector<std::size_t> pending;
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    if (afresh) fs::remove(file_of(run));
    const Result<std::string> bytes = read_file(file_of(run));
    std::string_view rest = bytes ? std::string_view(*bytes) : "";
    // One that is damaged is simply done again.
    if (const std::optional<std::string_view> text = take_block(rest)) {
      results_[run] = parse_json(*text);
    } else {
      pending.push_back(run);
    }
  }
  return pending;
}

void Comparison::keep(std::size_t run, const Json& result) {
  // As text and back, so that a result is the same whether it was just made or was read.
  const std::string text = json_text(result);
  results_.at(run) = parse_json(text);
  if (results_[run].contains("error")) return;
  std::string bytes;
  append_block(bytes, text);
  must(replace_file(file_of(run), bytes));
}

void Comparison::run_here(const std::vector<std::size_t>& runs, unsigned threads, const Progress& progress) {
  parallel_for(runs.size(), threads, [&](std::size_t at) { keep(runs[at], perform(runs[at])); }, progress);
}

Json Comparison::finish() const {
  Findings findings{experiment_, runs_, results_};
  for (const Task& task : experiment_.tasks) findings.entries.push_back(entries_for(task, runs_, results_));
  Json results = write_results(findings, folder_);
  write_report(findings, folder_);
  for (const fs::path& file : fs::directory_iterator(folder_ / "runs")) {
    if (file.extension() == until_finished) fs::remove(file);
  }
  return results;
}

}  // namespace understudy::experiment
