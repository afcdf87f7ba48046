#include "datasets/soccer/formats.hpp"

#include <set>

#include "datasets/byte_stream.hpp"
#include "datasets/files.hpp"
#include "datasets/format.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"

namespace understudy::soccer_files {
namespace {

/// The runs of letters, and of digits, in its name.
std::set<std::string> words_of(const fs::path& file) {
  std::set<std::string> words;
  std::string word;
  for (const unsigned char letter : lower_case(name_of_recording(file)) + " ") {
    const bool apart = std::ispunct(letter) != 0 || letter == ' ';
    if (!word.empty() && (apart || (std::isdigit(letter) == 0) !=
                                       (std::isdigit(static_cast<unsigned char>(word.back())) == 0)))
      words.insert(std::exchange(word, ""));
    if (!apart) word += static_cast<char>(letter);
  }
  return words;
}

std::size_t likeness(const fs::path& a, const fs::path& b) {
  return std::ranges::count_if(
      words_of(a), [others = words_of(b)](const std::string& word) { return others.contains(word); });
}

bool is_whole(std::optional<double> number) {
  return number && std::abs(*number) < 1e9 && *number == std::round(*number);
}

}  // namespace

Format format_of(const fs::path& file) {
  if (has_table_name(file)) {
    if (type_of(file) != FileType::other) return Format::none;
    const Table table(file);
    if (is_metrica(table)) return Format::metrica;
    if (is_wide_table(table)) return Format::wide_table;
    return is_long_table(table) ? Format::long_table : Format::none;
  }
  const std::string ending = extension_of(file);
  if (ending == ".jsonl")
    return mentions(ending, "\"player_data\"")(file) ? Format::skillcorner : Format::none;
  if (ending != ".dat" && ending != ".txt") return Format::none;
  const std::string start = ByteStream(file).read(24);
  const bool numbers = start.find_first_not_of("0123456789.-,;:Nan\xEF\xBB\xBF \r\n") == std::string::npos;
  if (!numbers || start.find(':') >= start.find(',') || start.find(',') == std::string::npos)
    return Format::none;
  return ending == ".dat" ? Format::tracab : Format::epts;
}

std::optional<fs::path> file_beside(const fs::path& tracking, const FileTest& test) {
  std::vector<fs::path> others;
  for (const fs::path& file :
       fs::directory_iterator(tracking.has_parent_path() ? tracking.parent_path() : ".")) {
    if (fs::is_regular_file(file) && !file.filename().string().starts_with('.') &&
        file.filename() != tracking.filename())
      others.push_back(file);
  }
  std::ranges::sort(others);
  const Format format = format_of(tracking);
  const auto spoken_for = [&](const fs::path& file) {
    return std::ranges::any_of(others, [&](const fs::path& rival) {
      return rival != file && likeness(rival, file) > likeness(tracking, file) &&
             extension_of(rival) == extension_of(tracking) && format_of(rival) == format &&
             (format != Format::metrica || metrica_team(rival) == metrica_team(tracking));
    });
  };
  std::map<std::size_t, std::vector<std::string>> by_likeness;
  for (const fs::path& file : others) {
    if (test(file) && !spoken_for(file)) by_likeness[likeness(tracking, file)].push_back(file.string());
  }
  if (by_likeness.empty()) return {};
  const std::vector<std::string>& best = by_likeness.rbegin()->second;
  if (best.size() == 1) return best.front();
  throw Refusal(formatted("{}: any of {} could belong to it; give each match a folder of its own",
                          tracking.string(), listed(best, 4)));
}

FileTest mentions(std::string ending, std::string_view word) {
  return [ending = std::move(ending), word = lower_case(word)](const fs::path& file) {
    return extension_of(file) == ending &&
           lower_case(ByteStream(file).read(1 << 20)).find(word) != std::string::npos;
  };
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
