#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include <catch2/catch_test_macros.hpp>
#include <sys/wait.h>

namespace understudy::test {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string pattern = (fs::temp_directory_path() / "understudy-XXXXXX").string();
  REQUIRE(mkdtemp(pattern.data()) != nullptr);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view content) const {
  fs::path file = folder_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

std::string contents(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

fs::path project_file(std::string_view name) {
  return fs::path(UNDERSTUDY_ROOT) / name;
}

fs::path shared_data(std::string_view name) {
  fs::path path = (project_file("../shared/data") / name).lexically_normal();
  if (!fs::exists(path)) {
    if (std::getenv("CI") != nullptr && std::getenv("UNDERSTUDY_WITHOUT_DATA") == nullptr)
      FAIL("CI needs " << path);
    SKIP("needs " << path);
  }
  return path;
}

ShellResult shell(const Scratch& folder, const std::string& line) {
  const Scratch streams;
  std::ostringstream script;
  script << "unset DISPLAY WAYLAND_DISPLAY; PATH=" << fs::path(UNDERSTUDY_COMMAND).parent_path() << ':'
         << project_file(".pixi/envs/peers/bin") << ":$PATH; cd " << folder.path() << " && { " << line
         << "\n} </dev/null >" << streams / "out" << " 2>" << streams / "err";
  const int status = std::system(script.str().c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(streams / "out"), contents(streams / "err")};
}

}  // namespace understudy::test
