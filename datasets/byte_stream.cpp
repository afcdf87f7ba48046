#include "datasets/byte_stream.hpp"

#include <algorithm>
#include <utility>

#include <zlib.h>

#include "common/refusal.hpp"
#include "core/file.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_unpacked_megabytes = 1000;

}  // namespace

void refuse_damaged(const std::filesystem::path& path, std::string_view cause) {
  throw Refusal(Error{formatted("{}: the file is damaged or cut short ({}); copy, download or make it again",
                                path.string(), cause),
                      ErrorCode::damaged});
}

struct ByteStream::Inflater : z_stream {
  Inflater() : z_stream() {
    constexpr int gzip_framing = 16 + MAX_WBITS;
    if (inflateInit2(this, gzip_framing) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() { inflateEnd(this); }
};

ByteStream::ByteStream(std::filesystem::path path) : path_(std::move(path)) {
  const std::string start = must(read_file(path_, 2));
  file_ = open_stdio(path_, "rb");
  if (!file_) throw Refusal(file_error(path_, "read"));
  size_ = file_size(path_);
  if (start == "\x1f\x8b") inflater_ = std::make_shared<Inflater>();
}

std::string ByteStream::read_stored(std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(std::fread(bytes.data(), 1, count, file_.get()));
  if (std::ferror(file_.get()) != 0) throw Refusal(file_error(path_, "read"));
  return bytes;
}

// Not by gzread, which silently drops whatever follows the last gzip stream.
std::string ByteStream::read(std::size_t count) {
  if (!gzipped()) return read_stored(count);
  std::string bytes(count, '\0');
  z_stream& stream = *inflater_;
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = count;
  while (stream.avail_out > 0) {
    if (packed_.empty()) packed_ = read_stored(1 << 14);
    if (packed_.empty() && between_streams_) break;
    stream.next_in = reinterpret_cast<Bytef*>(packed_.data());
    stream.avail_in = packed_.size();
    const int status = inflate(&stream, Z_NO_FLUSH);
    packed_.erase(0, packed_.size() - stream.avail_in);
    between_streams_ = status == Z_STREAM_END;
    if (between_streams_) inflateReset(&stream);
    if (status != Z_OK && !between_streams_)
      refuse_damaged(path_, stream.msg != nullptr ? stream.msg : "its gzip stream does not end");
  }
  bytes.resize(count - stream.avail_out);
  return bytes;
}

double ByteStream::share_read() const {
  return static_cast<double>(std::ftell(file_.get())) / static_cast<double>(size_);
}

std::string ByteStream::read_rest(std::size_t megabytes) {
  const std::size_t limit = gzipped() ? std::min(megabytes, most_unpacked_megabytes) : megabytes;
  std::size_t size = gzipped() ? 0 : size_;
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

}  // namespace understudy
