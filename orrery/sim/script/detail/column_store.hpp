#pragma once

#include <orrery/sim/script/detail/script_code.hpp>
#include <orrery/world/ecs/query_base.hpp>

namespace orrery {
class World;
}

namespace orrery::detail {

/// Copies the fields that a system asks for into columns, and what it changed back. It remembers
/// the stamps of the pages, so a field that nothing else has written is not copied in again. That
/// rests on scripts not changing the columns that they only read, which each SDK sees to.
class ColumnStore {
 public:
  /// In memory of its own, or in `fixed`.
  explicit ColumnStore(std::span<std::byte> fixed = {}) : fixed_(fixed) {}

  /// Good until the next gather.
  Result<const ScriptColumns*> gather(World& world, const ScriptCode& code);
  /// After the callback, which may have spawned and despawned. A column replaces what the callback
  /// set through an entity.
  Result<> scatter(World& world, const ScriptCode& code);

 private:
  struct Page {
    std::uint64_t key = 0;
    std::uint64_t entities_stamp = 0;
    std::size_t rows = 0;

    bool operator==(const Page&) const = default;
  };

  struct Entry {
    ScriptColumns columns;
    std::size_t capacity = 0;
    std::vector<Page> pages;
    std::vector<std::uint64_t> stamps;  ///< By page and then by column; 0 if it must be copied.
    std::optional<QueryBase> query;     ///< From gather to scatter.
  };

  Result<Entry*> entry_for(const ScriptCode& code, std::size_t count);
  Result<> scatter_by_entity(World& world, const Entry& entry) const;

  std::span<std::byte> fixed_;
  std::vector<std::byte> own_;
  std::size_t used_ = 0;
  std::map<std::uint64_t, Entry> entries_;  ///< By serial.
  std::vector<Page> pages_;
};

}  // namespace orrery::detail
