#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/tools/bundle/bundle.hpp>
#include <orrery/tools/bundle/detail/elf_file.hpp>
#include <orrery/tools/bundle/detail/library_search.hpp>

#include <algorithm>
#include <array>

namespace orrery {

bool belongs_to_machine(std::string_view library) {
  static constexpr auto starts = std::to_array<std::string_view>(
      {// The C library.
       "ld-linux", "libBrokenLocale.so", "libanl.so", "libc.so", "libdl.so", "libm.so",
       "libmvec.so", "libnsl.so.1", "libnss_", "libpthread.so", "libresolv.so", "librt.so",
       "libthread_db.so", "libutil.so",
       // GPU drivers, and what must match them.
       "libEGL", "libGL.so", "libGLES", "libGLX", "libGLdispatch.so", "libOpenGL.so", "libcuda.so",
       "libdrm", "libgallium", "libgbm.so", "libglapi.so", "libnvidia-", "libvulkan_"});
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return library.starts_with(start); });
}

namespace detail {

bool is_binary_file(const std::string& path) {
  const Result<File> file = File::open(path, File::Mode::read);
  return file && ElfFile::is_binary(file->read(0, sizeof(Elf64_Ehdr)).value_or(""));
}

std::vector<std::string> expand_run_path(std::span<const std::string> run_path,
                                         const std::string& source) {
  std::vector<std::string> folders;
  for (std::string folder : run_path) {
    for (const std::string_view origin : {"$ORIGIN", "${ORIGIN}"}) {
      if (folder.starts_with(origin)) {
        folder.replace(0, origin.size(), parent_path(absolute_path(source)));
      }
    }
    // A relative one would depend on where this process was started.
    if (folder.starts_with('/')) {
      folders.push_back(absolute_path(folder));
    }
  }
  return folders;
}

Result<std::string> find_library(const std::string& name, std::span<const std::string> folders) {
  std::vector<std::string> places(folders.begin(), folders.end());
  places.insert(places.end(), {"/usr/lib/x86_64-linux-gnu", "/lib/x86_64-linux-gnu", "/usr/lib64",
                               "/lib64", "/usr/lib", "/lib", "/usr/local/lib"});
  for (const std::string& folder : places) {
    std::string path = format_text("{}/{}", folder, name);
    if (!name.contains('/') && is_binary_file(path)) {
      return path;
    }
  }
  return fail("missing_library", "{} is neither on its run path nor in the system's folders", name)
      .hint("Install that library, or link with an -rpath that leads to it.");
}

}  // namespace detail
}  // namespace orrery
