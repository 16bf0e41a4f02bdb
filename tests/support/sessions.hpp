#pragma once

#include <orrery/base/json/json.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {

/// A new empty-3d project, in a session with every command.
class Workbench : public ::testing::Test {
 public:
  Workbench() { open(); }

  void open() {
    session =
        must(Session::open(project, {.modules = toolkit_modules(std::make_shared<Screen>(Log())),
                                     .program_folder = program_folder(),
                                     .open_broken = true}));
  }

  Result<Value> call(std::string_view method, const char* parameters = "{}") const {
    return session->call(method, json(parameters));
  }
  Result<Value> call(std::string_view method, std::initializer_list<Member> parameters) const {
    return session->call(method, Value::object(parameters));
  }
  Entity spawn(std::string_view name, std::string_view components) const {
    return must(call("entity.spawn", {{"name", name}, {"components", json(components)}}))["entity"]
        .as_entity();
  }

  /// One member of each object in a list, with spaces between them.
  static std::string column(const Value& list, std::string_view key) {
    std::string text;
    for (const Value& row : list.items()) {
      text += text.empty() ? "" : " ";
      text += row[key].is_string() ? std::string(row[key].as_string()) : write_json(row[key]);
    }
    return text;
  }

  TemporaryFolder folder;
  Project project = must(create_project(folder.path(), "empty-3d"));
  std::unique_ptr<Session> session;
};

}  // namespace orrery::test
