#include "engine/play/trace.hpp"

#include <cmath>
#include <iomanip>
#include <sstream>

#include "common/text.hpp"
#include "engine/engine.hpp"
#include "engine/rules/target.hpp"

namespace understudy {
namespace {

/// A spreadsheet must read a name as one cell of text, never as a formula.
std::string cell_of(std::string name) {
  if (name.find_first_of("=+-@\t\r") == 0) name.insert(0, "'");
  if (name.find_first_of(",;\"\t\r\n") == std::string::npos) return name;
  return (std::ostringstream() << std::quoted(name, '"', '"')).str();
}

void write_rows(const Game& game, const World& world, std::ostream& trace) {
  const auto row = [&](std::string_view name, Vec2 position, std::string_view rule) {
    position /= game.unit();
    trace << formatted("{:.3f},{},{:.4f},{:.4f},{}\n", world.time, name, position.x, position.y, rule);
  };
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    row(cell_of(world.players[id].name), world.players[id].position, world.orders[id].rule_name());
  }
  if (game.info.has_ball) row(Target::ball, world.ball.position, "none");
}

}  // namespace

void run_for(const Game& game, World& world, double seconds, std::ostream* trace) {
  if (trace != nullptr) *trace << trace_heading;
  for (long left = std::lround(seconds / game.tick_seconds()); left > 0; --left) {
    const std::vector<Intent> intents = gather_intents(game, world);
    if (trace != nullptr) write_rows(game, world, *trace);
    apply_intents(game, world, intents);
  }
  if (trace != nullptr) write_rows(game, world, *trace);
}

}  // namespace understudy
