#include <orrery/base/core/assert.hpp>
#include <orrery/base/json/migration.hpp>

#include <algorithm>
#include <limits>

namespace orrery {

Result<MigratedResource> parse_and_migrate(std::string_view text, const ResourceFormat& format) {
  ORRERY_ASSERT(std::ssize(format.migrations) == format.version - 1, "each version has a step");
  ORRERY_TRY_ASSIGN(Value document, parse_json(text));
  constexpr int any_version = std::numeric_limits<int>::max();
  const int found = static_cast<int>(
      std::clamp<std::int64_t>(document["version"].to_integer().value_or(0), 0, any_version));
  ORRERY_TRY_ASSIGN(Resource resource, to_resource(std::move(document), format.kind, any_version));
  MigratedResource migrated{std::move(resource), found};
  for (int version = found; version < format.version; ++version) {
    if (const Result<> applied =
            format.migrations[version - 1].apply(migrated.body, migrated.moved);
        !applied) {
      return fail(applied.error()).within(format_text("from version {}", version));
    }
  }
  return migrated;
}

}  // namespace orrery
