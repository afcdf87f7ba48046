#include "cli/output.hpp"

#include <unistd.h>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/files.hpp"
#include "datasets/inputs.hpp"

namespace understudy::cli {

namespace fs = std::filesystem;

void Output::check(const Successor& successor, const std::vector<fs::path>& inputs) const {
  check_place(inputs);
  must(check_replacing(path, successor, force));
}

void Output::check_place(const std::vector<fs::path>& inputs) const {
  if (fs::is_directory(path) || !path.has_filename())
    throw Refusal(path.string() + ": the output needs a file's name, not a folder's");
  if (access(fs::absolute(path).parent_path().c_str(), W_OK) != 0)
    throw Refusal(file_error(path, "write").message);
  if (!fs::is_regular_file(path) || fs::is_empty(path)) return;
  // A recording may be filtered in place.
  if (has_recording_name(path) || is_recording(type_of(path))) return;
  // Of a folder, only the tables are at risk; and a folder of plays has none.
  std::vector<fs::path> at_risk = inputs;
  if (!has_table_name(path))
    std::erase_if(at_risk, [](const fs::path& input) { return fs::is_directory(input); });
  for (const fs::path& input : files_in(at_risk)) {
    if (fs::equivalent(input, path))
      throw Refusal(path.string() + ": saving would replace one of the inputs; choose another name");
  }
}

void Output::save(Policy policy, const std::vector<fs::path>& inputs) const {
  policy.comes_from(inputs);
  must(policy.save(path, force, reread));
}

void add_output_options(Command& command, Output& output, const std::string& description) {
  command.required("-o,--output", output.path, description);
  add_force_option(command, output);
}

void add_force_option(Command& command, Output& output) {
  command.flag("--force", output.force.given, "Replace a file even if that loses what it holds");
}

}  // namespace understudy::cli
