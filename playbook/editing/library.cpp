#include "playbook/editing/library.hpp"

#include <algorithm>
#include <ranges>
#include <sstream>

#include "common/refusal.hpp"
#include "datasets/files.hpp"
#include "engine/play/file.hpp"
#include "engine/play/shipped.hpp"
#include "playbook/editing/editor.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

std::string searchable(const Play& play) {
  std::string text =
      formatted("{} {} {} {} {}", play.name, play.variant_of, play.notes, play.game, listed(play.tags));
  for (const Assignment& player : play.players) {
    text += " " + player.name;
    for (const WrittenRule& rule : player.steps | std::views::join) text += " " + rule.type;
  }
  return lower_case(text);
}

bool has_tag(const Play& play, std::string_view tag) {
  return std::ranges::any_of(play.tags, [&](const std::string& own) { return same_ignoring_case(own, tag); });
}

/// By name, with each play's variants after it, and formations last.
void sort_entries(std::vector<Library::Entry>& entries) {
  std::ranges::stable_sort(entries, {}, [](const Library::Entry& entry) {
    const Play& play = entry.play;
    const bool variant = !play.variant_of.empty();
    return std::tuple(entry.is_formation(), lower_case(variant ? play.variant_of : play.name), variant,
                      lower_case(play.name));
  });
}

}  // namespace

fs::path unused_file(const fs::path& folder, std::string_view name, std::string_view suffix) {
  constexpr std::size_t longest = 100;
  std::string stem;
  for (const char letter : lower_case(name)) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool within_a_letter = (byte & 0xc0) == 0x80;
    if (stem.size() >= longest && !within_a_letter) break;
    if (byte >= 0x80 || std::isalnum(byte) != 0) {
      stem += letter;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  if (stem.empty()) stem = "untitled";
  fs::path file = folder / formatted("{}{}", stem, suffix);
  std::error_code unreadable;
  for (int number = 2; fs::exists(file, unreadable); ++number)
    file = folder / formatted("{}-{}{}", stem, number, suffix);
  return file;
}

bool Library::Entry::is_formation() const {
  return play.team_plays.empty() &&
         std::ranges::all_of(play.players, [](const Assignment& player) { return player.steps.empty(); });
}

Library Library::of(const fs::path& folder) {
  std::vector<fs::path> files = files_below(folder);
  std::erase_if(files, std::not_fn(has_play_name));
  if (files.size() > most_plays) {
    throw Refusal(
        formatted("{}: it has over {} plays; choose a folder within it", folder.string(), most_plays));
  }
  Library library;
  for (const fs::path& file : files) {
    try {
      Play play = open_play(file);
      if (play.name.empty()) play.name = file.stem().stem().string();
      library.entries.push_back({file, std::move(play)});
    } catch (const Refusal& refusal) {
      library.problems.emplace_back(refusal.what());
    }
  }
  sort_entries(library.entries);
  return library;
}

Library Library::shipped() {
  Library library;
  for (const ShippedFile& file : shipped_files()) {
    if (file.folder == team_play_folder) continue;
    library.entries.push_back({.play = at_place(file.name, [&] { return parse_play(file.text); })});
  }
  sort_entries(library.entries);
  return library;
}

Library Library::with_shipped(const fs::path& folder) {
  Library library = of(folder);
  for (Entry& entry : shipped().entries) {
    if (std::ranges::count(library.entries, entry.play, &Entry::play) == 0)
      library.entries.push_back(std::move(entry));
  }
  sort_entries(library.entries);
  return library;
}

std::vector<const Library::Entry*> Library::search(std::string_view words,
                                                   std::span<const std::string> tags) const {
  std::vector<const Entry*> found;
  for (const Entry& entry : entries) {
    const std::string text = searchable(entry.play);
    std::istringstream each(lower_case(words));
    const auto occurs = [&](const std::string& word) { return text.find(word) != std::string::npos; };
    const auto tagged = [&](const std::string& tag) { return has_tag(entry.play, tag); };
    if (std::ranges::all_of(std::views::istream<std::string>(each), occurs) &&
        std::ranges::all_of(tags, tagged)) {
      found.push_back(&entry);
    }
  }
  return found;
}

std::vector<std::string> Library::tags(std::string_view sport) const {
  std::map<std::string, int> counts;
  for (const Entry& entry : entries) {
    if (!entry.is_of(sport)) continue;
    for (const std::string& tag : entry.play.tags) ++counts[lower_case(tag)];
  }
  const auto names = std::views::keys(counts);
  std::vector<std::string> all(names.begin(), names.end());
  std::ranges::stable_sort(all, std::greater(), [&](const std::string& tag) { return counts.at(tag); });
  return all;
}

std::vector<const Library::Entry*> Library::variants_of(const Entry& entry) const {
  std::vector<const Entry*> variants;
  for (const Entry& other : entries) {
    if (&other != &entry && other.play.variant_of == entry.play.name) variants.push_back(&other);
  }
  return variants;
}

Play Library::new_variant(Play play) const {
  if (play.variant_of.empty()) play.variant_of = play.name;
  const std::string own = play.name;
  const auto taken = [&](const Entry& entry) { return entry.play.name == play.name; };
  for (int number = 2; play.name == own || std::ranges::any_of(entries, taken); ++number) {
    play.name = formatted("{} ({})", play.variant_of, number);
  }
  return play;
}

std::vector<std::string> tags_in(std::string_view text) {
  std::vector<std::string> tags;
  for (const auto part : std::views::split(text, ',')) {
    const std::string tag(trimmed(std::string_view(part.begin(), part.end())));
    if (!tag.empty() && std::ranges::count(tags, tag) == 0) tags.push_back(tag);
  }
  return tags;
}

}  // namespace understudy
