#include "datasets/reread.hpp"

#include "datasets/files.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/recording_file.hpp"

namespace understudy {

Result<Recording> reread(const std::filesystem::path& path, const Schema& schema) {
  Error refusal;
  // A table whose columns were renamed does not fit the schema.
  for (const bool by_schema : {true, false}) {
    try {
      if (is_recording(type_of(path))) return read_recording(path);
      plain::Choices choices{.times_unused = true};
      if (by_schema) choices.schema = schema;
      const std::vector<std::filesystem::path> files = files_in({path});
      const plain::Tables tables({files.begin(), files.end()}, choices);
      Recording all{tables.schema(), {}, {}};
      for (std::size_t index = 0; index < files.size(); ++index)
        std::ranges::move(tables.read(index).recording.episodes, std::back_inserter(all.episodes));
      return all;
    } catch (const std::exception& error) {
      refusal.message = error.what();
    }
  }
  return refusal;
}

}  // namespace understudy
