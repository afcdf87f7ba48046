#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "studies/motion_training.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::vector<std::filesystem::path> files;
  Output output;
  std::size_t epochs = 40;
  std::uint64_t seed = 1;
  bool json = false;
};

void run(const Options& options) {
  options.output.check({animation::motion_magic}, options.files);
  const MotionTraining made =
      train_motion(options.files, options.epochs, options.seed, progress_bar("Training"));
  must(save_file(options.output.path, made.motion.to_bytes(), {animation::motion_magic},
                 options.output.force));
  const nlohmann::ordered_json report{{"clips", made.clips},
                                      {"kicks", made.motion.kicks.size()},
                                      {"frames", made.frames},
                                      {"frames_used", made.frames_used}};
  if (options.json) return print_json(report, 2);
  std::cout << formatted(
      "Learned from {}: {}, and {} of {} frames of standing, walking and running.\n"
      "Use it with 'understudy view MATCH --motion {}'.\n",
      counted(made.clips, "clip"), counted(made.motion.kicks.size(), "kick"), made.frames_used, made.frames,
      options.output.path.string());
}

void define(Command& command, Options& options) {
  command.required("files", options.files, "BVH files, or folders of them");
  add_output_options(command, options.output, "X.motion");
  command.number("--epochs", options.epochs, 1, 10'000, "Passes over the frames");
  command.defaulted("--seed", options.seed);
  command.json(options.json);
}

const bool added = add_command("animate", "Learn how 3D figures move from motion capture", define, run);

}  // namespace
}  // namespace understudy::cli
