#include "viewer/playbook/correction.hpp"

#include "common/text.hpp"
#include "engine/artist.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

std::filesystem::path choices_file() {
  return state_folder() / "corrections.json";
}

}  // namespace

void Correction::ask(const Workbench& bench, const Wish& wish) {
  wish_ = wish;
  offer_.reset();
  job_.start([rehearsal = bench.rehearsal(), wish, playbook = bench.playbook](const Progress&) {
    Offer offer{advise(rehearsal, wish, Choices::load(choices_file()), playbook)};
    for (const Option& option : offer.advice.options) offer.previews.push_back(option.preview());
    return offer;
  });
}

void Correction::drop(Workbench& bench) {
  if (wish_) bench.preview.reset();
  job_.abandon();
  wish_.reset();
  offer_.reset();
}

void Correction::update(Workbench& bench) {
  // Either the job failed, or he has gone on to something else.
  if (wish_ && !job_.running() && !(offer_ && bench.preview)) drop(bench);
  if (bench.rule != nullptr || bench.recruit) drop(bench);
  if (std::optional<Offer> offer = job_.take()) {
    offer_ = std::make_shared<Offer>(*std::move(offer));
    preview(bench, 0);
  }
}

void Correction::preview(Workbench& bench, std::size_t option) {
  chosen_ = option;
  bench.preview = offer_->previews[option];
  bench.previewing = "Preview: " + offer_->advice.options[option].text;
}

void Correction::accept(Workbench& bench) {
  bench.edits.apply("correct " + bench.play().players[wish_->player].name,
                    [offer = offer_, option = chosen_](const Rehearsal&) {
                      Choices choices = Choices::load(choices_file());
                      Play play = understudy::accept(offer->advice, option, choices);
                      choices.save(choices_file());
                      return play;
                    });
  drop(bench);
}

bool Correction::draw_option(const Workbench& bench, std::size_t index) const {
  const Option& option = offer_->advice.options[index];
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.ChannelsSplit(2);
  list.ChannelsSetCurrent(1);
  ImGui::BeginGroup();
  fact(worded(option.kind), formatted("{:.1f} {} off", option.miss / bench.rehearsal().game().unit(),
                                      roster_of(bench.play()).unit));
  text(option.text);
  ImGui::EndGroup();
  list.ChannelsSetCurrent(0);
  const bool hovered = ImGui::IsItemHovered();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  list.AddRectFilled({low.x - em(0.3F), low.y - em(0.2F)}, {high.x + em(0.3F), high.y + em(0.2F)},
                     ImGui::GetColorU32(index == chosen_ ? ImGuiCol_Header
                                        : hovered        ? ImGuiCol_HeaderHovered
                                                         : ImGuiCol_PopupBg),
                     em(0.2F));
  list.ChannelsMerge();
  ImGui::Spacing();
  return hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

void Correction::draw_panel(Workbench& bench) {
  heading(formatted("{} at {:.1f} s", bench.play().players[wish_->player].name,
                    bench.rehearsal().time_of(wish_->tick)));
  if (!offer_) return progress_bar("Trying ways to get him there", 0);
  const Advice& advice = offer_->advice;
  if (advice.nearest) {
    text(formatted("Nobody could get there in time. These aim at the nearest spot that he could reach, "
                   "{:.1f} {} short.",
                   glm::distance(*advice.nearest, wish_->spot) / bench.rehearsal().game().unit(),
                   roster_of(bench.play()).unit),
         warning_colour);
  }
  muted("The best first. Click one to see it, and press Space to play on.");
  ImGui::Spacing();
  const std::size_t count = advice.options.size();
  for (std::size_t index = 0; index < count; ++index) {
    if (draw_option(bench, index)) preview(bench, index);
  }
  if (pressed(ImGuiKey_DownArrow)) preview(bench, (chosen_ + 1) % count);
  if (pressed(ImGuiKey_UpArrow)) preview(bench, (chosen_ + count - 1) % count);

  const float width = share_of_row(2);
  if (main_button("Use this one", "The kinds that you take come higher next time", ImGuiKey_Enter, width))
    return accept(bench);
  ImGui::SameLine();
  if (button("Cancel", "Leave the play as it is (Escape)", 0, width)) drop(bench);
}

void Correction::draw_marks(const Workbench& bench, Scene& scene) const {
  if (!wish_) return;
  const double radius = bench.rehearsal().game().artist().player_radius();
  const Stroke before{screen_palette.ink.faded(0.6), 0.14 * radius, true};
  const Polyline path = bench.rehearsal().path(wish_->player, 0, wish_->tick);
  scene.add(Line{path, before});
  scene.add(Disc{path.back(), radius, {}, before});
  const bool too_far = offer_ && offer_->advice.nearest;
  scene.add(
      Disc{wish_->spot, 1.3 * radius, {}, {too_far ? warning_colour : screen_palette.ink, 0.16 * radius}});
  if (too_far) scene.add(Line{{wish_->spot, *offer_->advice.nearest}, {warning_colour, before.width, true}});
  if (offer_) scene.add(Line{offer_->advice.options[chosen_].path, {screen_palette.ink, 0.22 * radius}});
}

}  // namespace understudy::viewer
