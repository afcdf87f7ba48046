#include "datasets/byte_stream.hpp"

#include <algorithm>
#include <utility>

#include <arrow/buffer.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/memory_pool.h>
#include <arrow/util/compression.h>

#include "common/refusal.hpp"
#include "core/file.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_unpacked_megabytes = 1000;

[[noreturn]] void refuse_damaged(const std::filesystem::path& path, const std::string& cause) {
  throw Refusal(path.string() + ": the file is damaged or cut short (" + cause +
                "); copy or download it again");
}

template <class T>
T readable(arrow::Result<T> result, const std::filesystem::path& path) {
  if (!result.ok()) refuse_damaged(path, result.status().message());
  return *std::move(result);
}

}  // namespace

arrow::MemoryPool* reading_pool() {
  return arrow::system_memory_pool();
}

ByteStream::ByteStream(std::filesystem::path path) : path_(std::move(path)) {
  const std::string start = must(read_file(path_, 2));
  file_ = readable(arrow::io::ReadableFile::Open(path_.string(), reading_pool()), path_);
  if (start != "\x1f\x8b") return;
  const auto codec = readable(arrow::util::Codec::Create(arrow::Compression::GZIP), path_);
  inflater_ = readable(codec->MakeDecompressor(), path_);
}

std::string ByteStream::read(std::size_t count) {
  std::string bytes(count, '\0');
  if (!gzipped()) {
    bytes.resize(readable(file_->Read(std::ssize(bytes), bytes.data()), path_));
    return bytes;
  }
  std::int64_t filled = 0;
  while (filled < std::ssize(bytes)) {
    if (packed_.empty()) packed_ = readable(file_->Read(1 << 14), path_)->ToString();
    if (packed_.empty() && inflater_->IsFinished()) break;
    if (packed_.empty()) refuse_damaged(path_, "its gzip stream does not end");
    // One gzip stream may follow another.
    if (inflater_->IsFinished() && !inflater_->Reset().ok()) refuse_damaged(path_, "gzip cannot go on");
    const auto step = readable(
        inflater_->Decompress(std::ssize(packed_), reinterpret_cast<const std::uint8_t*>(packed_.data()),
                              std::ssize(bytes) - filled, reinterpret_cast<std::uint8_t*>(&bytes[filled])),
        path_);
    packed_.erase(0, step.bytes_read);
    filled += step.bytes_written;
  }
  bytes.resize(filled);
  return bytes;
}

double ByteStream::share_read() const {
  return static_cast<double>(readable(file_->Tell(), path_)) /
         static_cast<double>(readable(file_->GetSize(), path_));
}

std::string ByteStream::read_rest(std::size_t megabytes) {
  const std::size_t limit = gzipped() ? std::min(megabytes, most_unpacked_megabytes) : megabytes;
  std::size_t size = gzipped() ? 0 : readable(file_->GetSize(), path_);
  if (gzipped()) {
    ByteStream ahead(path_);
    for (std::size_t more = 1; more > 0 && size <= limit << 20; size += more)
      more = ahead.read(1 << 20).size();
  }
  if (size <= limit << 20) return read(size);
  throw Refusal(path_.string() + ": it is larger than the limit of " + std::to_string(limit) + " MB" +
                (limit < megabytes ? " for a gzipped file of this kind; unpack it first" : ""));
}

void ByteStream::for_each_line(const std::function<void(std::string_view, std::size_t)>& visit,
                               const Progress& progress, std::size_t line_megabytes) {
  const std::size_t longest_line = line_megabytes << 20;
  std::string held = read(3);
  if (held == "\xEF\xBB\xBF") held.clear();
  std::size_t number = 0;
  char last_ending = 0;
  while (!exhausted_) {
    const std::string more = read(std::max<std::size_t>(held.size(), 1 << 16));
    exhausted_ = more.empty();
    held += exhausted_ ? "\n" : more;
    std::size_t from = 0;
    for (std::size_t end = 0; (end = held.find_first_of("\r\n", from)) != std::string::npos; from = end + 1) {
      if (std::exchange(last_ending, held[end]) != '\r' || held[end] != '\n' || end > from) ++number;
      if (const auto line = trimmed(std::string_view(held).substr(from, end - from)); !line.empty())
        visit(line, number);
    }
    if (held.erase(0, from).size() > longest_line)
      throw Refusal(path_.string() + ": line " + std::to_string(number + 1) +
                    " is longer than the limit of " + std::to_string(line_megabytes) + " MB");
    if (progress) progress(share_read());
  }
}

std::shared_ptr<arrow::io::RandomAccessFile> ByteStream::whole() {
  if (!gzipped()) return file_;
  return std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(read_rest()));
}

}  // namespace understudy
