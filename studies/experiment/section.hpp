#pragma once

#include "common/refusal.hpp"
#include "datasets/toml_file.hpp"

namespace understudy::experiment {

/// One table of an experiment's file. Every refusal names the line.
class Section {
 public:
  explicit Section(const toml::table& table) : table_(table) {}

  bool has(std::string_view key) const { return table_.contains(key); }
  [[noreturn]] void refuse(std::string_view key, const std::string& cause) const {
    refuse_at(has(key) ? table_.get(key)->source() : table_.source(), cause);
  }
  /// Does the work, blaming the key for any refusal.
  auto at(std::string_view key, const auto& work) const {
    try {
      return work();
    } catch (const Refusal& refusal) {
      refuse(key, refusal.what());
    }
  }

  void allow_only(const std::vector<std::string>& keys) const;
  /// Without a `usual` value, the key is required.
  std::string text(std::string_view key, const std::optional<std::string>& usual = {}) const;
  bool flag(std::string_view key) const;
  double number(std::string_view key, double usual, double least, double most) const;
  std::uint64_t count(std::string_view key, std::uint64_t usual, double least, double most) const;
  /// A list, of which one value may stand alone. Numbers must differ.
  std::vector<std::string> texts(std::string_view key) const;
  std::vector<double> numbers(std::string_view key, std::vector<double> usual, double least,
                              double most) const;
  std::vector<Section> sections(std::string_view key) const;
  const toml::table& table() const { return table_; }
  /// Its settings but these, spelled in one way.
  std::string spelled_without(const std::vector<std::string>& keys) const;

 private:
  std::vector<const toml::node*> items(std::string_view key) const;

  const toml::table& table_;
};

}  // namespace understudy::experiment
