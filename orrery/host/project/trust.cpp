#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/project/trust.hpp>

#include <algorithm>
#include <cstdio>

// Each project has a file of its own, so that two grants at once cannot lose each other.

namespace orrery {
namespace {

constexpr std::string_view trust_kind = "trust";

std::string trust_folder() {
  const std::string config = user_config_folder();
  return config.empty() ? "" : config + "/trust";
}

std::string entry_file(std::string_view project_path) {
  return format_text("{}/{}.json", trust_folder(), to_hex(hash_text(project_path)));
}

/// A file that others could have written counts for nothing.
std::optional<TrustedProject> read_entry(const std::string& file) {
  if (trust_folder().empty() || !is_secret_file(file)) {
    return std::nullopt;
  }
  const Result<Resource> entry = read_file(file).and_then(
      [](const std::string& text) { return parse_resource(text, trust_kind, 1); });
  if (!entry) {
    return std::nullopt;
  }
  return TrustedProject{std::string(entry->body["path"].as_string()), entry->id};
}

/// Its file commands could then write the list.
bool holds_the_list(const Project& project) {
  return Folder(project.folder.path()).resolve(trust_folder()).has_value();
}

}  // namespace

bool is_trusted(const Project& project) {
  const std::optional<TrustedProject> entry = read_entry(entry_file(project.folder.path()));
  return entry && entry->path == project.folder.path() && entry->id == project.id &&
         !holds_the_list(project);
}

Result<> require_trust(const Project& project, std::string_view what) {
  if (is_trusted(project)) {
    return {};
  }
  return fail("untrusted_project",
              "{} would run outside the sandbox, and this project is not trusted", what)
      .hint(format_text("If you trust its authors with your account, run: orrery trust '{}'",
                        project.folder.path()));
}

Result<> grant_trust(const Project& project) {
  if (trust_folder().empty() || holds_the_list(project)) {
    return fail("write_failed", "there is no config folder outside the project to keep trust in")
        .hint("Set XDG_CONFIG_HOME, or HOME, to a folder elsewhere.");
  }
  if (!is_valid_utf8(project.folder.path())) {
    return fail("invalid_path", "the project's path is not UTF-8").hint("Rename its folder.");
  }
  const Resource entry{project.id, Value::object({{"path", project.folder.path()}})};
  return write_secret_file(entry_file(project.folder.path()), write_resource(entry, trust_kind, 1));
}

Result<bool> revoke_trust(const std::string& path) {
  const std::string file = entry_file(absolute_path(path));
  if (trust_folder().empty() || !is_file(file)) {
    return false;
  }
  if (std::remove(file.c_str()) != 0) {
    return fail("write_failed", "cannot delete this file")
        .hint("Check its folder's permissions.")
        .in_file(file);
  }
  return true;
}

std::vector<TrustedProject> list_trusted() {
  std::vector<TrustedProject> projects;
  for (const std::string& name : list_folder(trust_folder())) {
    if (auto entry = read_entry(format_text("{}/{}", trust_folder(), name))) {
      projects.push_back(*std::move(entry));
    }
  }
  std::ranges::sort(projects, {}, &TrustedProject::path);
  return projects;
}

}  // namespace orrery
