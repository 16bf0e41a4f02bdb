#include <orrery/base/core/hash.hpp>
#include <orrery/host/session/project_registry.hpp>
#include <orrery/world/scene/declared_components.hpp>

namespace orrery {

Result<ProjectRegistry> make_project_registry(const Project& project,
                                              std::span<const Module> extra) {
  ProjectRegistry made;
  std::vector<Module> modules(extra.begin(), extra.end());
  const Result<std::string> text = project.folder.read(components_path);
  if (text) {
    made.file_hash = hash_text(*text);
    modules.emplace_back([&](Registry& registry) {
      if (const Result<> declared = declare_components(registry, *text); !declared) {
        made.fault = declared.error();
      }
    });
  } else if (text.error().code != "missing_file") {
    made.fault = text.error();
  }
  ORRERY_TRY_ASSIGN(made.registry, make_registry(modules));
  return made;
}

}  // namespace orrery
