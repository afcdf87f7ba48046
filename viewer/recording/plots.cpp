#include "viewer/recording/plots.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr std::size_t most_points = 1200;
constexpr std::size_t most_named_categories = 6;
constexpr double first_seconds = 60;

Axis axis_for(const Channel& channel, const std::vector<std::vector<Vec2>>& lines) {
  Axis axis{.names = channel.categories};
  if (channel.kind == Kind::flag || channel.kind == Kind::button) axis.names = {"no", "yes"};
  if (axis.names.size() >= 2 && axis.names.size() <= most_named_categories)
    return {-0.3, static_cast<double>(axis.names.size()) - 0.7, 1, "", "", axis.names};
  axis.names.clear();
  for (const Vec2 point : std::views::join(lines)) axis.include({point.y});
  axis.round(3);
  return axis;
}

}  // namespace

Plots::Plots(const Narrator& narrator)
    : schema_(narrator.schema()), plots_{{{.values = &Sample::situation}, {.values = &Sample::action}}} {
  for (const Sensor& sensor : schema_.sensors()) plots_[0].channels.push_back(&sensor);
  for (const Actuator& actuator : schema_.actuators()) plots_[1].channels.push_back(&actuator);
  for (Plot& plot : plots_) {
    for (const Channel* channel : plot.channels) plot.names.push_back(narrator.label(channel->name));
  }
}

void Plots::thin_out(Plot& plot) const {
  const std::tuple wanted(episode_.get(), plot.chosen, from_, to_);
  if (std::exchange(plot.made_for, wanted) == wanted) return;
  const std::vector<Sample>& samples = episode_->samples;
  const auto index_of = [&](double time) {
    return static_cast<std::size_t>(std::ranges::lower_bound(samples, time, {}, &Sample::time) -
                                    samples.begin());
  };
  const std::size_t first = std::max<std::size_t>(index_of(from_), 1) - 1;
  const std::size_t end = std::min(index_of(to_) + 1, samples.size());
  const std::size_t group = (end - first) / most_points + 1;
  const Channel& channel = *plot.channels[plot.chosen];

  plot.lines.assign(std::min<std::size_t>(channel.size, line_colours), {});
  for (std::size_t at = first; at < end; at += group) {
    for (std::size_t part = 0; part < plot.lines.size(); ++part) {
      float lowest = absent;
      float highest = absent;
      for (const Sample& sample : std::span(samples).subspan(at, std::min(group, end - at))) {
        lowest = std::fmin(lowest, (sample.*plot.values)[channel.offset + part]);
        highest = std::fmax(highest, (sample.*plot.values)[channel.offset + part]);
      }
      plot.lines[part].insert(plot.lines[part].end(),
                              {Vec2(samples[at].time, lowest), Vec2(samples[at].time, highest)});
    }
  }
}

void Plots::draw(const std::shared_ptr<const Episode>& episode, Timeline& timeline) {
  if (std::exchange(episode_, episode) != episode) {
    from_ = episode->samples.front().time;
    to_ = std::max(std::min(episode->samples.back().time, from_ + first_seconds), from_ + 0.1);
    for (Plot& plot : plots_) plot.made_for = {};
  }
  if (const double width = to_ - from_; timeline.time < from_ || timeline.time > to_) {
    const bool on_a_plot =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && !timeline.playing;
    from_ = on_a_plot ? from_ : std::max(episode->samples.front().time, timeline.time - width / 4);
    to_ = from_ + width;
  }
  const float height = (ImGui::GetContentRegionAvail().y - ImGui::GetStyle().ItemSpacing.y) / 2;

  for (Plot& plot : plots_) {
    if (plot.channels.empty()) continue;
    ImGui::PushID(&plot);
    ImGui::BeginGroup();
    ImGui::TextDisabled(&plot == plots_.data() ? "Sensor" : "Actuator");
    pick("##channel", plot.chosen, plot.names, em(9));
    ImGui::EndGroup();
    ImGui::SameLine();
    draw_plot(plot, timeline, height);
    ImGui::PopID();
  }
}

void Plots::draw_plot(Plot& plot, Timeline& timeline, float height) {
  thin_out(plot);
  const Channel& channel = *plot.channels[plot.chosen];
  const Axis x{from_, to_, round_step(to_ - from_, 8), " s"}, y = axis_for(channel, plot.lines);
  const Chart chart = show_chart({0, height}, x, y, [&](Chart& drawn) {
    for (std::size_t part = 0; part < plot.lines.size(); ++part) {
      drawn.line(plot.lines[part], {line_colour(part), em(0.09F)});
      // A point is often aimed for one sample only, which no line would show.
      for (std::size_t at = 0; channel.kind == Kind::point && at < plot.lines[part].size(); at += 2)
        drawn.dot(plot.lines[part][at], em(0.08F), line_colour(part));
      const std::string name = channel.size <= 3 && channel.kind != Kind::array ? std::string(1, "xyz"[part])
                                                                                : std::to_string(part);
      if (channel.size > 1)
        drawn.scene.add(Caption{name, drawn.at({to_, y.most}) + Vec2(em(0.7F), -em(0.3F + 0.8F * part)),
                                em(0.72F), line_colour(part)});
    }
    if (timeline.span)
      drawn.bar({{timeline.span->first, y.least}, {timeline.span->second, y.most}},
                screen_palette.highlight.faded(0.18));
    drawn.bar({{timeline.time, y.least}, {timeline.time, y.most}}, screen_palette.ink);
  });
  // As a button, it keeps a drag that leaves it, and the wheel from the page.
  const ImVec2 size = ImGui::GetItemRectSize();
  ImGui::SetCursorScreenPos(ImGui::GetItemRectMin());
  ImGui::InvisibleButton("plot", size, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
  const ImGuiIO& io = ImGui::GetIO();
  const auto time_at = [&](float across) {
    return chart.value_at({across - ImGui::GetItemRectMin().x, 0}).x;
  };
  const double pointed = time_at(io.MousePos.x);
  const double held =
      ImGui::IsMouseDown(ImGuiMouseButton_Right) ? time_at(io.MousePos.x - io.MouseDelta.x) : pointed;
  const double scale = std::clamp(std::pow(1.2, -io.MouseWheel), 1e-3 / (to_ - from_), 1e7 / (to_ - from_));
  for (double* end : {&from_, &to_}) *end += held - pointed + (*end - pointed) * (scale - 1);
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  timeline.time = pointed;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) dragged_from_ = timeline.time;
  if (io.KeyShift) timeline.span = std::minmax(dragged_from_, timeline.time);
}

}  // namespace understudy::viewer
