#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/sim/script/detail/languages/builds.hpp>
#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/sdk.hpp>

namespace orrery {

Value script_schema(const Registry& registry) {
  return detail::api_value(detail::describe_api(registry));
}

std::vector<SdkFile> make_sdk(const Registry& registry) {
  const detail::Api api = detail::describe_api(registry);
  std::vector<SdkFile> files = {
      {format_text("{}/schema.json", sdk_folder), write_json(detail::api_value(api)) + "\n"}};
  for (const detail::Language& language : detail::languages()) {
    const std::string folder = format_text("{}/{}", sdk_folder, language.name);
    for (detail::TextFile& file : detail::sdk_of(language, api)) {
      files.push_back({format_text("{}/{}", folder, file.path), std::move(file.text)});
    }
    for (detail::TextFile& file : language.editor_files(folder)) {
      files.push_back({std::move(file.path), std::move(file.text), true});
    }
  }
  return files;
}

Value probe_languages(const std::string& programs) {
  const detail::SystemTools tools(programs);
  Value list = Value::array();
  for (const detail::Language& language : detail::languages()) {
    const Result<detail::Toolchain> found = language.probe(tools);
    Value entry = Value::object(
        {{"language", language.name},
         {"title", language.title},
         {"extensions",
          Value::array(std::vector<Value>(language.extensions.begin(), language.extensions.end()))},
         {"sandboxed", language.sandboxed()},
         {"installed", found.has_value()}});
    if (found) {
      Value paths = Value::object();
      for (const auto& [name, path] : found->paths) {
        paths.set(name, path);
      }
      entry.set("version", found->version);
      entry.set("paths", paths);
    } else {
      entry.set("problem", found.error().message);
      entry.set("hint", language.install_hint);
    }
    list.push(std::move(entry));
  }
  return list;
}

std::string_view script_language(std::string_view path) {
  const detail::Language* language = detail::language_of(path);
  return language != nullptr ? language->name : std::string_view();
}

std::string starter_script(std::string_view path) {
  const detail::Language* language = detail::language_of(path);
  if (language == nullptr) {
    return "";
  }
  std::string name(file_name(path).substr(0, file_name(path).rfind('.')));
  std::ranges::replace_if(
      name, [](unsigned char letter) { return letter > 127 || std::isalnum(letter) == 0; }, '_');
  // Java wants the file's own name. Elsewhere a class starts with a capital.
  if (language->name != "java") {
    name = detail::pascal_case(name);
  }
  name = name.empty() || std::isdigit(name[0]) != 0 || name == "Script" ? "My" + name : name;
  std::string text(language->starter);
  for (std::size_t at = text.find("NAME"); at != std::string::npos;
       at = text.find("NAME", at + name.size())) {
    text.replace(at, 4, name);
  }
  return text;
}

}  // namespace orrery
