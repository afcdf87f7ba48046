#include "datasets/words.hpp"

#include "common/refusal.hpp"
#include "datasets/toml.hpp"

namespace understudy {
namespace {

class Reader {
 public:
  Reader(std::string source, const Schema* schema) : source_(std::move(source)), schema_(schema) {}

  Words read(const toml::table& table) const {
    Words words;
    const std::map<std::string_view, Words::Names*> names{{"labels", &words.labels},
                                                          {"units", &words.units},
                                                          {"actions", &words.actions},
                                                          {"landmarks", &words.landmarks}};
    for (const auto& [key, value] : table) {
      if (const auto found = names.find(key.str()); found != names.end()) {
        for (const auto& [name, said] : as<toml::table>(value, key, "a table"))
          (*found->second)[known(name.str())] = text(said, name);
      } else if (key == "places") {
        words.places = phrases(value, key);
      } else if (key == "circumstances") {
        for (const toml::node& group : as<toml::array>(value, key, "a list of lists"))
          words.circumstances.push_back(phrases(group, key));
      } else if (key == "directions") {
        const auto& four = as<toml::array>(value, key, "a list");
        if (four.size() != words.directions.size()) refuse("'directions' must name +x, +y, -x and -y");
        for (std::size_t at = 0; at < four.size(); ++at) words.directions[at] = text(four[at], key);
      } else if (key == "middle") {
        words.middle = number(value, key);
      } else if (key == "idle") {
        words.idle = text(value, key);
      } else {
        refuse("the key " + in_quotes(key.str()) +
               " is unknown here; choose from labels, units, actions, landmarks, places, circumstances, "
               "directions, middle and idle");
      }
    }
    return words;
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const { throw Refusal(source_ + ": words: " + cause); }

  template <class T>
  const T& as(const toml::node& node, std::string_view key, std::string_view wanted) const {
    if (!node.is<T>()) refuse(formatted("'{}' must be {}", key, wanted));
    return *node.as<T>();
  }
  std::string text(const toml::node& node, std::string_view key) const {
    return as<toml::value<std::string>>(node, key, "text in quotes").get();
  }
  double number(const toml::node& node, std::string_view key) const {
    if (!node.is_number()) refuse(formatted("'{}' must have numbers", key));
    return node.value_or(0.0);
  }
  std::string known(std::string_view name) const {
    if (schema_ != nullptr && schema_->sensor(name) == nullptr && schema_->actuator(name) == nullptr)
      refuse("there is no sensor or actuator " + in_quotes(name));
    return std::string(name);
  }

  Words::Range range(std::string_view key, const toml::node& value) const {
    Words::Range range;
    std::string_view name = key;
    for (std::size_t component = 0; const char* suffix : {".x", ".y", ".z"}) {
      if (key.ends_with(suffix)) range.component = component;
      ++component;
    }
    if (range.component) name.remove_suffix(2);
    range.sensor = known(name);
    if (value.is_string()) {
      range.category = text(value, key);
      const Sensor* sensor = schema_ != nullptr ? schema_->sensor(name) : nullptr;
      if (sensor != nullptr && std::ranges::count(sensor->categories, range.category) == 0)
        refuse(in_quotes(name) + " has no category " + in_quotes(range.category));
    } else if (value.is_boolean()) {
      range.low = range.high = value.value_or(false) ? 1 : 0;
    } else {
      const auto& ends = as<toml::array>(value, key, "[least, most], a category, true or false");
      if (ends.size() != 2) refuse(formatted("'{}' must be [least, most]", key));
      range.low = number(ends[0], key);
      range.high = number(ends[1], key);
    }
    return range;
  }

  Words::Phrases phrases(const toml::node& list, std::string_view key) const {
    Words::Phrases all;
    for (const toml::node& entry : as<toml::array>(list, key, "a list")) {
      Words::Phrase& phrase = all.emplace_back();
      for (const auto& [name, value] :
           as<toml::table>(entry, key, R"(made of tables, such as {name = "in the pit lane"})")) {
        if (name == "name") {
          phrase.name = text(value, name);
        } else {
          phrase.when.push_back(range(name.str(), value));
        }
      }
      if (phrase.name.empty()) refuse(formatted("each of '{}' needs a 'name'", key));
    }
    return all;
  }

  std::string source_;
  const Schema* schema_;
};

}  // namespace

Words Words::parse(std::string_view toml, const std::string& source, const Schema* schema) {
  try {
    return Reader(source, schema).read(toml::parse(toml));
  } catch (const toml::parse_error& error) {
    throw Refusal(source + ": words: this is not valid TOML: " + std::string(error.description()));
  }
}

}  // namespace understudy
