#include "datasets/reread.hpp"

#include "datasets/files.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/recording_file.hpp"

namespace understudy {
namespace {

Recording tables_in(const std::filesystem::path& path, std::optional<Schema> schema) {
  const std::vector<std::filesystem::path> files = files_in({path});
  const plain::Tables tables({files.begin(), files.end()},
                             {.schema = std::move(schema), .times_unused = true});
  Recording all{tables.schema(), {}, {}};
  for (std::size_t index = 0; index < files.size(); ++index)
    std::ranges::move(collected(tables.read(index).recording).episodes, std::back_inserter(all.episodes));
  return all;
}

}  // namespace

Result<Recording> reread(const std::filesystem::path& path, const Schema& schema) {
  try {
    if (is_recording(type_of(path))) return read_recording(path);
    try {
      return tables_in(path, schema);
    } catch (const std::exception&) {
      // A table whose columns were renamed does not fit the schema.
      return tables_in(path, std::nullopt);
    }
  } catch (const std::exception& error) {
    return Error{error.what()};
  }
}

}  // namespace understudy
