#include "render/lettering.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include <nlohmann/json.hpp>

#include "datasets/json.hpp"

namespace understudy {
namespace {

/// In ems. The later bytes of a UTF-8 character have no width.
double advance_of(char letter) {
  const auto among = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
  if ((letter & 0xc0) == 0x80) return 0;
  if (among(" .,:;'ijl|!")) return 0.29;
  if (among("frtI()[]-/")) return 0.4;
  if (among("mwMW%@")) return 0.89;
  if (letter >= 'a' && letter <= 'z') return 0.57;
  return letter >= 'A' && letter <= 'Z' ? 0.68 : 0.62;
}

bool overlap(const Box& a, const Box& b) {
  return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

Vec2 half_size_of(const Caption& caption) {
  return {width_of(caption.text, caption.size) / 2 + 0.2 * caption.size, 0.62 * caption.size};
}

}  // namespace

std::string printable(std::string_view text) {
  using Json = nlohmann::json;
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
  return Json::parse(json_text(Json(line)));
}

double width_of(std::string_view text, double size) {
  double ems = 0;
  for (const char letter : text) ems += advance_of(letter);
  return ems * size;
}

std::string fitted(std::string_view text, double size, double width) {
  if (width_of(text, size) <= width) return std::string(text);
  std::size_t end = 0;
  for (double ems = 0.8; end < text.size() && (ems += advance_of(text[end])) * size <= width;) ++end;
  return std::string(text.substr(0, end)) + "…";
}

std::vector<std::string> wrapped(const std::string& text, double size, double width, std::size_t most_lines) {
  std::vector<std::string> lines;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (!lines.empty() &&
        (lines.size() == most_lines || width_of(lines.back() + " " + word, size) <= width)) {
      lines.back() += " " + word;
    } else {
      lines.push_back(word);
    }
  }
  for (std::string& line : lines) line = fitted(line, size, width);
  return lines;
}

std::optional<Box> Lettering::reserve(Caption& caption, std::span<const Vec2> places) {
  const Vec2 half = half_size_of(caption);
  for (const Vec2 place : places) {
    const Box box{place - half, place + half};
    if (!scene_.bounds.holds(box.low) || !scene_.bounds.holds(box.high)) continue;
    if (std::ranges::any_of(taken_, [&](const Box& taken) { return overlap(box, taken); })) continue;
    caption.at = place;
    return taken_.emplace_back(box);
  }
  return std::nullopt;
}

bool Lettering::beside(Caption caption, double radius) {
  std::array<Vec2, 8> places{{{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};
  for (Vec2& place : places) place = caption.at + place * (half_size_of(caption) + 1.01 * radius);
  if (!reserve(caption, places)) return false;
  scene_.add(std::move(caption));
  return true;
}

}  // namespace understudy
