#include <tests/view/audio/thread_watch.hpp>

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

namespace {

thread_local orrery::test::ThreadCalls* watched = nullptr;

void tally(int orrery::test::ThreadCalls::* kind) {
  if (watched != nullptr) {
    ++(watched->*kind);
  }
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the libraries' names.
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)

constexpr bool sanitized = true;

extern "C" void __sanitizer_malloc_hook(const volatile void* /*block*/, std::size_t /*size*/) {
  tally(&orrery::test::ThreadCalls::allocations);
}

#else

constexpr bool sanitized = false;

namespace {

template <auto Function, class... Arguments>
auto call_real(const char* name, Arguments... arguments) {
  static constinit std::atomic<void*> real = nullptr;
  if (real == nullptr) {
    real = dlsym(RTLD_NEXT, name);
  }
  return reinterpret_cast<decltype(Function)>(real.load())(arguments...);
}

}  // namespace

// A program's own definition comes before the C library's, also for the libraries that it links.
extern "C" {

void* __libc_malloc(std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* block);

void* malloc(std::size_t size) noexcept {
  tally(&orrery::test::ThreadCalls::allocations);
  return __libc_malloc(size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  tally(&orrery::test::ThreadCalls::allocations);
  return __libc_memalign(alignment, size);
}

void free(void* block) noexcept {
  tally(&orrery::test::ThreadCalls::allocations);
  __libc_free(block);
}

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  tally(&orrery::test::ThreadCalls::locks);
  return call_real<pthread_mutex_lock>("pthread_mutex_lock", mutex);
}

ssize_t pread(int file, void* bytes, std::size_t size, off_t offset) {
  tally(&orrery::test::ThreadCalls::reads);
  return call_real<pread>("pread", file, bytes, size, offset);
}

}  // extern "C"

#endif
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace orrery::test {

bool counts_locks_and_reads() {
  return !sanitized;
}

ThreadCalls watch_thread(FunctionRef<void()> work) {
  ThreadCalls calls;
  watched = &calls;
  work();
  watched = nullptr;
  return calls;
}

}  // namespace orrery::test
