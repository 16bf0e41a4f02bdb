#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/file.hpp>

#include <filesystem>

namespace orrery {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".orrery-";

/// It is locked for as long as it is open, which is how remove_leftovers tells it from litter.
Result<File> open_temporary(const std::string& folder, File::Mode mode, std::string& path) {
  // Somebody may delete the folder just after it is made, or sweep the file before it is locked.
  constexpr int tries = 4;
  for (int attempt = 1;; ++attempt) {
    path = format_text("{}/{}{}.tmp", folder, temporary_prefix, to_hex(system_entropy()));
    Result<File> file = make_folder(folder).and_then([&] { return File::open(path, mode); });
    if (attempt == tries || (file && file->try_lock() && is_file(path))) {
      return file;
    }
  }
}

Result<> write_and_rename(std::string& temporary, const std::string& target, std::string_view bytes,
                          File::Mode mode) {
  ORRERY_TRY_ASSIGN(File file, open_temporary(parent_path(target), mode, temporary));
  std::error_code error;
  if (const fs::file_status old = fs::status(target, error); !error && mode != File::Mode::secret) {
    fs::permissions(temporary, old.permissions(), error);
  }
  ORRERY_TRY(file.write(0, bytes));
  ORRERY_TRY(file.flush());
  fs::rename(temporary, target, error);
  if (error) {
    return fail("write_failed", "cannot replace this file: {}", error.message())
        .hint("Check its permissions.");
  }
  // The new name must outlast a power cut too. Some file systems cannot flush a folder, and the
  // file is in place by now, so that is no failure.
  if (Result<File> folder = File::open(parent_path(target), File::Mode::folder)) {
    std::ignore = folder->flush();
  }
  return {};
}

Result<> replace_file(const std::string& path, std::string_view bytes, File::Mode mode) {
  const std::string target = absolute_path(path);
  std::error_code ignored;
  // Renaming would replace a device or a pipe with a plain file.
  if (fs::exists(target, ignored) && !is_file(target)) {
    return fail("write_failed", "this is a folder or a device").hint("Name a file.").in_file(path);
  }
  std::string temporary;
  Result<> written = write_and_rename(temporary, target, bytes, mode);
  if (!written) {
    fs::remove(temporary, ignored);
    written.error().file = path;
  }
  return written;
}

void remove_if_abandoned(const std::string& path) {
  // Other temporaries are not locked while they are in use, which is never for this long.
  constexpr double longest_use = 3600;
  Result<File> file = File::open(path, File::Mode::read);
  if (file && file->try_lock() &&
      (path.ends_with(".tmp") || stamp_file(path).value_or(FileStamp()).age > longest_use)) {
    std::error_code ignored;
    fs::remove(path, ignored);
  }
}

}  // namespace

Result<std::string> read_file(const std::string& path, std::uint64_t size_limit) {
  ORRERY_TRY_ASSIGN(const File file, File::open(path, File::Mode::read));
  ORRERY_TRY_ASSIGN(const std::uint64_t size, file.size());
  if (size > size_limit) {
    return fail("too_large", "this file has {} bytes, and the limit is {}", size, size_limit)
        .hint("Split it, or make it smaller.")
        .in_file(path);
  }
  return file.read(0, size);
}

Result<> write_file(const std::string& path, std::string_view bytes) {
  return replace_file(path, bytes, File::Mode::create);
}

Result<> write_secret_file(const std::string& path, std::string_view bytes) {
  return replace_file(path, bytes, File::Mode::secret);
}

bool is_temporary_name(std::string_view name) {
  constexpr std::size_t digits = 16;
  return name.starts_with(temporary_prefix) && name.size() >= temporary_prefix.size() + digits &&
         parse_unsigned(name.substr(temporary_prefix.size(), digits), 16);
}

void remove_leftovers(const std::string& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string& path = entry->path().native();
    std::error_code ignored;
    if (entry->is_symlink(ignored) || file_name(path) == ".git") {
      continue;
    }
    if (entry->is_directory(ignored)) {
      remove_leftovers(path);
    } else if (is_temporary_name(file_name(path))) {
      remove_if_abandoned(path);
    }
  }
}

Result<> make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) {
    return fail("write_failed", "cannot make this folder: {}", error.message())
        .hint("Check that its parent is a folder that you may write to.")
        .in_file(path);
  }
  return {};
}

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

std::string absolute_path(const std::string& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path.empty() ? "." : path, error);
  const fs::path resolved = fs::weakly_canonical(absolute, error);
  std::string text = (error ? absolute.lexically_normal() : resolved).generic_string();
  if (text.size() > 1 && text.ends_with('/')) {
    text.pop_back();
  }
  return text;
}

std::string parent_path(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "."
                                         : std::string(path.substr(0, slash == 0 ? 1 : slash));
}

std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string file_extension(std::string_view path) {
  const std::string_view name = file_name(path);
  std::string extension(name.substr(std::min(name.rfind('.'), name.size())));
  for (char& letter : extension) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return extension;
}

}  // namespace orrery
