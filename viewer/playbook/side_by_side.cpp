#include "viewer/playbook/side_by_side.hpp"

#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/cards.hpp"
#include "playbook/scouting.hpp"
#include "viewer/playbook/calls.hpp"
#include "viewer/playbook/shelf.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr std::size_t runs = 200;

std::pair<std::vector<Assignment>, std::string> all_but_coverage(const Play& play) {
  std::vector<Assignment> players = play.players;
  std::erase_if(players, [](const Assignment& player) { return player.team != 0; });
  return {players, call_with(play, scouting_of(play).coverages.front())};
}

}  // namespace

void SideBySide::start(const Workbench& bench) {
  tried_ = all_but_coverage(bench.play());
  running_.start([rehearsal = bench.rehearsal()](const Progress& progress) {
    const Play& play = rehearsal.play();
    const std::vector<std::string>& coverages = scouting_of(play).coverages;
    std::vector<std::string> calls(coverages.size());
    std::ranges::transform(coverages, calls.begin(),
                           [&](const std::string& word) { return call_with(play, word); });
    std::vector<Card> cards;
    for (Matchup& matchup : against_each(play, calls, runs, 1, progress)) {
      Scene picture = thumbnail_of(rehearsal.of(matchup.play));
      cards.push_back({coverages[cards.size()], std::move(matchup), std::move(picture)});
    }
    return cards;
  });
}

void SideBySide::draw(Workbench& bench) {
  if (tried_ != all_but_coverage(bench.play())) {
    cards_.clear();
    running_.abandon();
  }
  running_.take_into(cards_);
  ImGui::SeparatorText("Against other defences");
  if (running_.running()) return progress_bar("Running", running_.progress());
  const float width = share_of_row(2);
  for (int count = 0; const Card& card : cards_) {
    if (count++ % 2 == 1) ImGui::SameLine();
    const std::string name = formatted("{}: {:.1f} {}", spoken(card.call), card.matchup.spread.mean_gain(),
                                       roster_of(bench.play()).unit);
    if (thumbnail(card.picture, name, width, bench.play().defence == card.matchup.play.defence))
      call(bench, card.call);
    tooltip(card.matchup.summary() + ". Click to call it");
  }
  if (cards_.empty() &&
      button("Try every coverage", "With the front and the blitzes that are called", 0, -FLT_MIN))
    start(bench);
}

}  // namespace understudy::viewer
