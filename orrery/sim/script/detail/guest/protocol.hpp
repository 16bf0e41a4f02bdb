#pragma once

#include <orrery/sim/script/detail/guest/catalog.hpp>

#include <atomic>

// What the engine and a script host say to each other. They take turns: each message of the host's
// is the reply to one of the engine's.
//
// The engine sends a batch of callbacks, with the cells that the last such batch read. The host
// runs them against that mirror and reports what they did, in order. It comes back early only for a
// cell that it lacks, or for a function that needs the world. After a callback that has changed the
// world in a way that the mirror cannot follow, the batch ends, and the engine sends the rest anew.
// So a host gives the results that the same code would give in the engine's process.

namespace orrery::detail {

/// The code of a script's error after which its host cannot go on.
inline constexpr std::string_view spent_host_code = "host_spent";

/// The first byte of the engine's message.
enum class HostOrder : std::uint8_t {
  hello,     ///< The API's version, the language, the limits, the shared memory and the catalog.
  describe,  ///< A serial and a path.
  batch,     ///< The world, its clock, whether it is read-only, the cells, and the jobs.
  answer,    ///< Whether the mirror is now void, the cells, and then the value or the error.
};

/// A host's message is any number of deeds, and then one of the last four.
enum class Deed : std::uint8_t {
  begin,    ///< The next job.
  write,    ///< An entity, a raw field, and its bytes.
  set,      ///< An entity, a field, and a value.
  post,     ///< A function, and a list of arguments.
  end,      ///< The job's state, or null if it is unchanged.
  ask,      ///< Whether it may edit, wishes for if it does, a function, and a list of arguments.
  fetch,    ///< Wishes.
  done,     ///< Wishes for the next batch; for `describe`, a value.
  failure,  ///< An error.
};

/// Wishes are a list of these, which ends with the message or the string that holds them.
enum class Wish : std::uint8_t {
  own,     ///< A serial and a key: for each entity that has a job with that script still to run.
  others,  ///< A key, and a list of entities.
  query,   ///< A cached function, and a list of arguments.
};

/// A cell is one fact about one entity. A key says which.
struct CellKeys {
  const ApiCatalog& catalog;

  [[nodiscard]] static std::uint32_t of(const CatalogField& field) { return field.number; }
  /// Whether the entity has it.
  [[nodiscard]] std::uint32_t of(const CatalogComponent& component) const {
    return static_cast<std::uint32_t>(catalog.fields().size()) + component.number;
  }
  /// For a cached function of one entity.
  [[nodiscard]] std::uint32_t of(const CatalogFunction& function) const {
    return static_cast<std::uint32_t>(catalog.fields().size() + catalog.components().size()) +
           function.number;
  }
};

/// In shared memory, a column is its key and a count, and then each entity with its cell as a
/// string: a raw field's bytes, one byte for a component, and otherwise a value. An empty cell
/// stands for an error. This key has queries in place of entities.
inline constexpr std::uint32_t queries_key = UINT32_MAX;

/// The start of the shared memory. A host may write anything here, so the engine trusts none of it.
struct HostBoard {
  std::atomic<std::uint32_t> beats;  ///< Rises with each callback.
  std::atomic<std::uint32_t> job;    ///< The one that is running, within its batch.
  // What a native host leaves as it dies.
  char last_words[1024];
  std::uint32_t frame_count;
  std::uint64_t frames[24];  ///< Addresses in the project's library, the innermost first.
};

// The memory costs only the pages that are touched.
inline constexpr std::size_t cells_offset = 4096;
inline constexpr std::size_t columns_offset = std::size_t{256} << 20;
inline constexpr std::size_t host_memory_size = std::size_t{1024} << 20;

static_assert(sizeof(HostBoard) <= cells_offset);

template <class Enumeration>
void write_code(ByteWriter& writer, Enumeration code) {
  writer.write(std::to_underlying(code));
}

}  // namespace orrery::detail
