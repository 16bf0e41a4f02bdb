#include <orrery/base/platform/crash.hpp>
#include <orrery/base/platform/process.hpp>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <system_error>
#include <thread>

// Linux sends the parent-death signal when the *thread* that forked ends. So each child is forked
// by a keeper thread of its own, which lives exactly as long as the child, and reaps it.

namespace orrery {
namespace {

#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
constexpr bool can_limit_memory = false;
#else
constexpr bool can_limit_memory = true;
#endif

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

/// Runs between fork and exec, where a lock may be held for ever: system calls only.
void prepare_child(pid_t parent, const ProcessOptions& options) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) {
    ::_exit(1);
  }
  if (can_limit_memory && options.memory_limit > 0) {
    const rlimit limit{options.memory_limit, options.memory_limit};
    ::setrlimit(RLIMIT_AS, &limit);
  }
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  if (const int nothing = ::open("/dev/null", O_RDONLY); nothing >= 0) {
    ::dup2(nothing, STDIN_FILENO);
  }
  if (!options.output.empty()) {
    ::dup2(::open(options.output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
  }
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  // Our own descriptors close on exec anyway; this catches those of libraries, from Linux 5.11.
  // The C library that we build against has no names for it.
  constexpr long close_range = 436;
  constexpr unsigned close_on_exec = 4;
  ::syscall(close_range, STDERR_FILENO + 1, ~0U, close_on_exec);
}

/// The child's id, or an errno.
std::expected<pid_t, int> fork_and_execute(ProcessOptions options) {
  options.arguments.insert(options.arguments.begin(), options.program);
  if (std::string variable = crash_folder_variable(); !variable.empty()) {
    options.environment.push_back(std::move(variable));
  }
  const std::vector<char*> arguments = null_terminated(options.arguments);
  const std::vector<char*> environment = null_terminated(options.environment);
  // A successful exec closes this pipe; a failed one writes its errno there.
  std::array<int, 2> report{};
  if (::pipe2(report.data(), O_CLOEXEC) != 0) {
    return std::unexpected(errno);
  }
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child == 0) {
    prepare_child(parent, options);
    if (options.folder.empty() || ::chdir(options.folder.c_str()) == 0) {
      ::execve(arguments[0], arguments.data(), environment.data());
    }
    const int reason = errno;
    std::ignore = ::write(report[1], &reason, sizeof reason);
    ::_exit(1);
  }
  int reason = child < 0 ? errno : 0;
  ::close(report[1]);
  if (child > 0 && TEMP_FAILURE_RETRY(::read(report[0], &reason, sizeof reason)) > 0) {
    TEMP_FAILURE_RETRY(::waitpid(child, nullptr, 0));
  }
  ::close(report[0]);
  if (reason != 0) {
    return std::unexpected(reason);
  }
  return child;
}

}  // namespace

class Process::Keeper {
 public:
  explicit Keeper(const ProcessOptions& options) : thread_([this, options] { keep(options); }) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return started_.has_value(); });
  }
  ~Keeper() { kill(); }

  [[nodiscard]] std::expected<pid_t, int> started() const { return *started_; }

  std::optional<ProcessEnd> wait(const Deadline& deadline) {
    std::unique_lock lock(mutex_);
    const auto ended = [&] { return end_.has_value(); };
    // The standard library overflows when it moves the end of time to another clock.
    if (deadline.time == Deadline::Clock::time_point::max()) {
      changed_.wait(lock, deadline.cancel, ended);
    } else if (deadline.time > Deadline::Clock::now()) {
      // Even a wait that is over already would sleep, for the timer's slack.
      changed_.wait_until(lock, deadline.cancel, deadline.time, ended);
    }
    return end_;
  }

  void kill(int signal = SIGKILL) {
    const std::scoped_lock lock(mutex_);
    if (started() && !end_) {
      ::kill(*started(), signal);
    }
  }

 private:
  void keep(const ProcessOptions& options) {
    const std::expected<pid_t, int> child = fork_and_execute(options);
    std::unique_lock lock(mutex_);
    started_ = child;
    changed_.notify_all();
    if (!child) {
      return;
    }
    // Reaping frees the id for another process, so it is done under the lock that kill() takes.
    lock.unlock();
    siginfo_t ignored{};
    TEMP_FAILURE_RETRY(::waitid(P_PID, *child, &ignored, WEXITED | WNOWAIT));
    lock.lock();
    int status = 0;
    ::waitpid(*child, &status, 0);
    end_ = WIFSIGNALED(status) ? ProcessEnd{.signal = WTERMSIG(status)}
                               : ProcessEnd{.status = WEXITSTATUS(status)};
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<std::expected<pid_t, int>> started_;
  std::optional<ProcessEnd> end_;
  std::jthread thread_;  ///< Last, so that it starts after the rest and is joined before it.
};

Error become_program(const std::string& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program);
  std::vector<char*> words(arguments.size() + 1);
  std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
  execv(program.c_str(), words.data());
  return fail("start_failed", "cannot start '{}': {}", program, std::strerror(errno))
      .hint("Build every program with './dev build', or install Orrery again.")
      .error();
}

std::string ProcessEnd::describe() const {
  return signal == 0 ? format_text("exited with status {}", status)
                     : format_text("was ended by signal {} ({})", signal,
                                   std::string_view(::strsignal(signal)));
}

Result<Process> Process::start(const ProcessOptions& options) {
  auto keeper = std::make_unique<Keeper>(options);
  if (const auto started = keeper->started(); !started) {
    return fail("start_failed", "cannot start {}: {}", options.program,
                std::generic_category().message(started.error()))
        .hint("Check that the program is there and may be run; if not, build or install it again.");
  }
  return Process(std::move(keeper));
}

Process::Process(std::unique_ptr<Keeper> keeper) : keeper_(std::move(keeper)) {}
Process::Process(Process&& other) noexcept = default;
Process& Process::operator=(Process&& other) noexcept = default;
Process::~Process() = default;

int Process::id() const {
  return *keeper_->started();
}

bool Process::running() const {
  return !wait(Deadline::after({}));
}

std::uint64_t Process::private_memory() const {
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::uint64_t shared = 0;
  std::ifstream(format_text("/proc/{}/statm", id())) >> mapped >> resident >> shared;
  return (resident - shared) * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
}

void Process::abort() const {
  keeper_->kill(SIGABRT);
}

std::optional<ProcessEnd> Process::wait(const Deadline& deadline) const {
  return keeper_->wait(deadline);
}

ProcessEnd Process::kill() {
  keeper_->kill();
  return *wait({});
}

}  // namespace orrery
