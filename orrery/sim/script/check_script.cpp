#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/sim/script/check_script.hpp>
#include <orrery/sim/script/detail/scripting.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/services.hpp>

namespace orrery {
namespace {

using detail::Scripting;

Result<std::vector<Error>> misspelt_in_lua(Scripting& scripting, const detail::ApiCatalog& catalog,
                                           const detail::ScriptCode& code, std::string_view text) {
  const auto machine = scripting.machines->lend(*code.language, detail::MachineUse::view, catalog);
  ORRERY_TRY(Scripting::load(*machine, code, catalog));
  return machine->interpreter->misspelt_callbacks(code.name(), text);
}

}  // namespace

Result<std::vector<Error>> check_script(const Registry& registry, const Services& services,
                                        std::string_view path, std::string_view bytes,
                                        bool is_script) {
  const ScriptHost& host = services.get<ScriptHost>();
  const Assets& assets = services.get<Assets>();
  if (!host.enabled()) {
    return {};
  }
  std::string buffer;
  const auto text =
      std::make_shared<const TextAsset>(std::string(decode_text(bytes, buffer)), hash_text(bytes));
  if (!is_sandboxed(path) && !is_script) {
    const detail::ScriptCode code{.path = std::string(path), .language = detail::language_of(path)};
    const Result<detail::BuildSite> built =
        host.scripting()
            .foundry->builds.plan(*code.language, path, assets, registry, text)
            .and_then([](const auto& build) { return build->site(); });
    return built ? Result<std::vector<Error>>() : fail(detail::finish_error(built.error(), code));
  }
  const auto code = host.scripting().make_code(registry, assets, path, text);
  if (!code) {
    // A file that only others import.
    return code.error().code == "not_a_script" && !is_script ? Result<std::vector<Error>>()
                                                             : fail(code.error());
  }
  return (*code)->language->name.starts_with("lua")
             ? misspelt_in_lua(host.scripting(), host.scripting().catalog(registry), **code,
                               text->text)
             : std::vector<Error>();
}

bool is_script_part(std::string_view path) {
  const std::string extension = file_extension(path);
  return std::ranges::any_of(detail::languages(), [&](const detail::Language& language) {
    return std::ranges::contains(language.extensions, extension) ||
           std::ranges::contains(language.other_extensions, extension);
  });
}

bool is_sandboxed(std::string_view path) {
  const detail::Language* language = detail::language_of(path);
  return language != nullptr && language->sandboxed();
}

}  // namespace orrery
