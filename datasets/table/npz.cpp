#include "datasets/table/npz.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <regex>

#include <glm/gtc/packing.hpp>
#include <utf8proc.h>
#include <zip.h>

#include "common/refusal.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/table/cells.hpp"

namespace understudy::npz {
namespace {

constexpr std::size_t most_arrays = 10'000;
constexpr double most_megabytes = 2000;
/// NumPy itself refuses a longer one.
constexpr std::size_t longest_header = 10'000;

std::uint64_t bits_in(std::string_view bytes, bool big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at)
    bits = bits << 8U | static_cast<unsigned char>(bytes[big_endian ? at : bytes.size() - 1 - at]);
  return bits;
}

/// 0 for months and years, which have no fixed length.
double seconds_in(const std::string& unit) {
  static const std::map<std::string, double> units{{"D", 86400}, {"h", 3600},  {"m", 60},   {"s", 1},
                                                   {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
  return units.contains(unit) ? units.at(unit) : 0;
}

bool is_readable(const Array& array) {
  const std::size_t size = array.item_bytes;
  if (array.kind == 'U' || array.kind == 'S') return size > 0;
  if (array.kind == 'M' || array.kind == 'm') return size == 8 && seconds_in(array.unit) > 0;
  return std::has_single_bit(size) && size <= 8 && (array.kind != 'f' || size > 1);
}

/// The header is a Python dictionary: {'descr': '<f4', 'fortran_order': False, 'shape': (26, 2), }
bool read_header(std::string_view start, Array& array) {
  if (!start.starts_with("\x93NUMPY") || start.size() < 12) return false;
  const std::size_t length_bytes = start[6] == 1 ? 2 : 4;
  array.header_bytes = 8 + length_bytes + bits_in(start.substr(8, length_bytes), false);
  if (array.header_bytes > start.size()) return false;
  const std::string header(start.substr(8 + length_bytes, array.header_bytes - 8 - length_bytes));
  static const std::regex shape(R"('shape': ?\(([0-9, ]{0,200})\))");
  static const std::regex side("[0-9]+");
  static const std::regex type(R"('descr': ?'([<>|=])([biufUSMm])([0-9]{1,6})(\[(\w{1,2})\])?')");
  std::smatch found;
  if (!std::regex_search(header, found, shape)) return false;
  for (std::sregex_iterator each(found[1].first, found[1].second, side), end; each != end; ++each)
    array.shape.push_back(static_cast<std::size_t>(std::min(parse_number(each->str()).value_or(0), 1e15)));
  array.by_column = header.find("'fortran_order': True") != std::string::npos;
  if (std::regex_search(header, found, type)) {
    array.big_endian = found[1] == ">";
    array.kind = found.str(2)[0];
    array.item_bytes = std::stoul(found[3]) * (array.kind == 'U' ? 4 : 1);
    array.unit = found[5];
  }
  if (header.find("'|O'") != std::string::npos) {
    array.unread = "pickled Python objects, which are not safe to open";
  } else if (!is_readable(array)) {
    array.unread = "records, or another type that is not a plain number";
  }
  return true;
}

std::string utf8_of(std::string_view item, bool big_endian) {
  std::string text;
  for (; !item.empty(); item.remove_prefix(4)) {
    const auto letter = static_cast<utf8proc_int32_t>(bits_in(item.substr(0, 4), big_endian));
    if (letter == 0) break;
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(),
                bytes.begin() +
                    utf8proc_encode_char(utf8proc_codepoint_valid(letter) ? letter : 0xFFFD, bytes.data()));
  }
  return text;
}

/// In a double, since a header may claim any shape.
double size_of(const Array& array) {
  return std::accumulate(array.shape.begin(), array.shape.end(), static_cast<double>(array.item_bytes),
                         [](double bytes, std::size_t side) { return bytes * static_cast<double>(side); });
}

}  // namespace

std::size_t Array::width(std::size_t axes) const {
  std::size_t count = 1;
  for (std::size_t axis = axes; axis < shape.size(); ++axis) count *= shape[axis];
  return count;
}

std::string Array::text_at(std::size_t index) const {
  if (by_column) {
    std::size_t stored = 0;
    for (std::size_t axis = shape.size(); axis-- > 0; index /= shape[axis])
      stored = (stored * shape[axis]) + (index % shape[axis]);
    index = stored;
  }
  const std::string_view item =
      std::string_view(bytes).substr(header_bytes + (index * item_bytes), item_bytes);
  if (kind == 'S') return std::string(item.substr(0, item.find('\0')));
  if (kind == 'U') return utf8_of(item, big_endian);
  const std::uint64_t bits = bits_in(item, big_endian);
  const std::size_t spare = 64 - (8 * item_bytes);
  const std::int64_t whole = static_cast<std::int64_t>(bits << spare) >> spare;
  if (kind == 'b') return bits != 0 ? "true" : "false";
  if (kind == 'u') return shortest_text(bits);
  if (kind == 'i') return shortest_text(whole);
  if (kind != 'f')
    return whole == INT64_MIN ? "" : shortest_text(static_cast<double>(whole) * seconds_in(unit));
  const double number = item_bytes == 8   ? std::bit_cast<double>(bits)
                        : item_bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                          : glm::unpackHalf1x16(static_cast<std::uint16_t>(bits));
  return std::isnan(number) ? "nan"
         : item_bytes == 8  ? shortest_text(number)
                            : shortest_text(static_cast<float>(number));
}

void Archive::Close::operator()(zip* archive) const {
  zip_discard(archive);
}

Archive::Archive(const std::filesystem::path& path) : path_(path) {
  ByteStream stream(path);
  if (stream.gzipped()) unpacked_ = stream.read_rest();
  zip_source_t* source = stream.gzipped()
                             ? zip_source_buffer_create(unpacked_.data(), unpacked_.size(), 0, nullptr)
                             : zip_source_file_create(path.c_str(), 0, ZIP_LENGTH_TO_END, nullptr);
  if (source != nullptr) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (!zip_) {
    zip_source_free(source);
    refuse_damaged(path_, "it has no list of its arrays");
  }
  const auto count = static_cast<std::size_t>(zip_get_num_entries(zip_.get(), 0));
  if (count > most_arrays)
    throw Refusal(path.string() + ": it passes the limit of " + counted(most_arrays, "array"));
  for (std::size_t entry = 0; entry < count; ++entry) {
    zip_stat_t facts;
    if (zip_stat_index(zip_.get(), entry, 0, &facts) != 0) refuse_damaged(path_, zip_strerror(zip_.get()));
    const std::string_view name = facts.name;
    Array& array =
        arrays.emplace_back(Array{.name = std::string(name.substr(0, name.rfind(".npy"))), .entry = entry});
    if (!read_header(read(entry, longest_header), array))
      refuse_damaged(path_, in_quotes(name) + " is not an array");
    if (!array.unread.empty()) continue;
    if (std::ranges::count(array.shape, 0) > 0) array.unread = "empty";
    if (size_of(array) + static_cast<double>(array.header_bytes) != static_cast<double>(facts.size))
      refuse_damaged(path_, in_quotes(name) + " is not as long as its shape says");
  }
}

void Archive::load() {
  double bytes = 0;
  for (const Array& array : arrays) bytes += array.unread.empty() ? size_of(array) : 0;
  if (bytes > most_megabytes * (1 << 20))
    throw Refusal(formatted("{}: its arrays pass the limit of {} MB; save them as several files",
                            path_.string(), most_megabytes));
  for (Array& array : arrays) {
    if (!array.unread.empty()) continue;
    const std::size_t size = array.header_bytes + static_cast<std::size_t>(size_of(array));
    // Asking for more reaches its end, where its checksum is checked.
    array.bytes = read(array.entry, size + 1);
    if (array.bytes.size() != size)
      refuse_damaged(path_, in_quotes(array.name) + " is not as long as its shape says");
  }
}

std::string Archive::read(std::size_t entry, std::size_t count) const {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip_.get(), entry, 0),
                                                                &zip_fclose);
  if (!file) refuse_damaged(path_, zip_strerror(zip_.get()));
  std::string bytes;
  std::string block(std::min<std::size_t>(count, 1 << 20), '\0');
  while (bytes.size() < count) {
    const zip_int64_t more =
        zip_fread(file.get(), block.data(), std::min(block.size(), count - bytes.size()));
    if (more < 0) refuse_damaged(path_, zip_file_strerror(file.get()));
    if (more == 0) break;
    bytes.append(block, 0, more);
  }
  return bytes;
}

}  // namespace understudy::npz
