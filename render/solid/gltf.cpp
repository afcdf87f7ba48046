#include "render/solid/gltf.hpp"

#include <numbers>

#include <glm/gtc/type_ptr.hpp>

#include "common/refusal.hpp"
#include "render/solid/camera.hpp"
#include "render/solid/gltf_writer.hpp"
#include "render/solid/stadium.hpp"
#include "render/solid/troupe.hpp"

namespace understudy {
namespace {

using Json = nlohmann::json;
using animation::bones;
using animation::Pose;
using animation::rest_joints;
using animation::Rotation;

Values numbers_of(Vec3 vector) {
  const glm::vec3 single(vector);
  return {single.x, single.y, single.z};
}
Values numbers_of(Rotation turn) {
  const glm::quat unit(glm::normalize(turn));
  return {unit.x, unit.y, unit.z, unit.w};
}

/// While something is absent it keeps the state that it last had, or will first have. Empty if it never
/// appears.
template <class State>
std::vector<State> held(const std::vector<std::optional<State>>& frames) {
  const auto first = std::ranges::find_if(frames, [](const auto& frame) { return frame.has_value(); });
  std::vector<State> states;
  if (first == frames.end()) return states;
  states.reserve(frames.size());
  for (const auto& frame : frames) states.push_back(frame.value_or(states.empty() ? **first : states.back()));
  return states;
}

class Export {
 public:
  Export(const Footage& footage, const animation::Motion& motion, Span span)
      : match_(*footage.match),
        span_(span),
        troupe_(footage.match, std::make_shared<animation::Motion>(motion)) {
    for (int frame = 0; frame <= std::max(1.0, span.seconds * animation::frame_rate + 1e-6); ++frame)
      times_.push_back(static_cast<float>(frame / animation::frame_rate));
    clock_ = file_.add_floats(times_, "SCALAR", 1);
    // glTF has y up.
    file_.add("nodes", {{"name", "stadium"},
                        {"rotation", numbers_of(glm::angleAxis(-std::numbers::pi / 2, Vec3(1, 0, 0)))}});
    scene_ = {{"name", match_.name},
              {"nodes", Json::array({0})},
              {"extras", {{"from", span.from}, {"events", events()}}}};
    const Stadium stadium(footage);
    add_model("ground", stadium.ground);
    add_model("stands", stadium.stands);
    if (!footage.props.empty()) add_model("props", stadium.props);
    const auto ball = each_frame([&](double time) { return troupe_.ball(time); });
    if (!held(ball).empty()) follow(add_model("ball", stadium.ball), ball, [](Vec3 place) { return place; });
    const Scene& field = footage.ground;
    add_camera({{"name", "Broadcast"}},
               [&](double time) { return std::optional(Camera::broadcast(match_, field, time)); });
    add_camera({{"name", "Overhead"}},
               [&](double) { return std::optional(Camera::overhead(field, 16.0 / 9)); });
  }

  void add_player(std::size_t player) {
    const auto seen = each_frame([&](double time) { return troupe_.pose(player, time); });
    const std::vector<Pose> poses = held(seen);
    if (poses.empty()) return;
    std::vector<std::size_t> joints;
    for (const animation::Bone& bone : bones) {
      const std::size_t index = joints.size();
      const Vec3 offset = rest_joints()[bone.from] - rest_joints()[bones[bone.parent].from];
      joints.push_back(
          add_child(index == 0 ? 0 : joints[bone.parent],
                    {{"name", formatted("{}_{}", bone.name, player)}, {"translation", numbers_of(offset)}}));
      animate(joints.back(), "rotation", poses, [&](const Pose& pose) {
        return index == 0 ? pose.turns[0] : glm::inverse(pose.turns[bone.parent]) * pose.turns[index];
      });
    }
    follow(joints[0], seen, [](const Pose& pose) { return pose.root; });
    if (body_.is_null()) add_body();
    const TrackedPlayer& who = match_.players[player];
    scene_["nodes"].push_back(file_.add(
        "nodes", {{"name", who.name},
                  {"mesh", file_.add_painted(body_, kit_of(who))},
                  {"extras", {{"player", player}}},
                  {"skin", file_.add("skins", {{"joints", joints}, {"inverseBindMatrices", bindings_}})}}));
    add_camera({{"name", "Eyes of " + who.name},
                {"extras", {{"player", player}, {"team", match_.teams[who.team]}, {"label", who.name}}}},
               [&](double time) { return Camera::eyes_of(match_, player, time); });
  }

  std::string finish() {
    file_.document["scene"] = file_.add("scenes", scene_);
    file_.add("animations", animation_);
    return file_.glb();
  }

 private:
  template <class At>
  std::vector<std::invoke_result_t<At, double>> each_frame(const At& at) const {
    std::vector<std::invoke_result_t<At, double>> frames;
    frames.reserve(times_.size());
    for (std::size_t frame = 0; frame < times_.size(); ++frame)
      frames.push_back(at(std::min(span_.from + frame / animation::frame_rate, match_.seconds())));
    return frames;
  }

  Json events() const {
    Json events = Json::array();
    for (const TrackedEvent& event : match_.events) {
      const double time = match_.time_of(event.frame) - span_.from;
      if (time >= 0 && time <= span_.seconds)
        events.push_back({{"time", time}, {"name", label_of(match_, event)}});
    }
    return events;
  }

  std::size_t add_child(std::size_t parent, Json node) {
    const std::size_t child = file_.add("nodes", std::move(node));
    file_.document["nodes"][parent]["children"].push_back(child);
    return child;
  }

  std::size_t add_model(const char* name, const Model& model) {
    return add_child(0, {{"name", name},
                         {"mesh", file_.add_painted(file_.primitive_of(model.mesh, false), model.texture)}});
  }

  void add_body() {
    body_ = file_.primitive_of(body_mesh(match_), true);
    Values matrices;
    for (const animation::Bone& bone : bones) {
      const glm::mat4 binding = glm::translate(glm::mat4(1), glm::vec3(-rest_joints()[bone.from]));
      matrices.insert(matrices.end(), glm::value_ptr(binding), glm::value_ptr(binding) + 16);
    }
    bindings_ = file_.add_floats(matrices, "MAT4", 16);
  }

  void add_camera(Json node, const std::function<std::optional<Camera>(double)>& at) {
    const std::vector<Camera> frames = held(each_frame(at));
    const Json lens{{"yfov", frames[0].view_angle}, {"znear", frames[0].nearest}, {"zfar", furthest_seen}};
    node["camera"] = file_.add("cameras", {{"type", "perspective"}, {"perspective", lens}});
    const std::size_t index = add_child(0, std::move(node));
    animate(index, "translation", frames, [](const Camera& camera) { return camera.eye; });
    animate(index, "rotation", frames, [](const Camera& camera) { return camera.turn(); });
  }

  /// glTF cannot hide a node, so an absent one shrinks to nothing.
  void follow(std::size_t node, const auto& frames, const auto& place_of) {
    animate(node, "translation", held(frames), place_of);
    if (std::ranges::all_of(frames, [](const auto& frame) { return frame.has_value(); })) return;
    animate(node, "scale", frames, [](const auto& frame) { return Vec3(frame ? 1 : 1e-4); }, "STEP");
  }

  void animate(std::size_t node, const char* path, const auto& frames, const auto& value_of,
               const char* between = "LINEAR") {
    Values numbers;
    for (const auto& frame : frames)
      std::ranges::copy(numbers_of(value_of(frame)), std::back_inserter(numbers));
    const std::size_t width = numbers.size() / frames.size();
    file_.document["nodes"][node][path] = Values(numbers.begin(), numbers.begin() + static_cast<long>(width));
    animation_["channels"].push_back(
        {{"sampler", animation_["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    animation_["samplers"].push_back(
        {{"input", clock_},
         {"interpolation", between},
         {"output", file_.add_floats(numbers, width == 4 ? "VEC4" : "VEC3", width)}});
  }

  const Tracking& match_;
  Span span_;
  Troupe troupe_;
  GltfWriter file_;
  Values times_;
  std::size_t clock_ = 0;
  std::size_t bindings_ = 0;
  Json scene_;
  Json body_;
  Json animation_{{"name", "play"}};
};

}  // namespace

std::string glb_of(const Footage& footage, const animation::Motion& motion, Span span,
                   const Progress& progress) {
  if (span.seconds > longest_gltf_seconds)
    throw Refusal(formatted("a 3D clip lasts at most {} s; choose one with --from and --seconds",
                            longest_gltf_seconds));
  Export file(footage, motion, span);
  const std::size_t players = footage.match->players.size();
  for (std::size_t player = 0; player < players; ++player) {
    file.add_player(player);
    if (progress) progress((player + 1.0) / static_cast<double>(players));
  }
  return file.finish();
}

}  // namespace understudy
