#include <orrery/base/files/files.hpp>
#include <orrery/base/files/unique_name.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/sim/script/detail/languages/build_cache.hpp>

#include <filesystem>

namespace orrery::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t builds_kept = 16;

/// What was used in the last hour may still be running, and what is half made may still be growing.
void prune_builds(const std::string& cache, std::string_view prefix) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(cache, ignored)) {
    if (entry.path().filename().string().starts_with(prefix)) {
      found.emplace_back(entry.last_write_time(ignored), entry.path());
    }
  }
  std::ranges::sort(found, std::greater());
  const auto recent = fs::file_time_type::clock::now() - std::chrono::hours(1);
  for (std::size_t i = builds_kept; i < found.size(); ++i) {
    if (found[i].first < recent) {
      fs::remove_all(found[i].second, ignored);
    }
  }
}

}  // namespace

Result<std::string> cached_folder(const std::string& cache, std::string_view language,
                                  std::uint64_t key,
                                  FunctionRef<Result<>(const std::string& folder)> fill) {
  const std::string prefix = format_text("{}-", language);
  std::string folder = format_text("{}/{}{}", cache, prefix, to_hex(key));
  std::error_code problem;
  if (is_folder(folder)) {
    fs::last_write_time(folder, fs::file_time_type::clock::now(), problem);
    return folder;
  }
  const std::string partial = format_text("{}-{}", folder, unique_name());
  const Result<> filled = make_folder(partial).and_then([&] { return fill(partial); });
  if (filled) {
    fs::rename(partial, folder, problem);
  }
  remove_folder(partial);
  ORRERY_TRY(filled);
  if (!is_folder(folder)) {
    return fail("write_failed", "cannot make {}: {}", folder, problem.message())
        .hint("Check that the disk has room, and that the folder may be written.");
  }
  prune_builds(cache, prefix);
  return folder;
}

Result<> write_files(const std::string& folder, std::span<const TextFile> files) {
  for (const TextFile& file : files) {
    const std::string path = format_text("{}/{}", folder, file.path);
    ORRERY_TRY(make_folder(parent_path(path)));
    ORRERY_TRY_ASSIGN(File made, File::open(path, File::Mode::create));
    ORRERY_TRY(made.write(0, file.text));
  }
  return {};
}

void remove_folder(const std::string& folder) {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

}  // namespace orrery::detail
