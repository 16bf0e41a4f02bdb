#include <orrery/host/catalog/detail/commands.hpp>

namespace orrery::detail {

Result<std::string> asset_place(const Session& session, const SharedString& spelling) {
  ORRERY_TRY_ASSIGN(std::string path, asset_path(session.project().folder, spelling.view()));
  if (path.starts_with('.') || path.contains("/.") || is_engine_path(path)) {
    return fail("protected_path", "'{}' is hidden or is the engine's, so it is no asset",
                spelling.view())
        .hint("Keep assets in a folder such as 'assets'.");
  }
  return path;
}

Result<std::string> existing_asset(const Session& session, const SharedString& spelling) {
  ORRERY_TRY_ASSIGN(std::string path, asset_place(session, spelling));
  ORRERY_TRY(session.project().folder.locate(path));
  if (source_kind(path) == SourceKind::other) {
    return unsupported_format().in_file(path);
  }
  return path;
}

}  // namespace orrery::detail
