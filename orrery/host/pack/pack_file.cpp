#include <orrery/base/core/bytes.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/files/sealed.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/pack/pack_file.hpp>

#include <algorithm>
#include <ranges>

namespace orrery {
namespace {

constexpr std::size_t most_pack_entries = 100'000;
constexpr std::size_t longest_pack_path = 1024;
constexpr SealedFormat pack_format{
    .magic = "ORRYPACK", .name = "pack", .version = 1, .max_size = std::uint64_t{64} << 20};

Failure corrupt_pack(std::string_view why) {
  return fail("corrupt_file", "this pack is corrupt: {}", why).hint("Get another copy of it.");
}

void write_entry(ByteWriter& index, const PackEntry& entry) {
  index.write_string(entry.path);
  index.write(std::to_underlying(entry.form));
  index.write_string(entry.id);
  index.write_count(entry.sources.size());
  for (const AssetVersion& source : entry.sources) {
    index.write_string(source.path);
    index.write(source.hash);
  }
  index.write_count(entry.size);
  index.write(entry.hash);
}

PackEntry read_entry(ByteReader& index) {
  PackEntry entry{.path = std::string(index.read_string())};
  const auto form = index.read<std::uint8_t>();
  if (form > std::to_underlying(PackEntry::Form::cooked)) {
    index.fail();
  }
  entry.form = form == 0 ? PackEntry::Form::plain : PackEntry::Form::cooked;
  entry.id = index.read_string();
  for (std::size_t left = index.read_length(1 + sizeof(std::uint64_t)); left > 0; --left) {
    entry.sources.push_back({std::string(index.read_string()), index.read<std::uint64_t>()});
  }
  entry.size = index.read_count();
  entry.hash = index.read<std::uint64_t>();
  return entry;
}

}  // namespace

Result<> check_pack_path(std::string_view path) {
  constexpr std::string_view scheme = "package://";
  const std::string_view rest = path.substr(path.starts_with(scheme) ? scheme.size() : 0);
  const auto is_name = [](auto part) {
    const std::string_view name(part);
    return !name.empty() && name != "." && name != "..";
  };
  const auto is_awkward = [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == '\\' || letter == ':';
  };
  if (rest.empty() || !std::ranges::all_of(std::views::split(rest, '/'), is_name)) {
    return fail("outside_pack", "the path '{}' leaves the pack", path)
        .hint("A path in a pack starts at its top, and has no '..'.");
  }
  if (path.size() > longest_pack_path || !is_valid_utf8(path) ||
      std::ranges::any_of(rest, is_awkward)) {
    return fail("invalid_path", "the path '{}' cannot be in a pack", path.substr(0, 200))
        .hint(format_text("Use up to {} bytes of UTF-8, with no ':', '\\' or control character.",
                          longest_pack_path));
  }
  return {};
}

Result<std::shared_ptr<const Pack>> Pack::open(const std::string& path) {
  ORRERY_TRY_ASSIGN(File file, File::open(path, File::Mode::read));
  auto pack = std::make_shared<Pack>(path, std::move(file));
  if (const Result<> read = pack->read_index(); !read) {
    return fail(read.error()).in_file(path);
  }
  return pack;
}

Result<> Pack::read_index() {
  ORRERY_TRY_ASSIGN(const std::uint64_t file_size, file_.size());
  ORRERY_TRY_ASSIGN(const std::string start, file_.read(0, sealed_header_size));
  std::uint64_t offset = std::min({sealed_length(start), file_size, pack_format.max_size});
  ORRERY_TRY_ASSIGN(const std::string sealed, file_.read(0, offset));
  ORRERY_TRY_ASSIGN(const std::string contents, unseal(pack_format, sealed));
  ByteReader index(contents);
  header_ = parse_json(index.read_string()).value_or(Value());
  const std::size_t count = index.read_length();
  if (count > most_pack_entries) {
    return fail("too_large", "this pack has {} files, and the limit is {}", count,
                most_pack_entries)
        .hint("Split it into several.");
  }
  while (entries_.size() < count) {
    PackEntry entry = read_entry(index);
    if (index.failed()) {
      break;
    }
    ORRERY_TRY(check_pack_path(entry.path));
    if (!entries_.empty() && entries_.back().key() >= entry.key()) {
      return corrupt_pack(format_text("'{}' is out of order, or is there twice", entry.path));
    }
    if (entry.size > file_size - offset) {
      return fail("truncated_file", "this pack is truncated: it ends before '{}' does", entry.path)
          .hint("Get another copy of it.");
    }
    entry.offset = std::exchange(offset, offset + entry.size);
    entries_.push_back(std::move(entry));
  }
  if (index.failed() || !index.rest().empty() || !header_.is_object()) {
    return corrupt_pack("its index makes no sense");
  }
  return offset == file_size ? Result<>() : corrupt_pack("it goes on after its last file");
}

const PackEntry* Pack::find(std::string_view path, PackEntry::Form form) const {
  const std::pair key(path, form);
  const auto found = std::ranges::lower_bound(entries_, key, {}, &PackEntry::key);
  return found != entries_.end() && found->key() == key ? &*found : nullptr;
}

bool Pack::has(std::string_view path) const {
  return std::ranges::binary_search(entries_, path, {},
                                    [](const PackEntry& entry) { return entry.key().first; });
}

Result<std::string> Pack::read(const PackEntry& entry) const {
  ORRERY_TRY_ASSIGN(std::string bytes, file_.read(entry.offset, entry.size));
  if (hash_text(bytes) != entry.hash) {
    return corrupt_pack(format_text("'{}' does not match its checksum", entry.path)).in_file(path_);
  }
  return bytes;
}

Result<std::string> Pack::read_part(const PackEntry& entry, std::uint64_t offset,
                                    std::size_t count) const {
  offset = std::min(offset, entry.size);
  return file_.read(entry.offset + offset, std::min<std::uint64_t>(count, entry.size - offset));
}

Result<PackWriter> PackWriter::start(std::string path) {
  ORRERY_TRY_ASSIGN(File waiting, File::open(path + ".entries", File::Mode::scratch));
  ORRERY_TRY_ASSIGN(File file, File::open(std::move(path), File::Mode::create));
  return PackWriter(std::move(file), std::move(waiting));
}

Result<> PackWriter::add(PackEntry entry, std::string_view bytes) {
  ORRERY_TRY(check_pack_path(entry.path));
  if (entries_.size() == most_pack_entries) {
    return fail("too_large", "a pack holds at most {} files", most_pack_entries)
        .hint("Leave some out.");
  }
  ORRERY_TRY(waiting_.write(waiting_size_, bytes));
  entry.size = bytes.size();
  entry.hash = hash_text(bytes);
  entry.offset = std::exchange(waiting_size_, waiting_size_ + bytes.size());
  entries_.push_back(std::move(entry));
  return {};
}

Result<> PackWriter::finish(const Value& header, const std::map<std::string, std::string>& ids) {
  std::ranges::sort(entries_, {}, &PackEntry::key);
  ByteWriter index;
  index.write_string(write_json(header));
  index.write_count(entries_.size());
  for (PackEntry& entry : entries_) {
    if (const auto id = ids.find(entry.path); id != ids.end()) {
      entry.id = id->second;
    }
    write_entry(index, entry);
  }
  ORRERY_TRY_ASSIGN(const std::string sealed, seal(pack_format, index.bytes()));
  ORRERY_TRY(file_.write(0, sealed));
  std::uint64_t offset = sealed.size();
  for (const PackEntry& entry : entries_) {
    ORRERY_TRY_ASSIGN(const std::string bytes, waiting_.read(entry.offset, entry.size));
    ORRERY_TRY(file_.write(offset, bytes));
    offset += entry.size;
  }
  return file_.flush();
}

bool looks_like_pack(const std::string& path) {
  return File::open(path, File::Mode::read).and_then([](const File& file) {
    return file.read(0, pack_format.magic.size());
  }) == pack_format.magic;
}

}  // namespace orrery
