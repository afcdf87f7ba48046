#pragma once

#include <span>

#include <nlohmann/json.hpp>

#include "render/solid/model.hpp"

namespace understudy {

/// Builds a binary glTF 2.0 file. Each `add` returns the index of what it added.
class GltfWriter {
 public:
  using Json = nlohmann::json;

  std::size_t add(const char* list, Json item);
  /// An accessor. `type` is such as "VEC3".
  std::size_t add_floats(std::span<const float> numbers, const char* type, std::size_t width,
                         bool vertices = false);
  /// A primitive with no material yet.
  Json primitive_of(const Mesh& mesh, bool skinned);
  /// A mesh.
  std::size_t add_painted(Json primitive, const Texture& texture);
  std::string glb() const;

  Json document{{"asset", {{"version", "2.0"}, {"generator", "Understudy"}}}};

 private:
  std::size_t add_view(std::string_view bytes, int target);

  std::string buffer_;
};

}  // namespace understudy
