#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace orrery {

template <class Signature>
class FunctionRef;

/// A borrowed callable, for parameters: it must not outlive the expression that made it.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
 public:
  template <class Callable>
    requires(!std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef> &&
             std::is_invocable_r_v<Return, const Callable&, Arguments...>)
  FunctionRef(const Callable& callable)
      : callable_(std::addressof(callable)),
        call_([](const void* target, Arguments... arguments) -> Return {
          return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
        }) {}

  Return operator()(Arguments... arguments) const {
    return call_(callable_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* callable_;
  Return (*call_)(const void*, Arguments...);
};

}  // namespace orrery
