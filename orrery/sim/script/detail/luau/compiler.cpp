// Compiles Luau so that it cannot reach around the sandbox.
//
// The machine takes shortcuts to its own math.sin, pairs and the rest only under globals that are
// marked `safeenv`, and none are. That leaves what the compiler works out itself, and the two
// constructs that call no function.

#ifdef ORRERY_LUAU_DIALECT

#include <orrery/base/core/text.hpp>
#include <orrery/sim/script/detail/luau/dialect.hpp>

#include <Luau/BytecodeBuilder.h>
#include <Luau/Compiler.h>
#include <Luau/Parser.h>

namespace orrery::detail::luau {
namespace {

/// Rewrites `a ^ b` as `a ^ __pow ^ b`, and `a ^= b` likewise, as Lua's are. Rewrites `for k in t`
/// as `for k in __iterate(t)`.
class Router final : public Luau::AstVisitor {
 public:
  Router(Luau::Allocator& allocator, Luau::AstNameTable& names)
      : allocator_(allocator), names_(names) {}

  bool visit(Luau::AstExprBinary* node) override {
    return route(node->op, node->left, node->right);
  }

  bool visit(Luau::AstStatCompoundAssign* node) override {
    return route(node->op, node->var, node->value);
  }

  bool visit(Luau::AstStatForIn* node) override {
    const Luau::Location place = node->values.data[0]->location;
    Luau::AstExpr* call =
        allocator_.alloc<Luau::AstExprCall>(place, global("__iterate", place), node->values, false,
                                            Luau::AstArray<Luau::AstTypeOrPack>{}, place);
    node->values = {allocator_.alloc<Luau::AstExpr*>(call), 1};
    return true;
  }

 private:
  Luau::AstExpr* global(const char* name, const Luau::Location& place) {
    return allocator_.alloc<Luau::AstExprGlobal>(place, names_.getOrAdd(name));
  }

  /// Gives whether the two sides are still to be visited.
  bool route(Luau::AstExprBinary::Op operation, Luau::AstExpr* left, Luau::AstExpr*& right) {
    if (operation != Luau::AstExprBinary::Pow) {
      return true;
    }
    left->visit(this);
    right->visit(this);
    right = allocator_.alloc<Luau::AstExprBinary>(right->location, operation,
                                                  global("__pow", right->location), right);
    return false;
  }

  Luau::Allocator& allocator_;
  Luau::AstNameTable& names_;
};

int refuse_source(lua_State* lua, const Luau::Location& place, const char* message) {
  lua_pushstring(lua, format_text("source:{}: {}", place.begin.line + 1, message).c_str());
  return LUA_ERRSYNTAX;
}

int load_source(lua_State* lua, std::string_view text, const char* name, bool routed) {
  Luau::Allocator allocator;
  Luau::AstNameTable names(allocator);
  const Luau::ParseResult parsed = Luau::Parser::parse(text.data(), text.size(), names, allocator);
  if (!parsed.errors.empty()) {
    return refuse_source(lua, parsed.errors[0].getLocation(), parsed.errors[0].what());
  }
  if (routed) {
    Router router(allocator, names);
    parsed.root->visit(&router);
  }
  // With `--!optimize 2`, the compiler would call its own functions of these on constants.
  static constexpr const char* replaced[] = {"math", "vector", "integer", nullptr};
  Luau::CompileOptions options;
  options.debugLevel = 2;  // For the names of upvalues.
  options.mutableGlobals = replaced;
  Luau::BytecodeBuilder builder;
  try {
    Luau::compileOrThrow(builder, parsed, names, options);
  } catch (const Luau::CompileError& error) {
    return refuse_source(lua, error.getLocation(), error.what());
  }
  const std::string& bytecode = builder.getBytecode();
  return luau_load(lua, name, bytecode.data(), bytecode.size(), 0) == 0 ? LUA_OK : LUA_ERRSYNTAX;
}

}  // namespace

int load_script(lua_State* lua, std::string_view text, const char* name) {
  return load_source(lua, text, name, true);
}

int luaL_loadbufferx(lua_State* lua, const char* text, std::size_t size, const char* name,
                     const char* /*mode*/) {
  return load_source(lua, {text, size}, name, false);
}

}  // namespace orrery::detail::luau

#endif
