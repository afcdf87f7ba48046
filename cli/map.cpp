#include <iostream>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "common/refusal.hpp"
#include "engine/game.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::string game;
  std::uint64_t seed = 1;
  Output output;
};

void run(const Options& options) {
  const Game& game = game_named(options.game);
  if (game.info.maps == nullptr) throw Refusal("the game " + options.game + " has no maps");
  options.output.check_place();
  const std::string map = game.info.maps->generate(options.seed);
  must(save_file(options.output.path, map, Successor::with_bytes(map), options.output.force));
  std::cout << "Wrote " << options.output.path.string() << '\n';
}

void define(Command& command, Options& options) {
  command.required("--game", options.game, "One that has maps");
  command.defaulted("--seed", options.seed, "The map is the one that 'run' plays on with this seed");
  add_output_options(command, options.output, "The file to write, X.map");
}

const bool added = add_command("map", "Generate a map, to play on or to edit", define, run);

}  // namespace
}  // namespace understudy::cli
