#pragma once

#include <orrery/base/platform/deadline.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace orrery {

struct ProcessOptions {
  std::string program;  ///< A path; nothing is searched for.
  std::vector<std::string> arguments;
  /// "NAME=value". The child gets these and no others, apart from any crash_folder_variable().
  std::vector<std::string> environment;
  /// Bytes of address space, or 0 for no limit. Ignored in sanitizer builds, which map terabytes.
  std::uint64_t memory_limit = 0;
  std::string folder;  ///< Where it starts; if empty, where this process is.
  std::string output;  ///< A file for what it prints; if empty, our standard error.
};

/// Makes this process run another program, with the same environment. It returns only an error.
Error become_program(const std::string& program, std::vector<std::string> arguments);

struct ProcessEnd {
  int status = 0;
  int signal = 0;  ///< What ended it, or 0 if it exited.

  /// "exited with status 1", "was ended by signal 11 (Segmentation fault)".
  [[nodiscard]] std::string describe() const;
};

/// A child process, which outlives neither this object nor this process, however that ends. It has
/// no input, and what it prints never goes to our standard output, so it cannot spoil a result.
class Process {
 public:
  static Result<Process> start(const ProcessOptions& options);

  Process(Process&& other) noexcept;
  Process& operator=(Process&& other) noexcept;
  ~Process();

  [[nodiscard]] int id() const;
  [[nodiscard]] bool running() const;
  /// The bytes of memory that it alone has in use.
  [[nodiscard]] std::uint64_t private_memory() const;
  /// Sends the signal that a failed assertion would, so that a child can say where it is.
  void abort() const;
  /// Nothing if it is still running at the deadline.
  [[nodiscard]] std::optional<ProcessEnd> wait(const Deadline& deadline) const;
  /// Returns once it is gone. Harmless if it has ended already.
  ProcessEnd kill();

 private:
  class Keeper;
  explicit Process(std::unique_ptr<Keeper> keeper);

  std::unique_ptr<Keeper> keeper_;
};

}  // namespace orrery
