#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/base/files/unique_name.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/tools/bundle/archive.hpp>

#define ZLIB_CONST
#include <zlib.h>

#include <filesystem>

namespace orrery {
namespace {

using namespace std::string_view_literals;

/// Deflate, with no time, from Unix, and with a comment by which it is known again.
constexpr std::string_view gzip_header = "\x1f\x8b\x08\x10\0\0\0\0\0\x03Made by Orrery\0"sv;

constexpr std::size_t tar_block = 512;
constexpr std::size_t tar_name_size = 100;
constexpr std::uint64_t tar_size_limit = std::uint64_t{1} << 33;
/// The start of 2000. GNU tar warns of a time of zero.
constexpr std::uint64_t tar_time = 946'684'800;

class GzipWriter {
 public:
  explicit GzipWriter(File file) : file_(std::move(file)) {
    deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                 Z_DEFAULT_STRATEGY);
  }
  GzipWriter(const GzipWriter&) = delete;
  GzipWriter& operator=(const GzipWriter&) = delete;
  ~GzipWriter() { deflateEnd(&stream_); }

  Result<> write(std::string_view bytes) {
    if (bytes.empty()) {
      return {};
    }
    checksum_ = crc32_z(checksum_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return compress(bytes, Z_NO_FLUSH);
  }

  Result<> finish() {
    ORRERY_TRY(compress({}, Z_FINISH));
    const std::uint64_t trailer = checksum_ | std::uint64_t{stream_.total_in} << 32;
    ORRERY_TRY(file_.write(end_, {reinterpret_cast<const char*>(&trailer), sizeof trailer}));
    ORRERY_TRY(file_.write(0, gzip_header));
    return file_.flush();
  }

 private:
  Result<> compress(std::string_view bytes, int flush) {
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
      stream_.avail_out = static_cast<uInt>(buffer_.size());
      if (deflate(&stream_, flush) == Z_STREAM_ERROR) {
        return fail("write_failed", "zlib cannot compress").hint("Free some memory.");
      }
      const std::size_t made = buffer_.size() - stream_.avail_out;
      ORRERY_TRY(file_.write(end_, {buffer_.data(), made}));
      end_ += made;
    } while (stream_.avail_out == 0);
    return {};
  }

  File file_;
  z_stream stream_{};
  std::string buffer_ = std::string(std::size_t{1} << 18, '\0');
  std::uint64_t end_ = gzip_header.size();
  uLong checksum_ = 0;
};

struct TarEntry {
  char type = '0';
  std::string name;
  std::uint64_t size = 0;
  unsigned mode = 0644;
  std::string link;
};

std::string tar_padding(std::uint64_t size) {
  return std::string((tar_block - size % tar_block) % tar_block, '\0');
}

/// In GNU's format, which takes names as bytes, whatever the locale of the one who unpacks them.
std::string tar_header(const TarEntry& entry) {
  std::string before;
  for (const auto& [type, text] : {std::pair{'K', entry.link}, std::pair{'L', entry.name}}) {
    if (text.size() > tar_name_size) {
      before += tar_header({.type = type, .name = "././@LongLink", .size = text.size() + 1});
      before += text + '\0' + tar_padding(text.size() + 1);
    }
  }
  std::string header(tar_block, '\0');
  const auto put = [&](std::size_t offset, std::string_view field) {
    field.copy(header.data() + offset, tar_name_size);
  };
  put(0, entry.name);
  put(100, format_text("{:07o}", entry.mode));
  put(108, "0000000");  // The owner.
  put(116, "0000000");  // The group.
  put(124, format_text("{:011o}", entry.size));
  put(136, format_text("{:011o}", tar_time));
  put(148, "        ");  // The checksum counts as spaces in its own sum.
  put(156, {&entry.type, 1});
  put(157, entry.link);
  put(257, "ustar  ");
  unsigned sum = 0;
  for (const char byte : header) {
    sum += static_cast<unsigned char>(byte);
  }
  put(148, format_text("{:06o}", sum) + '\0');
  return before + header;
}

Result<> archive_file(GzipWriter& out, const std::string& path, TarEntry entry) {
  ORRERY_TRY_ASSIGN(const File file, File::open(path, File::Mode::read));
  ORRERY_TRY_ASSIGN(entry.size, file.size());
  if (entry.size >= tar_size_limit) {
    return fail("too_large", "an archive cannot hold a file of 8 GiB or more")
        .hint("Split it.")
        .in_file(path);
  }
  ORRERY_TRY(out.write(tar_header(entry)));
  for (std::uint64_t done = 0; done < entry.size;) {
    const std::uint64_t count = std::min(entry.size - done, std::uint64_t{1} << 20);
    ORRERY_TRY_ASSIGN(const std::string piece, file.read(done, count));
    if (piece.size() != count) {
      return fail("read_failed", "this file shrank while it was read")
          .hint("Try again.")
          .in_file(path);
    }
    ORRERY_TRY(out.write(piece));
    done += count;
  }
  return out.write(tar_padding(entry.size));
}

Result<> archive_entry(GzipWriter& out, const std::string& path, const std::string& name) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (fs::is_symlink(status)) {
    const std::string link = fs::read_symlink(path, error).native();
    return out.write(tar_header({.type = '2', .name = name, .mode = 0777, .link = link}));
  }
  if (!fs::is_directory(status)) {
    const bool executable = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
    return archive_file(out, path, {.name = name, .mode = executable ? 0755U : 0644U});
  }
  ORRERY_TRY(File::open(path, File::Mode::folder));  // One that cannot be read would seem empty.
  ORRERY_TRY(out.write(tar_header({.type = '5', .name = name + "/", .mode = 0755})));
  for (const std::string& child : list_folder(path)) {
    ORRERY_TRY(
        archive_entry(out, format_text("{}/{}", path, child), format_text("{}/{}", name, child)));
  }
  return {};
}

Result<> write_new_archive(const std::string& folder, std::string_view name,
                           const std::string& path) {
  ORRERY_TRY(make_folder(parent_path(path)));
  ORRERY_TRY_ASSIGN(File file, File::open(path, File::Mode::create));
  GzipWriter out(std::move(file));
  ORRERY_TRY(archive_entry(out, folder, std::string(name)));
  ORRERY_TRY(out.write(std::string(2 * tar_block, '\0')));
  return out.finish();
}

}  // namespace

Result<> write_archive(const std::string& folder, std::string_view name, const std::string& path) {
  const std::string root = absolute_path(folder);
  if (!is_folder(root)) {
    return fail("missing_file", "there is no such folder").hint("Check the path.").in_file(folder);
  }
  if (absolute_path(path).starts_with(root + "/")) {
    return fail("invalid_path", "an archive cannot be inside the folder that it holds")
        .hint("Put it beside the folder.")
        .in_file(path);
  }
  const std::string temporary = format_text("{}/.orrery-{}", parent_path(path), unique_name());
  Result<> written = write_new_archive(root, name, temporary);
  std::error_code error;
  if (written) {
    std::filesystem::rename(temporary, path, error);
  }
  if (error) {
    written = fail("write_failed", "cannot replace this file: {}", error.message())
                  .hint("Check its permissions.")
                  .in_file(path);
  }
  std::filesystem::remove(temporary, error);
  return written;
}

bool is_own_archive(const std::string& path) {
  const Result<File> file = File::open(path, File::Mode::read);
  return file && file->read(0, gzip_header.size()).value_or("") == gzip_header;
}

}  // namespace orrery
