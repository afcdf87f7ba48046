#include "core/naming.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace understudy {
namespace {

/// The last parts of the path.
std::string end_of_path(const std::filesystem::path& file, std::size_t parts) {
  const std::string whole = file.generic_string();
  std::size_t slash = whole.size();
  while (parts-- > 0 && slash != std::string::npos)
    slash = slash == 0 ? std::string::npos : whole.rfind('/', slash - 1);
  return whole.substr(slash + 1);
}

}  // namespace

std::string without_data_extension(const std::filesystem::path& file) {
  constexpr std::array extensions{".h5",   ".hdf5",  ".journal", ".demo",   ".csv",   ".tsv",     ".parquet",
                                  ".json", ".jsonl", ".npz",     ".ndjson", ".arrow", ".feather", ".txt"};
  std::filesystem::path bare = file;
  if (bare.extension() == ".gz") bare.replace_extension();
  std::string extension = bare.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return (std::ranges::count(extensions, extension) > 0 ? bare.replace_extension() : file).generic_string();
}

std::vector<std::string> names_apart(const std::vector<std::filesystem::path>& namesakes) {
  constexpr std::size_t deepest = 64;
  std::vector<std::string> names;
  for (std::size_t parts = 1; parts <= deepest; ++parts) {
    for (const bool extension : {false, true}) {
      names.clear();
      bool apart = true;
      for (const std::filesystem::path& namesake : namesakes) {
        std::error_code no_folder;
        const std::filesystem::path file = absolute(namesake, no_folder).lexically_normal();
        std::string name =
            end_of_path(extension ? file.generic_string() : without_data_extension(file), parts);
        apart = apart && std::ranges::count(names, name) == 0;
        names.push_back(std::move(name));
      }
      if (apart) return names;
    }
  }
  return names;
}

bool could_name(std::string_view name, const std::filesystem::path& file) {
  const std::size_t parts = 1 + std::ranges::count(name, '/');
  return name == end_of_path(file, parts) || name == end_of_path(without_data_extension(file), parts);
}

}  // namespace understudy
