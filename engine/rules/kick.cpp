#include "engine/play/grammar.hpp"
#include "engine/play/rule_type.hpp"

// Every game with a kicked ball has these two, and plays them by its own physics.
namespace understudy {
namespace {

Cloned<Rule> make(const Parameters& given) {
  return given.game().info.grammar->kicking.make(given);
}

const bool registered = register_rule({.name = "pass",
                                       .about = "Passes to a team-mate, along the ground",
                                       .parameters = {Parameter::target(), Parameter::touch(0.5)},
                                       .needs_ball = true,
                                       .make = make}) &&
                        register_rule({.name = "shoot",
                                       .about = "Shoots at goal",
                                       .parameters = {Parameter::touch(0)},
                                       .needs_ball = true,
                                       .make = make});

}  // namespace
}  // namespace understudy
