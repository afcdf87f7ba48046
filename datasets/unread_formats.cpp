// Formats that we know by sight, so that their owners are shown the way in.
#include <array>

#include "common/refusal.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/files.hpp"

namespace understudy {
namespace {

using namespace std::string_view_literals;

struct Unread {
  std::string_view signature;  ///< What it starts with, if anything.
  std::string_view mark;       ///< What its first bytes or its name's ending must hold too.
  std::string_view name;
  std::string_view way_in;
};

constexpr std::string_view as_arrays = "load it in Python, and save its arrays with numpy.savez";
constexpr std::string_view as_csv = "save it as CSV UTF-8";
constexpr std::string_view as_rows = "write its steps out as CSV, with a row for each";
constexpr std::string_view as_files = "unpack it first";
constexpr std::string_view as_numbers = "record numbers that describe the game";
constexpr std::string_view as_play = "record it playing, and learn from that";
constexpr std::string_view as_lines =
    "save one object a line, as JSON Lines, with each step's sensors and action";

constexpr auto unread_formats = std::to_array<Unread>({
    {"PK", "data.pkl", "a PyTorch file", as_arrays},
    {"PK", "opendocument", "an OpenDocument spreadsheet", as_csv},
    {"PK", "[Content_Types]", "an Excel workbook", as_csv},
    {"PK", ".xlsx", "an Excel workbook", as_csv},
    {"\xD0\xCF\x11\xE0", "", "an Excel workbook", as_csv},
    {"PK\x03\x04", "", "a zip archive", as_files},
    {"7z\xBC\xAF", "", "a 7-Zip archive", as_files},
    {"Rar!\x1a", "", "a RAR archive", as_files},
    {"\x28\xB5\x2F\xFD", "", "a Zstandard file", as_files},
    {"\xFD\x37zXZ", "", "an xz file", as_files},
    {"BZh", "1AY&SY", "a bzip2 file", as_files},
    {"", "\0ustar"sv, "a tar archive", as_files},
    {"\x80\x02", "", "a Python pickle", as_arrays},
    {"\x80\x03", "", "a Python pickle", as_arrays},
    {"\x80\x04", "", "a Python pickle", as_arrays},
    {"\x80\x05", "", "a Python pickle", as_arrays},
    {"\x93NUMPY", "", "a single NumPy array",
     "save the observations and the actions together, with numpy.savez"},
    {"MATLAB ", "MAT-file", "a MATLAB file", "save its table with writetable"},
    {"SQLite format 3", "", "an SQLite database", as_rows},
    {"#ROSBAG", "", "a ROS bag", as_rows},
    {"\x89MCAP", "", "an MCAP log", as_rows},
    {"{U\x03raw", "", "a Slippi replay", as_rows},
    {"X\n\0\0\0"sv, "", "an R data file", "save its table with write.csv"},
    {"RDX", "\nX\n", "an R data file", "save its table with write.csv"},
    {"\xFF\xFF\xFF\xFF", ".arrow", "an Arrow stream, as Hugging Face's datasets keep",
     "save it with to_parquet"},
    {"", ".tfrecord", "a TFRecord file, as RLDS keeps", as_arrays},
    {"", ".safetensors", "a trained network", as_play},
    {"", ".onnx", "a trained network", as_play},
    {"\x89PNG", "", "a picture", as_numbers},
    {"\xFF\xD8\xFF", "", "a picture", as_numbers},
    {"\x1A\x45\xDF\xA3", "", "a video", as_numbers},
    {"\0\0\0"sv, "ftyp", "a video", as_numbers},
    {"%PDF-", "", "a PDF document", as_rows},
    {"<?xml", "", "an XML document", as_rows},
    {"", ".json", "one JSON document", as_lines},
});

}  // namespace

void refuse_unread_format(const std::filesystem::path& file) {
  std::string start = ByteStream(file).read(512);
  if (start.starts_with("\xEF\xBB\xBF")) start.erase(0, 3);
  if (start.empty()) return;
  for (const auto& [signature, mark, name, way_in] : unread_formats) {
    const bool marked =
        mark.starts_with('.') ? extension_of(file).starts_with(mark) : start.find(mark) != std::string::npos;
    if (start.starts_with(signature) && marked)
      throw Refusal(
          formatted("{}: this is {}, which Understudy does not read; {}", file.string(), name, way_in));
  }
}

void refuse_utf16(const std::filesystem::path& file, std::string_view wanted) {
  const std::string mark = ByteStream(file).read(2);
  if (mark == "\xFF\xFE" || mark == "\xFE\xFF")
    throw Refusal(formatted("{}: this is UTF-16 text, which Understudy does not read; save it as {}",
                            file.string(), wanted));
}

}  // namespace understudy
