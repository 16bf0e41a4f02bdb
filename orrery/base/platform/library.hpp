#pragma once

#include <orrery/base/core/result.hpp>

#include <span>

namespace orrery {

/// A shared library. It stays loaded for as long as the process lives.
class Library {
 public:
  static Result<Library> open(const std::string& path);

  /// Null if it has no such symbol.
  [[nodiscard]] void* find(const char* symbol) const;

  /// The calls on this thread's stack that are in the library, the innermost first, as addresses in
  /// its file. Gives how many it wrote. A signal's handler may call it.
  [[nodiscard]] std::size_t calls_on_stack(std::span<std::uint64_t> addresses) const;

 private:
  void* handle_ = nullptr;
  std::uintptr_t base_ = 0;
  std::uintptr_t end_ = 0;
};

/// From now on, when this thread crashes or the process is told to abort, `last_act` runs on a
/// stack of its own. The process then ends by its signal, and leaves no core file.
void before_fatal_signal(void (*last_act)());

}  // namespace orrery
