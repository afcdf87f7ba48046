#include "viewer/live/strips.hpp"

#include <algorithm>
#include <cmath>

#include "common/text.hpp"
#include "viewer/widgets/values.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr std::size_t most_rows_stretched = 14;

/// One row: a name, a box in which time runs to the right, and the present value.
class Strip {
 public:
  Strip(std::span<const Sample> samples, float height, std::string_view name, std::string_view value)
      : samples_(samples), pen_(*ImGui::GetWindowDrawList()) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float margin = std::min(em(7.5F), 0.26F * width);
    ImGui::Dummy({width, height});
    low_ = {corner.x + margin, corner.y};
    high_ = {corner.x + width - margin, corner.y + height};
    pen_.AddRectFilled(low_, high_, packed(screen_palette.background), em(0.15F));
    write(name, corner.x, low_.x - em(0.3F), muted_colour);
    write(value, high_.x + em(0.5F), corner.x + width, screen_palette.ink);
  }

  /// Fills the time of the samples `from` up to `to`, to a share of its height.
  void block(std::size_t from, std::size_t to, Colour colour, float share = 1, std::string_view words = {}) {
    const float left = across(from), right = std::max(across(to), left + 1);
    pen_.AddRectFilled({left, std::lerp(high_.y, low_.y, share)}, {right, high_.y}, packed(colour));
    if (ImGui::CalcTextSize(words.data(), words.data() + words.size()).x < right - left - em(0.3F))
      write(words, left + em(0.15F), right, screen_palette.ink);
  }

  void blocks(const Channel& channel, Values Sample::* values, Colour colour) {
    const auto value = [&](std::size_t at) { return (samples_[at].*values)[channel.offset]; };
    for (std::size_t from = 0, to = 1; from < samples_.size(); from = to++) {
      while (to < samples_.size() && value(to) == value(from)) ++to;
      if (!(value(from) > 0)) continue;
      const auto index = static_cast<std::size_t>(value(from));
      const bool named = channel.kind == Kind::category;
      block(from, to, named ? line_colour(index - 1).faded(0.6) : colour, 1,
            named ? channel.categories[index] : "");
    }
  }

  void lines(const Channel& channel, Values Sample::* values) {
    const std::size_t parts = std::min<std::size_t>(channel.size, line_colours);
    float least = absent, most = absent;
    for (const Sample& sample : samples_) {
      for (const float value : std::span(sample.*values).subspan(channel.offset, parts)) {
        least = std::fmin(least, value);
        most = std::fmax(most, value);
      }
    }
    for (std::size_t part = 0; part < parts; ++part) {
      const auto stroke = [&] { pen_.PathStroke(packed(line_colour(part)), 0, em(0.09F)); };
      for (std::size_t at = 0; at < samples_.size(); ++at) {
        const float value = (samples_[at].*values)[channel.offset + part];
        const float share = most > least ? (value - least) / (most - least) : 0.5F;
        std::isnan(value) ? stroke()
                          : pen_.PathLineTo({across(at), std::lerp(high_.y, low_.y, 0.1F + 0.8F * share)});
      }
      stroke();
    }
  }

 private:
  float across(std::size_t sample) const {
    if (sample == samples_.size()) return high_.x;
    const double age = (samples_.back().time - samples_[sample].time) / Spectator::recent_seconds;
    return std::lerp(high_.x - em(0.15F), low_.x, static_cast<float>(age));
  }

  void write(std::string_view words, float left, float right, Colour colour) {
    if (words.empty()) return;
    const ImVec4 clip{left, low_.y - em(), right, high_.y + em()};
    pen_.AddText(nullptr, 0, {left, (low_.y + high_.y - em()) / 2}, packed(colour), words.data(),
                 words.data() + words.size(), 0, &clip);
  }

  std::span<const Sample> samples_;
  ImDrawList& pen_;
  ImVec2 low_, high_;
};

}  // namespace

void draw_strips(const Narrator& narrator, const Spectator& spectator, bool with_sensors) {
  const std::span samples = spectator.recent();
  const Schema& schema = spectator.recording().schema;
  const std::size_t actuators = schema.actuators().size();
  const std::size_t rows = 1 + actuators + (with_sensors ? schema.sensors().size() : 0);
  const float room =
      ImGui::GetContentRegionAvail().y / static_cast<float>(std::min(rows, most_rows_stretched));
  const float height = std::clamp(room - ImGui::GetStyle().ItemSpacing.y, em(), em(2.5F));
  visible_rows(rows, [&](std::size_t row) {
    if (row == 0) {
      const std::deque<float>& qualities = spectator.qualities();
      Strip strip(samples, height, "Quality", qualities.empty() ? "" : percent(qualities.back()));
      for (std::size_t at = samples.size() - std::min(qualities.size(), samples.size()), own = 0;
           at < samples.size(); ++at, ++own)
        strip.block(at, at + 1,
                    quality_colour(qualities[own]).faded(spectator.could_act(samples[at]) ? 1 : 0.15),
                    qualities[own]);
      return;
    }
    const bool acts = row <= actuators;
    const Channel& channel = acts ? static_cast<const Channel&>(schema.actuators()[row - 1])
                                  : schema.sensors()[row - 1 - actuators];
    const auto values = acts ? &Sample::action : &Sample::situation;
    const ValueView now = channel.in(samples.back().*values);
    const Actuator* told = values == &Sample::action && !numbers_shown(narrator)
                               ? narrator.schema().actuator(channel.name)
                               : nullptr;
    Strip strip(
        samples, height, narrator.label(channel.name),
        told != nullptr ? narrator.deed(*told, now, samples.back().situation) : narrator.value(channel, now));
    if (channel.kind == Kind::category || channel.kind == Kind::flag || channel.kind == Kind::button) {
      strip.blocks(channel, values, acts ? screen_palette.highlight : muted_colour.faded(0.6));
    } else {
      strip.lines(channel, values);
    }
  });
}

}  // namespace understudy::viewer
