#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/episode.hpp"

// The byte layout of journals and policies. A type lists its members once, in `fields(archive, value)`, and
// that list both writes and reads it. docs/formats.md gives the layout.
namespace understudy {

static_assert(std::endian::native == std::endian::little, "the file formats are little-endian");

std::uint32_t crc32(std::string_view bytes);

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// A list whose bytes in memory are its bytes in a file.
template <class T>
concept Plain = Scalar<typename T::value_type> && !std::is_same_v<typename T::value_type, bool> &&
                requires(T list) { list.data(); };

class Writer {
 public:
  template <class... T>
  void operator()(const T&... values) {
    (put(values), ...);
  }
  /// Writes a block in place: its length, its checksum, then whatever `fill` writes.
  void block(const auto& fill) {
    const std::size_t start = open_block();
    fill();
    close_block(start);
  }
  /// What `write` writes after a signature. It is called twice, first to measure, so a large file is never
  /// moved or held twice.
  static std::string file(std::string_view signature, const std::function<void(Writer&)>& write);

  std::string bytes;

 private:
  void append(const void* data, std::size_t size);
  std::size_t open_block();
  void close_block(std::size_t start);

  template <Scalar T>
  void put(const T& value) {
    append(&value, sizeof value);
  }
  template <class T>
  void put(const T& value) {
    if constexpr (requires { value.begin(); }) {
      put(static_cast<std::uint32_t>(value.size()));
      if constexpr (Plain<T>) {
        append(value.data(), value.size() * sizeof *value.data());
      } else {
        for (const auto& item : value) put(item);
      }
    } else {
      fields(*this, const_cast<T&>(value));
    }
  }
  template <class A, class B>
  void put(const std::pair<A, B>& pair) {
    (*this)(pair.first, pair.second);
  }
  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  std::optional<std::size_t> measured_;  ///< While it only counts the bytes.
};

/// Reads zeros once the bytes run out or make no sense; ask `ok` at the end.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <class... T>
  void operator()(T&... values) {
    (get(values), ...);
  }

  bool ok() const { return ok_; }
  bool finished() const { return ok_ && rest_.empty(); }
  void fail() {
    ok_ = false;
    rest_ = {};
  }

 private:
  static constexpr int max_nesting = 16;

  template <Scalar T>
  void get(T& value) {
    value = {};
    if (rest_.size() < sizeof value) return fail();
    if constexpr (std::is_same_v<T, bool>) {
      value = rest_[0] != 0;
    } else {
      rest_.copy(reinterpret_cast<char*>(&value), sizeof value);
    }
    rest_.remove_prefix(sizeof value);
  }
  template <class T>
  void get(T& value) {
    if (++nesting_ > max_nesting) fail();
    if constexpr (Plain<T>) {
      const std::uint32_t count = get_count(sizeof *value.data());
      value.resize(count);
      rest_.remove_prefix(rest_.copy(reinterpret_cast<char*>(value.data()), count * sizeof *value.data()));
    } else if constexpr (requires { value.push_back({}); }) {
      value.clear();
      const std::uint32_t count = get_count();
      while (ok_ && value.size() < count) {
        value.push_back({});
        get(value.back());
      }
      value.shrink_to_fit();
    } else {
      fields(*this, value);
    }
    --nesting_;
  }
  template <class K, class V>
  void get(std::map<K, V>& map) {
    std::vector<std::pair<K, V>> pairs;
    get(pairs);
    map = {pairs.begin(), pairs.end()};
  }
  template <class A, class B>
  void get(std::pair<A, B>& pair) {
    (*this)(pair.first, pair.second);
  }
  template <class T>
  void get(std::optional<T>& value) {
    bool present = false;
    get(present);
    T item{};
    if (present) get(item);
    value = present ? std::optional(std::move(item)) : std::nullopt;
  }
  std::uint32_t get_count(std::size_t least_size = 1) {
    std::uint32_t count = 0;
    get(count);
    if (count > rest_.size() / least_size) fail();
    return ok_ ? count : 0;
  }

  std::string_view rest_;
  bool ok_ = true;
  int nesting_ = 0;
};

void fields(auto& io, Sensor& s) {
  io(s.name, s.kind, s.size, s.categories, s.numeric_categories, s.optional, s.anchor, s.fields, s.nearest);
}

void fields(Writer& io, Actuator& actuator);
void fields(Reader& io, Actuator& actuator);

void fields(auto& io, Symmetry& s) {
  io(s.axis, s.about, s.negate, s.swap);
}

void fields(auto& io, SchemaSpec& s) {
  io(s.sensors, s.actuators, s.origin, s.mirror, s.zoom);
}

void fields(Writer& io, Schema& schema);
void fields(Reader& io, Schema& schema);

void fields(auto& io, Sample& s) {
  io(s.time, s.situation, s.action, s.driver, s.correction, s.reward, s.weight);
}

void fields(auto& io, Episode& e) {
  io(e.id, e.recording, e.labels, e.samples, e.final_situation, e.ending);
}

void fields(auto& io, Recording& r) {
  io(r.schema, r.labels, r.episodes);
}

/// Appends a block: its length, its checksum, then the payload.
void append_block(std::string& bytes, std::string_view payload);

std::string serialised(const auto&... values) {
  Writer writer;
  writer(values...);
  return std::move(writer.bytes);
}

/// The values as one block, after the file's signature if it has one.
std::string block_after(std::string_view signature, const auto&... values) {
  Writer writer;
  writer.bytes = signature;
  writer.block([&] { writer(values...); });
  return std::move(writer.bytes);
}

/// Takes one whole, undamaged block off the front of `bytes`.
std::optional<std::string_view> take_block(std::string_view& bytes);

}  // namespace understudy
