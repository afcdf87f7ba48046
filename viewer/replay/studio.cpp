#include "viewer/replay/studio.hpp"

#include <deque>

#include <glm/gtc/type_ptr.hpp>

#include "render/solid/stadium.hpp"
#include "render/solid/troupe.hpp"
#include "viewer/replay/gl.hpp"
#include "viewer/widgets/theme.hpp"

namespace understudy::viewer {
namespace {

constexpr const char* vertex_shader = R"(
uniform mat4 projection;
uniform mat4 bones[13];
uniform vec3 sun;
in vec3 position, normal;
in vec2 uv;
in float bone;
out vec2 spot;
out float light;
void main() {
  mat4 placing = bones[int(bone)];
  vec3 facing = mat3(placing) * normal;
  light = 0.7 + 0.06 * facing.z + 0.34 * max(dot(facing, sun), 0.0);
  spot = uv;
  gl_Position = projection * placing * vec4(position, 1);
})";

constexpr const char* fragment_shader = R"(
uniform sampler2D paint;
uniform vec4 tint;  // With any alpha, it stands in for the paint.
in vec2 spot;
in float light;
out vec4 colour;
void main() {
  colour = tint.a > 0.0 ? vec4(tint.rgb * light, tint.a) : vec4(texture(paint, spot).bgr * light, 1);
})";

glm::mat4 placed(Vec3 at, animation::Rotation turn = {1, 0, 0, 0}) {
  return glm::translate(glm::dmat4(1), at) * glm::mat4_cast(turn);
}

struct Painted {
  explicit Painted(const Model& model) : shape(model.mesh), paint(model.texture) {}

  gl::Shape shape;
  gl::Paint paint;
};

}  // namespace

struct Studio::Parts {
  Parts(const Stadium& stadium, const Tracking& match)
      : body(body_mesh(match)),
        ground(stadium.ground),
        props(stadium.props),
        stands(stadium.stands),
        ball(stadium.ball) {}

  void project(const glm::mat4& projection) const {
    glUniformMatrix4fv(program["projection"], 1, GL_FALSE, glm::value_ptr(projection));
  }
  void tint(Colour colour) const {
    const ImVec4 shares = unpacked(colour);
    glUniform4f(program["tint"], shares.x, shares.y, shares.z, shares.w);
  }
  void draw(const Painted& model, const glm::mat4& placing = glm::mat4(1)) const {
    glUniformMatrix4fv(program["bones"], 1, GL_FALSE, glm::value_ptr(placing));
    model.paint.use();
    model.shape.draw();
  }
  void draw(const Shot::Body& one) const {
    const animation::Joints joints = one.pose.joints();
    std::array<glm::mat4, animation::bone_count> placings{};
    for (std::size_t bone = 0; bone < placings.size(); ++bone) {
      const std::size_t joint = animation::bones[bone].from;
      placings[bone] = placed(joints[joint], one.pose.turns[bone]) * placed(-animation::rest_joints()[joint]);
    }
    glUniformMatrix4fv(program["bones"], placings.size(), GL_FALSE, glm::value_ptr(placings[0]));
    kits[one.player].use();
    body.draw();
  }
  void draw_solids(const Shot& shot, std::optional<std::size_t> unseen) const {
    draw(props);
    for (const Shot::Body& one : shot.bodies) {
      if (!one.ghost && one.player != unseen) draw(one);
    }
    // It turns with its place, which looks like rolling and needs no memory.
    if (shot.ball)
      draw(ball, placed(*shot.ball, animation::Rotation(Vec3(-shot.ball->y, shot.ball->x, 0) * 2.0)));
  }

  gl::Program program{vertex_shader, fragment_shader};
  gl::Target target;
  gl::Shape body;
  std::deque<gl::Paint> kits;
  Painted ground, props, stands, ball;
};

glm::mat4 Shot::projection(double aspect) const {
  return glm::perspective(camera.view_angle, aspect, camera.nearest, furthest_seen) *
         glm::lookAt(camera.eye, camera.target, camera.up);
}

Studio::Studio(const Footage& footage) : parts_(std::make_unique<Parts>(Stadium(footage), *footage.match)) {
  for (const TrackedPlayer& player : footage.match->players) parts_->kits.emplace_back(kit_of(player));
}

Studio::~Studio() = default;

ImTextureID Studio::draw(const Shot& shot, glm::ivec2 size) {
  Parts& parts = *parts_;
  const glm::mat4 projection = shot.projection(1.0 * size.x / size.y);
  const ImVec4 sky = unpacked(sky_colour);
  parts.target.begin(size);
  glClearColor(sky.x, sky.y, sky.z, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  parts.program.use();
  glUniform3fv(parts.program["sun"], 1, glm::value_ptr(glm::vec3(towards_the_sun)));
  parts.project(projection);
  parts.tint({});
  glEnable(GL_DEPTH_TEST);
  parts.draw(parts.ground);

  // Shadows are the solids again, flattened along the sun's rays. The stencil darkens each pixel only once.
  glm::mat4 flatten(1);
  flatten[2] = glm::vec4(-Vec2(towards_the_sun) / towards_the_sun.z, 0, 0);
  glDisable(GL_DEPTH_TEST);
  for (const GLenum feature : {GL_STENCIL_TEST, GL_BLEND, GL_CULL_FACE}) glEnable(feature);
  glStencilFunc(GL_EQUAL, 0, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  parts.project(projection * flatten);
  parts.tint(Colour::of(0).faded(0.38));
  parts.draw_solids(shot, {});
  glDisable(GL_STENCIL_TEST);

  glEnable(GL_DEPTH_TEST);
  parts.project(projection);
  parts.tint({});
  parts.draw(parts.stands);
  parts.draw_solids(shot, shot.unseen);
  parts.tint(blend(ghost_colour, daylight_palette.ink, 0.25).faded(0.7));
  for (const Shot::Body& one : shot.bodies) {
    if (one.ghost) parts.draw(one);
  }
  for (const GLenum feature : {GL_DEPTH_TEST, GL_BLEND, GL_CULL_FACE}) glDisable(feature);
  return parts.target.end();
}

}  // namespace understudy::viewer
