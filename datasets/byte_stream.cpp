#include "datasets/byte_stream.hpp"

#include <utility>

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/util/compression.h>

#include "core/file.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"

namespace understudy {
namespace {

template <class T>
T readable(arrow::Result<T> result, const std::filesystem::path& path) {
  if (result.ok()) return *std::move(result);
  throw Refusal(path.string() + ": the file is damaged or cut short (" + result.status().message() +
                "); copy or download it again");
}

}  // namespace

ByteStream::ByteStream(std::filesystem::path path) : path_(std::move(path)) {
  const std::string start = must(read_file(path_, 2));
  content_ = file_ = readable(arrow::io::ReadableFile::Open(path_.string()), path_);
  if (start != "\x1f\x8b") return;
  const auto codec = readable(arrow::util::Codec::Create(arrow::Compression::GZIP), path_);
  content_ = readable(arrow::io::CompressedInputStream::Make(codec.get(), file_), path_);
}

std::string ByteStream::read(std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(readable(content_->Read(static_cast<std::int64_t>(count), bytes.data()), path_));
  return bytes;
}

double ByteStream::share_read() const {
  return static_cast<double>(readable(file_->Tell(), path_)) /
         static_cast<double>(readable(file_->GetSize(), path_));
}

std::string ByteStream::read_rest(std::size_t megabytes) {
  std::string bytes;
  for (std::string more; !(more = read(1 << 20)).empty(); bytes += more) {
    if (bytes.size() >> 20 >= megabytes)
      throw Refusal(path_.string() + ": it is larger than the limit of " + std::to_string(megabytes) + " MB");
  }
  return bytes;
}

void ByteStream::for_each_line(const std::function<void(std::string_view, std::size_t)>& visit,
                               const Progress& progress) {
  constexpr std::size_t longest_line = 1 << 20;
  std::string held = read(3);
  if (held == "\xEF\xBB\xBF") held.clear();
  std::size_t number = 0;
  char last_ending = 0;
  for (bool last = false; !last;) {
    const std::string more = read(longest_line);
    last = more.empty();
    held += last ? "\n" : more;
    std::size_t from = 0;
    for (std::size_t end = 0; (end = held.find_first_of("\r\n", from)) != std::string::npos; from = end + 1) {
      if (std::exchange(last_ending, held[end]) != '\r' || held[end] != '\n' || end > from) ++number;
      if (const auto line = trimmed(std::string_view(held).substr(from, end - from)); !line.empty())
        visit(line, number);
    }
    if (held.erase(0, from).size() > longest_line)
      throw Refusal(path_.string() + ": line " + std::to_string(number + 1) +
                    " is longer than the limit of 1 MB");
    if (progress) progress(share_read());
  }
}

bool ByteStream::gzipped() const {
  return content_ != file_;
}

std::shared_ptr<arrow::io::RandomAccessFile> ByteStream::whole() {
  if (!gzipped()) return file_;
  return std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(read_rest()));
}

}  // namespace understudy
