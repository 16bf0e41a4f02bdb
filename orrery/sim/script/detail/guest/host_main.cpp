#include <orrery/sim/script/bridge.hpp>
#include <orrery/sim/script/detail/guest/guest.hpp>
#include <orrery/sim/script/detail/guest/watchdog.hpp>
#include <orrery/sim/script/detail/languages/language.hpp>
#include <orrery/sim/script/detail/native/native_module.hpp>

#include <cstdio>

namespace orrery::detail {
namespace {

Result<std::unique_ptr<Interpreter>> interpreter_for(Guest& guest, const char* library) {
  if (library != nullptr) {
    return open_native_module(library, guest.limits(), guest.board());
  }
  const auto language = std::ranges::find(languages(), guest.language(), &Language::name);
  if (language == languages().end() || !language->sandboxed()) {
    return ipc::protocol_error("a language that this host does not run");
  }
  return language->make_interpreter(guest.catalog(), guest.limits());
}

Result<> serve_scripts(const char* library) {
  ORRERY_TRY_ASSIGN(const std::unique_ptr<Guest> guest, Guest::connect());
  ORRERY_TRY_ASSIGN(const std::unique_ptr<Interpreter> interpreter,
                    interpreter_for(*guest, library));
  // Native code cannot be interrupted. With no other thread, it is the one that hears of an abort.
  std::optional<Watchdog> watchdog;
  if (library == nullptr) {
    watchdog.emplace(guest->limits().callback_time / Interpreter::looks_allowed,
                     [&] { interpreter->look_in(); });
  }
  while (const Guest::Job* job = guest->next()) {
    guest->finish(job->describes ? interpreter->describe(guest->port(), job->callback.code)
                                 : interpreter->invoke(guest->port(), job->callback));
  }
  return {};
}

}  // namespace

int run_script_host(const char* library) {
  const Result<> served = serve_scripts(library);
  if (!served) {
    std::fprintf(stderr, "orrery-script-host: %s\n%s\n", served.error().located_message().c_str(),
                 served.error().hint.c_str());
  }
  return served ? 0 : 1;
}

}  // namespace orrery::detail
