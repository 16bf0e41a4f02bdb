#include <orrery/base/files/files.hpp>
#include <orrery/host/cook/detail/cache.hpp>
#include <orrery/host/cook/detail/stamps.hpp>
#include <orrery/world/assets/cooked.hpp>

#include <filesystem>
#include <set>

namespace orrery::detail {
namespace {

namespace fs = std::filesystem;
using Table = Index::Table;

/// Anything else in the folder is not ours to delete.
bool is_entry_name(std::string_view name) {
  return name.size() == 16 && parse_unsigned(name, 16);
}

}  // namespace

std::vector<std::string> ImportRecord::dependencies() const {
  std::vector<std::string> paths;
  for (const AssetVersion& source : std::span(reply.sources).subspan(1)) {
    paths.push_back(source.path);
  }
  return paths;
}

Cache::Cache(const Folder& root, const std::string& folder)
    : root_(root), folder_(folder.empty() ? "" : absolute_path(folder)), index_(folder_) {}

Result<std::uint64_t> Cache::hash_of(const std::string& path) {
  // Taken before reading: a write in between then costs another read, and is not missed.
  const std::optional<FileStamp> stamp = stamp_in(root_, path);
  if (!stamp) {
    return 0;
  }
  if (const auto known = index_.find(Table::hashes, path);
      known && known->stamp == stamp->signature) {
    return parse_unsigned(known->value, 16).value_or(0);
  }
  ORRERY_TRY_ASSIGN(const std::uint64_t hash, current_hash(root_, path));
  if (stamp->settled) {
    index_.put(Table::hashes, path, {to_hex(hash), stamp->signature});
  }
  return hash;
}

ImportRecord Cache::current(const std::string& path, std::span<const std::string> dependencies,
                            std::uint64_t settings_hash) {
  // No entry was made from a file that cannot be read, so any other hash will do for one.
  constexpr std::uint64_t unreadable = 1;
  ImportRecord record{settings_hash};
  record.reply.sources.push_back({path, hash_of(path).value_or(unreadable)});
  for (const std::string& dependency : dependencies) {
    record.reply.sources.push_back({dependency, hash_of(dependency).value_or(unreadable)});
  }
  return record;
}

std::optional<ImportRecord> Cache::find(const std::string& path, const Meta& meta) {
  if (folder_.empty()) {
    return std::nullopt;
  }
  // A wrong guess at the dependencies names an entry that was never made.
  std::optional<ImportRecord> last = last_good(path);
  std::vector<std::vector<std::string>> guesses{last ? last->dependencies() : meta.dependencies};
  if (guesses.front() != meta.dependencies) {
    guesses.push_back(meta.dependencies);
  }
  for (const std::vector<std::string>& dependencies : guesses) {
    ImportRecord record = current(path, dependencies, meta.settings.hash());
    if (const std::string entry = record.entry(); is_file(folder_ + '/' + entry)) {
      if (last && last->entry() == entry) {
        return last;
      }
      remember(path, record);
      return record;
    }
  }
  return std::nullopt;
}

std::optional<ImportRecord> Cache::last_good(const std::string& path) {
  if (const std::optional<Index::Row> row = index_.find(Table::imports, path)) {
    if (Result<CookReply> reply = decode_reply(row->value)) {
      return ImportRecord{row->stamp, *std::move(reply)};
    }
  }
  return std::nullopt;
}

void Cache::remember(const std::string& path, const ImportRecord& record) {
  const CookReply without_bytes{record.reply.sources, record.reply.warnings};
  index_.put(Table::imports, path, {encode_reply(without_bytes), record.settings_hash});
}

Result<std::string> Cache::read(const ImportRecord& record) const {
  return read_file(folder_ + '/' + record.entry(), max_cooked_size);
}

std::size_t Cache::prune() {
  for (const Table table : {Table::hashes, Table::imports, Table::failures}) {
    for (const std::string& path : index_.keys(table)) {
      if (!stamp_in(root_, path)) {
        index_.erase(table, path);
      }
    }
  }
  std::set<std::string> wanted;
  for (const std::string& path : index_.keys(Table::imports)) {
    if (const std::optional<ImportRecord> record = last_good(path)) {
      wanted.emplace(file_name(record->entry()));
    }
  }
  // Through a Folder, so that a link in a downloaded project's cache leads to nothing else.
  const Result<std::string> entries = Folder(folder_).resolve(cooked_folder);
  if (folder_.empty() || !entries) {
    return 0;
  }
  remove_leftovers(*entries);
  std::size_t removed = 0;
  for (const std::string& name : list_folder(*entries)) {
    const std::string path = *entries + '/' + name;
    if (std::error_code ignored; !wanted.contains(name) && is_entry_name(name)) {
      removed += fs::remove(path, ignored) ? 1 : 0;
    }
  }
  return removed;
}

}  // namespace orrery::detail
