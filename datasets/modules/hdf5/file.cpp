#include "datasets/modules/hdf5/file.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include <H5FDcore.h>
#include <H5Ldevelop.h>
#include <H5PLpublic.h>
#include <highfive/highfive.hpp>

#include "common/refusal.hpp"
#include "datasets/byte_stream.hpp"

namespace understudy::hdf5 {
namespace {

using FileAccess = HighFive::RawPropertyList<HighFive::PropertyType::FILE_ACCESS>;

constexpr std::size_t chunk_bytes = 1 << 20;
/// Smaller, since every dataset that is growing holds one.
constexpr std::size_t growing_chunk_bytes = 1 << 16;

FileAccess quiet_access() {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  HighFive::register_logging_callback([](auto&&...) {});
  FileAccess access;
  access.add(H5Pset_file_locking, false, true);  // Our files never change in place.
  return access;
}

/// Without times of creation, the same recording gives the same bytes.
template <HighFive::PropertyType Type>
HighFive::RawPropertyList<Type> undated() {
  HighFive::RawPropertyList<Type> properties;
  properties.add(H5Pset_obj_track_times, false);
  return properties;
}

bool holds(const Input& input, const HighFive::File& file, const std::string& name,
           HighFive::ObjectType type) {
  if (!file.exist(name)) return false;
  H5L_info2_t link{};
  if (H5Lget_info2(file.getId(), name.c_str(), &link, H5P_DEFAULT) >= 0 && link.type == H5L_TYPE_EXTERNAL) {
    input.refuse("'" + name + "' is a link to another file; copy the data into this one");
  }
  return file.getObjectType(name) == type;
}

/// Opens a dataset, unless reading it would reach outside the file or take absurd memory.
HighFive::DataSet open_dataset(const Input& input, const HighFive::File& file, const std::string& name) {
  if (!input.has_dataset(name))
    input.refuse("the dataset '" + name + "' is missing; the file was edited or is damaged");
  HighFive::DataSet dataset = file.getDataSet(name);
  const HighFive::DataSetCreateProps storage = dataset.getCreatePropertyList();
  if (H5Pget_external_count(storage.getId()) != 0 || H5Pget_layout(storage.getId()) == H5D_VIRTUAL) {
    input.refuse("the dataset '" + name + "' keeps its data in other files; copy the data into this one");
  }
  auto bytes = static_cast<double>(dataset.getDataType().getSize());
  for (const std::size_t length : dataset.getDimensions())
    bytes *= static_cast<double>(std::max<std::size_t>(length, 1));
  // Deflate packs at most about 1,000 to 1.
  if (bytes > 1e8 + (2000 * static_cast<double>(dataset.getStorageSize()))) {
    input.refuse("the dataset '" + name + "' claims far more data than the file holds; the file is damaged");
  }
  return dataset;
}

HighFive::DataSet open_numbers(const Input& input, const HighFive::File& file, const std::string& name) {
  HighFive::DataSet dataset = open_dataset(input, file, name);
  if (!input.is_numeric(name)) input.refuse("the dataset '" + name + "' must hold numbers");
  const HighFive::DataSetCreateProps storage = dataset.getCreatePropertyList();
  if (H5Pall_filters_avail(storage.getId()) == 0) {
    input.refuse("the dataset '" + name +
                 "' is compressed by a plug-in, such as LZF; save it with gzip or uncompressed");
  }
  return dataset;
}

enum class Storage : std::uint8_t { plain, compressed, growing };

HighFive::DataSet create_dataset(HighFive::File& file, const std::string& name, const Shape& shape,
                                 const HighFive::DataType& type, Storage kind = Storage::plain) {
  for (std::size_t slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
    const std::string group = name.substr(0, slash);
    if (!file.exist(group)) file.createGroup(group, undated<HighFive::PropertyType::GROUP_CREATE>());
  }
  auto storage = undated<HighFive::PropertyType::DATASET_CREATE>();
  if (shape[0] > 0) {
    std::vector<hsize_t> chunk(shape.begin(), shape.end());
    const std::size_t chunks =
        1 + (shape[0] * (shape.size() > 1 ? shape[1] : 1) * type.getSize() / chunk_bytes);
    chunk[0] = (shape[0] + chunks - 1) / chunks;
    storage.add(H5Pset_chunk, static_cast<int>(chunk.size()), chunk.data());
    if (kind == Storage::compressed) storage.add(H5Pset_deflate, 1U);
    storage.add(H5Pset_fletcher32);
  }
  Shape most = shape;
  if (kind == Storage::growing) most[0] = HighFive::DataSpace::UNLIMITED;
  return file.createDataSet(name, HighFive::DataSpace(shape, most), type, storage);
}

HighFive::Selection rows_of(const HighFive::DataSet& dataset, std::size_t first, std::size_t count) {
  Shape shape = dataset.getDimensions();
  Shape start(shape.size());
  start[0] = first;
  shape[0] = count;
  return dataset.select(start, shape);
}

Shape shape_of(std::size_t values, std::size_t width) {
  return width == 0 ? Shape{values} : Shape{values / width, width};
}

}  // namespace

std::string escaped(const std::string& name) {
  if (name == ".") return "%2E";
  std::string part;
  for (const char letter : name) {
    part += letter == '/' ? "%2F" : letter == '%' ? "%25" : letter == '\0' ? "%00" : std::string(1, letter);
  }
  return part;
}

Input::Input(const std::filesystem::path& path) : path_(path) {
  FileAccess access = quiet_access();
  // A dataset that is being read keeps just its latest chunk.
  access.add(H5Pset_cache, 0, std::size_t{1}, 64 * chunk_bytes, 1.0);
  H5PLset_loading_state(0);
  H5Lunregister(H5L_TYPE_EXTERNAL);
  std::filesystem::path name = path;
  if (ByteStream stream(path); stream.gzipped()) {
    std::string image = stream.read_rest();
    access.add(H5Pset_fapl_core, chunk_bytes, false);
    access.add(H5Pset_file_image, image.data(), image.size());
    name /= "unpacked";  // An image must have a name that no file has.
  }
  file_ = std::make_unique<HighFive::File>(name.string(), HighFive::File::ReadOnly, access);
}

Input::~Input() = default;

std::vector<std::string> Input::members(const std::string& group) const {
  return file_->getGroup(group).listObjectNames();
}

bool Input::has_group(const std::string& name) const {
  return holds(*this, *file_, name, HighFive::ObjectType::Group);
}

bool Input::has_dataset(const std::string& name) const {
  return holds(*this, *file_, name, HighFive::ObjectType::Dataset);
}

std::optional<std::int64_t> Input::attribute(const std::string& name) const {
  if (!file_->hasAttribute(name)) return {};
  return file_->getAttribute(name).read<std::int64_t>();
}

Shape Input::shape(const std::string& name) const {
  return open_dataset(*this, *file_, name).getDimensions();
}

std::size_t Input::width(const std::string& name) const {
  const Shape sides = shape(name);
  if (sides.empty()) refuse("the dataset '" + name + "' is a single value; it needs a row for each step");
  return std::reduce(sides.begin() + 1, sides.end(), std::size_t{1}, std::multiplies());
}

bool Input::is_whole(const std::string& name) const {
  const HighFive::DataTypeClass stored = open_dataset(*this, *file_, name).getDataType().getClass();
  return stored == HighFive::DataTypeClass::Integer || stored == HighFive::DataTypeClass::Enum;
}

bool Input::is_numeric(const std::string& name) const {
  return is_whole(name) ||
         open_dataset(*this, *file_, name).getDataType().getClass() == HighFive::DataTypeClass::Float;
}

template <class T>
std::vector<T> Input::numbers(const std::string& name) const {
  const HighFive::DataSet dataset = open_numbers(*this, *file_, name);
  std::vector<T> values(dataset.getElementCount());
  if (!values.empty()) dataset.read_raw(values.data(), HighFive::create_datatype<T>());
  return values;
}

template std::vector<float> Input::numbers(const std::string&) const;
template std::vector<double> Input::numbers(const std::string&) const;

std::vector<std::string> Input::texts(const std::string& name) const {
  const HighFive::DataSet dataset = open_dataset(*this, *file_, name);
  const HighFive::DataType type = dataset.getDataType();
  if (!type.isFixedLenStr()) refuse("the dataset '" + name + "' must hold text of a fixed length");
  std::vector<std::string> values(dataset.getElementCount());
  std::string padded(values.size() * type.getSize(), '\0');
  if (!values.empty()) dataset.read_raw(padded.data(), type);
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::string_view value = std::string_view(padded).substr(index * type.getSize(), type.getSize());
    values[index] = value.substr(0, value.find_last_not_of('\0') + 1);
  }
  return values;
}

void Input::refuse(const std::string& cause) const {
  throw Refusal(path_.string() + ": " + cause);
}

Cursor::Cursor(const Input& file, const std::string& name)
    : dataset_(std::make_shared<HighFive::DataSet>(open_numbers(file, *file.file_, name))) {}

template <class T>
std::vector<T> Cursor::take(std::size_t rows) {
  if (rows == 0) return {};
  const HighFive::Selection selection = rows_of(*dataset_, std::exchange(row_, row_ + rows), rows);
  std::vector<T> values(selection.getMemSpace().getElementCount());
  selection.read_raw(values.data(), HighFive::create_datatype<T>());
  if (row_ == dataset_->getDimensions()[0]) dataset_.reset();
  return values;
}

template std::vector<float> Cursor::take(std::size_t);
template std::vector<double> Cursor::take(std::size_t);

/// A dataset that is written a chunk at a time. One that never fills a chunk takes only the room that it
/// needs.
struct Output::Growing {
  HighFive::DataType type;
  std::size_t width = 0;
  std::size_t value_bytes = 0;
  std::string pending;
  std::optional<HighFive::DataSet> dataset;

  void write(HighFive::File& file, const std::string& name, std::span<const char> bytes, Storage storage) {
    Shape shape = shape_of(bytes.size() / value_bytes, width);
    const std::size_t rows = shape[0];
    if (dataset) {
      shape[0] += dataset->getDimensions()[0];
      dataset->resize(shape);
    } else {
      dataset = create_dataset(file, name, shape, type, storage);
    }
    if (rows > 0) rows_of(*dataset, shape[0] - rows, rows).write_raw(bytes.data(), type);
  }
};

Output::Output(const std::filesystem::path& path) {
  FileAccess access = quiet_access();
  // From this version on, the library checksums its own structures.
  access.add(H5Pset_libver_bounds, H5F_LIBVER_V110, H5F_LIBVER_V110);
  // A cached chunk is written as its dataset is destroyed, where a failure would go unseen.
  access.add(H5Pset_cache, 0, std::size_t{0}, std::size_t{0}, 1.0);
  file_ = std::make_unique<HighFive::File>(path.string(), HighFive::File::Truncate,
                                           undated<HighFive::PropertyType::FILE_CREATE>(), access);
}

Output::~Output() = default;

void Output::attribute(const std::string& name, std::int64_t value, const std::string& group) {
  file_->getGroup(group).createAttribute(name, value);
}

template <class T>
void Output::numbers(const std::string& name, const std::vector<T>& values, std::size_t width) {
  HighFive::DataSet dataset =
      create_dataset(*file_, name, shape_of(values.size(), width), HighFive::create_datatype<T>());
  if (!values.empty()) dataset.write_raw(values.data());
}

template void Output::numbers(const std::string&, const std::vector<float>&, std::size_t);
template void Output::numbers(const std::string&, const std::vector<double>&, std::size_t);
template void Output::numbers(const std::string&, const std::vector<std::uint8_t>&, std::size_t);
template void Output::numbers(const std::string&, const std::vector<std::uint64_t>&, std::size_t);
template void Output::numbers(const std::string&, const std::vector<std::int64_t>&, std::size_t);

template <class T>
void Output::append(const std::string& name, const std::vector<T>& values, std::size_t width) {
  std::shared_ptr<Growing>& growing = growing_[name];
  if (!growing)
    growing = std::make_shared<Growing>(Growing{HighFive::create_datatype<T>(), width, sizeof(T)});
  growing->pending.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  const std::size_t row = std::max<std::size_t>(width, 1) * sizeof(T);
  const std::size_t chunk = std::max(row, growing_chunk_bytes / row * row);
  std::string_view rest = growing->pending;
  for (; rest.size() >= chunk; rest.remove_prefix(chunk))
    growing->write(*file_, name, rest.substr(0, chunk), Storage::growing);
  if (rest.size() < growing->pending.size()) growing->pending = std::string(rest);
}

template void Output::append(const std::string&, const std::vector<float>&, std::size_t);
template void Output::append(const std::string&, const std::vector<double>&, std::size_t);
template void Output::append(const std::string&, const std::vector<std::uint8_t>&, std::size_t);
template void Output::append(const std::string&, const std::vector<std::uint64_t>&, std::size_t);

void Output::flags(const std::string& name, const std::vector<bool>& values) {
  const std::vector<std::int8_t> bytes(values.begin(), values.end());
  const HighFive::DataType type = HighFive::create_datatype<bool>();
  create_dataset(*file_, name, {bytes.size()}, type).write_raw(bytes.data(), type);
}

void Output::texts(const std::string& name, const std::vector<std::string>& values) {
  // Text of variable length would lie in a heap that has no checksum.
  std::size_t length = 1;
  for (const std::string& value : values) length = std::max(length, value.size());
  std::string padded;
  for (const std::string& value : values) padded.append(value).append(length - value.size(), '\0');
  const HighFive::FixedLengthStringType type(length, HighFive::StringPadding::NullPadded,
                                             HighFive::CharacterSet::Utf8);
  HighFive::DataSet dataset = create_dataset(*file_, name, {values.size()}, type,
                                             values.size() > 1 ? Storage::compressed : Storage::plain);
  if (!values.empty()) dataset.write_raw(padded.data(), type);
}

void Output::close() {
  for (auto& [name, growing] : growing_) {
    growing->write(*file_, name, growing->pending, Storage::plain);
    growing.reset();
  }
  const hid_t id = file_->getId();
  H5Iinc_ref(id);
  file_.reset();
  if (H5Fclose(id) < 0) throw std::runtime_error("the disk failed, or is full");
}

}  // namespace understudy::hdf5
