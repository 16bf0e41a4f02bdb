// orrery GROUP VERB: a verb for each command of the registry, sent to the running session.

#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/control/client.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/parameter_text.hpp>
#include <orrery/tools/cli/detail/report.hpp>

#include <iostream>
#include <iterator>

namespace orrery::detail {
namespace {

int send(const Arguments& arguments, std::string_view method) {
  survive_broken_pipe();
  const std::string url = environment_variable("ORRERY_URL");
  Result<ControlClient> client = url.empty() || !arguments.folder.empty()
                                     ? ControlClient::join(project_folder(arguments))
                                     : ControlClient::to(url, environment_variable("ORRERY_TOKEN"));
  return report(arguments, client ? client->call(method, arguments.params) : fail(client.error()));
}

Result<> merge_params(Arguments& arguments, const std::string& given) {
  Result<std::string> text = given;
  if (given == "-") {
    text = std::string(std::istreambuf_iterator(std::cin), {});
  } else if (given.starts_with('@')) {
    text = read_file(given.substr(1));
  }
  ORRERY_TRY_ASSIGN(const Value params, text.and_then(parse_json));
  if (!params.is_object()) {
    return fail("wrong_type", "parameters are an object, not {}", params.describe())
        .hint(R"(Write them like '{"ticks": 60}'.)");
  }
  for (const auto& [key, value] : params.members()) {
    if (arguments.params.find(key.view()) == nullptr) {
      arguments.params.set(key.view(), value);
    }
  }
  return {};
}

Option parameter_option(const std::string& name, const Type& type, std::string doc) {
  std::string flag_name = "--" + name;
  std::ranges::replace(flag_name, '_', '-');
  return {.name = flag_name,
          .shape = shape_of(type),
          .doc = std::move(doc),
          .read =
              [name, &type](Arguments& arguments, const std::string& text) {
                return read_parameter(type, text).transform([&](const Value& value) {
                  arguments.params.set(name, value);
                });
              },
          .choices = type.enumerators};
}

Option project_option() {
  return text("--project", "DIR", &Arguments::folder,
              "Whose session to send it to; by default the project around the current folder");
}

Verb verb_for(const Command& command) {
  Verb verb{
      .name = std::string(command.info.name),
      .doc = std::string(command.info.doc),
      .run = [&command](const Arguments& arguments) { return send(arguments, command.info.name); },
      .example = format_text("--params '{}'", command.info.example)};
  std::ranges::replace(verb.name, '.', ' ');
  for (const Field& field : command.parameters->fields) {
    // The command line has its own use for these names; --params can still give them.
    if (!std::ranges::contains(std::array{"json", "help", "params", "project"}, field.name)) {
      verb.options.push_back(parameter_option(field.name, *field.type,
                                              field.doc + (field.required ? " Required." : "")));
    }
  }
  if (command.parameters->find_field("world") == nullptr) {
    verb.options.push_back(
        parameter_option("world", type_of<SharedString>(), "A fork, in place of main."));
  }
  if (command.parameters->find_field("whole") == nullptr) {
    verb.options.push_back(
        parameter_option("whole", type_of<bool>(), "Do not cut the reply at 16 KB."));
  }
  verb.options.push_back({"--params", "JSON",
                          "Any of these as one object; or @FILE, or - for standard input",
                          merge_params});
  verb.options.push_back(project_option());
  return verb;
}

}  // namespace

Folder project_folder(const Arguments& arguments) {
  const std::string named =
      arguments.folder.empty() ? environment_variable("ORRERY_PROJECT") : arguments.folder;
  for (std::string path = absolute_path("."); named.empty() && path != "/";
       path = parent_path(path)) {
    if (is_file(path + "/project.engine") || is_file(path + "/.orrery/local/session.json")) {
      return Folder(path);
    }
  }
  return Folder(named);
}

std::vector<Verb> command_verbs(const Registry& registry) {
  std::vector<Verb> verbs(registry.commands().size());
  std::ranges::transform(registry.commands(), verbs.begin(), verb_for);
  return verbs;
}

Verb call_verb() {
  return {"call",
          "Send any command to the running session, by its name",
          [](const Arguments& arguments) { return send(arguments, arguments.method); },
          {required(text("METHOD", "METHOD", &Arguments::method, "Such as entity.spawn")),
           {"PARAMS", "JSON", "An object; or @FILE, or - for standard input", merge_params},
           project_option()}};
}

}  // namespace orrery::detail
