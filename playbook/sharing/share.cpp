#include "playbook/sharing/share.hpp"

#include "common/progress.hpp"
#include "common/refusal.hpp"
#include "playbook/editing/cards.hpp"
#include "playbook/sharing/film.hpp"
#include "playbook/sharing/page.hpp"
#include "render/layout.hpp"
#include "render/solid/gltf.hpp"

namespace understudy {
namespace {

std::vector<Scene> pages_of(const PracticePlan& plan, const Rehearsals& rehearsals) {
  if (minutes_before(plan) > 0 || std::ranges::any_of(rehearsals, std::logical_not{}))
    return sheet_of(plan, rehearsals);
  std::vector<Rehearsal> plays;
  for (const std::optional<Rehearsal>& rehearsal : rehearsals) plays.push_back(*rehearsal);
  const std::size_t cards = std::min(plays.size(), usual_cards_on_a_page);
  std::vector<Scene> pages;
  for (std::size_t first = 0; first < plays.size(); first += cards)
    pages.push_back(page_of(std::span(plays).subspan(first, std::min(cards, plays.size() - first)), cards));
  return pages;
}

/// Pages in rows, on one picture.
void save_as_one(const std::vector<Scene>& pages, const std::filesystem::path& file, Force force) {
  const Vec2 page = pages[0].bounds.size();
  const double columns = std::ceil(std::sqrt(static_cast<double>(pages.size()) / 2));
  const Vec2 grid(columns, std::ceil(static_cast<double>(pages.size()) / columns));
  Scene all{{{}, grid * page}, pages[0].background};
  for (double place = 0; const Scene& each : pages) {
    const Vec2 low = page * Vec2(std::fmod(place, columns), grid.y - 1 - std::floor(place / columns));
    inset(each, {low, low + page}, all);
    ++place;
  }
  const double widest = largest_picture_side * std::min(1.0, all.bounds.size().x / all.bounds.size().y) - 1;
  save_picture(all, file, static_cast<int>(std::min(widest, 2 * all.bounds.size().x)), force);
}

}  // namespace

PracticePlan untimed(std::vector<Play> plays, std::string name) {
  PracticePlan plan{std::move(name)};
  for (Play& play : plays) plan.blocks.push_back(block_of(std::move(play)));
  if (plan.blocks.size() == 1) plan.name = plan.blocks[0].name;
  return plan;
}

void share(const PracticePlan& plan, Handout handout, const std::filesystem::path& file,
           const Progress& progress, Force force) {
  if (plan.blocks.empty()) throw Refusal("there is nothing to share yet; add a play");
  if (handout == Handout::solid && (plan.blocks.size() > 1 || !plan.blocks[0].play))
    throw Refusal("a 3D page shows one play; share each on its own");
  const Rehearsals rehearsals = rehearsals_of(plan, part_of(progress, 0, 5));
  const Progress rest = [&](double share) {
    if (progress) progress(std::lerp(0.2, 1.0, share));
  };
  const auto save = [&](const std::string& bytes) {
    must(save_file(file, bytes, picture_named(file), force));
  };
  switch (handout) {
    case Handout::page:
      return save(page_of(plan, rehearsals));
    case Handout::video:
      return save_animation(film_of(plan, rehearsals, 25), file, 960, rest, force);
    case Handout::gif:
      return save_animation(film_of(plan, rehearsals, plan.blocks.size() > 1 ? 10 : 20), file, 720, rest,
                            force);
    case Handout::picture:
      return save_as_one(pages_of(plan, rehearsals), file, force);
    case Handout::pdf: {
      const std::vector<Scene> pages = pages_of(plan, rehearsals);
      return save_pages(pages, file, pages[0].bounds.size(), force);
    }
    case Handout::solid: {
      const Footage footage = footage_of(*rehearsals[0]);
      return save(
          webxr_page(plan.name, glb_of(footage, animation::Motion(), {0, footage.match->seconds()}, rest)));
    }
  }
}

}  // namespace understudy
