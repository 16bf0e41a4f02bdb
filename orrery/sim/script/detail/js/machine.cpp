#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/embedded.hpp>
#include <orrery/sim/script/bridge.hpp>
#include <orrery/sim/script/detail/js/realm.hpp>

#include <ranges>

namespace orrery::detail {
std::span<const EmbeddedFile> js_files();
}

/// The build renames QuickJS's calls of the C library's pow to this, for the operator `**`.
extern "C" double orrery_js_pow(double base, double exponent) {
  return orrery::math::pow(base, exponent);
}

namespace orrery::detail::js {
namespace {

constexpr std::size_t stack_size = std::size_t{512} << 10;
/// A module's name is its path, this, and a number for each load. So each script has its own copy
/// of what it imports, and each version its own.
constexpr char serial_mark = '?';

Value catalog_value(const ApiCatalog& catalog) {
  Value components = Value::object();
  for (const CatalogComponent& component : catalog.components()) {
    Value fields = Value::array();
    for (const CatalogField* field : component.fields) {
      fields.push(field->name);
    }
    components.set(component.name, std::move(fields));
  }
  Value functions = Value::object();
  for (const CatalogFunction& function : catalog.functions()) {
    functions.set(function.name,
                  Value::array({function.number, function.internal, function.variadic}));
  }
  return Value::object({{"components", components}, {"functions", functions}});
}

/// Reads lines like "    at jump (scripts/a.js?3:12:5)", of which only the project's have the mark.
void read_js_stack(std::string_view stack, Error& error) {
  for (const auto part : std::views::split(stack, '\n')) {
    std::string_view line(part);
    const std::size_t mark = line.rfind(serial_mark);
    const std::size_t colon = line.find(':', mark);
    if (mark == std::string_view::npos || !line.contains("at ")) {
      continue;
    }
    const std::string_view digits = colon != std::string_view::npos ? line.substr(colon + 1) : "";
    const auto number = parse_unsigned(digits.substr(0, digits.find_first_of(":)")));
    const bool is_named = line.ends_with(')');
    line = line.substr(0, mark).substr(line.find("at ") + 3);
    const std::size_t bracket = is_named ? line.find(" (") : std::string_view::npos;
    add_frame(error, bracket != std::string_view::npos ? line.substr(bracket + 2) : line,
              static_cast<int>(number.value_or(0)),
              bracket != std::string_view::npos ? line.substr(0, bracket) : "");
  }
}

class JsMachine final : public Interpreter {
 public:
  JsMachine(const ApiCatalog& catalog, const RunLimits& limits)
      : Interpreter(limits), catalog_(catalog), runtime_(JS_NewRuntime()) {
    JS_SetRuntimeOpaque(runtime_, this);
    JS_SetMaxStackSize(runtime_, stack_size);
    JS_SetInterruptHandler(
        runtime_,
        [](JSRuntime*, void* self) { return static_cast<JsMachine*>(self)->overdue() ? 1 : 0; },
        this);
    JS_SetModuleLoaderFunc(runtime_, resolve_module, load_module, this);
    JSContext* context = realm_.context = JS_NewContext(runtime_);
    realm_.hooks = realm_.own(JS_NewObject(context));
    realm_.plain_prototype = realm_.own(JS_GetPrototype(context, realm_.hooks.get()));
    JS_SetPropertyStr(context, realm_.hooks.get(), "ask", JS_NewCFunction(context, ask, "ask", 1));
    JS_SetPropertyStr(context, realm_.hooks.get(), "scalar",
                      JS_NewCFunction(context, scalar, "scalar", 3));
    JS_SetPropertyStr(context, realm_.hooks.get(), "catalog",
                      realm_.to_js(catalog_value(catalog)).release());
    for (const EmbeddedFile& file : js_files()) {
      const Owned setup = realm_.own(
          JS_Eval(context, file.bytes.data(), file.bytes.size(), "orrery", JS_EVAL_FLAG_STRICT));
      JSValue hooks = realm_.hooks.get();
      ORRERY_ASSERT(!setup.threw() &&
                        !realm_.own(JS_Call(context, setup.get(), JS_UNDEFINED, 1, &hooks)).threw(),
                    "the engine's own JavaScript runs");
    }
  }

  ~JsMachine() override {
    scripts_.clear();
    realm_.hooks = {};
    realm_.plain_prototype = {};
    JS_FreeContext(realm_.context);
    JS_FreeRuntime(runtime_);
  }

  Result<Value> describe(Port& port, const CodeName& code) override {
    enter(port);
    // A module that failed stays known by its name, so each try has another.
    suffix_ = format_text("{}{}", serial_mark, ++loads_);
    imported_.clear();
    const Result<Owned> script = run_top_level(code.path);
    suffix_.clear();
    if (!script) {
      return fail(script.error());
    }
    ORRERY_TRY_ASSIGN(Value description,
                      guarded([&] {
                        return realm_.call("describe", {script->get()});
                      }).and_then([&](const Owned& made) { return read(made, "the script"); }));
    scripts_[code.serial] = realm_.own(JS_DupValue(realm_.context, script->get()));
    return description;
  }

  Result<Value> invoke(Port& port, const Callback& callback) override {
    enter(port);
    if (std::exchange(world_, callback.world) != callback.world) {
      std::ignore = realm_.call("enter_world", {});
    }
    const Owned arguments = realm_.to_js(
        Value::array(std::vector(callback.arguments.begin(), callback.arguments.end())));
    const Owned columns = callback.columns != nullptr ? columns_to_js(*callback.columns) : Owned();
    const Owned entity = realm_.to_js(callback.entity);
    const Owned state = realm_.to_js(*callback.state);
    ORRERY_TRY_ASSIGN(const Owned after, guarded([&] {
                        return realm_.call(
                            "invoke", {scripts_.at(callback.code.serial).get(),
                                       realm_.text(callback.method).get(), entity.get(),
                                       state.get(), arguments.get(), columns.get(),
                                       JS_NewBool(realm_.context, callback.read_only ? 1 : 0)});
                      }));
    ORRERY_TRY(callback.columns != nullptr ? columns_from_js(columns, *callback.columns)
                                           : Result<>());
    return callback.read_only ? *callback.state : read(after, "state");
  }

 private:
  static JsMachine& of(JSContext* context) {
    return *static_cast<JsMachine*>(JS_GetRuntimeOpaque(JS_GetRuntime(context)));
  }

  void enter(Port& port) {
    port_ = &port;
    JS_UpdateStackTop(runtime_);
  }

  /// The limit on memory holds only while a script runs, so the engine's own work cannot fail.
  void set_limited(bool limited) {
    set_in_script(limited);
    JS_SetMemoryLimit(runtime_, limited ? limits().memory : SIZE_MAX);
  }

  /// Runs a script's code under the limits, and then whatever its promises have left to do.
  Result<Owned> guarded(FunctionRef<Owned()> work) {
    restart_clock();
    set_limited(true);
    Owned result = work();
    Owned thrown = realm_.own(result.threw() ? JS_GetException(realm_.context) : JS_UNDEFINED);
    for (JSContext* context = nullptr; JS_IsJobPending(runtime_) != 0;) {
      if (JS_ExecutePendingJob(runtime_, &context) < 0) {
        JS_FreeValue(context, JS_GetException(context));
      }
    }
    set_limited(false);
    if (result.threw() || overdue()) {
      return fail(error_from(thrown));
    }
    return result;
  }

  /// A getter is a script's code too, so the clock runs.
  Result<Value> read(const Owned& value, std::string_view name) {
    set_in_script(true);
    Result<Value> data = realm_.from_js(value.get(), name);
    set_in_script(false);
    return data;
  }

  Error error_from(const Owned& thrown) {
    const bool late = overdue();
    restart_clock();
    Error error{.code = "script_error"};
    const Value facts = read(realm_.call("explain", {thrown.get()}), "the error").value_or(Value());
    error.message = facts["message"].as_string();
    error.hint = facts["hint"].as_string();
    read_js_stack(facts["stack"].as_string(), error);
    if (facts["code"] == "not_a_script") {
      error.code = "not_a_script";
    } else if (late) {
      blame_time(error, limits().callback_time);
    } else if (error.message.ends_with("out of memory") || JS_IsNull(thrown.get()) != 0) {
      blame_memory(error, limits().memory);
      JS_RunGC(runtime_);
    }
    return error;
  }

  JSValue throw_error(const Error& error) const {
    Owned made = realm_.call(
        "engine_error", {realm_.text(error.code).get(), realm_.text(error.located_message()).get(),
                         realm_.text(error.hint).get()});
    return made.threw() ? JS_EXCEPTION : JS_Throw(realm_.context, made.release());
  }

  JSValue compile(std::string_view path) {
    const Result<Value> text = port_->ask("source.read", {path});
    if (!text) {
      return throw_error(text.error());
    }
    const std::string_view source = text->as_string();
    const JSValue module =
        JS_Eval(realm_.context, source.data(), source.size(), (std::string(path) + suffix_).c_str(),
                JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
    if (JS_IsException(module) == 0) {
      imported_.push_back(static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module)));
    }
    return module;
  }

  /// Gives the script's default export, with all that it and its imports export frozen.
  Result<Owned> run_top_level(std::string_view path) {
    JSContext* context = realm_.context;
    ORRERY_TRY_ASSIGN(const Owned promise, guarded([&] {
                        const JSValue module = compile(path);
                        return realm_.own(JS_IsException(module) != 0
                                              ? module
                                              : JS_EvalFunction(context, module));
                      }));
    if (JS_PromiseState(context, promise.get()) == JS_PROMISE_REJECTED) {
      return fail(error_from(realm_.own(JS_PromiseResult(context, promise.get()))));
    }
    if (JS_PromiseState(context, promise.get()) == JS_PROMISE_PENDING) {
      return fail("script_error", "the script awaits something that never comes")
          .hint("Remove the await.");
    }
    const Owned modules = realm_.own(JS_NewArray(context));
    for (std::uint32_t i = 0; i < imported_.size(); ++i) {
      JS_SetPropertyUint32(context, modules.get(), i, JS_GetModuleNamespace(context, imported_[i]));
    }
    return guarded([&] { return realm_.call("settle", {modules.get()}); });
  }

  static char* resolve_module(JSContext* context, const char* importer, const char* name,
                              void* /*self*/) {
    JsMachine& self = of(context);
    const std::string_view from(importer);
    const Result<std::string> path = resolve_import(from.substr(0, from.rfind(serial_mark)), name);
    if (!path) {
      self.throw_error(path.error());
      return nullptr;
    }
    return js_strdup(context, (*path + self.suffix_).c_str());
  }

  static JSModuleDef* load_module(JSContext* context, const char* name, void* /*self*/) {
    JsMachine& self = of(context);
    const std::string_view path(name);
    const Owned module =
        self.realm_.own(self.compile(path.substr(0, path.size() - self.suffix_.size())));
    return module.threw() ? nullptr : static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module.get()));
  }

  Result<Value> answer(std::span<const JSValue> words) {
    const CatalogFunction& function = catalog_.functions()[JS_VALUE_GET_INT(words[0])];
    if (function.named) {
      ORRERY_TRY_ASSIGN(const Value given,
                        realm_.from_js(words.size() > 1 ? words[1] : JS_NULL, "params"));
      if (!given.is_null() && shape_of(given) != Shape::map) {
        return fail("script_error", "{} takes one object of named arguments", function.name)
            .hint("Put them in braces.");
      }
      ORRERY_TRY_ASSIGN(const std::vector<Value> arguments, in_parameter_order(function, given));
      set_in_script(false);
      return port_->ask(function, arguments);
    }
    std::vector<Value> arguments(std::min(words.size() - 1, function.parameters.size()));
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const bool is_field = i == 2 && function.name == "field.set";
      ORRERY_TRY_ASSIGN(arguments[i],
                        realm_.from_js(words[i + 1], is_field ? arguments[1].as_string()
                                                              : function.parameters[i]));
    }
    set_in_script(false);
    return port_->ask(function, arguments);
  }

  /// Takes a function's number, and its arguments.
  static JSValue ask(JSContext* context, JSValue /*self*/, int count, JSValue* words) {
    JsMachine& self = of(context);
    const bool was_in_script = self.in_script();
    JS_SetMemoryLimit(self.runtime_, SIZE_MAX);
    const Result<Value> result = self.answer({words, static_cast<std::size_t>(count)});
    const JSValue given =
        result ? self.realm_.to_js(*result).release() : self.throw_error(result.error());
    self.set_limited(was_in_script);
    return given;
  }

  static JSValue scalar(JSContext* context, JSValue /*self*/, int /*count*/, JSValue* words) {
    double a = 0;
    double b = 0;
    if (JS_ToFloat64(context, &a, words[1]) != 0 || JS_ToFloat64(context, &b, words[2]) != 0) {
      return JS_EXCEPTION;
    }
    return JS_NewFloat64(context, bridge_scalar(JS_VALUE_GET_INT(words[0]), a, b));
  }

  /// A list of the entities' buffer, and then of each column's name, kind and buffer.
  [[nodiscard]] Owned columns_to_js(const ScriptColumns& columns) const {
    JSContext* context = realm_.context;
    Owned list = realm_.own(JS_NewArray(context));
    std::uint32_t next = 0;
    const auto add_copy = [&](const void* data, std::size_t row_size) {
      JS_SetPropertyUint32(context, list.get(), next++,
                           JS_NewArrayBufferCopy(context, static_cast<const std::uint8_t*>(data),
                                                 columns.count * row_size));
    };
    add_copy(columns.entities, sizeof(Entity));
    for (const ScriptColumn& column : columns.columns) {
      JS_SetPropertyUint32(context, list.get(), next++,
                           realm_.text(column.field->full_name).release());
      JS_SetPropertyUint32(context, list.get(), next++,
                           realm_.text(column.field->scalar_name()).release());
      add_copy(column.data, column.field->size);
    }
    return list;
  }

  Result<> columns_from_js(const Owned& list, const ScriptColumns& columns) const {
    for (std::uint32_t i = 0; i < columns.columns.size(); ++i) {
      const ScriptColumn& column = columns.columns[i];
      const Owned buffer = realm_.own(JS_GetPropertyUint32(realm_.context, list.get(), 3 * i + 3));
      std::size_t size = 0;
      const std::uint8_t* data = JS_GetArrayBuffer(realm_.context, &size, buffer.get());
      if (size != columns.count * column.field->size) {
        JS_FreeValue(realm_.context, JS_GetException(realm_.context));
        return fail("script_error", "the column {} has lost its buffer", column.field->full_name)
            .hint("Change its items where they are.");
      }
      if (column.writable && size > 0) {
        std::memcpy(column.data, data, size);
      }
    }
    return {};
  }

  const ApiCatalog& catalog_;
  JSRuntime* runtime_;
  Realm realm_;
  std::map<std::uint64_t, Owned> scripts_;  ///< By serial.
  Port* port_ = nullptr;
  std::uint32_t world_ = 0;
  std::uint64_t loads_ = 0;
  std::string suffix_;                  ///< Of the modules' names, while a script loads.
  std::vector<JSModuleDef*> imported_;  ///< The script is last, since compiling it loads the rest.
};

}  // namespace

std::unique_ptr<Interpreter> make_interpreter(const ApiCatalog& catalog, const RunLimits& limits) {
  return std::make_unique<JsMachine>(catalog, limits);
}

}  // namespace orrery::detail::js
