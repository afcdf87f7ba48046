#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace understudy {

/// Which kinds of correction a coach has picked, for players under each rule.
class Choices {
 public:
  static constexpr int format_version = 1;

  /// A file that is not there yet holds none.
  static Choices load(const std::filesystem::path& file);
  void save(const std::filesystem::path& file) const;

  /// 0 to 1: how often he took this kind when it was offered, with the latest times counting most.
  double liking(const std::string& rule, const std::string& kind) const;
  void note(const std::string& rule, const std::string& kind, bool chosen);

  bool operator==(const Choices&) const = default;

 private:
  std::map<std::string, std::map<std::string, double>> likings_;
};

}  // namespace understudy
