#include "viewer/recording/plots.hpp"

#include <algorithm>
#include <cmath>

#include <implot.h>

#include "common/text.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr std::size_t most_points = 1200;
constexpr std::size_t most_lines = 6;
constexpr std::size_t most_named_categories = 6;
constexpr double first_seconds = 60;

std::string line_name(const Channel& channel, std::size_t part) {
  if (channel.size == 1) return "##value";
  return channel.size <= 3 && channel.kind != Kind::array ? std::string(1, "xyz"[part])
                                                          : std::to_string(part);
}

void name_the_categories(const Channel& channel) {
  const bool two_way = channel.kind == Kind::flag || channel.kind == Kind::button;
  std::vector<const char*> names;
  if (two_way) names = {"no", "yes"};
  for (const std::string& category : channel.categories) names.push_back(category.c_str());
  if (names.size() < 2 || names.size() > most_named_categories) return;
  const auto last = static_cast<double>(names.size() - 1);
  ImPlot::SetupAxisTicks(ImAxis_Y1, 0, last, static_cast<int>(names.size()), names.data());
  ImPlot::SetupAxisLimits(ImAxis_Y1, -0.3, last + 0.3, ImPlotCond_Always);
}

}  // namespace

Plots::Plots(const Schema& schema)
    : schema_(schema), plots_{{{.values = &Sample::situation}, {.values = &Sample::action}}} {
  for (const Sensor& sensor : schema_.sensors()) plots_[0].channels.push_back(&sensor);
  for (const Actuator& actuator : schema_.actuators()) plots_[1].channels.push_back(&actuator);
  for (Plot& plot : plots_) {
    for (const Channel* channel : plot.channels) plot.names.push_back(channel->name);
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
  plot.times.clear();
  plot.lines.assign(std::min<std::size_t>(channel.size, most_lines), {});
  for (std::size_t at = first; at < end; at += group) {
    plot.times.insert(plot.times.end(), 2, samples[at].time);
    for (std::size_t part = 0; part < plot.lines.size(); ++part) {
      float lowest = absent;
      float highest = absent;
      for (const Sample& sample : std::span(samples).subspan(at, std::min(group, end - at))) {
        lowest = std::fmin(lowest, (sample.*plot.values)[channel.offset + part]);
        highest = std::fmax(highest, (sample.*plot.values)[channel.offset + part]);
      }
      plot.lines[part].insert(plot.lines[part].end(), {lowest, highest});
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
  if (!ImPlot::BeginAlignedPlots("plots")) return;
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
  ImPlot::EndAlignedPlots();
}

void Plots::draw_plot(Plot& plot, Timeline& timeline, float height) {
  thin_out(plot);
  const Channel& channel = *plot.channels[plot.chosen];
  ImPlot::GetInputMap().Pan = ImGuiMouseButton_Right;
  const bool shown =
      ImPlot::BeginPlot(formatted("##{}", plot.chosen).c_str(), {-1, height},
                        ImPlotFlags_NoMenus | ImPlotFlags_NoBoxSelect | ImPlotFlags_NoMouseText);
  if (shown) {
    ImPlot::SetupAxes(nullptr, nullptr, 0, ImPlotAxisFlags_AutoFit);
    ImPlot::SetupAxisLinks(ImAxis_X1, &from_, &to_);
    ImPlot::SetupAxisFormat(ImAxis_X1, "%g s");
    ImPlot::SetupLegend(ImPlotLocation_NorthEast, ImPlotLegendFlags_Horizontal);
    name_the_categories(channel);
    ImPlot::PushStyleVar(ImPlotStyleVar_FitPadding, ImVec2(0, 0.15F));
    for (std::size_t part = 0; part < plot.lines.size(); ++part) {
      // A point is often aimed for one sample only, which no line would show.
      if (channel.kind == Kind::point) ImPlot::SetNextMarkerStyle(ImPlotMarker_Square, em(0.07F));
      ImPlot::PlotLine(line_name(channel, part).c_str(), plot.times.data(), plot.lines[part].data(),
                       static_cast<int>(plot.times.size()));
    }
    const auto shade = [](double from, double to, Colour colour) {
      const ImPlotRange heights = ImPlot::GetPlotLimits().Y;
      const ImVec2 high = ImPlot::PlotToPixels(to, heights.Min);
      ImPlot::GetPlotDrawList()->AddRectFilled(ImPlot::PlotToPixels(from, heights.Max),
                                               {high.x + em(0.08F), high.y}, packed(colour));
    };
    ImPlot::PushPlotClipRect();
    if (timeline.span)
      shade(timeline.span->first, timeline.span->second, screen_palette.highlight.faded(0.18));
    shade(timeline.time, timeline.time, screen_palette.ink);
    ImPlot::PopPlotClipRect();

    if (ImPlot::IsPlotHovered() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      timeline.time = ImPlot::GetPlotMousePos().x;
      if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) dragged_from_ = timeline.time;
      if (ImGui::GetIO().KeyShift) timeline.span = std::minmax(dragged_from_, timeline.time);
    }
    ImPlot::EndPlot();
    ImPlot::PopStyleVar();
  }
  ImPlot::MapInputDefault();
}

}  // namespace understudy::viewer
