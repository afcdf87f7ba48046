#include "datasets/byte_stream.hpp"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/util/compression.h>

#include "core/file.hpp"
#include "datasets/refusal.hpp"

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

std::string ByteStream::read_rest() {
  std::string bytes;
  for (std::string more; !(more = read(1 << 20)).empty();) bytes += more;
  return bytes;
}

bool ByteStream::gzipped() const {
  return content_ != file_;
}

std::shared_ptr<arrow::io::RandomAccessFile> ByteStream::whole() {
  if (!gzipped()) return file_;
  return std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(read_rest()));
}

}  // namespace understudy
