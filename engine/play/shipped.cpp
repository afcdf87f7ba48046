#include "engine/play/shipped.hpp"

#include "common/refusal.hpp"
#include "datasets/files.hpp"
#include "engine/play/file.hpp"

namespace understudy {

std::vector<std::string> shipped_team_plays() {
  std::vector<std::string> names;
  for (const ShippedFile& file : shipped_files()) {
    if (file.folder == team_play_folder)
      names.emplace_back(file.name.substr(0, file.name.size() - play_suffix.size()));
  }
  return names;
}

Play shipped_team_play(const std::string& name) {
  for (const ShippedFile& file : shipped_files()) {
    if (file.folder == team_play_folder && file.name == name + std::string(play_suffix))
      return parse_play(file.text);
  }
  throw Refusal(formatted("there is no team play '{}'; choose {}", name, one_of(shipped_team_plays())));
}

}  // namespace understudy
