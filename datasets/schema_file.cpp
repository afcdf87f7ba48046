#include "datasets/schema_file.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/categories.hpp"
#include "datasets/toml.hpp"
#include "datasets/words.hpp"

namespace understudy {
namespace {

constexpr std::size_t max_file_bytes = 16 << 20;

[[noreturn]] void refuse(const toml::source_region& place, const std::string& cause) {
  throw Refusal((place.path ? *place.path : "schema") + ": line " + std::to_string(place.begin.line) + ": " +
                cause);
}

/// A value in the file, with the key that it stands under.
struct Entry {
  const toml::node& node;
  std::string_view key;

  [[noreturn]] void must_be(const std::string& wanted) const {
    refuse(node.source(), "'" + std::string(key) + "' must be " + wanted);
  }
};

void read(const Entry& entry, std::string& text) {
  if (!entry.node.is_string()) entry.must_be("text in quotes");
  text = entry.node.ref<std::string>();
}

void read(const Entry& entry, bool& truth) {
  if (!entry.node.is_boolean()) entry.must_be("true or false");
  truth = entry.node.ref<bool>();
}

void read(const Entry& entry, std::uint32_t& count) {
  const std::int64_t value = entry.node.value_exact<std::int64_t>().value_or(-1);
  if (!std::in_range<std::uint32_t>(value)) entry.must_be("a whole number, 0 or more");
  count = static_cast<std::uint32_t>(value);
}

void read(const Entry& entry, float& number) {
  number = static_cast<float>(entry.node.value_or<double>(absent));
  if (!std::isfinite(number)) entry.must_be("a finite number");
}

void read(const Entry& entry, Kind& kind) {
  std::vector<std::string> names;
  for (kind = Kind::number; kind <= Kind::degrees; kind = static_cast<Kind>(static_cast<int>(kind) + 1)) {
    if (same_ignoring_case(entry.node.value_or(std::string_view()), name_of(kind))) return;
    names.emplace_back(name_of(kind));
  }
  entry.must_be("one of " + listed(names));
}

void read(const Entry& entry, std::pair<std::string, std::string>& pair) {
  const toml::array* names = entry.node.as_array();
  if (names == nullptr || names->size() != 2)
    entry.must_be(R"(a list of pairs, such as [["left", "right"]])");
  read({(*names)[0], entry.key}, pair.first);
  read({(*names)[1], entry.key}, pair.second);
}

/// A category, which may be written as a number.
struct Category {
  std::string name;
  bool numeric = false;
};

void read(const Entry& entry, Category& category) {
  category.numeric = entry.node.is_number();
  if (!category.numeric) return read(entry, category.name);
  category.name = entry.node.is_integer() ? std::to_string(entry.node.ref<std::int64_t>())
                                          : number_text(entry.node.ref<double>());
}

void read(const Entry& entry, Sensor& sensor);
void read(const Entry& entry, Actuator& actuator);

template <class T>
void read(const Entry& entry, std::vector<T>& items) {
  if (!entry.node.is_array()) entry.must_be("a list");
  for (const toml::node& item : *entry.node.as_array()) read({item, entry.key}, items.emplace_back());
}

/// A TOML table that may hold only the given keys.
class Keys {
 public:
  Keys(const Entry& entry, const std::vector<std::string>& known) : table_(entry.node.as_table()) {
    if (table_ == nullptr) entry.must_be("a table");
    for (const auto& [key, value] : *table_) {
      if (std::ranges::find(known, key.str()) != known.end()) continue;
      refuse(key.source(),
             "the key " + in_quotes(key.str()) + " is unknown here; choose from " + listed(known));
    }
  }

  const toml::node* find(std::string_view key) const { return table_->get(key); }

  template <class T>
  void may(std::string_view key, T& value) const {
    if (const toml::node* node = find(key)) read({*node, key}, value);
  }

  template <class T>
  void need(std::string_view key, T& value) const {
    if (find(key) == nullptr) refuse(table_->source(), "the key '" + std::string(key) + "' is missing");
    may(key, value);
  }

 private:
  const toml::table* table_;
};

Keys read_channel(const Entry& entry, Channel& channel, std::vector<std::string> other_keys) {
  other_keys.insert(other_keys.begin(), {"name", "kind", "size", "categories", "numeric"});
  const Keys keys(entry, other_keys);
  keys.need("name", channel.name);
  keys.need("kind", channel.kind);
  if (channel.kind == Kind::vector || channel.kind == Kind::point) channel.size = 2;
  channel.kind == Kind::array ? keys.need("size", channel.size) : keys.may("size", channel.size);
  std::vector<Category> categories;
  keys.may("categories", categories);
  for (const Category& category : categories) channel.categories.push_back(category.name);
  channel.numeric_categories = !categories.empty() && std::ranges::all_of(categories, &Category::numeric);
  keys.may("numeric", channel.numeric_categories);
  return keys;
}

void read(const Entry& entry, Sensor& sensor) {
  const Keys keys = read_channel(entry, sensor, {"optional", "anchor", "nearest", "fields"});
  keys.may("optional", sensor.optional);
  keys.may("anchor", sensor.anchor);
  keys.may("nearest", sensor.nearest);
  keys.may("fields", sensor.fields);
}

void read_rest(const Entry& entry, Actuator& actuator) {
  if (actuator.kind == Kind::category) {
    Category category;
    read(entry, category);
    const std::optional<float> index = find_category(actuator, category.name);
    if (!index) entry.must_be("one of the categories");
    actuator.rest = {*index};
  } else if (entry.node.is_boolean()) {
    actuator.rest = {entry.node.ref<bool>() ? 1.0F : 0.0F};
  } else if (entry.node.is_array()) {
    read(entry, actuator.rest);
  } else {
    read(entry, actuator.rest.emplace_back());
  }
}

void read(const Entry& entry, Actuator& actuator) {
  const Keys keys = read_channel(entry, actuator, {"list", "available_when", "tolerance", "rest", "moves"});
  keys.may("moves", actuator.moves);
  keys.may("list", actuator.list);
  keys.may("available_when", actuator.available_when);
  keys.may("tolerance", actuator.tolerance);
  if (const toml::node* rest = keys.find("rest")) read_rest({*rest, "rest"}, actuator);
}

void read(const Entry& entry, std::optional<Symmetry>& mirror) {
  const Keys keys(entry, {"axis", "about", "negate", "swap"});
  keys.may("axis", mirror.emplace().axis);
  keys.may("about", mirror->about);
  keys.may("negate", mirror->negate);
  keys.may("swap", mirror->swap);
}

std::string text_of(const toml::table& table) {
  std::ostringstream text;
  text << table;
  return text.str();
}

/// Where the schema's own check found a fault: its message starts with what it is about.
const toml::node& culprit(const toml::table& file, const std::string& message) {
  for (const std::string role : {"sensor", "actuator"}) {
    const toml::node* last = nullptr;
    for (const toml::node& channel : *file[role + "s"].as_array()) {
      const auto& name = channel.at_path("name").ref<std::string>();
      if (message.starts_with(std::string(role).append(" '").append(name).append("'"))) last = &channel;
    }
    if (last != nullptr) return *last;
  }
  for (const char* key : {"origin", "zoom", "mirror"}) {
    if (file.contains(key) && message.starts_with(std::string("the ") + key)) return *file.get(key);
  }
  return file;
}

}  // namespace

Schema parse_schema(std::string_view toml, const std::string& source) {
  toml::table file;
  try {
    file = toml::parse(toml, source);
  } catch (const toml::parse_error& error) {
    refuse(error.source(), "this is not valid TOML: " + std::string(error.description()));
  }
  if (file["version"].value_exact<std::int64_t>().value_or(0) > schema_version) {
    refuse(file.get("version")->source(),
           "the schema is of a newer version than this Understudy reads; upgrade it");
  }
  const Keys keys({file, "schema"}, {"version", "origin", "zoom", "sensors", "actuators", "mirror", "words"});
  SchemaSpec spec;
  std::uint32_t version = schema_version;
  keys.may("version", version);
  keys.need("sensors", spec.sensors);
  keys.need("actuators", spec.actuators);
  keys.may("origin", spec.origin);
  keys.may("zoom", spec.zoom);
  if (const toml::node* mirror = keys.find("mirror")) read({*mirror, "mirror"}, spec.mirror);
  const Result<Schema> schema = Schema::make(std::move(spec));
  if (!schema) refuse(culprit(file, schema.error().message).source(), schema.error().message);
  if (const toml::node* words = keys.find("words")) {
    if (!words->is_table()) Entry{*words, "words"}.must_be("a table");
    Words::parse(text_of(*words->as_table()), source, &*schema);
  }
  return *schema;
}

Schema read_schema(const std::filesystem::path& path) {
  const std::string text = must(read_file(path, max_file_bytes + 1));
  if (text.size() > max_file_bytes)
    throw Refusal(path.string() + ": it passes a schema file's limit of 16 MB");
  return parse_schema(text, path.string());
}

std::string words_in(const std::filesystem::path& path) {
  read_schema(path);
  const toml::table file = toml::parse(must(read_file(path)));
  return file.contains("words") ? text_of(*file["words"].as_table()) : "";
}

}  // namespace understudy
