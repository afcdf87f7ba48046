#include "playbook/editing/choices.hpp"

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "core/file.hpp"

namespace understudy {

Choices Choices::load(const std::filesystem::path& file) {
  constexpr std::size_t most_bytes = 1 << 16;
  Choices choices;
  if (std::error_code error; !std::filesystem::exists(file, error)) return choices;
  const std::string text = must(read_file(file, most_bytes));
  try {
    const auto json = nlohmann::json::parse(text);
    if (const double version = json.at("version"); version > format_version) {
      throw Refusal(
          formatted("{}: it is in format {}, and this Understudy reads format {}; update Understudy",
                    file.string(), version, format_version));
    }
    json.at("likings").get_to(choices.likings_);
  } catch (const nlohmann::json::exception&) {
    throw Refusal(
        formatted("{}: not a record of a coach's choices; delete it to start afresh", file.string()));
  }
  return choices;
}

void Choices::save(const std::filesystem::path& file) const {
  std::error_code reported_below;
  std::filesystem::create_directories(file.parent_path(), reported_below);
  const nlohmann::ordered_json json{{"version", format_version}, {"likings", likings_}};
  must(replace_file(file, json.dump(2) + "\n"));
}

double Choices::liking(const std::string& rule, const std::string& kind) const {
  const auto kinds = likings_.find(rule);
  return kinds != likings_.end() && kinds->second.contains(kind)
             ? std::clamp(kinds->second.at(kind), 0.0, 1.0)
             : 0;
}

void Choices::note(const std::string& rule, const std::string& kind, bool chosen) {
  const double before = liking(rule, kind);
  likings_[rule][kind] = (before + (chosen ? 1 : 0)) / 2;
}

}  // namespace understudy
