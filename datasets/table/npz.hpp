#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

struct zip;

// NumPy's .npz: a zip file of arrays.
namespace understudy::npz {

struct Array {
  std::string name;
  std::vector<std::size_t> shape;
  std::string unread;  ///< What it holds, if that is neither numbers nor text.
  char kind = 'f';     ///< NumPy's letter for its type.
  std::size_t item_bytes = 0;
  bool big_endian = false;
  bool by_column = false;
  std::string unit;  ///< Of a date or a duration, such as "ms".
  std::size_t entry = 0, header_bytes = 0;
  std::string bytes;  ///< Once loaded.

  /// Values under each index of the first `axes` axes.
  std::size_t width(std::size_t axes) const;
  /// A value, counting row by row. A date or a duration is in seconds.
  std::string text_at(std::size_t index) const;
};

class Archive {
 public:
  /// Reads each array's header. Pickled objects are never unpacked.
  explicit Archive(const std::filesystem::path& path);

  /// Fills in the bytes of those that are not `unread`.
  void load();

  std::vector<Array> arrays;

 private:
  struct Close {
    void operator()(zip* archive) const;
  };

  /// The first bytes of an entry, or as many as it has.
  std::string read(std::size_t entry, std::size_t count) const;

  std::filesystem::path path_;
  std::string unpacked_;  ///< The file, if it is gzipped.
  std::unique_ptr<zip, Close> zip_;
};

}  // namespace understudy::npz
