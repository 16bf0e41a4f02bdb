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

/// So that `on_events`, `onEvents` and `OnEvents` are one name.
std::string folded(std::string_view text) {
  std::string plain;
  for (const char letter : text) {
    if (letter != '_') {
      plain += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
  }
  return plain;
}

/// Methods that are nearly a callback which the script lacks, and are named only once.
std::vector<Error> misspelt_methods(const detail::ScriptCode& code, std::string_view text) {
  std::vector<std::string_view> lacking = {"on_create",  "fixed_update", "on_events",
                                           "on_destroy", "update",       "migrate"};
  std::erase_if(lacking, [&](std::string_view name) { return code.methods.contains(name); });
  const std::string plain = folded(text);
  std::vector<Error> warnings;
  for (const std::string& method : code.methods) {
    const std::string hint = suggest(method, lacking);
    const std::size_t first = plain.find(folded(method));
    if (hint.starts_with("Did") && first != std::string::npos &&
        first == plain.rfind(folded(method))) {
      const auto line = std::ranges::count(plain.substr(0, first), '\n') + 1;
      warnings.push_back(
          fail("unknown_callback", "'{}' is not a callback, and nothing calls it", method)
              .hint(hint)
              .at_line(static_cast<int>(line))
              .in_file(code.path)
              .error());
    }
  }
  return warnings;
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
             : misspelt_methods(**code, text->text);
}

std::optional<Error> mistyped_state(std::string_view key, const Value& fallback,
                                    const Value& given) {
  const bool fits = fallback.is_number()   ? given.is_number()
                    : fallback.is_string() ? given.is_string()
                                           : true;
  if (fits || given.is_null()) {
    return std::nullopt;
  }
  return fail("wrong_type", "state.{} is {}, and its default is {}", key, given.describe(),
              fallback.describe())
      .hint("Correct it in the entity's Script.state.")
      .error();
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
