#include <orrery/base/core/base64.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/tools/import/detail/sources.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace orrery::detail {
namespace {

/// A percent sign that starts no escape stands for itself, as exporters write "100%.png".
std::string decode_percent(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    const std::optional<std::uint64_t> escape =
        text[0] == '%' && text.size() >= 3 ? parse_unsigned(text.substr(1, 2), 16) : std::nullopt;
    decoded += escape ? static_cast<char>(*escape) : text[0];
    text.remove_prefix(escape ? 3 : 1);
  }
  return decoded;
}

}  // namespace

Result<Sources> Sources::open(const Folder& root, std::string_view path, ImportProgress progress) {
  Sources sources(root, std::move(progress));
  ORRERY_TRY(sources.read(std::string(path)));
  return sources;
}

Result<std::string_view> Sources::read_uri(std::string_view uri) {
  if (uri.starts_with("data:")) {
    const std::size_t comma = uri.find(',');
    std::optional<std::string> bytes;
    if (comma != std::string_view::npos && uri.substr(0, comma).ends_with(";base64")) {
      bytes = parse_base64(uri.substr(comma + 1));
    }
    if (!bytes) {
      return fail("invalid_uri", "this data URI is not base64").hint("Export the model again.");
    }
    return embedded_.emplace_back(*std::move(bytes));
  }
  const std::string relative = decode_percent(uri);
  const bool has_scheme = uri.substr(0, uri.find('/')).contains(':');
  if (has_scheme || relative.empty() || relative.starts_with('/')) {
    return fail("invalid_uri", "'{}' is not a relative path", uri)
        .hint("Put the file near the model, and give its path from the model's folder.");
  }
  return read(path_beside(path(), relative));
}

std::optional<std::string_view> Sources::find_near(std::string_view name) {
  std::string written(name);
  std::ranges::replace(written, '\\', '/');
  const std::string bare(file_name(written));
  const bool absolute = written.starts_with('/') || written.contains(':');
  for (const std::string& relative : {absolute ? bare : written, bare, "textures/" + bare}) {
    if (const Result<std::string_view> bytes = look_for(path_beside(path(), relative))) {
      return *bytes;
    }
  }
  warn(fail("missing_file", "'{}' is not in the project, and is left out", written)
           .hint("Put it beside the model."));
  return std::nullopt;
}

Result<std::string_view> Sources::look_for(const std::string& path) {
  Result<std::string_view> bytes = read(path);
  if (const AssetVersion missing{path, 0}; !bytes && bytes.error().code != "outside_project" &&
                                           !std::ranges::contains(versions_, missing)) {
    versions_.push_back(missing);
  }
  return bytes;
}

void Sources::warn(Failure warning) {
  Error error = std::move(warning).in_file(path()).error();
  if (!std::ranges::contains(warnings_, error.message, &Error::message)) {
    warnings_.push_back(std::move(error));
  }
}

void Sources::report(float fraction) {
  if (const float rounded = std::floor(fraction * 100) / 100; progress_ && rounded > reported_) {
    reported_ = rounded;
    progress_(rounded);
  }
}

std::string path_beside(std::string_view file, std::string_view relative) {
  // The "package://" of a model in a package is no part of a path.
  const std::size_t start = file.contains("://") ? file.find("://") + 3 : 0;
  const std::filesystem::path folder = std::filesystem::path(file.substr(start)).parent_path();
  return std::string(file.substr(0, start)) +
         (folder / relative).lexically_normal().generic_string();
}

Result<std::string_view> Sources::read(const std::string& path) {
  auto file = files_.find(path);
  if (file == files_.end()) {
    ORRERY_TRY_ASSIGN(std::string bytes, root_.read(path));
    versions_.push_back({path, hash_text(bytes)});
    file = files_.emplace(path, std::move(bytes)).first;
  }
  return file->second;
}

}  // namespace orrery::detail
