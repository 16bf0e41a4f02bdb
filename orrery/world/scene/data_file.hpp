#pragma once

#include <orrery/base/core/assert.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>

// Text resources whose body is one described struct, such as .animator and .particles files. A
// module declares a FileKind, and adds it to the registry.

namespace orrery {

/// From the file's members other than its envelope. The files that it names must exist; those that
/// have moved are followed by their ids.
Result<Object> read_data_file(const Assets& assets, const FileKind& kind, const Value& body);
/// Likewise from its text.
Result<Object> parse_data_file(const Assets& assets, const FileKind& kind, std::string_view text);
/// For a file that has been read: what its kind's `check_names` finds.
Result<> check_data_names(const Registry& registry, const Assets& assets, const FileKind& kind,
                          const Object& body);
/// Both of those, for text that is only to be judged.
Result<> check_data_file(const Registry& registry, const Assets& assets, const FileKind& kind,
                         std::string_view text);
/// Reads a file by its path. It is read once for each Assets.
Result<std::shared_ptr<const Object>> load_data_object(const Assets& assets, const FileKind& kind,
                                                       std::string_view path);

template <class T>
Result<std::shared_ptr<const T>> load_data_file(const Assets& assets, const FileKind& kind,
                                                std::string_view path) {
  ORRERY_ASSERT(kind.type == &type_of<T>(), "a file is read as its own type");
  ORRERY_TRY_ASSIGN(const auto object, load_data_object(assets, kind, path));
  return std::shared_ptr<const T>(object, static_cast<const T*>(object->data()));
}

/// What to write for `body`: only what differs from the defaults, with ids beside paths.
Value data_file_body(const Assets& assets, const Object& body);

}  // namespace orrery
