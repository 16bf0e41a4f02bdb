#include <orrery/base/core/base64.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/tools/import/detail/sources.hpp>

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

Result<Sources> Sources::open(const Folder& root, std::string_view path) {
  Sources sources(root);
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
  const std::filesystem::path folder = std::filesystem::path(versions_.front().path).parent_path();
  return read((folder / relative).lexically_normal().generic_string());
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
