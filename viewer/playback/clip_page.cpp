#include "viewer/playback/pages.hpp"
#include "viewer/playback/playback_view.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

class ClipPage final : public Page {
 public:
  ClipPage(Playback playback, std::string title) : playback_(std::move(playback)), title_(std::move(title)) {
    view_.timeline.playing = true;
  }

  std::string title() const override { return title_; }

  void draw(Desk& desk) override {
    ImGui::BeginChild("field", {-em(15), 0});
    view_.draw(playback_);
    ImGui::EndChild();
    ImGui::SameLine();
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

std::unique_ptr<Page> clip_page(Playback playback, std::string title) {
  return std::make_unique<ClipPage>(std::move(playback), std::move(title));
}

}  // namespace understudy::viewer
