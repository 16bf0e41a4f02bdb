#include <orrery/base/files/export_folder.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/sim/script/check_script.hpp>
#include <orrery/tools/export/detail/cooking.hpp>
#include <orrery/world/assets/cooked.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <sodium/crypto_hash_sha256.h>

#include <filesystem>

namespace orrery::detail {
namespace {

template <class Cooked>
Result<PackedSource::Part> cooked_part(const std::string& path, Result<Cooked> cooked) {
  if (!cooked) {
    return fail(cooked.error()).in_file(path);
  }
  auto& [asset, sources, failure] = *cooked;
  ORRERY_TRY_ASSIGN(std::string bytes, failure ? fail(*failure) : encode_cooked(asset));
  return PackedSource::Part{{.path = path, .form = PackEntry::Form::cooked, .sources = sources},
                            std::move(bytes)};
}

Result<> add_tiled(const AssetStore& store, const std::string& path, PackedSource& packed) {
  const Result<CookedTiled> tiled = store.tiled(path);
  ORRERY_TRY_ASSIGN(packed.parts.emplace_back(), cooked_part(path, tiled));
  // Its outside tile sets are cooked into it, and its lines are not those of any file.
  for (Mention& mention : mentions_in_data(parse_json(tiled->json.text).value_or(Value()))) {
    if (source_kind(mention.text) != SourceKind::tiled) {
      packed.mentions.push_back({.text = std::move(mention.text)});
    }
  }
  return {};
}

Result<> add_plain(const Folder& folder, const AssetStore& store, const std::string& path,
                   PackedSource& packed) {
  ORRERY_TRY_ASSIGN(std::string bytes, folder.read(path));
  std::string buffer;
  if (is_script_part(path)) {
    packed.mentions = mentions_in_code(path, decode_text(bytes, buffer));
    bytes.resize(is_sandboxed(path) ? bytes.size() : 0);
  } else if (source_kind(path) == SourceKind::resource || file_extension(path) == ".json") {
    const Result<Value> data = parse_json(bytes);
    if (!data) {
      return fail(data.error()).in_file(path);
    }
    if (data->find("tiledversion") != nullptr || data->find("tilewidth") != nullptr) {
      ORRERY_TRY(add_tiled(store, path, packed));
    } else {
      packed.mentions = mentions_in_data(*data);
    }
  }
  packed.parts.push_back({{.path = path}, std::move(bytes)});
  return {};
}

std::string finish_digest(crypto_hash_sha256_state& state) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256_final(&state, digest.data());
  std::string text;
  for (const unsigned char byte : digest) {
    text += format_text("{:02x}", byte);
  }
  return text;
}

void add_to_digest(crypto_hash_sha256_state& state, std::string_view bytes) {
  crypto_hash_sha256_update(&state, reinterpret_cast<const unsigned char*>(bytes.data()),
                            bytes.size());
}

}  // namespace

std::vector<std::string> list_sources(const std::string& folder, const std::string& prefix) {
  std::vector<std::string> paths;
  for (const std::string& name : list_folder(folder)) {
    const std::string absolute = format_text("{}/{}", folder, name);
    std::error_code ignored;
    if (name.starts_with('.') || name.ends_with(".meta") || is_engine_path(prefix + name)) {
      continue;
    }
    if (!is_folder(absolute) || std::filesystem::is_symlink(absolute, ignored)) {
      paths.push_back(prefix + name);
    } else if (!is_export_folder(absolute)) {
      paths.append_range(list_sources(absolute, prefix + name + "/"));
    }
  }
  std::ranges::sort(paths);
  return paths;
}

Result<PackedSource> pack_source(const Folder& folder, const AssetStore& store,
                                 const std::string& path) {
  PackedSource packed;
  const SourceKind kind = source_kind(path);
  if (kind == SourceKind::model) {
    ORRERY_TRY_ASSIGN(packed.parts.emplace_back(), cooked_part(path, store.model(path)));
  } else if (kind == SourceKind::texture) {
    ORRERY_TRY_ASSIGN(packed.parts.emplace_back(), cooked_part(path, store.texture(path)));
  } else if (kind == SourceKind::sound) {
    ORRERY_TRY_ASSIGN(packed.parts.emplace_back(), cooked_part(path, store.sound(path)));
  } else {
    ORRERY_TRY(kind == SourceKind::tiled ? add_tiled(store, path, packed)
                                         : add_plain(folder, store, path, packed));
  }
  return packed;
}

std::string spell_mention(const Folder& folder, std::string_view from, const Mention& mention) {
  const std::string& text = mention.text;
  // Most strings are no path, and spelling one asks the disk.
  if (!text.contains('/') && (mention.partial || file_extension(text).empty())) {
    return "";
  }
  const bool relative = is_script_part(from) && (text.starts_with("./") || text.starts_with("../"));
  const std::string spelt =
      folder.spell(relative ? format_text("{}/{}", parent_path(from), text) : text).value_or("");
  return mention.partial && text.ends_with('/') && !spelt.empty() && !spelt.ends_with('/')
             ? spelt + '/'
             : spelt;
}

std::string sha256_of(std::string_view bytes) {
  crypto_hash_sha256_state state;
  crypto_hash_sha256_init(&state);
  add_to_digest(state, bytes);
  return finish_digest(state);
}

Result<std::string> sha256_of_file(const std::string& path) {
  constexpr std::size_t block = 1 << 20;
  ORRERY_TRY_ASSIGN(const File file, File::open(path, File::Mode::read));
  crypto_hash_sha256_state state;
  crypto_hash_sha256_init(&state);
  for (std::uint64_t offset = 0;; offset += block) {
    ORRERY_TRY_ASSIGN(const std::string bytes, file.read(offset, block));
    add_to_digest(state, bytes);
    if (bytes.size() < block) {
      return finish_digest(state);
    }
  }
}

}  // namespace orrery::detail
