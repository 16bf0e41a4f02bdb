#include <orrery/base/core/hash.hpp>
#include <orrery/base/ipc/frame.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/cook/detail/cache.hpp>
#include <orrery/host/cook/detail/stamps.hpp>
#include <orrery/host/cook/library.hpp>
#include <orrery/world/assets/cooked.hpp>
#include <orrery/world/assets/sound_blocks.hpp>

namespace orrery {
namespace {

using detail::ImportRecord;
using Table = detail::Index::Table;

/// What a failure is remembered under: it holds until the source or its settings change.
std::uint64_t failure_stamp(detail::Cache& cache, const std::string& path,
                            const ImportSettings& settings) {
  return hash_combine(cache.hash_of(path).value_or(0), settings.hash());
}

std::vector<AssetVersion> with_settings(const ImportRecord& record) {
  std::vector<AssetVersion> sources = record.reply.sources;
  sources.push_back({meta_path(sources.front().path), record.settings_hash});
  return sources;
}

struct OpenedSound {
  SoundBlocks blocks;
  std::vector<AssetVersion> sources;
  std::optional<Error> failure;
};

/// From the worker's reply if that has it, and otherwise from the cache.
template <class Asset>
Result<Asset> read_entry(const detail::Cache& cache, const ImportRecord& record) {
  return record.reply.bytes.empty() ? cache.read(record).and_then(decode_cooked<Asset>)
                                    : decode_cooked<Asset>(record.reply.bytes);
}

template <>
Result<SoundBlocks> read_entry(const detail::Cache& cache, const ImportRecord& record) {
  if (!record.reply.bytes.empty()) {
    return SoundBlocks::open(record.reply.bytes);
  }
  ORRERY_TRY_ASSIGN(File opened,
                    File::open(cache.folder() + '/' + record.entry(), File::Mode::read));
  const auto file = std::make_shared<const File>(std::move(opened));
  return SoundBlocks::open(
      [file](std::uint64_t offset, std::size_t count) { return file->read(offset, count); });
}

}  // namespace

AssetLibrary::AssetLibrary(Folder root, Cooker cooker, LibraryOptions options)
    : root_(std::move(root)),
      cooker_(std::move(cooker)),
      options_(std::move(options)),
      cache_(std::make_unique<detail::Cache>(root_, options_.cache_folder)),
      ids_(root_, cache_->index()) {}

AssetLibrary::~AssetLibrary() = default;

Result<ImportRecord> AssetLibrary::cook(ImportRequest request,
                                        const std::stop_token& cancel) const {
  ORRERY_TRY(root_.locate(request.path));
  request.root = root_.encode();
  Result<CookReply> reply = cooker_.cook(request, cancel);
  if (!reply) {
    if (reply.error().code != "cancelled") {
      cache_->index().put(Table::failures, request.path,
                          {ipc::encode_error(reply.error()),
                           failure_stamp(*cache_, request.path, request.settings)});
    }
    return fail(reply.error());
  }
  for (const Error& warning : reply->warnings) {
    cooker_.options().log.write(Severity::warning, "import", warning);
  }
  ImportRecord record{request.settings.hash(), *std::move(reply)};
  cache_->remember(request.path, record);
  cache_->index().erase(Table::failures, request.path);
  return record;
}

Result<ImportRecord> AssetLibrary::find_or_cook(const std::string& path,
                                                const std::stop_token& cancel, bool& cooked) const {
  ORRERY_TRY_ASSIGN(const std::optional<Meta> found, read_meta(root_, path));
  const Meta meta = found.value_or(Meta());
  std::optional<ImportRecord> record = cache_->find(path, meta);
  cooked = !record;
  if (cooked) {
    ORRERY_TRY_ASSIGN(
        record,
        cook({.path = path, .settings = meta.settings, .cache_folder = cache_->folder()}, cancel));
  }
  if (options_.writes_metas && has_meta(source_kind(path)) &&
      (meta.id.empty() || meta.importer_version != importer_version ||
       meta.dependencies != record->dependencies())) {
    // A project that cannot be written still plays.
    std::ignore = edit_meta(path, [&](Meta& edited) {
      edited.importer_version = importer_version;
      edited.dependencies = record->dependencies();
    });
    std::ignore = id_of(path);
  }
  return *std::move(record);
}

template <class Asset>
Result<Asset> AssetLibrary::load_current(const std::string& path, ImportRecord& record) const {
  bool cooked = false;
  ORRERY_TRY_ASSIGN(record, find_or_cook(path, {}, cooked));
  // The entry may be damaged, and then a worker replaces it. It may also be deleted as soon as it
  // is written, so the last try does without the cache.
  for (const std::string& folder : {cache_->folder(), std::string()}) {
    if (!record.reply.bytes.empty()) {
      break;
    }
    if (Result<Asset> asset = read_entry<Asset>(*cache_, record)) {
      return asset;
    }
    ORRERY_TRY_ASSIGN(const std::optional<Meta> meta, read_meta(root_, path));
    const ImportSettings settings = meta.value_or(Meta()).settings;
    ORRERY_TRY_ASSIGN(record,
                      cook({.path = path, .settings = settings, .cache_folder = folder}, {}));
  }
  Result<Asset> asset = read_entry<Asset>(*cache_, record);
  if (!asset) {
    return fail(asset.error()).in_file(path);
  }
  return asset;
}

template <class Cooked, class Asset>
Result<Cooked> AssetLibrary::load(const std::string& path, SourceKind kind) const {
  if (kind == SourceKind::tiled ? !may_be_tiled(path) : source_kind(path) != kind) {
    ORRERY_TRY(root_.locate(path));
    return unsupported_format(kind).in_file(path);
  }
  ImportRecord record;
  Result<Asset> asset = load_current<Asset>(path, record);
  if (asset) {
    return Cooked{*std::move(asset), with_settings(record)};
  }
  const bool falls_back = options_.keeps_last_good && detail::stamp_in(root_, path);
  if (const auto last = falls_back ? cache_->last_good(path) : std::nullopt) {
    if (Result<Asset> old = read_entry<Asset>(*cache_, *last)) {
      cooker_.options().log.write(
          Severity::error, "import",
          fail(asset.error()).within("keeping the last good import").error());
      // It stands for the files as they are, so that only another change tries again.
      record = cache_->current(path, last->dependencies(),
                               current_hash(root_, meta_path(path)).value_or(0));
      return Cooked{*std::move(old), with_settings(record), asset.error()};
    }
  }
  return fail(asset.error());
}

Result<CookedModel> AssetLibrary::model(const std::string& path) const {
  return load<CookedModel, ModelAsset>(path, SourceKind::model);
}

Result<CookedTexture> AssetLibrary::texture(const std::string& path) const {
  return load<CookedTexture, TextureAsset>(path, SourceKind::texture);
}

Result<CookedSound> AssetLibrary::sound(const std::string& path) const {
  return load<CookedSound, SoundAsset>(path, SourceKind::sound);
}

Result<SoundBlocks> AssetLibrary::open_sound(const std::string& path) const {
  return load<OpenedSound, SoundBlocks>(path, SourceKind::sound).transform([](OpenedSound&& it) {
    return std::move(it.blocks);
  });
}

Result<CookedTiled> AssetLibrary::tiled(const std::string& path) const {
  return load<CookedTiled, TextAsset>(path, SourceKind::tiled);
}

Result<std::string> AssetLibrary::id_of(const std::string& path) const {
  if (!detail::stamp_in(root_, path)) {
    // A world may still hold an asset under the path that it has been moved from.
    if (std::string id = ids_.last_known(path); !id.empty()) {
      return id;
    }
    return root_.locate(path).transform([](const std::string&) { return std::string(); });
  }
  ORRERY_TRY_ASSIGN(std::string id, options_.writes_metas ? ids_.ensure(path) : ids_.read(path));
  return id.empty() || ids_.claim(id, path) == path ? id : "";
}

Result<std::string> AssetLibrary::locate(std::string_view id, std::string_view path_hint) const {
  return ids_.locate(id, path_hint);
}

Result<bool> AssetLibrary::import(const std::string& path, const std::stop_token& cancel) const {
  if (!is_imported(source_kind(path))) {
    return unsupported_format().in_file(path);
  }
  bool cooked = false;
  ORRERY_TRY(find_or_cook(path, cancel, cooked));
  return cooked;
}

ImportStatus AssetLibrary::status(const std::string& path) const {
  using enum ImportStatus::State;
  const Result<std::optional<Meta>> found = read_meta(root_, path);
  const Meta meta = found.value_or(std::nullopt).value_or(Meta());
  const bool is_current = found && cache_->find(path, meta);
  ImportStatus status;
  if (std::optional<ImportRecord> last = cache_->last_good(path)) {
    status.state = is_current ? current : changed;
    status.dependencies.assign(last->reply.sources.begin() + 1, last->reply.sources.end());
    status.warnings = std::move(last->reply.warnings);
  }
  const auto failure = is_current ? std::nullopt : cache_->index().find(Table::failures, path);
  if (!found || (failure && failure->stamp == failure_stamp(*cache_, path, meta.settings))) {
    status.state = failed;
    status.error = found ? ipc::decode_error(failure->value) : found.error();
  }
  return status;
}

std::size_t AssetLibrary::prune() const {
  return cache_->prune();
}

Result<> AssetLibrary::edit_meta(const std::string& path, FunctionRef<void(Meta&)> change) const {
  const std::scoped_lock lock(meta_mutex_);
  ORRERY_TRY_ASSIGN(std::optional<Meta> before, read_meta(root_, path));
  if (!before) {
    Meta made = new_meta();
    change(made);
    ORRERY_TRY(create_meta(root_, path, made));
    // Another process may have been first.
    ORRERY_TRY_ASSIGN(before, read_meta(root_, path));
  }
  Meta meta = before.value_or(Meta());
  meta.id = meta.id.empty() ? new_meta().id : meta.id;
  change(meta);
  return meta == before ? Result<>() : write_meta(root_, path, meta);
}

}  // namespace orrery
