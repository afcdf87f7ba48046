#pragma once

#include <map>
#include <optional>

#include "core/episode.hpp"

namespace understudy {

/// The label of a recording or policy that holds its `[words]`, as TOML.
inline constexpr const char* words_label = "words";

/// How a schema's sensors and actions are put to people. docs/schema.md gives the keys.
struct Words {
  /// Of a number or one component of a vector. For a whole position or a list it is of the distance from the
  /// agent to it, or to the nearest in it.
  struct Range {
    std::string sensor;
    std::optional<std::size_t> component;
    double low = 0;
    double high = 0;
    std::string category;  ///< In place of the numbers.
  };
  struct Phrase {
    std::string name;
    std::vector<Range> when;
  };
  /// The first that holds is said.
  using Phrases = std::vector<Phrase>;
  using Names = std::map<std::string, std::string, std::less<>>;

  /// `source` is what messages call the text. Given a schema, it refuses a name that is not in it.
  static Words parse(std::string_view toml, const std::string& source, const Schema* schema = nullptr);

  Names labels, units;
  Names actions;    ///< For each actuator, such as "passes {}". The braces stand for where to.
  Names landmarks;  ///< For each position, what aiming at it is called, such as "to the ball".
  Phrases places;
  std::vector<Phrases> circumstances;
  std::vector<std::string> directions{"forward", "left", "back", "right"};  ///< +x, +y, -x and -y.
  std::optional<double> middle;  ///< The y towards which is "inside".
  std::string idle = "holds his place";
};

}  // namespace understudy
