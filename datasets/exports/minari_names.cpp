#include <cstdlib>
#include <optional>
#include <regex>

#include "datasets/exports/exports.hpp"

namespace understudy::exports {
namespace {

namespace fs = std::filesystem;

/// The folders from where Minari keeps its datasets down to this one, if it lies there.
std::optional<fs::path> minari_namespace(const fs::path& folder) {
  const char* chosen = std::getenv("MINARI_DATASETS_PATH");
  const fs::path parent = weakly_canonical(absolute(folder).parent_path());
  fs::path root = parent;
  for (; root.has_filename(); root = root.parent_path()) {
    std::error_code missing;
    const bool usual = root.filename() == "datasets" && root.parent_path().filename() == ".minari";
    if (usual || (chosen != nullptr && equivalent(root, chosen, missing)))
      return parent.lexically_relative(root);
  }
  for (root = parent; root.has_filename() && exists(root / "namespace_metadata.json");)
    root = root.parent_path();
  return root != parent ? std::optional(parent.lexically_relative(root)) : std::nullopt;
}

std::string minari_name(const fs::path& folder) {
  const std::string name = std::regex_replace(folder.filename().string(), std::regex("[^-\\w]"), "_");
  return std::regex_search(name, std::regex("-v\\d+$")) ? name : name + "-v0";
}

}  // namespace

std::string minari_id(const fs::path& folder) {
  return (minari_namespace(folder).value_or("") / minari_name(folder)).lexically_normal().generic_string();
}

fs::path minari_folder(const fs::path& wanted) {
  return minari_namespace(wanted) ? wanted.parent_path() / minari_name(wanted) : wanted;
}

}  // namespace understudy::exports
