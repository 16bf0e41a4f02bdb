#pragma once

#include <orrery/host/session/project_registry.hpp>
#include <orrery/world/assets/assets.hpp>

namespace orrery {
class Session;
}

namespace orrery::detail {

/// What a session knows of the file in which its project declares components. Its registry never
/// changes, so unlike other files this one is not reloaded.
class ComponentsFile {
 public:
  /// Logs the fault, if there is one.
  void open(const Session& session, const ProjectRegistry& made,
            std::shared_ptr<const AssetStore> store);

  /// Assets that have read nothing but this file, as it was when the session began.
  [[nodiscard]] std::shared_ptr<Assets> fresh_assets() const;

  /// Logs and returns an error, once for each change to the file. It needs the session's lock.
  std::optional<Error> notice_change();

  /// Adds to the hint of an error that may come from the session's components being out of date.
  [[nodiscard]] Error explain(Error error) const;

 private:
  [[nodiscard]] std::uint64_t hash_on_disk() const;

  const Session* session_ = nullptr;
  std::shared_ptr<const Assets> pinned_;
  std::optional<Error> fault_;
  std::uint64_t first_hash_ = 0;
  std::uint64_t noticed_hash_ = 0;
};

}  // namespace orrery::detail
