#include <orrery/base/core/bytes.hpp>
#include <orrery/base/files/backups.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery {
namespace {

namespace fs = std::filesystem;

template <class T>
Result<T> naming(std::string_view relative, Result<T> result) {
  if (!result) {
    result.error().file = relative;
  }
  return result;
}

/// The rest of `path` below `folder`, which is empty for the folder itself.
std::optional<std::string_view> below(std::string_view folder, std::string_view path) {
  folder.remove_suffix(folder.ends_with('/') ? 1 : 0);
  if (!path.starts_with(folder) || (path.size() > folder.size() && path[folder.size()] != '/')) {
    return std::nullopt;
  }
  return path.substr(std::min(folder.size() + 1, path.size()));
}

/// "a" and "b/c" of "a/b/c".
std::pair<std::string_view, std::string_view> split_first(std::string_view path) {
  const std::size_t slash = std::min(path.find('/'), path.size());
  return {path.substr(0, slash), path.substr(std::min(slash + 1, path.size()))};
}

/// What follows "project://". One slash does as well, since tidying a path leaves only one.
std::optional<std::string_view> after_scheme(std::string_view scheme, std::string_view path) {
  if (!path.starts_with(scheme) || !path.substr(scheme.size()).starts_with(":/")) {
    return std::nullopt;
  }
  return path.substr(std::min(path.find_first_not_of('/', scheme.size() + 1), path.size()));
}

}  // namespace

struct Folder::Rules {
  Mounts mounts;
  Guard guard;
};

/// Where a path leads, once links are followed.
struct Folder::Place {
  std::string absolute;
  std::string root;     ///< Of the package, or else of the Folder.
  std::string package;  ///< Empty outside one.

  [[nodiscard]] std::string_view inside() const { return *below(root, absolute); }

  [[nodiscard]] std::string spelling(std::string_view rest) const {
    if (package.empty()) {
      return std::string(rest.empty() ? "." : rest);
    }
    return format_text("package://{}{}{}", package, rest.empty() ? "" : "/", rest);
  }
};

Folder::Folder(const std::string& path, Mounts mounts, Guard guard)
    : path_(absolute_path(path)),
      rules_(std::make_shared<Rules>(std::move(mounts), std::move(guard))) {}

const Mounts& Folder::mounts() const {
  return rules_->mounts;
}

std::string Folder::encode() const {
  ByteWriter writer;
  writer.write_raw(path_);
  writer.write('\0');
  writer.write_string(mounts().packages_folder);
  for (const std::vector<Mount>* list : {&mounts().folders, &mounts().packages}) {
    for (const Mount& mount : *list) {
      writer.write_string(mount.name);
      writer.write_string(mount.folder);
    }
    writer.write_string("");
  }
  return std::move(writer).take();
}

Folder Folder::decode(std::string_view encoded) {
  const std::string path(encoded.substr(0, encoded.find('\0')));
  ByteReader reader(encoded.substr(std::min(path.size() + 1, encoded.size())));
  Mounts mounts{.packages_folder = std::string(reader.read_string())};
  for (std::vector<Mount>* list : {&mounts.folders, &mounts.packages}) {
    for (std::string_view name; !(name = reader.read_string()).empty();) {
      list->push_back({std::string(name), std::string(reader.read_string())});
    }
  }
  return Folder(path, std::move(mounts));
}

Result<std::string> Folder::package_root(std::string_view name) const {
  const Mounts& all = mounts();
  if (const auto named = std::ranges::find(all.packages, name, &Mount::name);
      named != all.packages.end()) {
    return named->folder;
  }
  std::vector<std::string> names;
  if (!all.packages_folder.empty()) {
    names = list_folder(format_text("{}/{}", path_, all.packages_folder));
  }
  if (std::ranges::contains(names, name)) {
    return resolve(format_text("{}/{}", all.packages_folder, name));
  }
  std::vector<std::string_view> known(names.begin(), names.end());
  for (const Mount& mount : all.packages) {
    known.push_back(mount.name);
  }
  return fail("unknown_package", "there is no package '{}'", name)
      .hint(known.empty() ? "Put its folder in packages/, or name it in project.engine."
                          : suggest(name, known));
}

Result<Folder::Place> Folder::find(std::string_view relative) const {
  if (relative.empty() || relative.contains('\0')) {
    return fail("invalid_path", "the path is empty, or has a null character")
        .hint("Give a path such as 'scenes/main.scene'.");
  }
  Place place{.root = path_};
  std::string mount = path_;
  std::string_view rest = relative;
  if (const auto in_package = after_scheme("package", relative)) {
    std::tie(place.package, rest) = split_first(*in_package);
    ORRERY_TRY_ASSIGN(place.root, package_root(place.package));
    mount = place.root;
  } else if (const auto in_project = after_scheme("project", relative)) {
    const auto [name, tail] = split_first(rest = *in_project);
    if (const auto named = std::ranges::find(mounts().folders, name, &Mount::name);
        named != mounts().folders.end()) {
      ORRERY_TRY_ASSIGN(mount, resolve("./" + named->folder));
      rest = tail;
    }
  } else if (split_first(relative).first.ends_with(':') && relative.contains("://")) {
    return fail("invalid_path", "'{}' starts with a scheme that is not known", relative)
        .hint("Use project://, package://NAME/, or a plain path from the project's folder.");
  }
  place.absolute = absolute_path((fs::path(mount) / rest).string());
  if (!below(mount, place.absolute)) {
    return fail("outside_project", "'{}' is outside {}", relative, mount)
        .hint("Keep the file inside that folder, and give its path from there.");
  }
  // A file is in a package by where it lies, whichever path led to it.
  for (const Mount& package : mounts().packages) {
    if (below(package.folder, place.absolute)) {
      return Place{std::move(place.absolute), package.folder, package.name};
    }
  }
  if (const std::string& packages = mounts().packages_folder;
      place.package.empty() && !packages.empty()) {
    const std::string_view name = split_first(below(packages, place.inside()).value_or("")).first;
    if (std::string root = format_text("{}/{}/{}", path_, packages, name);
        !name.empty() && is_folder(root)) {
      place.package = name;
      place.root = std::move(root);
    }
  }
  return place;
}

Result<std::string> Folder::resolve(std::string_view relative) const {
  return find(relative).transform([](Place it) { return std::move(it.absolute); });
}

Result<std::string> Folder::spell(std::string_view relative) const {
  return find(relative).transform([](const Place& it) { return it.spelling(it.inside()); });
}

bool Folder::is_packed(const Place& place) const {
  return mounts().packed != nullptr &&
         std::ranges::binary_search(mounts().packed->paths(), place.spelling(place.inside()));
}

Result<> Folder::check_on_disk(std::string_view relative, const Place& place) const {
  fs::path found;
  for (const fs::path& part : fs::path(place.inside())) {
    const std::vector<std::string> names = list_folder((place.root / found).string());
    if (!std::ranges::binary_search(names, part.string())) {
      if (mounts().packed != nullptr) {
        return fail("missing_file", "there is no file '{}'", relative)
            .hint(
                "If the game needs it, name it under \"include\" in config/export.json, and "
                "export again.");
      }
      std::vector<std::string> paths;
      paths.reserve(names.size());
      for (const std::string& name : names) {
        // A file that is gone often leaves its .meta, which is never what was meant.
        if (!name.ends_with(".meta") || relative.ends_with(".meta")) {
          paths.push_back(place.spelling((found / name).generic_string()));
        }
      }
      const std::string hint = suggest(place.spelling((found / part).generic_string()),
                                       std::vector<std::string_view>(paths.begin(), paths.end()));
      return fail("missing_file", "there is no file '{}'", relative)
          .hint(hint.starts_with("Did")
                    ? hint
                    : format_text("Put the file there; the path starts at {}.", place.root));
    }
    found /= part;
  }
  return {};
}

Result<std::string> Folder::locate(std::string_view relative) const {
  ORRERY_TRY_ASSIGN(const Place place, find(relative));
  ORRERY_TRY(is_packed(place) ? Result<>() : check_on_disk(relative, place));
  return place.absolute;
}

bool Folder::has_file(std::string_view relative) const {
  const Result<Place> place = find(relative);
  return place ? is_packed(*place) || is_file(place->absolute)
               : is_file(format_text("{}/{}", path_, relative));
}

Result<std::string> Folder::read(std::string_view relative) const {
  return read(relative, max_file_size);
}

Result<std::string> Folder::read(std::string_view relative, std::uint64_t size_limit) const {
  ORRERY_TRY_ASSIGN(const Place place, find(relative));
  if (!is_packed(place)) {
    ORRERY_TRY(check_on_disk(relative, place));
    return naming(relative, read_file(place.absolute, size_limit));
  }
  Result<std::string> bytes = mounts().packed->read(place.spelling(place.inside()));
  if (bytes && bytes->size() > size_limit) {
    return fail("too_large", "the file has more than {} bytes", size_limit)
        .hint("Split it into smaller ones.")
        .in_file(relative);
  }
  return bytes;
}

Result<> Folder::check_writable(std::string_view relative, Content content) const {
  ORRERY_TRY_ASSIGN(const Place place, find(relative));
  if (!place.package.empty()) {
    return fail("read_only", "this is in the package '{}', which is read-only", place.package)
        .hint("Make a copy in the project's own folders, and change that.")
        .in_file(relative);
  }
  if (!rules_->guard) {
    return {};
  }
  return naming(relative,
                rules_->guard(is_engine_path(place.inside()) ? Content::output : content));
}

Result<> Folder::write(std::string_view relative, std::string_view bytes, Content content) const {
  ORRERY_TRY(check_writable(relative, content));
  ORRERY_TRY_ASSIGN(const std::string absolute, resolve(relative));
  return naming(relative, write_file(absolute, bytes));
}

Result<> Folder::save(std::string_view relative, std::string_view bytes) const {
  ORRERY_TRY(check_writable(relative));
  ORRERY_TRY_ASSIGN(const Place place, find(relative));
  if (const Result<std::string> old = read_file(place.absolute)) {
    if (*old == bytes) {
      return {};
    }
    std::ignore = keep_backup(*this, place.inside(), *old);
  }
  return naming(relative, write_file(place.absolute, bytes));
}

bool is_engine_path(std::string_view path) {
  const std::string_view top = split_first(path).first;
  return top == "cache" || top == "temp" || top == "logs" || top == ".orrery";
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace orrery
