#include "datasets/hdf5/file.hpp"

#include <algorithm>

#include <H5FDcore.h>
#include <H5Ldevelop.h>
#include <H5PLpublic.h>
#include <highfive/highfive.hpp>

#include "datasets/byte_stream.hpp"
#include "datasets/refusal.hpp"

namespace understudy::hdf5 {
namespace {

using FileAccess = HighFive::RawPropertyList<HighFive::PropertyType::FILE_ACCESS>;

constexpr std::size_t chunk_bytes = 1 << 20;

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

HighFive::DataSet create_dataset(HighFive::File& file, const std::string& name, const Shape& shape,
                                 const HighFive::DataType& type, bool compressed) {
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
    if (compressed) storage.add(H5Pset_deflate, 1U);
    storage.add(H5Pset_fletcher32);
  }
  return file.createDataSet(name, HighFive::DataSpace(shape), type, storage);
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
  const HighFive::DataSet dataset = open_dataset(*this, *file_, name);
  if (!is_numeric(name)) refuse("the dataset '" + name + "' must hold numbers");
  const HighFive::DataSetCreateProps storage = dataset.getCreatePropertyList();
  if (H5Pall_filters_avail(storage.getId()) == 0) {
    refuse("the dataset '" + name +
           "' is compressed by a plug-in, such as LZF; save it with gzip or uncompressed");
  }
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
  const Shape shape = width == 0 ? Shape{values.size()} : Shape{values.size() / width, width};
  HighFive::DataSet dataset = create_dataset(*file_, name, shape, HighFive::create_datatype<T>(), false);
  if (!values.empty()) dataset.write_raw(values.data());
}

template void Output::numbers(const std::string&, const std::vector<float>&, std::size_t);
template void Output::numbers(const std::string&, const std::vector<double>&, std::size_t);
template void Output::numbers(const std::string&, const std::vector<std::uint8_t>&, std::size_t);
template void Output::numbers(const std::string&, const std::vector<std::uint64_t>&, std::size_t);
template void Output::numbers(const std::string&, const std::vector<std::int64_t>&, std::size_t);

void Output::flags(const std::string& name, const std::vector<bool>& values) {
  const std::vector<std::int8_t> bytes(values.begin(), values.end());
  const HighFive::DataType type = HighFive::create_datatype<bool>();
  create_dataset(*file_, name, {bytes.size()}, type, false).write_raw(bytes.data(), type);
}

void Output::texts(const std::string& name, const std::vector<std::string>& values) {
  // Text of variable length would lie in a heap that has no checksum.
  std::size_t length = 1;
  for (const std::string& value : values) length = std::max(length, value.size());
  std::string padded;
  for (const std::string& value : values) padded.append(value).append(length - value.size(), '\0');
  const HighFive::FixedLengthStringType type(length, HighFive::StringPadding::NullPadded,
                                             HighFive::CharacterSet::Utf8);
  HighFive::DataSet dataset = create_dataset(*file_, name, {values.size()}, type, values.size() > 1);
  if (!values.empty()) dataset.write_raw(padded.data(), type);
}

void Output::close() {
  const hid_t id = file_->getId();
  H5Iinc_ref(id);
  file_.reset();
  if (H5Fclose(id) < 0) throw std::runtime_error("the disk failed, or is full");
}

}  // namespace understudy::hdf5
