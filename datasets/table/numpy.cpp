// An .npz file as a table: each array that has a row for each step is a column.
#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"
#include "core/schema.hpp"
#include "datasets/table/formats.hpp"
#include "datasets/table/headings.hpp"
#include "datasets/table/npz.hpp"

namespace understudy {
namespace {

/// How the arrays line up. One with a row more in each episode holds its final situation too.
class Steps {
 public:
  explicit Steps(const std::filesystem::path& path) : path_(path), archive_(path) {
    for (npz::Array& array : archive_.arrays) {
      if (array.unread.empty() && array.shape.empty()) array.unread = "a single value";
    }
    const npz::Array* actions = named({"actions", "action", "acts", "act"});
    const npz::Array* seen = named({"observations", "observation", "obs", "states", "state"});
    // The imitation library puts its episodes end to end, and lists where each next one starts.
    if (named({"acts"}) != nullptr) parts_ = named({"indices"}, true);
    // Others list each episode's end, or its length.
    const npz::Array* ends =
        named({"episodeends", "episodelengths", "trajlengths", "trajectorylengths", "lengths"});
    if (actions != nullptr && seen != nullptr && are_stacked(*actions, *seen)) {
      parts_ = nullptr;
      axes_ = 2;
      episodes_ = actions->shape[0];
    } else if (parts_ != nullptr) {
      episodes_ = parts_->width(0) + 1;
    } else if (ends != nullptr &&
               ends->width(0) < (actions != nullptr ? rows_of(*actions) : commonest_rows())) {
      parts_ = ends;
      episodes_ = ends->width(0);
    }
    steps_ = actions != nullptr ? rows_of(*actions) : commonest_rows();
    for (npz::Array& array : archive_.arrays) {
      if (!array.unread.empty() || &array == parts_) continue;
      array.unread = fault_of(array);
      if (!array.unread.empty() && (&array == actions || &array == seen))
        throw Refusal(formatted("{}: the array {} cannot be read ({})", path.string(), in_quotes(array.name),
                                array.unread));
    }
  }

  TableLayout layout() const {
    TableLayout layout{.format = TableLayout::Format::numpy};
    for (const npz::Array& array : archive_.arrays) {
      if (!array.unread.empty() && &array != parts_) layout.unread[layout.columns.size()] = array.unread;
      layout.columns.push_back(&array == parts_ ? "episode" : array.name);
    }
    if (axes_ == 2) layout.columns.emplace_back("episode");
    return layout;
  }

  void read(const CellSink& sink) {
    archive_.load();
    const bool finals =
        std::ranges::any_of(archive_.arrays, [&](const auto& array) { return has_finals(array); });
    std::vector<std::string> texts;
    for (std::size_t episode = 0, step = 0, line = 0; episode < episodes_; ++episode) {
      const std::size_t end = end_of(episode, step);
      for (; step < end + (finals ? 1 : 0); ++step) {
        texts.clear();
        for (const npz::Array& array : archive_.arrays) texts.push_back(cell_of(array, episode, step, end));
        if (axes_ == 2) texts.push_back(std::to_string(episode));
        std::vector<std::string_view> cells(texts.begin(), texts.end());
        sink.visit(cells, ++line, false);
        if (sink.progress && line % 4096 == 0)
          sink.progress(static_cast<double>(step) / static_cast<double>(steps_));
      }
      step = end;
    }
  }

 private:
  const npz::Array* named(Names names, bool even_if_empty = false) const {
    const auto found = std::ranges::find_if(archive_.arrays, [&](const npz::Array& array) {
      return is_one_of(array.name, names) &&
             (array.unread.empty() || (even_if_empty && array.unread == "empty"));
    });
    return found != archive_.arrays.end() ? &*found : nullptr;
  }

  /// Episodes, then steps, then values. A few values a step beside a small grid have that shape too.
  static bool are_stacked(const npz::Array& actions, const npz::Array& seen) {
    constexpr std::size_t fewest_steps = 8;
    return actions.shape.size() >= 2 && seen.shape.size() >= 3 && seen.shape[0] == actions.shape[0] &&
           seen.shape[1] - actions.shape[1] <= 1 &&
           (actions.shape.size() > 2 || actions.shape[1] >= fewest_steps);
  }

  std::size_t rows_of(const npz::Array& array) const {
    return array.shape.size() < axes_ ? 0 : array.width(0) / array.width(axes_);
  }

  std::size_t commonest_rows() const {
    std::map<std::size_t, std::size_t> counts;
    for (const npz::Array& array : archive_.arrays) {
      if (array.unread.empty()) ++counts[rows_of(array)];
    }
    // Of two counts that are one apart, the larger includes the final situation.
    const auto most = std::ranges::max_element(
        counts, {}, [](const auto& count) { return std::pair(count.second, count.first); });
    return most == counts.end()                                  ? 0
           : counts.contains(most->first - 1) && most->first > 2 ? most->first - 1
                                                                 : most->first;
  }

  bool has_finals(const npz::Array& array) const {
    return array.unread.empty() && &array != parts_ && rows_of(array) == steps_ + episodes_;
  }

  bool marks_ends(const npz::Array& array) const {
    return parts_ != nullptr && array.name == "terminal" && array.shape == std::vector{episodes_};
  }

  std::string fault_of(const npz::Array& array) const {
    if (marks_ends(array)) return {};
    if (rows_of(array) != steps_ && !has_finals(array))
      return formatted("{} for {}", counted(rows_of(array), "row"), counted(steps_, "step"));
    const auto large = [](std::size_t side) { return side >= 32; };
    if (std::ranges::count_if(std::span(array.shape).subspan(axes_), large) >= 2)
      return "pictures, which Understudy does not learn from";
    return array.width(axes_) > Schema::max_values
               ? "past the limit of " + counted(Schema::max_values, "value") + " a step"
               : "";
  }

  std::size_t end_of(std::size_t episode, std::size_t start) const {
    if (axes_ == 2) return start + (steps_ / episodes_);
    if (parts_ == nullptr || episode == parts_->width(0)) return steps_;
    const bool lengths = lower_case(parts_->name).ends_with("lengths");
    const double end =
        parse_number(parts_->text_at(episode)).value_or(-1) + (lengths ? static_cast<double>(start) : 0);
    const auto steps = static_cast<double>(steps_);
    if (end <= static_cast<double>(start) || end != std::floor(end) ||
        (episode + 1 == episodes_ ? end != steps : end >= steps)) {
      throw Refusal(formatted("{}: the array {} does not part the {} into episodes", path_.string(),
                              in_quotes(parts_->name), counted(steps_, "step")));
    }
    return static_cast<std::size_t>(end);
  }

  std::string cell_of(const npz::Array& array, std::size_t episode, std::size_t step, std::size_t end) const {
    if (&array == parts_) return std::to_string(episode);
    if (!array.unread.empty() || (step == end && !has_finals(array))) return {};
    if (marks_ends(array)) return step + 1 == end ? array.text_at(episode) : "false";
    const std::size_t row = step + (has_finals(array) ? episode : 0);
    const std::size_t width = array.width(axes_);
    if (width == 1) return array.text_at(row);
    std::string text;
    for (std::size_t at = 0; at < width; ++at)
      text.append(at == 0 ? "[" : ",").append(array.text_at((row * width) + at));
    return text + "]";
  }

  const std::filesystem::path& path_;
  npz::Archive archive_;
  const npz::Array* parts_ = nullptr;  ///< Says where episodes part.
  std::size_t axes_ = 1;               ///< That count episodes and steps.
  std::size_t episodes_ = 1;
  std::size_t steps_ = 0;  ///< In all episodes.
};

}  // namespace

TableLayout numpy_layout(const std::filesystem::path& path) {
  return Steps(path).layout();
}

void read_numpy(const Table& table, const CellSink& sink) {
  Steps steps(table.path());
  if (steps.layout().columns.size() != table.own_columns())
    throw Refusal(table.path().string() + ": it changed while it was read");
  steps.read(sink);
}

}  // namespace understudy
