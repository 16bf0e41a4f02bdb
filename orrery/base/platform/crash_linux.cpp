// A dying process cannot trust its heap or any lock, so its signal handler makes only system calls
// that are safe there. It writes what it knows into a pipe, as fields that each end in a null, and
// starts two children in turn:
//
//  1. A copy of itself, which walks the stack into the pipe. The unwinder takes locks and reads
//     memory that may be corrupt; if it hangs or crashes, only the copy is lost.
//  2. orrery-crash-handler, with the pipe as its input.
//
// Signals belong to the whole process, and so must the state here.

#include <orrery/base/core/last_assertion.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/base/core/version.hpp>
#include <orrery/base/platform/crash.hpp>
#include <orrery/base/platform/system.hpp>

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <climits>
#include <csignal>
#include <cstring>
#include <fstream>
#include <iostream>
#include <memory>
#include <mutex>
#include <sstream>

#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define ORRERY_CATCHES_CRASHES 0
#else
#define ORRERY_CATCHES_CRASHES 1
#endif

namespace orrery {
namespace {

constexpr std::array crash_signals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};
constexpr const char* folder_variable = "ORRERY_CRASH_FOLDER";
constexpr std::string_view greeting = "orrery crash 1";
constexpr int most_frames = 128;

using Path = std::array<char, PATH_MAX>;

struct {
  std::mutex mutex;  ///< Between writers. The signal handler reads without it.
  Path handler{};
  Path folder{};
  std::array<char, 8192> notes{};  ///< A ring.
  std::size_t noted = 0;
  std::atomic_flag crashing;
} shared;

void store(Path& path, std::string_view text) {
  path.fill('\0');
  text.copy(path.data(), text.size() < path.size() ? text.size() : 0);
}

void send_bytes(int pipe, std::string_view bytes) {
  std::ignore = ::write(pipe, bytes.data(), bytes.size());
}

void send_field(int pipe, std::string_view text) {
  send_bytes(pipe, text);
  constexpr char end = '\0';
  send_bytes(pipe, {&end, 1});
}

void send_number(int pipe, std::uint64_t number) {
  std::array<char, 20> digits{};
  send_field(pipe, {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
}

void send_facts(int pipe, int signal, const siginfo_t& info) {
  send_field(pipe, greeting);
  send_field(pipe, engine_version());
  send_field(pipe, shared.folder.data());
  send_field(pipe, last_assertion());
  send_number(pipe, signal);
  send_number(pipe, ::syscall(SYS_gettid));
  if (info.si_code > 0 && (signal == SIGSEGV || signal == SIGBUS)) {
    send_number(pipe, reinterpret_cast<std::uintptr_t>(info.si_addr));
  } else {
    send_field(pipe, "");
  }
  const std::string_view ring(shared.notes.data(), shared.notes.size());
  const std::size_t noted = shared.noted;
  send_bytes(pipe, noted < ring.size() ? "" : ring.substr(noted % ring.size()));
  send_field(pipe, ring.substr(0, noted % ring.size()));
}

/// A call through a bad pointer lands where no unwinder knows the way, so it starts at the caller.
void step_out_of_bad_call([[maybe_unused]] const siginfo_t& info,
                          [[maybe_unused]] ucontext_t& context) {
#ifdef __x86_64__
  greg_t* registers = context.uc_mcontext.gregs;
  if (info.si_code > 0 && info.si_signo == SIGSEGV &&
      registers[REG_RIP] == reinterpret_cast<greg_t>(info.si_addr)) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a register holds the stack's address.
    registers[REG_RIP] = *reinterpret_cast<const greg_t*>(registers[REG_RSP]) - 1;
    registers[REG_RSP] += sizeof(greg_t);
  }
#endif
}

void send_stack(int pipe) {
  struct Walk {
    int pipe;
    int frames;
  } walk{pipe, 0};
  const auto visit = [](_Unwind_Context* context, void* data) {
    Walk& state = *static_cast<Walk*>(data);
    int interrupted = 0;
    const std::uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    // The frames before the interrupted one are the handler's own. Those after it have a return
    // address, which may lie just past the end of the function that called.
    if (address != 0 && (state.frames > 0 || interrupted != 0)) {
      send_number(state.pipe, interrupted != 0 ? address : address - 1);
      ++state.frames;
    }
    return state.frames < most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(visit, &walk);
}

/// Runs `work` in a copy of this thread, for a few seconds at most. Unlike fork, the bare system
/// call runs no library's hooks.
void in_child(unsigned seconds, const auto& work) {
  const auto child = static_cast<pid_t>(::syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0));
  if (child == 0) {
    sigset_t alarm_only;
    ::sigemptyset(&alarm_only);
    ::sigaddset(&alarm_only, SIGALRM);
    ::sigprocmask(SIG_UNBLOCK, &alarm_only, nullptr);
    std::signal(SIGALRM, SIG_DFL);
    ::alarm(seconds);
    work();
    ::_exit(0);
  }
  if (child > 0) {
    TEMP_FAILURE_RETRY(::waitpid(child, nullptr, 0));
  }
}

void on_crash(int signal, siginfo_t* info, void* context) {
  // The first thread to crash ends the process for all.
  while (shared.crashing.test_and_set()) {
    ::pause();
  }
  // Nobody reads the pipe yet, so a write must never wait. It has room for all that is sent.
  if (std::array<int, 2> pipe{}; ::pipe2(pipe.data(), O_CLOEXEC | O_NONBLOCK) == 0) {
    send_facts(pipe[1], signal, *info);
    in_child(3, [&] {
      step_out_of_bad_call(*info, *static_cast<ucontext_t*>(context));
      send_stack(pipe[1]);
    });
    ::close(pipe[1]);
    in_child(20, [&] {
      const std::array<char*, 2> arguments = {shared.handler.data(), nullptr};
      ::dup2(pipe[0], STDIN_FILENO);
      ::fcntl(STDIN_FILENO, F_SETFD, 0);
      ::execve(arguments[0], arguments.data(), environ);
    });
  }
  // It is blocked until the handler returns, and then ends the process.
  std::signal(signal, SIG_DFL);
  ::raise(signal);
}

/// Where the handler runs when a thread's own stack has overflowed. Its pages stay untouched, and
/// so cost no memory, until then.
class SpareStack {
 public:
  SpareStack() {
    const stack_t stack{.ss_sp = memory_.get(), .ss_size = size};
    ::sigaltstack(&stack, nullptr);
  }
  SpareStack(const SpareStack&) = delete;
  SpareStack& operator=(const SpareStack&) = delete;
  ~SpareStack() {
    const stack_t none{.ss_flags = SS_DISABLE};
    ::sigaltstack(&none, nullptr);
  }

 private:
  static constexpr std::size_t size = 65536;
  std::unique_ptr<char[]> memory_ = std::make_unique_for_overwrite<char[]>(size);
};

std::vector<std::string> split_stream(std::istream&& stream, char end) {
  std::vector<std::string> pieces;
  for (std::string piece; std::getline(stream, piece, end);) {
    pieces.push_back(piece);
  }
  return pieces;
}

}  // namespace

bool can_catch_crashes() {
  return ORRERY_CATCHES_CRASHES != 0;
}

void catch_crashes() {
  if (!can_catch_crashes()) {
    return;
  }
  store(shared.handler, programs_folder() + "/orrery-crash-handler");
  set_crash_folder(environment_variable(folder_variable));
  static const SpareStack main_stack;
  struct sigaction action{};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  ::sigfillset(&action.sa_mask);
  for (const int signal : crash_signals) {
    ::sigaction(signal, &action, nullptr);
  }
}

void set_crash_folder(std::string_view folder) {
  const std::scoped_lock lock(shared.mutex);
  store(shared.folder, folder);
}

std::string crash_folder_variable() {
  const std::scoped_lock lock(shared.mutex);
  const std::string_view folder = shared.folder.data();
  return folder.empty() ? "" : format_text("{}={}", std::string_view(folder_variable), folder);
}

void note_for_crash(std::string_view line) {
  constexpr std::size_t longest = 1000;
  const std::scoped_lock lock(shared.mutex);
  for (const char letter : line.substr(0, longest)) {
    shared.notes[shared.noted++ % shared.notes.size()] = letter == '\0' ? ' ' : letter;
  }
  shared.notes[shared.noted++ % shared.notes.size()] = '\n';
}

std::optional<Crash> receive_crash() {
  constexpr std::size_t facts = 8;
  const std::vector<std::string> fields = ::isatty(STDIN_FILENO) != 0
                                              ? std::vector<std::string>()
                                              : split_stream(std::istream(std::cin.rdbuf()), '\0');
  if (fields.size() < facts || fields[0] != greeting) {
    return std::nullopt;
  }
  Crash crash{.process = ::getppid(),
              .thread = static_cast<int>(parse_unsigned(fields[5]).value_or(0)),
              .signal = static_cast<int>(parse_unsigned(fields[4]).value_or(0)),
              .address = parse_unsigned(fields[6]),
              .version = fields[1],
              .folder = fields[2],
              .assertion = fields[3],
              .notes = split_stream(std::istringstream(fields[7]), '\n')};
  crash.signal_name = ::strsignal(crash.signal);
  // A full ring starts in the middle of a line.
  if (fields[7].size() == shared.notes.size()) {
    crash.notes.erase(crash.notes.begin());
  }
  crash.command_line =
      split_stream(std::ifstream(format_text("/proc/{}/cmdline", crash.process)), '\0');
  Path program{};
  std::ignore = ::readlink(format_text("/proc/{}/exe", crash.process).c_str(), program.data(),
                           program.size() - 1);
  crash.program = program.data();
  for (const std::string& address : std::span(fields).subspan(facts)) {
    crash.stack.push_back(parse_unsigned(address).value_or(0));
  }
  return crash;
}

}  // namespace orrery

#if ORRERY_CATCHES_CRASHES
/// Each thread needs a spare stack of its own, and libraries start threads too. A definition in the
/// program comes before the C library's, so every thread starts here.
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*routine)(void*), void* argument) noexcept {
  using Start = std::pair<void* (*)(void*), void*>;
  static const auto create =
      reinterpret_cast<decltype(&pthread_create)>(::dlsym(RTLD_NEXT, "pthread_create"));
  const auto run = [](void* data) {
    const std::unique_ptr<Start> start(static_cast<Start*>(data));
    const orrery::SpareStack stack;
    return start->first(start->second);
  };
  auto* start = new (std::nothrow) Start(routine, argument);
  const int error = start == nullptr ? EAGAIN : create(thread, attributes, run, start);
  if (error != 0) {
    delete start;
  }
  return error;
}
#endif
