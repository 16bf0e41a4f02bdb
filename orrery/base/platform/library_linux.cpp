#include <orrery/base/platform/library.hpp>

#include <dlfcn.h>
#include <link.h>
#include <sys/resource.h>
#include <unwind.h>

#include <csignal>

namespace orrery {
namespace {

void (*act_before_dying)() = nullptr;

void act_and_die(int signal) {
  act_before_dying();
  std::raise(signal);
}

}  // namespace

Result<Library> Library::open(const std::string& path) {
  Library library;
  library.handle_ = ::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  const link_map* map = nullptr;
  if (library.handle_ == nullptr ||
      ::dlinfo(library.handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) {
    return fail("start_failed", "cannot load a library: {}", std::string_view(::dlerror()))
        .hint("Check that it was built for this system, and that all it needs is installed.");
  }
  library.base_ = map->l_addr;
  ::dl_iterate_phdr(
      [](dl_phdr_info* loaded, std::size_t /*size*/, void* data) {
        auto& self = *static_cast<Library*>(data);
        for (int i = 0; loaded->dlpi_addr == self.base_ && i < loaded->dlpi_phnum; ++i) {
          const auto& segment = loaded->dlpi_phdr[i];
          self.end_ = std::max(self.end_, self.base_ + segment.p_vaddr + segment.p_memsz);
        }
        return 0;
      },
      &library);
  return library;
}

void* Library::find(const char* symbol) const {
  return ::dlsym(handle_, symbol);
}

std::size_t Library::calls_on_stack(std::span<std::uint64_t> addresses) const {
  struct Search {
    const Library& library;
    std::span<std::uint64_t> room;
  } search{*this, addresses};
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* data) {
        auto& [library, room] = *static_cast<Search*>(data);
        int interrupted = 0;
        std::uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
        // A return address belongs to what follows the call.
        address -= interrupted != 0 ? 0 : 1;
        if (!room.empty() && address >= library.base_ && address < library.end_) {
          room[0] = address - library.base_;
          room = room.subspan(1);
        }
        return room.empty() ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &search);
  return addresses.size() - search.room.size();
}

void before_fatal_signal(void (*last_act)()) {
  static char spare_stack[std::size_t{256} << 10];
  act_before_dying = last_act;
  const rlimit no_core{};
  ::setrlimit(RLIMIT_CORE, &no_core);
  const stack_t stack{.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
  ::sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = act_and_die;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
    ::sigaction(signal, &action, nullptr);
  }
}

}  // namespace orrery
