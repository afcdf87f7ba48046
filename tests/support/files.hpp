#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace understudy::test {

/// A folder that is removed with everything in it.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::filesystem::path operator/(std::string_view name) const { return folder_ / name; }
  std::filesystem::path write(std::string_view name, std::string_view content) const;
  const std::filesystem::path& path() const { return folder_; }

 private:
  std::filesystem::path folder_;
};

std::string contents(const std::filesystem::path& file);

/// A path in the repository.
std::filesystem::path project_file(std::string_view name);

/// A path under ../shared/data. Without it the test is skipped, or fails under CI.
std::filesystem::path shared_data(std::string_view name);

struct ShellResult {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a shell line in the folder, with `understudy` on the path and `python` from the peers' environment.
ShellResult shell(const Scratch& folder, const std::string& line);

}  // namespace understudy::test
