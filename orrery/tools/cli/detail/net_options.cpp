#include <orrery/host/netplay/netplay.hpp>
#include <orrery/tools/cli/detail/net_options.hpp>
#include <orrery/tools/cli/detail/report.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::detail {
namespace {

/// One that sets a field of the NetOptions, which checks it.
Option net_field(std::string name, std::string shape, std::string_view field, std::string doc) {
  const bool is_flag = shape.empty();
  const bool is_number = shape == "N";
  return {std::move(name), std::move(shape), std::move(doc),
          [=](Arguments& arguments, const std::string& text) -> Result<> {
            Value value = is_flag ? Value(text == "true") : Value(text);
            if (is_number) {
              ORRERY_TRY_ASSIGN(value, parse_whole(text, 0, UINT32_MAX));
            }
            return from_value(type_of<NetOptions>(), &arguments.net,
                              Value::object({{field, value}}));
          }};
}

}  // namespace

std::vector<Option> with_net_options(std::vector<Option> options) {
  Option mode = net_field("--mode", "MODE", "mode", "As a host: rollback or server");
  mode.choices = type_of<net::Mode>().enumerators;
  options.append_range(std::initializer_list<Option>{
      flag("--host", &Arguments::host, "Let others join over a network"),
      text("--bind", "ADDRESS", &Arguments::bind,
           "As a host: where; by default 127.0.0.1:7777. With '*', other machines can join"),
      std::move(mode),
      net_field("--players", "N", "players", "As a host: wait for this many before the first tick"),
      net_field("--key", "FILE", "key_file", "As a host: admit only this key's tokens"),
      text("--join", "ADDRESS", &Arguments::join, "Join the game that is hosted there"),
      net_field("--token", "TOKEN", "token", "As a guest: what a host with a key asks for"),
      net_field("--seat", "N", "seat", "Which player to be"),
      net_field("--spectate", "", "spectate", "Be no player: only watch, or only host"),
      net_field("--timeout", "N", "timeout", "Seconds of silence after which a peer is gone"),
      {"--link", "SETTINGS", "Act out a bad link, such as delay=150,jitter=10,loss=10",
       [](Arguments& arguments, const std::string& text) -> Result<> {
         ORRERY_TRY_ASSIGN(arguments.net.link, transport::parse_conditions(text));
         return {};
       }}});
  return options;
}

Result<NetOptions> net_options_of(const Arguments& arguments) {
  NetOptions options = arguments.net;
  const bool joins = !arguments.join.empty();
  const auto needs = [](std::string_view given, std::string_view role) {
    return fail("invalid_request", "{} only with {}", given, role)
        .hint("Add that, or leave it out.");
  };
  if (arguments.host && joins) {
    return fail("invalid_request", "a game is either hosted or joined")
        .hint("Leave out --host or --join.");
  }
  if (!arguments.host && (options.mode || options.players != 0 || !options.key_file.empty() ||
                          !arguments.bind.empty())) {
    return needs("--bind, --mode, --players and --key go", "--host");
  }
  if (!joins && !options.token.empty()) {
    return needs("--token goes", "--join");
  }
  if (!arguments.is_networked() && to_value(options) != to_value(NetOptions())) {
    return needs("--seat, --spectate, --timeout and --link go", "--host or --join");
  }
  if (options.spectate && options.seat != 0) {
    return fail("invalid_request", "a spectator has no seat")
        .hint("Leave out --seat or --spectate.");
  }
  if ((arguments.is_networked() && arguments.sync_test) || (joins && !arguments.load.empty())) {
    return fail("invalid_request", "{} is not for {}",
                arguments.sync_test ? "--sync-test" : "--load",
                arguments.sync_test ? "a game over a network" : "a guest")
        .hint(arguments.sync_test ? "Run it on the game alone." : "Give it to the host.");
  }
  options.role = arguments.host ? NetRole::host : joins ? NetRole::guest : NetRole::none;
  options.address = joins ? arguments.join : arguments.bind;
  return options;
}

Verb token_verb() {
  return {
      "token",
      "Make a token for joining a game that is hosted with --key",
      [](const Arguments& arguments) {
        return report(arguments,
                      load_net_key(arguments.file, true).transform([&](const transport::Key& key) {
                        return make_token(key, {arguments.net.seat, arguments.net.spectate,
                                                static_cast<std::uint32_t>(arguments.minutes)});
                      }));
      },
      {required(text("FILE", "FILE", &Arguments::file, "The key, which is made if there is none")),
       net_field("--seat", "N", "seat", "Which player its holder is"),
       net_field("--spectate", "", "spectate", "Its holder may only watch"),
       whole("--minutes", &Arguments::minutes, 1, 525'600,
             "For how long it admits; by default 240")}};
}

}  // namespace orrery::detail
