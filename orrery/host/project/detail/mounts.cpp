#include <orrery/base/files/files.hpp>
#include <orrery/host/project/detail/mounts.hpp>

#include <algorithm>
#include <map>

namespace orrery::detail {
namespace {

Result<std::string> path_of(const Member& member) {
  const std::string_view name = member.key.view();
  if (name.empty() || name.starts_with('.') || name.find_first_of("/:#") != std::string::npos) {
    return fail("invalid_path", "this name cannot be part of a path")
        .hint("Use one that has no '/', ':' or '#', and does not start with a dot.");
  }
  if (member.value.as_string().empty() || member.value.as_string().contains('\0')) {
    return fail("wrong_type", "it must be the path of a folder, not {}", member.value.describe())
        .hint("Write it from the project's folder, in quotes.");
  }
  return std::string(member.value.as_string());
}

Result<std::string> inner_folder(const Folder& root, const std::string& path) {
  ORRERY_TRY_ASSIGN(std::string spelt, Folder(root.path()).spell(path));
  if (spelt == "." || is_engine_path(spelt)) {
    return fail("protected_path", "'{}' is the project itself, or a folder of the engine's", path)
        .hint("Name another folder inside the project.");
  }
  return spelt;
}

/// A project that could mount any folder could read all of the user's files. So the folder itself
/// must say that it is a package.
Result<std::string> package_folder(const Folder& root, const std::string& path) {
  std::string folder = absolute_path(path.starts_with('/') ? path : root.path() + '/' + path);
  if (!is_file(format_text("{}/{}", folder, package_file))) {
    return fail("unknown_package", "'{}' is not a package: {}", path,
                is_folder(folder) ? "it has no package.engine" : "there is no such folder")
        .hint(R"(A package's folder has a package.engine: {"kind": "package", "version": 1}.)");
  }
  if ((root.path() + '/').starts_with(folder + '/')) {
    return fail("invalid_path", "'{}' holds the project itself", path)
        .hint("Name a folder inside the project, or beside it.");
  }
  return folder;
}

Error placed(const Error& error, std::string_view list, const Member& member) {
  return fail(error)
      .within(format_text("{}.{}", list, member.key.view()))
      .in_file(project_file)
      .at_line(member.value.line())
      .error();
}

}  // namespace

Result<> read_mounts(const Folder& root, ProjectFile& file) {
  std::vector<Error> faults;
  std::map<std::string, std::string> folders;
  for (const char* name : {"assets", "packages", "scenes", "scripts", "tests"}) {
    folders[name] = name;
  }
  for (const Member& member : file.body["folders"].members()) {
    if (const auto folder = path_of(member).and_then(std::bind_front(inner_folder, root))) {
      folders[std::string(member.key.view())] = *folder;
    } else {
      faults.push_back(placed(folder.error(), "folders", member));
    }
  }
  for (const auto& [name, folder] : folders) {
    file.mounts.folders.push_back({name, folder});
  }
  file.mounts.packages_folder = folders["packages"];
  file.tests_folder = folders["tests"];
  file.start_scene = folders["scenes"] + "/main.scene";

  for (const Member& member : file.body["packages"].members()) {
    const Result<std::string> path = path_of(member);
    if (const auto folder = path.and_then(std::bind_front(package_folder, root))) {
      file.mounts.packages.push_back({std::string(member.key.view()), *folder});
    } else {
      (path ? file.missing_packages : faults).push_back(placed(folder.error(), "packages", member));
    }
  }
  return faults.empty() ? Result<>() : fail(faults.front());
}

}  // namespace orrery::detail
