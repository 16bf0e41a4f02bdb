#include <orrery/host/cook/meta.hpp>
#include <orrery/host/session/detail/components_file.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/world/scene/declared_components.hpp>

namespace orrery::detail {

void ComponentsFile::open(const Session& session, const ProjectRegistry& made,
                          std::shared_ptr<const AssetStore> store) {
  session_ = &session;
  fault_ = made.fault;
  first_hash_ = noticed_hash_ = made.file_hash;
  pinned_ = std::make_shared<Assets>(session.project().folder, std::move(store));
  if (first_hash_ != 0) {
    std::ignore = pinned_->text(components_path);
  }
  if (fault_) {
    session.options().log.write(
        Severity::error, "session",
        fail(*fault_).within("the session has none of the project's components").error());
  }
}

std::shared_ptr<Assets> ComponentsFile::fresh_assets() const {
  return pinned_->reloaded({}, {}).assets;
}

std::optional<Error> ComponentsFile::notice_change() {
  const std::uint64_t hash = hash_on_disk();
  if (std::exchange(noticed_hash_, hash) == hash || hash == first_hash_) {
    return {};
  }
  Error error =
      fail("restart_needed", "this has changed, and a session keeps the components it began with")
          .hint("Save the scene, and start the session or the editor again.")
          .in_file(components_path)
          .error();
  session_->options().log.write(Severity::error, "session", error);
  return error;
}

Error ComponentsFile::explain(Error error) const {
  const bool lacks_component = error.code == "unknown_component";
  if (!lacks_component && error.code != "unknown_field" && error.code != "unknown_value") {
    return error;
  }
  if (hash_on_disk() != first_hash_) {
    error.hint += format_text(" {} has changed: start the session again to use what it declares.",
                              components_path);
  } else if (fault_ && lacks_component) {
    error.hint += format_text(
        " The project's own components did not load: {}. Mend that, and start the session again.",
        fault_->located_message());
  }
  return error;
}

std::uint64_t ComponentsFile::hash_on_disk() const {
  return current_hash(session_->project().folder, components_path).value_or(0);
}

}  // namespace orrery::detail
