#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"

namespace HighFive {
class DataSet;
class File;
}  // namespace HighFive

// The little of HDF5 that we use. Use Input, Cursor and Output only inside `in_child`.
namespace understudy::hdf5 {

using Shape = std::vector<std::size_t>;

/// A name as one part of a path: "/" and "%" are escaped as in a URL, and so is a name that is just ".".
std::string escaped(const std::string& name);

/// Reads only the file itself: plug-ins, links to other files and data kept in other files are off.
class Input {
 public:
  explicit Input(const std::filesystem::path& path);
  ~Input();

  const std::filesystem::path& path() const { return path_; }
  std::vector<std::string> members(const std::string& group = "/") const;
  bool has_group(const std::string& name) const;
  bool has_dataset(const std::string& name) const;
  std::optional<std::int64_t> attribute(const std::string& name) const;
  Shape shape(const std::string& name) const;
  /// Values in each row. Refuses a dataset that is a single value.
  std::size_t width(const std::string& name) const;
  /// Whether it is stored as integers or booleans.
  bool is_whole(const std::string& name) const;
  bool is_numeric(const std::string& name) const;
  /// Any kind of number, converted and flattened. T is float or double.
  template <class T>
  std::vector<T> numbers(const std::string& name) const;
  std::vector<std::string> texts(const std::string& name) const;

  /// Throws a Refusal that names the file.
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  friend class Cursor;

  std::filesystem::path path_;
  std::unique_ptr<HighFive::File> file_;
};

/// Reads a dataset of numbers from its first row on.
class Cursor {
 public:
  Cursor(const Input& file, const std::string& name);

  /// The next rows, as Input::numbers gives them. There must be that many.
  template <class T>
  std::vector<T> take(std::size_t rows);

 private:
  std::shared_ptr<HighFive::DataSet> dataset_;
  std::size_t row_ = 0;
};

/// Writes a new file in which everything carries a checksum. Groups are made as needed.
class Output {
 public:
  explicit Output(const std::filesystem::path& path);
  ~Output();

  void attribute(const std::string& name, std::int64_t value, const std::string& group = "/");
  /// Rows of `width` numbers, or a plain list for 0. T is float, double, std::uint8_t, std::int64_t or
  /// std::uint64_t.
  template <class T>
  void numbers(const std::string& name, const std::vector<T>& values, std::size_t width = 0);
  /// The same, but it may be called again to add rows. The dataset is whole only after `close`.
  template <class T>
  void append(const std::string& name, const std::vector<T>& values, std::size_t width = 0);
  /// As h5py stores booleans.
  void flags(const std::string& name, const std::vector<bool>& values);
  void texts(const std::string& name, const std::vector<std::string>& values);
  /// The destructor would hide a failure.
  void close();

 private:
  struct Growing;

  std::unique_ptr<HighFive::File> file_;
  std::map<std::string, std::shared_ptr<Growing>> growing_;
};

using Send = std::function<void(std::string_view message)>;

/// Runs `work` in a child process, since the HDF5 library can crash or spin on a damaged file, and passes
/// each message that it sends to `receive`. A Refusal that it throws is thrown here; any other failure is an
/// Error.
Status in_child(const std::function<void(const Send&)>& work, const Send& receive,
                std::uintmax_t processor_seconds);

/// Has `store` fill a new file in a child process, lets `check` read that, and only then puts it at `path`.
void write_file(const std::filesystem::path& path, const std::function<void(Output&)>& store,
                const std::function<void(const std::filesystem::path&)>& check = {});

}  // namespace understudy::hdf5
