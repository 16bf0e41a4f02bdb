#include <orrery/base/core/hash.hpp>
#include <orrery/base/core/version.hpp>
#include <orrery/host/netplay/detail/content.hpp>
#include <orrery/world/reflect/binary.hpp>

namespace orrery::netplay {
namespace {

constexpr std::size_t most_files_named = 5;

/// Nothing if this game has no way to tell.
std::optional<std::uint64_t> own_hash(const WorldView& world, std::span<const AssetVersion> read,
                                      std::string_view path, bool is_text) {
  if (const auto known = std::ranges::find(read, path, &AssetVersion::path); known != read.end()) {
    return known->hash;
  }
  if (!is_text) {
    return std::nullopt;
  }
  const auto text = world.services().get<Assets>().text(path);
  return text ? (*text)->hash : 0;
}

bool is_source_text(const Session& session, std::string_view path) {
  constexpr std::string_view endings[] = {".scene", ".prefab", ".lua", ".luau", ".js"};
  return session.registry().file_kind(path) != nullptr ||
         std::ranges::any_of(endings, [&](std::string_view end) { return path.ends_with(end); });
}

}  // namespace

std::uint64_t content_hash(const Session& session, const WorldView& world) {
  ByteWriter writer;
  writer.write_string(engine_version());
  writer.write_string(session.project().id);
  writer.write(world.resource<Clock>().rate);
  for (const ComponentInfo& component : world.schema().components()) {
    writer.write_string(component.type->name);
    writer.write(std::to_underlying(component.audience));
    write_shape(writer, *component.type);
  }
  for (const SystemInfo& system : world.schema().systems()) {
    writer.write_string(system.name);
  }
  return hash_text(writer.bytes());
}

void write_files(ByteWriter& writer, const Session& session, const WorldView& world) {
  const Assets& assets = world.services().get<Assets>();
  std::ignore = assets.text(session.document().path);
  const std::vector<AssetVersion> files = assets.versions();
  writer.write_count(files.size());
  for (const AssetVersion& file : files) {
    writer.write_string(file.path);
    writer.write(file.hash);
  }
}

Result<> compare_files(ByteReader& reader, const Session& session, const WorldView& world) {
  const std::vector<AssetVersion> read = world.services().get<Assets>().versions();
  std::string named;
  std::size_t count = 0;
  for (std::size_t left = reader.read_length(); left > 0 && !reader.failed(); --left) {
    const std::string_view path = reader.read_string();
    const auto hash = reader.read<std::uint64_t>();
    if (own_hash(world, read, path, is_source_text(session, path)).value_or(hash) != hash &&
        ++count <= most_files_named) {
      named += format_text("{}{}", named.empty() ? "" : ", ", path);
    }
  }
  if (count == 0) {
    return {};
  }
  return fail("content_mismatch", "the host has another version of {}{}", named,
              count > most_files_named ? format_text(" and {} more", count - most_files_named) : "")
      .hint("Both need the same files. After an edit, start the host again too.");
}

}  // namespace orrery::netplay
