#pragma once

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "common/refusal.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/files.hpp"
#include "datasets/json.hpp"
#include "datasets/tracking.hpp"

// Metadata files. Whatever `read` refuses, or fails to find in the JSON, is reported with the file's name.
namespace understudy::soccer_files {

inline constexpr std::size_t most_megabytes = 64;

void with_json(std::string_view text, const auto& read) {
  try {
    read(parse_json(text));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw Refusal(std::string(cause.substr(cause.find("] ") + 2)));
  }
}

void read_json(const std::filesystem::path& file, const auto& read) {
  refuse_utf16(file);
  const std::string text = ByteStream(file).read_rest(most_megabytes);
  at_place(file.string(), [&] { with_json(text, read); });
}

void read_xml(const std::filesystem::path& file, const auto& read) {
  const std::string text = ByteStream(file).read_rest(most_megabytes);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  at_place(file.string(), [&] {
    if (!parsed)
      throw Refusal(formatted("it is not XML at byte {}: {}", parsed.offset, parsed.description()));
    // pugixml converts UTF-16 and Latin-1, and takes any other encoding for UTF-8.
    if (parsed.encoding == pugi::encoding_utf8 && !is_utf8(text))
      throw Refusal(
          "its accented letters are in an encoding that Understudy does not read, such as windows-1252; save "
          "it as UTF-8");
    read(document);
  });
}

/// What a path of keys such as "home_team/id" leads to. It may be missing only if there is a `usual` value.
template <class T>
T value_at(const nlohmann::json& object, const std::string& path, std::optional<T> usual = std::nullopt) {
  const nlohmann::json::json_pointer pointer("/" + path);
  if (!object.contains(pointer)) return usual ? *usual : throw Refusal("key '" + path + "' not found");
  try {
    return object[pointer].get<T>();
  } catch (const nlohmann::json::type_error&) {
    throw Refusal(formatted("key '{}' must be of type {}, not {}", path, nlohmann::json(T{}).type_name(),
                            object[pointer].type_name()));
  }
}

inline Vec2 pitch_in(const nlohmann::json& metadata) {
  return {value_at<double>(metadata, "pitch_dimensions/0"), value_at<double>(metadata, "pitch_dimensions/1")};
}

inline std::array<std::string, 2> teams_in(const nlohmann::json& metadata) {
  return {value_at<std::string>(metadata, "home_team_name", "home"),
          value_at<std::string>(metadata, "away_team_name", "away")};
}

/// From a metadata.json's "attacks".
inline std::optional<bool> starts_leftward(const nlohmann::json& metadata) {
  if (!metadata.contains("attacks")) return {};
  const std::string way = lower_case(value_at<std::string>(metadata, "attacks"));
  if (way != "left" && way != "right") throw Refusal(R"("attacks" must be left or right)");
  return way == "left";
}

/// An id or a shirt number, which vendors write as text or as a number. 7.0 is "7".
inline std::string id_text(const nlohmann::json& value) {
  if (value.is_number_float()) return number_text(value.get<double>());
  return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

/// The member, or null.
inline const nlohmann::json& member(const nlohmann::json& object, const char* key) {
  static const nlohmann::json none;
  return object.contains(key) ? object[key] : none;
}

}  // namespace understudy::soccer_files
