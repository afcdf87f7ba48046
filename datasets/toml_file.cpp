#include "datasets/toml_file.hpp"

#include "common/refusal.hpp"
#include "core/file.hpp"

namespace understudy {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::size_t size_limit = 1 << 16;

void check_version(const toml::node& version) {
  const std::int64_t number = version.value_exact<std::int64_t>().value_or(0);
  if (number > format_version)
    refuse_at(version.source(),
              formatted("format version {} is newer than this program reads; update Understudy", number));
  if (number != format_version) refuse_at(version.source(), "'version' must be 1");
}

}  // namespace

toml::table read_toml(const std::filesystem::path& path, std::string_view holding) {
  const std::string text = must(read_file(path, size_limit + 1));
  if (text.size() > size_limit)
    throw Refusal(formatted("{}: is over 64 KiB, which is too long for {} file", path.string(), holding));
  try {
    toml::table file = toml::parse(text, path.string());
    if (const toml::node* version = file.get("version")) check_version(*version);
    return file;
  } catch (const toml::parse_error& error) {
    refuse_at(error.source(), formatted("{}; {} file is TOML, saved as UTF-8", error.description(), holding));
  }
}

void refuse_at(const toml::source_region& place, const std::string& cause) {
  throw Refusal(formatted("{}:{}: {}", *place.path, place.begin.line, cause));
}

}  // namespace understudy
