#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

// Every reader that we wrote, for libFuzzer and for the seeded tests that stand in for it in CI.
namespace understudy::test {

struct FileReader {
  std::string name;
  std::string seed;  ///< A file that it accepts, from the project's root.
  std::function<void(const std::filesystem::path&)> read;
};

const std::vector<FileReader>& file_readers();

/// Gives a reader its seed's file with other bytes in it, among copies of the seed's neighbours.
class Feeder {
 public:
  Feeder(const FileReader& reader, const std::filesystem::path& folder);

  /// False if it was refused. Anything else that the reader throws is a fault, and passes through.
  bool accepts(std::string bytes) const;
  const std::string& seed() const { return seed_; }

 private:
  const FileReader& reader_;
  std::filesystem::path file_;
  std::string seed_;
};

}  // namespace understudy::test
