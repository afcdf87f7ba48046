#include "sim/soccer/game.hpp"

namespace understudy::soccer {
namespace {

const bool registered = register_game(std::make_unique<Soccer>());

}  // namespace
}  // namespace understudy::soccer
