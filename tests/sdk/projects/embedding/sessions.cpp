// Steps a project, with its physics and its scripts, and prints the hash.

#include <orrery/base/json/json.hpp>
#include <orrery/host/session/session.hpp>

#include <cstdio>

using namespace orrery;

Result<Value> play(const char* folder) {
  ORRERY_TRY_ASSIGN(const Project project, open_project(folder));
  ORRERY_TRY_ASSIGN(const auto session, Session::open(project));
  return session->call("sim.step", Value::object({{"ticks", 90}}));
}

int main(int count, char** arguments) {
  const Result<Value> played = play(count > 1 ? arguments[1] : ".");
  std::puts(played ? write_json(*played).c_str() : played.error().message.c_str());
  return played ? 0 : 1;
}
