// PHP's adapter. Not every PHP has FFI, so its host, sdk/php/host.php, reaches the bridge through
// an extension that is compiled here.

#include <orrery/base/core/text.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/sim/script/detail/languages/php_bindings.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

/// It reads no php.ini.
ProcessOptions isolated_php(const BuildSite& site, std::vector<std::string> arguments) {
  ProcessOptions options{.program = site.toolchain.path("php"),
                         .arguments = {"-n", "-d", "display_errors=stderr", "-d", "log_errors=0"},
                         .folder = site.folder};
  options.arguments.append_range(std::move(arguments));
  return options;
}

Result<std::string> php_setting(const Tools& tools, const std::string& config, const char* flag) {
  ORRERY_TRY_ASSIGN(ToolOutput output, tools.run({.program = config, .arguments = {flag}}));
  if (!output.succeeded) {
    return fail("missing_toolchain", "{} {} failed", config, flag);
  }
  output.text.erase(output.text.find_last_not_of("\r\n") + 1);
  return std::move(output.text);
}

Result<Toolchain> probe_php(const Tools& tools) {
  const std::string php = tools.find({"php"});
  if (php.empty()) {
    return missing_tool("php");
  }
  ORRERY_TRY_ASSIGN(std::string version,
                    tool_version(tools, {.program = php, .arguments = {"-n", "--version"}}));
  if (!is_at_least(version, 8, 4)) {
    return fail("missing_toolchain", "{} is PHP {}, and scripts need 8.4", php, version);
  }
  const std::string beside = php + "-config";
  const std::string config = is_file(beside) ? beside : tools.find({"php-config"});
  if (config.empty()) {
    return missing_tool("php-config, which comes with PHP's headers,");
  }
  ORRERY_TRY_ASSIGN(const std::string headers, php_setting(tools, config, "--include-dir"));
  const Result<std::string> stated = read_file(headers + "/main/php_version.h");
  if (!stated) {
    return missing_tool(format_text("the folder of PHP's headers, {},", headers));
  }
  if (!stated->contains(
          format_text("PHP_VERSION \"{}", version.substr(0, version.rfind('.') + 1)))) {
    return fail("missing_toolchain", "the headers in {} are not those of PHP {}", headers, version);
  }
  const std::string compiler = find_compiler(tools, false);
  if (compiler.empty()) {
    return missing_tool("a C compiler, for PHP's extension,");
  }
  return Toolchain{std::move(version), {{"php", php}, {"headers", headers}, {"cc", compiler}}};
}

Result<> build_php_extension(const BuildSite& site) {
  ProcessOptions options{
      .program = site.toolchain.path("cc"),
      .arguments = {"-shared", "-fPIC", "-O2", "-std=gnu11", "-D_GNU_SOURCE", "-Wall",
                    "-Wl,--build-id=none", "extension/orrery.c", "-o", "extension/orrery.so"},
      .folder = site.sdk};
  // What `php-config --includes` gives, but that cannot be split where a path has a space.
  for (const char* folder : {"", "/main", "/TSRM", "/Zend", "/ext"}) {
    options.arguments.push_back("-isystem" + site.toolchain.path("headers") + folder);
  }
  return run_compiler(site.tools, std::move(options));
}

/// Reads "Parse error: MESSAGE in FILE on line LINE", where FILE is one of the sources.
std::optional<Error> read_php_complaint(std::string_view line, const BuildSite& site) {
  constexpr std::string_view mark = " error: ";
  const std::size_t message = line.find(mark);
  if (message == std::string_view::npos) {
    return std::nullopt;
  }
  line.remove_prefix(message + mark.size());
  for (const std::string& source : site.sources) {
    const std::string place = format_text(" in ./{} on line ", source);
    if (const std::size_t at = line.rfind(place); at != std::string_view::npos) {
      Error error{.code = "script_error", .message = std::string(line.substr(0, at))};
      error.file = source;
      error.line = static_cast<int>(parse_unsigned(line.substr(at + place.size())).value_or(0));
      return error;
    }
  }
  return std::nullopt;
}

Result<> check_php_sources(const BuildSite& site) {
  ProcessOptions lint = isolated_php(site, {"-l"});
  for (const std::string& source : site.sources) {
    lint.arguments.push_back("./" + source);
  }
  ORRERY_TRY_ASSIGN(const ToolOutput output, site.tools.run(lint));
  if (!output.succeeded) {
    for (const auto line : std::views::split(output.text, '\n')) {
      if (auto error = read_php_complaint(std::string_view(line), site);
          error && is_valid_utf8(error->message)) {
        return fail(*std::move(error));
      }
    }
    return run_compiler(site.tools, std::move(lint));
  }
  ProcessOptions survey = isolated_php(site, {site.sdk + "/survey.php"});
  survey.arguments.append_range(site.sources);
  return run_compiler(site.tools, std::move(survey));
}

ProcessOptions php_host(const BuildSite& site) {
  // PHP must run out before the engine steps in, since only PHP can say where. For that
  // reason too it makes no backtrace, which after an endless recursion is larger than the heap.
  const std::size_t heap = site.memory_limit / 4 * 3;
  return isolated_php(
      site, {"-d", format_text("extension={}/extension/orrery.so", site.sdk), "-d",
             format_text("memory_limit={}", heap), "-d", "zend.exception_ignore_args=1", "-d",
             "fatal_error_backtraces=0", "-d", "disable_functions=pcntl_fork",
             site.sdk + "/host.php", site.bridge()});
}

std::vector<TextFile> php_editor_files(std::string_view sdk) {
  return {{"composer.json", format_text(R"({{
  "require": {{"php": ">=8.4"}},
  "autoload": {{"psr-4": {{"Orrery\\": "{}/src/"}}, "classmap": ["scripts/"]}}
}}
)",
                                        sdk)}};
}

}  // namespace

Language php_language() {
  return {.name = "php",
          .title = "PHP",
          .extensions = {".php"},
          .typed_state = true,
          .install_hint =
              "Install PHP 8.4 or later, its headers and a C compiler (on Debian, php-cli, php-dev "
              "and gcc), and put them on the PATH.",
          .starter = R"(<?php

declare(strict_types=1);

final class NAME extends \Orrery\Script
{
    // Properties show in the inspector, and are saved, forked and rewound with the world.
    public float $age = 0.0;

    /** Before its first tick. */
    public function onCreate(): void
    {
    }

    /** On every tick. */
    public function fixedUpdate(float $dt): void
    {
        $this->age += $dt;
    }
}
)",
          .probe = probe_php,
          .bindings = php_bindings,
          .editor_files = php_editor_files,
          .prepare = build_php_extension,
          .compile = check_php_sources,
          .host = php_host,
          .shipped_extensions = {".php", ".so"},
          .runtime = {"php", "PHP", "php", 8, 4, "--version", true}};
}

}  // namespace orrery::detail
