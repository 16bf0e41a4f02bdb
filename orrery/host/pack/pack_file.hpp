#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/world/assets/assets.hpp>

#include <map>

// A pack is a sealed index, and then the bytes of its entries in the index's order, with nothing
// between or after them. An offset is never stored, so no entry can overlap another or lie outside
// the file. A game's own content is a pack too. docs/formats.md has the layout.

namespace orrery {

struct PackEntry {
  enum class Form : std::uint8_t { plain, cooked };

  std::string path;  ///< In its one spelling.
  Form form = Form::plain;
  std::string id;                     ///< Empty unless something refers to it by one.
  std::vector<AssetVersion> sources;  ///< What a cooked one was made from.
  std::uint64_t size = 0;
  std::uint64_t hash = 0;
  std::uint64_t offset = 0;

  [[nodiscard]] std::pair<std::string_view, Form> key() const { return {path, form}; }
};

/// Fails unless the path stays inside what it is laid over, and means the same on every system.
Result<> check_pack_path(std::string_view path);

/// An open pack. Any thread may read it, and its errors name it.
class Pack {
 public:
  /// It checks the index, and reads no entry.
  static Result<std::shared_ptr<const Pack>> open(const std::string& path);

  Pack(std::string path, File file) : path_(std::move(path)), file_(std::move(file)) {}

  [[nodiscard]] const std::string& path() const { return path_; }
  /// An object, which says what the pack is.
  [[nodiscard]] const Value& header() const { return header_; }
  /// Sorted by key.
  [[nodiscard]] std::span<const PackEntry> entries() const { return entries_; }
  [[nodiscard]] const PackEntry* find(std::string_view path, PackEntry::Form form) const;
  [[nodiscard]] bool has(std::string_view path) const;

  /// Checks its checksum.
  [[nodiscard]] Result<std::string> read(const PackEntry& entry) const;
  /// Unchecked, for an entry whose parts have checksums of their own.
  [[nodiscard]] Result<std::string> read_part(const PackEntry& entry, std::uint64_t offset,
                                              std::size_t count) const;

 private:
  Result<> read_index();

  std::string path_;
  File file_;
  Value header_;
  std::vector<PackEntry> entries_;
};

/// The same entries give the same bytes, in whatever order they are added. They wait in a file, so
/// a pack may be larger than memory.
class PackWriter {
 public:
  /// `path` must not exist.
  static Result<PackWriter> start(std::string path);

  /// Fills in the entry's size and hash.
  Result<> add(PackEntry entry, std::string_view bytes);
  /// `ids` are by path.
  Result<> finish(const Value& header, const std::map<std::string, std::string>& ids = {});

 private:
  PackWriter(File file, File waiting) : file_(std::move(file)), waiting_(std::move(waiting)) {}

  File file_;
  File waiting_;
  std::uint64_t waiting_size_ = 0;
  std::vector<PackEntry> entries_;
};

bool looks_like_pack(const std::string& path);

}  // namespace orrery
