#include "cli/output.hpp"

#include <unistd.h>

#include "core/file.hpp"
#include "datasets/files.hpp"
#include "datasets/recording_file.hpp"
#include "datasets/refusal.hpp"

namespace understudy::cli {

namespace fs = std::filesystem;

void Output::check(const std::vector<fs::path>& inputs) const {
  if (fs::is_directory(path) || !path.has_filename())
    throw Refusal(path.string() + ": -o needs a file's name, not a folder's");
  if (access(fs::absolute(path).parent_path().c_str(), W_OK) != 0)
    throw Refusal(file_error(path, "write").message);
  if (!fs::is_regular_file(path) || fs::is_empty(path)) return;

  // The name counts too: a damaged recording may still be rescued.
  if (has_recording_name(path) || is_recording(type_of(path))) {
    if (force) return;
    throw Refusal(path.string() +
                  ": a recording is already there; choose another name, or add --force to replace it");
  }
  // Of a folder, only the tables are at risk; and a folder of plays has none.
  std::vector<fs::path> at_risk = inputs;
  if (!has_table_name(path))
    std::erase_if(at_risk, [](const fs::path& input) { return fs::is_directory(input); });
  for (const fs::path& input : files_in(at_risk)) {
    if (fs::equivalent(input, path))
      throw Refusal(path.string() + ": this is one of the inputs; give -o another name");
  }
}

void Output::save(const RecordingStream& recording) const {
  const StdioFile lock = lock_folder_of(path);
  check();
  write_recording(path, recording);
}

void add_output_options(CLI::App& command, Output& output, const std::string& description) {
  command.add_option("-o,--output", output.path, description)->required();
  command.add_flag("--force", output.force, "Replace a recording that is already there");
}

}  // namespace understudy::cli
