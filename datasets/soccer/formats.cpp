#include "datasets/soccer/formats.hpp"

#include "common/refusal.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/files.hpp"

namespace understudy::soccer_files {
namespace {

bool is_whole(std::optional<double> number) {
  return number && std::abs(*number) < 1e9 && *number == std::round(*number);
}

/// The ASCII among a file's first bytes, in lower case. That is enough to know a format by, in any encoding.
std::string ascii_start_of(const fs::path& file, std::size_t bytes) {
  std::string start = lower_case(ByteStream(file).read(bytes));
  std::erase_if(start, [](unsigned char byte) { return byte == 0 || byte > 127; });
  return start;
}

/// Its first frame has a ball that is dead or alive, or has nothing at all.
bool starts_as_tracab(std::string_view start) {
  if (!parse_number(trimmed(take_field(start, ':')))) return false;
  const bool nobody = take_field(start, ':').size() <= 1;
  const std::string_view ball = take_field(start, ':');
  const auto says = [&](std::string_view word) { return ball.find(word) != std::string_view::npos; };
  return (nobody && ball == ";") || (ball.ends_with(';') && (says(",alive") || says(",dead")));
}

Format table_format_of(const fs::path& file) {
  if (type_of(file) != FileType::other || fs::is_empty(file)) return Format::none;
  const Table table(file);
  if (is_metrica(table)) return Format::metrica;
  if (is_wide_table(table)) return Format::wide_table;
  if (is_long_table(table)) return Format::long_table;
  return is_vest_table(table) ? Format::vests : Format::none;
}

}  // namespace

bool names_actions(const Table& table) {
  return exists(schema_beside(table.path())) ||
         std::ranges::any_of(table.columns(),
                             [](const std::string& name) { return lower_case(name).starts_with("action"); });
}

Format format_of(const fs::path& file) {
  const std::string ending = extension_of(file);
  if (is_of_unread_vendor(file)) return Format::unread;
  if (ending == ".jsonl")
    return mentions(file, ending, "\"player_data\"") ? Format::skillcorner : Format::none;
  if (ending != ".dat" && ending != ".txt")
    return has_table_name(file) ? table_format_of(file) : Format::none;
  std::string start = ascii_start_of(file, 8192);
  if (starts_as_tracab(start)) return Format::tracab;
  start = start.substr(0, 24);
  const bool numbers = start.find_first_not_of("0123456789.-,;:na \r\n") == std::string::npos;
  if (!numbers || start.find(':') >= start.find(',') || start.find(',') == std::string::npos)
    return Format::none;
  return ending == ".dat" ? Format::tracab : Format::epts;
}

bool mentions(const fs::path& file, std::string_view ending, std::string_view word) {
  return extension_of(file) == ending &&
         ascii_start_of(file, 1 << 20).find(lower_case(word)) != std::string::npos;
}

std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

std::optional<double> number_in(std::string_view field) {
  field = trimmed(field);
  const std::optional<double> number = parse_number(field);
  if (number || means_missing(field)) return number;
  throw Refusal(in_quotes(field) + " is not a number");
}

int whole_number(std::optional<double> number, std::string_view what) {
  if (!is_whole(number)) throw Refusal(formatted("{} must be a whole number", what));
  return static_cast<int>(*number);
}

int whole_number(const Row& row, std::size_t column) {
  const std::optional<double> number = row.number(column);
  if (!is_whole(number)) row.refuse(column, "must be a whole number");
  return static_cast<int>(*number);
}

void read_lines(const fs::path& file, const std::function<void(std::string_view)>& read,
                const Progress& progress) {
  refuse_utf16(file);
  ByteStream(file).for_each_line(
      [&](std::string_view line, std::size_t number) {
        try {
          read(line);
        } catch (const Refusal& refusal) {
          throw Refusal(formatted("{}: line {}: {}", file.string(), number, refusal.what()));
        }
      },
      progress);
}

}  // namespace understudy::soccer_files
