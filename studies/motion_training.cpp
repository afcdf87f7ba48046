#include "studies/motion_training.hpp"

#include "animation/bvh.hpp"
#include "animation/labels.hpp"
#include "common/refusal.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/files.hpp"
#include "neural/training/trainer.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;
using namespace animation;

std::vector<fs::path> bvh_files(const std::vector<fs::path>& paths) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    for (const fs::path& file : files_under(path)) {
      if (file == path || extension_of(file) == ".bvh") files.push_back(file);
    }
  }
  if (files.empty()) throw Refusal(paths.front().string() + ": the folder holds no .bvh file");
  return files;
}

bool is_kick(const fs::path& file) {
  const std::string name =
      lower_case((fs::canonical(file).parent_path().filename() / file.filename()).string());
  return name.rfind("kick") != name.rfind("kickoff");
}

/// Athletes run faster than anyone does in a studio, so running is also shown speeded up.
void add_examples(const Clip& clip, neural::BlendedRegression& regression, Motion& motion) {
  for (const double pace : {0.6, 0.8, 1.0, 1.15, 1.3, 1.5}) {
    for (const Example& example : examples_of(clip, pace)) {
      const double speed = glm::length(example.window.velocity());
      if (speed / pace < 2 ? pace > 1.2 || (pace != 1 && speed < 0.1) : pace < 0.7) continue;
      motion.top_speed = std::max(motion.top_speed, 0.9 * speed);
      for (const Example& each : {example, mirrored(example)}) {
        regression.inputs.append(Motion::inputs_for(each.window));
        regression.blends.append(Motion::blend_at(each.phase));
        regression.outputs.append(Motion::outputs_for(each.stride));
      }
    }
  }
}

void standardise(learner::Matrix& outputs, Motion& motion) {
  motion.scales = learner::spreads_of(outputs);
  // What hardly moves is not worth as much of the network as the feet are.
  for (float& scale : motion.scales) scale = std::max(scale, 0.08F);
  motion.centres.assign(outputs.columns(), 0);
  for (std::size_t index = 0; const float value : outputs.values())
    motion.centres[index++ % outputs.columns()] += value / static_cast<float>(outputs.rows());
  for (std::size_t index = 0; float& value : outputs.values()) {
    const std::size_t column = index++ % outputs.columns();
    value = (value - motion.centres[column]) / motion.scales[column];
  }
}

}  // namespace

Clip load_clip(const fs::path& file) {
  refuse_utf16(file);
  const std::string text = ByteStream(file).read_rest(256);
  return at_place(file.string(), [&] { return retarget(parse_bvh(text)); });
}

MotionTraining train_motion(const std::vector<fs::path>& paths, std::size_t epochs, std::uint64_t seed,
                            const Progress& progress) {
  MotionTraining training;
  Motion& motion = training.motion;
  neural::BlendedRegression regression{{0, Motion::input_count},
                                       {0, Motion::weight_sets},
                                       {0, Motion::output_count},
                                       {128, 128},
                                       epochs,
                                       seed};
  for (const fs::path& file : bvh_files(paths)) {
    const Clip clip = load_clip(file);
    ++training.clips;
    if (is_kick(file)) {
      const std::optional<Kick> kick = kick_in(clip);
      if (!kick)
        throw Refusal(file.string() + ": a kick needs half a second before and after the ball is struck");
      motion.kicks.push_back(*kick);
      continue;
    }
    training.frames += clip.size();
    training.frames_used += examples_of(clip).size();
    add_examples(clip, regression, motion);
  }
  constexpr double least_seconds = 3;
  if (training.frames_used < least_seconds * frame_rate || motion.top_speed < 0.5) {
    throw Refusal(
        formatted("{}: there is too little walking or running here; add at least {} s of it, in files and "
                  "folders without 'kick' in their names",
                  paths.front().string(), least_seconds));
  }
  standardise(regression.outputs, motion);
  for (const learner::Matrix& layer :
       must(neural::attempt([&] { return loaded<neural::Trainer>().fit(regression, progress); })))
    motion.layers.emplace_back(layer.values().begin(), layer.values().end());
  return training;
}

}  // namespace understudy
