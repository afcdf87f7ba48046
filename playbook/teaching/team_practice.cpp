#include "playbook/teaching/team_practice.hpp"

#include <algorithm>
#include <ranges>

#include "engine/agent_driver.hpp"
#include "engine/engine.hpp"
#include "engine/play/spread.hpp"
#include "engine/rules/learned.hpp"
#include "engine/team/calling.hpp"

namespace understudy {

TeamPractice::TeamPractice(Play play, Notebook& roles, Notebook* calls)
    : play_(std::move(play)),
      game_(game_named(play_.game)),
      team_(calls_of(play_, 0).empty() ? 1 : 0),
      roles_(roles),
      calls_(calls),

      start_(stage(play_, seed_, {}, &files_)),
      world_(start_) {
  restart();
  drive(leader());
}

bool TeamPractice::over() const {
  return game_.controls().over(world_) ||
         world_.time > play_.seconds + (game_.info.has_outcomes ? overtime : 0);
}

void TeamPractice::restart() {
  end_take();
  if (calls_ != nullptr) calls_->end_episode(Ending::truncated);
  const auto manners = world_.manners;
  const bool called_for_him = understudy_calls();
  world_ = start_;
  world_.manners = manners;
  held_.drop();
  let_understudy_call(called_for_him);
  world_.director->direct(game_, world_);
  for (PlayerId player = 0; player < world_.players.size() && understudy_plays_; ++player) {
    if (drivable(player))
      world_.orders[player] = Orders::of(std::make_unique<LearnedRule>(agent_driver(game_, roles_.fitted())));
  }
}

void TeamPractice::change_ground(const std::filesystem::path& map) {
  Play moved = play_;
  moved.map = map.string();
  start_ = stage(moved, seed_ + 1, {}, &files_);
  play_ = std::move(moved);
  ++seed_;
  restart();
  takes_.clear();
  drive(driven_ ? leader() : std::nullopt);
}

bool TeamPractice::drivable(PlayerId player) const {
  return game_.controls().drivable_in(team_, world_, player);
}

void TeamPractice::drive(std::optional<PlayerId> player) {
  end_take();
  driven_ = player && drivable(*player) ? player : std::nullopt;
  held_.drop();
}

void TeamPractice::call(const std::string& name) {
  let_understudy_call(false);
  Teamwork::of(world_)->call(name);
  world_.director->direct(game_, world_);
}

void TeamPractice::begin_take() {
  if (!driven_) return;
  let_understudy_play(false);
  takes_.push_back({*driven_, roles_.mark()});
  taking_ = true;
}

void TeamPractice::end_take() {
  if (!std::exchange(taking_, false)) return;
  roles_.end_episode(over() ? Ending::terminated : Ending::truncated);
  if (takes_.back().ticks.empty()) takes_.pop_back();
}

bool TeamPractice::has_take(PlayerId player) const {
  return std::ranges::count(takes_, player, &Take::player) > 0;
}

void TeamPractice::undo_take() {
  if (takes_.empty()) return;
  taking_ = false;
  const Notebook::Mark before = takes_.back().before;
  takes_.pop_back();
  restart();
  roles_.rewind(before);
}

void TeamPractice::forget_marks() {
  for (Take& take : takes_) take.before = roles_.mark();
}

void TeamPractice::teach_calls(bool on) {
  teaching_calls_ = on && calls_ != nullptr;
  if (teaching_calls_) return let_understudy_call(false);
  if (calls_ != nullptr) calls_->end_episode(Ending::truncated);
}

void TeamPractice::let_understudy_play(bool on) {
  understudy_plays_ = on;
  restart();
}

void TeamPractice::let_understudy_call(bool on) {
  Teamwork& teamwork = *Teamwork::of(world_);
  if (!on) return teamwork.set_caller({});
  teach_calls(false);
  if (calls_ != nullptr && calls_->fitted().sample_count() > 0)
    teamwork.set_caller(agent_driver(calls_->fitted(), seconds_between_calls));
}

const Intent* TeamPractice::replayed(PlayerId player) const {
  const auto latest_first = std::views::reverse(takes_);
  const auto take = std::ranges::find(latest_first, player, &Take::player);
  const auto now = static_cast<std::size_t>(world_.tick);
  return take != latest_first.end() && now < take->ticks.size() && !understudy_plays_ ? &take->ticks[now]
                                                                                      : nullptr;
}

void TeamPractice::tick(const Input& input) {
  if (over()) return end_take();
  if (driven_ && !drivable(*driven_)) {
    const bool was_taking = taking_;
    const Members left = members_of(world_, team_);
    drive(was_taking || left.empty() ? std::nullopt : std::optional(left.front()));
  }
  drive_by_hand(world_, [&](PlayerId player) { return player == driven_ || replayed(player) != nullptr; });
  std::vector<Intent> intents = gather_intents(game_, world_);
  for (PlayerId player = 0; player < intents.size(); ++player) {
    if (const Intent* again = replayed(player); again != nullptr && player != driven_)
      intents[player] = *again;
  }
  if (!game_.controls().period(world_)) {
    roles_.end_episode(Ending::terminated);
  } else {
    if (driven_) {
      follow_person(input);
      intents[*driven_] = held_.take();
    }
    if (teaching_calls_ && time_to_call(game_, world_)) note_call();
  }
  apply_intents(game_, world_, intents);
  if (!taking_) return;
  const Player& played = world_.players[*driven_];
  takes_.back().ticks.push_back(
      {.placement = {{played.position, played.velocity}}, .strike = intents[*driven_].strike});
}

void TeamPractice::follow_person(const Input& input) {
  if (input.button) pressed_ = input;
  if (!held_.due(game_, world_, *driven_)) return;
  Action action(game_.schema());
  const Input pressed = std::exchange(pressed_, {});
  game_.controls().interpret({input.stick, input.destination, pressed.aim, pressed.button}, world_, *driven_,
                             action);
  held_.hold(game_.intent_of(action, world_, *driven_));
  if (!taking_) return;
  if (!roles_.in_episode()) roles_.begin_episode({{"player", world_.players[*driven_].name}});
  roles_.add({world_.time, game_.situation_of(world_, *driven_).values(), action.values()});
}

void TeamPractice::note_call() {
  std::optional<Sample> sample = call_sample(game_, world_, calls_->policy().schema());
  if (!sample) return;
  if (!calls_->in_episode()) calls_->begin_episode({{"play", play_.name}});
  calls_->add(*std::move(sample));
}

}  // namespace understudy
