#pragma once

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "engine/play/play.hpp"

// The parts of a play, from JSON.
namespace understudy::reading {

using Json = nlohmann::json;

inline void require(bool holds, std::string_view key, std::string_view what) {
  if (!holds) throw Refusal(formatted("'{}' must be {}", key, what));
}

inline void read(const Json& json, std::string_view key, double& number) {
  require(json.is_number(), key, "a number without quotes");
  number = json.get<double>();
}

inline void read(const Json& json, std::string_view key, std::optional<double>& number) {
  read(json, key, number.emplace());
}

inline void read(const Json& json, std::string_view key, bool& flag) {
  require(json.is_boolean(), key, "true or false");
  flag = json.get<bool>();
}

inline void read(const Json& json, std::string_view key, std::string& text) {
  require(json.is_string(), key, "text in quotes");
  text = json.get<std::string>();
}

template <int Size>
void read(const Json& json, std::string_view key, glm::vec<Size, double>& point) {
  if (!json.is_array() || json.size() != Size || !std::ranges::all_of(json, &Json::is_number)) {
    throw Refusal(formatted("'{}' has {:.40} where a point {} belongs", key, json.dump(),
                            Size == 2 ? "[x, y]" : "[x, y, height]"));
  }
  for (int axis = 0; axis < Size; ++axis) point[axis] = json[axis].get<double>();
}

void read(const Json& json, std::string_view key, WrittenStep& step);
void read(const Json& json, std::string_view key, Play::Ball& ball);
void read(const Json& json, std::string_view key, Play::Cue& cue);
void read(const Json& json, std::string_view key, Assignment& player);
void read(const Json& json, std::string_view key, TeamPlay& play);
void read(const Json& json, std::string_view key, TeamPlay::Role& role);
void read(const Json& json, std::string_view key, TeamPlay::SubTeam& sub_team);
void read(const Json& json, std::string_view key, TeamPlay::Task& task);
void read(const Json& json, std::string_view key, TeamPlay::Transition& transition);
void read(const Json& json, std::string_view key, TeamPlay::State& state);

template <class T>
void read(const Json& json, std::string_view key, std::vector<T>& items) {
  require(json.is_array(), key, "a list in square brackets");
  for (const Json& item : json) read(item, key, items.emplace_back());
}

/// The keys of one JSON object.
class Fields {
 public:
  Fields(const Json& json, std::string_view what) : json_(json) {
    if (!json.is_object()) throw Refusal(formatted("expected {} in braces, not {:.40}", what, json.dump()));
  }

  const Fields& only(std::initializer_list<std::string_view> known) const {
    for (const auto& [key, value] : json_.items()) {
      if (std::ranges::count(known, key) == 0) {
        throw Refusal(formatted("unknown key '{}'; choose {}", key, one_of(known)));
      }
    }
    return *this;
  }

  template <class T>
  const Fields& may(std::string_view key, T& value) const {
    if (json_.contains(key)) read(json_.at(key), key, value);
    return *this;
  }

  template <class T>
  const Fields& need(std::string_view key, T& value) const {
    if (!json_.contains(key)) throw Refusal(formatted("'{}' is missing", key));
    return may(key, value);
  }

 private:
  const Json& json_;
};

/// Reads its name, and puts that in front of any refusal of the rest.
void read_named(const Json& json, std::string_view what, std::string& name, const auto& read_rest) {
  const Fields fields(json, formatted("a {}", what));
  at_place(formatted("{} {:.60}", what, json.dump()), [&] { fields.need("name", name); });
  at_place(formatted("{} '{}'", what, name), [&] { read_rest(fields); });
}

inline int team_named(std::string_view written) {
  const std::string side = lower_case(trimmed(written));
  if (side == "offence" || side == "offense") return 0;
  if (side == "defence" || side == "defense") return 1;
  throw Refusal(formatted("'team' cannot be '{}'; choose offence or defence", side));
}

}  // namespace understudy::reading
