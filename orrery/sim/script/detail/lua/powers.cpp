#include <orrery/sim/script/detail/lua/dialect.hpp>

#include <algorithm>
#include <string>

namespace orrery::detail::lua {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// The length of the [==[ ... ]==] at the start of `text`, or 0.
std::size_t long_bracket(std::string_view text) {
  const std::size_t opener = text.starts_with('[') ? text.find_first_not_of('=', 1) : npos;
  if (opener == npos || text[opener] != '[') {
    return 0;
  }
  const std::size_t closer = text.find("]" + std::string(opener - 1, '=') + "]", opener);
  return closer == npos ? text.size() : closer + opener + 1;
}

/// The length of the comment or string at the start of `text`, or else 1.
std::size_t token_length(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t block = long_bracket(text.substr(2));
    return block > 0 ? block + 2 : text.find_first_of("\r\n");
  }
  if (text[0] == '"' || text[0] == '\'') {
    std::size_t at = 1;
    while (at < text.size() && text[at] != text[0]) {
      at += text[at] == '\\' ? 2 : 1;
    }
    return at + 1;
  }
  return std::max<std::size_t>(long_bracket(text), 1);
}

/// Lua's `^` calls the C library's pow, which differs between machines. This rewrites `a ^ b` as
/// `a ^ __pow ^ b`, whose metamethods call the engine's. `^` groups to the right, so nothing else
/// about the expression changes, and neither do line numbers.
std::string route_powers(std::string_view source) {
  std::string routed;
  while (!source.empty()) {
    const std::string_view token = source.substr(0, token_length(source));
    routed += token == "^" ? "^__pow^" : token;
    source.remove_prefix(token.size());
  }
  return routed;
}

}  // namespace

int load_script(lua_State* lua, std::string_view text, const char* name) {
  const std::string source = route_powers(text);
  return luaL_loadbufferx(lua, source.data(), source.size(), name, "t");
}

}  // namespace orrery::detail::lua
