// FIFA's EPTS format, in which the metadata says how each line is split and whose number each field is.
#include "common/text.hpp"
#include "datasets/soccer/documents.hpp"
#include "datasets/soccer/formats.hpp"

namespace understudy::soccer_files {
namespace {

/// A field of a line: a number, or more fields.
struct Field {
  enum class Is : std::uint8_t { ignored, coordinate, split };

  Is is = Is::ignored;
  std::size_t mover = 0;  ///< A player, or after them the ball.
  std::size_t axis = 0;
  char separator = 0;
  std::vector<Field> parts;
};

struct Layout {
  std::map<int, Field> lines;  ///< By their first frame. Substitutions change them.
  std::map<int, int> periods;  ///< The same.
};

const char* parameter(pugi::xml_node parent, const char* name) {
  const std::string query = formatted(".//ProviderParameter[Name='{}']/Value", name);
  return parent.select_node(query.c_str()).node().child_value();
}

void read_players(const pugi::xml_document& document, RawMatch& raw) {
  const pugi::xpath_node_set teams = document.select_nodes("//Teams/Team");
  if (teams.size() != 2) throw Refusal("<Teams> must list two teams");
  const std::string_view local = document.select_node("//Score").node().attribute("idLocalTeam").value();
  const std::size_t home = teams[1].node().attribute("id").value() == local && !local.empty() ? 1 : 0;
  raw.teams = {teams[home].node().child_value("Name"), teams[1 - home].node().child_value("Name")};
  for (const pugi::xpath_node found : document.select_nodes("//Players/Player")) {
    const pugi::xml_node player = found.node();
    const std::string_view team = player.attribute("teamId").value();
    raw.players.push_back({player.attribute("id").value(), player.child_value("Name"),
                           player.child_value("ShirtNumber"), parameter(player, "position_type"),
                           team == teams[home].node().attribute("id").value() ? 0 : 1});
  }
}

Axes axes_of(const pugi::xml_document& document) {
  const std::string unit = lower_case(document.select_node("//Channel[@id='x']/Unit").node().child_value());
  if (unit == "normalized") return {Axes::Unit::fraction, Axes::Origin::top_left};
  if (unit == "cm" || unit.starts_with("centimet")) return {Axes::Unit::centimetres};
  if (unit == "m" || unit.starts_with("met")) return {};
  throw Refusal(formatted("the <Unit> of channel x is {}; it must be normalized, m or cm", in_quotes(unit)));
}

Field field_of(pugi::xml_node node, pugi::xml_node channels, const RawMatch& raw, int depth = 0) {
  constexpr int deepest = 8;
  const std::string_view kind = node.name();
  if (kind == "StringRegister") return {};
  if (kind == "PlayerChannelRef" || kind == "BallChannelRef") {
    std::size_t mover = raw.players.size();
    if (kind == "PlayerChannelRef") {
      const char* id = node.attribute("playerChannelId").value();
      node = channels.find_child_by_attribute("id", id);
      mover = std::ranges::find(raw.players, node.attribute("playerId").value(), &RawPlayer::id) -
              raw.players.begin();
      if (mover == raw.players.size())
        throw Refusal(formatted("channel {} belongs to no <Player>", in_quotes(id)));
    }
    const std::string_view axis = node.attribute("channelId").value();
    if (axis != "x" && axis != "y" && axis != "z") return {};
    return {Field::Is::coordinate, mover, static_cast<std::size_t>(axis[0] - 'x')};
  }
  if (depth == deepest) throw Refusal(formatted("<SplitRegister> is nested more than {} deep", deepest));
  Field split{.is = Field::Is::split, .separator = *node.attribute("separator").value()};
  for (const pugi::xml_node part : node.children())
    split.parts.push_back(field_of(part, channels, raw, depth + 1));
  return split;
}

Layout read_layout(const pugi::xml_document& document, RawMatch& raw) {
  const auto given = [&](const char* path) {
    const auto number =
        parse_number(document.select_node(formatted("//{}", path).c_str()).node().child_value());
    if (!number) throw Refusal(formatted("it needs a number in <{}>", path));
    return *number;
  };
  raw.frame_rate = given("FrameRate");
  const auto [width, length] = std::minmax({given("FieldSize/Width"), given("FieldSize/Height")});
  raw.pitch = {length, width};
  raw.axes = axes_of(document);
  read_players(document, raw);
  Layout layout;
  for (const pugi::xpath_node found : document.select_nodes("//DataFormatSpecification")) {
    layout.lines[found.node().attribute("startFrame").as_int()] =
        field_of(found.node(), document.select_node("//PlayerChannels").node(), raw);
  }
  if (layout.lines.empty()) throw Refusal("it needs a <DataFormatSpecification>");
  for (int period = 1; const char* half : {"first_half_start", "second_half_start", "first_extra_half_start",
                                           "second_extra_half_start"}) {
    if (const std::optional<double> frame = parse_number(parameter(document, half)))
      layout.periods[whole_number(frame, half)] = period;
    ++period;
  }
  if (layout.periods.empty()) layout.periods[0] = 1;
  return layout;
}

using Reading = std::array<std::optional<double>, 3>;

void read_field(std::string_view text, const Field& field, std::vector<Reading>& readings) {
  if (field.is == Field::Is::coordinate) readings[field.mover][field.axis] = number_in(text);
  for (const Field& part : field.parts) read_field(take_field(text, field.separator), part, readings);
}

const auto& in_force(const auto& by_first_frame, int frame) {
  const auto after = by_first_frame.upper_bound(frame);
  return (after == by_first_frame.begin() ? after : std::prev(after))->second;
}

}  // namespace

void read_epts(const MatchFiles& files, RawMatch& raw, const Progress& progress) {
  Layout layout;
  read_xml(*files.metadata, [&](const pugi::xml_document& document) { layout = read_layout(document, raw); });
  std::vector<Reading> readings;
  read_lines(
      files.tracking,
      [&](std::string_view line) {
        const int frame = whole_number(number_in(line.substr(0, line.find(':'))), "the frame");
        const Field& whole = in_force(layout.lines, frame);
        if (std::ranges::count(line, whole.separator) + 1 < std::ssize(whole.parts))
          throw Refusal("it is cut short");
        readings.assign(raw.players.size() + 1, {});
        read_field(line, whole, readings);
        for (std::size_t mover = 0; const auto& [x, y, z] : readings) {
          RawTrail& trail = mover < raw.players.size() ? raw.players[mover++].trail : raw.ball;
          trail.add({in_force(layout.periods, frame), frame}, x, y, z);
        }
      },
      progress);
}

}  // namespace understudy::soccer_files
