#include "render/solid/gltf_writer.hpp"

#include "core/archive.hpp"
#include "datasets/json.hpp"
#include "render/paint.hpp"

namespace understudy {
namespace {

// glTF uses OpenGL's numbers.
constexpr int unsigned_byte = 5121;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;
constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;
constexpr int clamp_to_edge = 33071;

template <class Number>
std::string_view bytes_of(std::span<const Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

void pad(std::string& bytes, char filler) {
  bytes.append((4 - bytes.size() % 4) % 4, filler);
}

}  // namespace

std::size_t GltfWriter::add(const char* list, Json item) {
  document[list].push_back(std::move(item));
  return document[list].size() - 1;
}

std::size_t GltfWriter::add_view(std::string_view bytes, int target) {
  Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
  if (target != 0) view["target"] = target;
  pad(buffer_.append(bytes), '\0');
  return add("bufferViews", std::move(view));
}

std::size_t GltfWriter::add_floats(std::span<const float> numbers, const char* type, std::size_t width,
                                   bool vertices) {
  Values least(width, INFINITY);
  Values most(width, -INFINITY);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    least[index % width] = std::min(least[index % width], numbers[index]);
    most[index % width] = std::max(most[index % width], numbers[index]);
  }
  return add("accessors", {{"bufferView", add_view(bytes_of(numbers), vertices ? vertex_buffer : 0)},
                           {"componentType", single_float},
                           {"type", type},
                           {"count", numbers.size() / width},
                           {"min", least},
                           {"max", most}});
}

GltfWriter::Json GltfWriter::primitive_of(const Mesh& mesh, bool skinned) {
  Values positions;
  Values normals;
  Values uvs;
  Values weights;
  std::vector<std::uint32_t> joints;  // Four bytes each, of which the first is the bone.
  for (const auto& [position, normal, uv, bone] : mesh.vertices) {
    positions.insert(positions.end(), {position.x, position.y, position.z});
    normals.insert(normals.end(), {normal.x, normal.y, normal.z});
    uvs.insert(uvs.end(), {uv.x, uv.y});
    weights.insert(weights.end(), {1, 0, 0, 0});
    joints.push_back(bone);
  }
  Json attributes{{"POSITION", add_floats(positions, "VEC3", 3, true)},
                  {"NORMAL", add_floats(normals, "VEC3", 3, true)},
                  {"TEXCOORD_0", add_floats(uvs, "VEC2", 2, true)}};
  const auto add_whole = [&](std::span<const std::uint32_t> numbers, int target, int component,
                             const char* type) {
    return add("accessors", {{"bufferView", add_view(bytes_of(numbers), target)},
                             {"componentType", component},
                             {"type", type},
                             {"count", numbers.size()}});
  };
  if (skinned) {
    attributes["JOINTS_0"] = add_whole(joints, vertex_buffer, unsigned_byte, "VEC4");
    attributes["WEIGHTS_0"] = add_floats(weights, "VEC4", 4, true);
  }
  return {{"attributes", attributes},
          {"indices", add_whole(mesh.triangles, index_buffer, unsigned_int, "SCALAR")}};
}

std::size_t GltfWriter::add_painted(Json primitive, const Texture& texture) {
  if (!document.contains("samplers")) add("samplers", {{"wrapS", clamp_to_edge}, {"wrapT", clamp_to_edge}});
  const std::size_t image = add("images", {{"bufferView", add_view(png_of(texture.scene, texture.size), 0)},
                                           {"mimeType", "image/png"}});
  const Json paint{{"index", add("textures", {{"source", image}, {"sampler", 0}})}};
  primitive["material"] =
      add("materials", {{"pbrMetallicRoughness", {{"baseColorTexture", paint}, {"metallicFactor", 0}}}});
  return add("meshes", {{"primitives", Json::array({primitive})}});
}

std::string GltfWriter::glb() const {
  Json whole = document;
  whole["buffers"].push_back({{"byteLength", buffer_.size()}});
  std::string text = json_text(whole);
  pad(text, ' ');
  const auto word = [](std::size_t number) { return serialised(static_cast<std::uint32_t>(number)); };
  const std::string chunks =
      word(text.size()) + "JSON" + text + word(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

}  // namespace understudy
