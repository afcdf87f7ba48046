#include "sdk/remote.hpp"

#include <algorithm>
#include <utility>

#include "core/random.hpp"

namespace understudy {

using EventKind = wire::Event::Kind;

Remote::Remote(std::shared_ptr<Session> session, Schema schema, Pace pace, unsigned side)
    : session_(std::move(session)),
      match_(session_->playing),
      agent_(session_->agents++),
      side_number_(static_cast<std::uint8_t>(side)),
      side_(side == 0 ? session_->match.first : session_->match.second),
      seed_(Random(session_->match.seed, agent_).next()),
      decision_{Action(std::move(schema))},
      recorder_(*this, pace) {}

Status Remote::tell(wire::Event event, wire::Answer* answer) {
  event.agent = agent_;
  event.side = side_number_;
  const std::scoped_lock lock(session_->mutex);
  if (!playing()) return {};
  Status sent = session_->link->send(event);
  // These must outlast a crash.
  if (sent && (event.kind == EventKind::failure || event.kind == EventKind::sample))
    return session_->link->flush();
  return sent && answer != nullptr ? session_->link->receive(*answer) : sent;
}

Status Remote::fail(const Error& error) {
  static_cast<void>(tell({.kind = EventKind::failure, .message = error.message}));
  return error;
}

const Decision& Remote::decide(const Situation& situation, const Status& usable, double time) {
  wire::Answer answer{schema().rest_action()};
  decision_.status =
      usable ? tell({.kind = EventKind::question, .time = time, .situation = situation.values()}, &answer)
             : fail(usable.error());
  if (decision_.status) decision_.status = schema().check_action(answer.action, situation.values());
  if (!decision_.status) answer = {schema().rest_action()};
  decision_.action.assign(answer.action);
  decision_.quality = answer.quality;
  return decision_;
}

Status Remote::watch(const Situation& situation, const Action& action) {
  if (driven()) return {};
  const Status recorded = recorder_.tick(situation, action);
  return recorded ? recorder_.flush() : fail(recorded.error());
}

Status Remote::add(Handle /*episode*/, Sample sample) {
  return tell({.kind = EventKind::sample,
               .time = sample.time,
               .situation = std::move(sample.situation),
               .action = std::move(sample.action)});
}

Status Remote::shadow(const Action& action) {
  return tell({.kind = EventKind::shadow, .action = action.values()});
}

Status Remote::reward(std::string_view name, float amount) {
  const std::vector<std::string>& names = session_->description->rewards;
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return fail({"the reward '" + std::string(name) + "' is not among the game's"});
  if (amount == 0) return {};
  return tell({.kind = EventKind::reward,
               .reward = static_cast<std::uint32_t>(found - names.begin()),
               .amount = amount});
}

Status Remote::end_episode() {
  const Status ended = recorder_.end_episode();
  return ended ? tell({.kind = EventKind::broken}) : ended;
}

}  // namespace understudy
