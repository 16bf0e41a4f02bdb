#pragma once

#include <orrery/sim/script/detail/guest/interpreter.hpp>

#include <quickjs/quickjs.h>

namespace orrery::detail::js {

/// Owns one reference.
class Owned {
 public:
  Owned() = default;
  Owned(JSContext* context, JSValue value) : context_(context), value_(value) {}
  Owned(Owned&& other) noexcept : context_(other.context_), value_(other.release()) {}
  Owned& operator=(Owned other) noexcept {
    std::swap(context_, other.context_);
    std::swap(value_, other.value_);
    return *this;
  }
  ~Owned() {
    if (context_ != nullptr) {
      JS_FreeValue(context_, value_);
    }
  }

  [[nodiscard]] JSValue get() const { return value_; }
  [[nodiscard]] bool threw() const { return JS_IsException(value_) != 0; }
  JSValue release() { return std::exchange(value_, JS_UNDEFINED); }

 private:
  JSContext* context_ = nullptr;
  JSValue value_ = JS_UNDEFINED;
};

/// A context, with what the engine's own JavaScript has made in it.
struct Realm {
  JSContext* context = nullptr;
  Owned hooks;
  Owned plain_prototype;

  [[nodiscard]] Owned own(JSValue value) const { return {context, value}; }
  [[nodiscard]] Owned member(JSValue object, const char* name) const {
    return own(JS_GetPropertyStr(context, object, name));
  }
  [[nodiscard]] Owned text(std::string_view text) const {
    return own(JS_NewStringLen(context, text.data(), text.size()));
  }
  /// Empty if it cannot be turned into a string.
  [[nodiscard]] std::string text_of(JSValue value) const;
  /// Calls one of the hooks.
  [[nodiscard]] Owned call(const char* hook, std::initializer_list<JSValue> arguments) const;

  [[nodiscard]] Owned to_js(const Value& value) const;
  /// `name` is what an error calls it.
  [[nodiscard]] Result<Value> from_js(JSValue value, std::string_view name) const;
};

/// JavaScript, on QuickJS.
std::unique_ptr<Interpreter> make_interpreter(const ApiCatalog& catalog, const RunLimits& limits);

}  // namespace orrery::detail::js
