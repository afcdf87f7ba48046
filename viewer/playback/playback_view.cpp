#include "viewer/playback/playback_view.hpp"

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "render/picture.hpp"
#include "viewer/pages.hpp"
#include "viewer/replay/replay_page.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr int most_of_a_kind = 20;
/// Of a long playback: an event makes sense only with what led to it.
constexpr double run_up_seconds = 3;

class ClipPage final : public Page {
 public:
  ClipPage(Playback playback, std::string title) : playback_(std::move(playback)), title_(std::move(title)) {
    view_.timeline.playing = true;
  }

  std::string title() const override { return title_; }

  void draw(Desk& desk) override {
    main_area("field", 15, [&] { view_.draw(playback_); });
    panel("events", {}, [&] {
      PlaybackView::offer_3d(desk, playback_, title_);
      view_.list_events(playback_);
    });
  }

 private:
  Playback playback_;
  std::string title_;
  PlaybackView view_;
};

}  // namespace

const World& PlaybackView::draw(Playback& playback, const std::function<void(const World&, Scene&)>& add) {
  const World& world = playback.at(timeline.time);
  Scene scene = picture_of(playback.game(), world, {.overlays = overlays});
  if (add) add(world, scene);
  canvas.show(scene, {0, -Timeline::height()});
  timeline.draw(0, playback.last().time, playback.last().events);
  return world;
}

void PlaybackView::offer_3d(Desk& desk, const Playback& playback, const std::string& title) {
  if (!draw_3d_button()) return;
  open_in_3d(desk, [&game = playback.game(), world = playback.first(),
                    seconds = playback.last().time - playback.first().time, title](const Progress& progress) {
    return Footage::of(game, world, seconds, title, progress);
  });
}

void PlaybackView::list_events(const Playback& playback) {
  const World& last = playback.last();
  std::map<std::string_view, int> counts;
  for (const Event& event : last.events) ++counts[event.name];
  ImGui::SeparatorText("Events");
  if (last.events.empty()) muted("None.");
  for (const Event& event : last.events) {
    if (counts[event.name] > most_of_a_kind || event.time < 0) continue;
    std::string name = event.name;
    std::ranges::replace(name, '_', ' ');
    const std::string who = event.player ? ", " + last.players[*event.player].name : "";
    if (list_item(&event, formatted("{}   {}{}", clock_text(event.time), name, who))) {
      timeline.time = event.time - (last.time > 20 * run_up_seconds ? run_up_seconds : 0);
    }
  }
}

std::unique_ptr<Page> clip_page(Playback playback, std::string title) {
  return std::make_unique<ClipPage>(std::move(playback), std::move(title));
}

}  // namespace understudy::viewer
