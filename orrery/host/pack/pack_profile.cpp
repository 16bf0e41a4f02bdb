#include <orrery/base/core/bytes.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/files/sealed.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/pack/pack_profile.hpp>
#include <orrery/host/pack/path_pattern.hpp>
#include <orrery/host/pack/shipped_game.hpp>
#include <orrery/world/assets/cooked.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <algorithm>

namespace orrery {

namespace {

Result<> check_revisions(const PackProfile& profile) {
  if (profile.oldest > profile.revision) {
    return fail("out_of_range", "oldest is {}, which is later than the revision, {}",
                profile.oldest, profile.revision)
        .hint("Raise revision, or lower oldest.");
  }
  return {};
}

bool is_sandboxed_script(std::string_view path) {
  const std::string extension = file_extension(path);
  return extension.starts_with(".lua") || extension == ".js" || extension == ".mjs";
}

/// What it takes in memory, without unpacking it. A sound is a row of sealed pieces.
std::uint64_t unpacked_size(const PackEntry& entry, std::string_view bytes) {
  if (entry.form == PackEntry::Form::plain) {
    return bytes.size();
  }
  if (source_kind(entry.path) != SourceKind::sound) {
    return sealed_contents_size(bytes);
  }
  std::uint64_t total = 0;
  for (ByteReader pieces(bytes); !pieces.rest().empty() && total <= max_cooked_size;) {
    total += std::min(sealed_contents_size(pieces.read_raw(pieces.read<std::uint32_t>())),
                      max_cooked_size);
  }
  return total;
}

/// Only the importer's formats are parsed from binary, and fonts.
Result<> check_form(const PackEntry& entry, std::string_view bytes) {
  const bool cooked = entry.form == PackEntry::Form::cooked;
  const bool imported = is_imported(source_kind(entry.path));
  std::string buffer;
  if (cooked ? !imported && !may_be_tiled(entry.path)
             : imported || !(is_font(entry.path) || is_valid_utf8(decode_text(bytes, buffer)))) {
    return fail("unsupported_format", "'{}' is not text, a font or a cooked asset", entry.path)
        .hint("Leave it out, and make the pack again with 'orrery pack'.");
  }
  return {};
}

std::string listed(const SharedArray<SharedString>& patterns) {
  std::string text;
  for (const SharedString& pattern : patterns) {
    text += format_text("{}'{}'", text.empty() ? "" : ", ", pattern.view());
  }
  return text.empty() ? "nothing" : text;
}

}  // namespace

void describe(Describer<PackProfile>& type) {
  type.name("PackProfile", "");
  type.field("revision", &PackProfile::revision, "Raise it when the profile changes.").at_least(1);
  type.field("oldest", &PackProfile::oldest, "The first revision whose packs still fit.")
      .at_least(1);
  type.field("add", &PackProfile::add, "Patterns of the paths at which a pack may add files.");
  type.field("replace", &PackProfile::replace, "Patterns of the game's files that it may replace.");
  type.field("scripts", &PackProfile::scripts, "Whether it may have Lua, Luau and JavaScript.");
  type.field("max_megabytes", &PackProfile::max_megabytes, "Of one pack, once it is unpacked.")
      .range(1, 1 << 16);
  type.check<check_revisions>();
}

Result<PackProfile> parse_pack_profile(std::string_view text) {
  const Result<PackProfile> profile =
      parse_resource(text, "packs", 1).and_then([](const Resource& file) {
        return from_value<PackProfile>(file.body);
      });
  return profile ? profile : fail(profile.error()).in_file(pack_profile_path);
}

Result<> refuse_native_code(std::string_view path, std::string_view bytes) {
  using namespace std::string_view_literals;
  static constexpr std::string_view extensions[] = {".a",   ".class", ".dll", ".dylib", ".exe",
                                                    ".jar", ".o",     ".pyc", ".sh",    ".so"};
  // ELF, Mach-O, Mach-O for several processors or a Java class, Windows, a static library, a shell.
  static constexpr std::string_view signatures[] = {
      "\177ELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ\x90\0"sv, "!<arch>\n", "#!/"};
  const bool hosted = source_kind(path) == SourceKind::script && !is_sandboxed_script(path);
  if (hosted || std::ranges::contains(extensions, file_extension(path)) ||
      file_name(path).contains(".so.") ||
      std::ranges::any_of(signatures, [&](std::string_view it) { return bytes.starts_with(it); })) {
    return fail("native_code", "'{}' is code that would run outside the sandbox", path)
        .hint("Take it out. A pack may have scripts only in Lua, Luau and JavaScript.");
  }
  return {};
}

Result<PackRules> PackRules::of(std::shared_ptr<const Pack> game) {
  const PackEntry* entry = game->find(pack_profile_path, PackEntry::Form::plain);
  if (entry == nullptr) {
    return fail("no_pack_profile", "{} takes no content packs", game->header()["name"].as_string())
        .hint(format_text("Its maker can allow them in {}.", pack_profile_path));
  }
  ORRERY_TRY_ASSIGN(PackProfile profile, game->read(*entry).and_then(parse_pack_profile));
  return PackRules(std::move(game), std::move(profile));
}

Value PackRules::header_for(std::string_view name, std::string_view release) const {
  return Value::object({{"kind", "content"},
                        {"name", name},
                        {"release", release},
                        {"game", game_->header()["name"]},
                        {"game_id", game_->header()["id"]},
                        {"revision", profile_.revision},
                        {"cooked", cooked_format_version}});
}

Result<> PackRules::check_path(std::string_view path) const {
  ORRERY_TRY(check_pack_path(path));
  ORRERY_TRY(refuse_native_code(path, ""));
  if (is_players_path(path) || path == pack_profile_path || path == "config/scripts.json") {
    return fail("not_in_profile", "no pack may have '{}', which is the game's or the player's",
                path)
        .hint("Take it out.");
  }
  if (source_kind(path) == SourceKind::script && !profile_.scripts) {
    return fail("not_in_profile", "'{}' is a script, and the game allows none in a pack", path)
        .hint("Take it out.");
  }
  const bool replaces = game_->has(path);
  const SharedArray<SharedString>& allowed = replaces ? profile_.replace : profile_.add;
  if (!matches_any(allowed, path)) {
    const std::string_view verb = replaces ? "replace" : "add";
    std::vector<std::string_view> replaceable;
    for (const PackEntry& entry : game_->entries()) {
      if (!replaces && matches_any(profile_.replace, entry.path)) {
        replaceable.emplace_back(entry.path);
      }
    }
    const std::string nearest = suggest(path, replaceable);
    return fail("not_in_profile", "the game does not let a pack {} '{}'", verb, path)
        .hint(format_text("{}A pack may {} {}.", nearest.starts_with("Did") ? nearest + " " : "",
                          verb, listed(allowed)));
  }
  return {};
}

Result<> PackRules::check_header(const Value& header) const {
  const Value& game = game_->header();
  if (header["kind"].as_string() != "content") {
    return fail("wrong_kind", "this is a game's own content, not a content pack")
        .hint("Make one with 'orrery pack'.");
  }
  if (header["game_id"] != game["id"] ||
      (game["id"].as_string().empty() && header["game"] != game["name"])) {
    return fail("incompatible_pack", "this pack is for another game, '{}'",
                header["game"].as_string())
        .hint(format_text("Use one that was made for {}.", game["name"].as_string()));
  }
  const std::uint64_t revision = header["revision"].to_unsigned().value_or(0);
  const bool newer = revision > profile_.revision ||
                     header["cooked"].to_unsigned() > std::optional(cooked_format_version);
  if (newer || revision < profile_.oldest) {
    return fail("incompatible_pack",
                "this pack is for {} version of the game: it has revision {} of the profile, and "
                "the game takes {} to {}",
                newer ? "a later" : "an earlier", revision, profile_.oldest, profile_.revision)
        .hint(newer ? "Update the game." : "Get a later pack, or make it again with this game.");
  }
  return {};
}

Result<> PackRules::check_entries(const Pack& pack) const {
  std::uint64_t room = std::uint64_t{profile_.max_megabytes} << 20;
  const auto too_large = [&](const PackEntry& entry) {
    return fail("too_large", "with '{}', this pack passes the game's limit of {} MB", entry.path,
                profile_.max_megabytes)
        .hint("Make it smaller, or split it into several.");
  };
  for (const PackEntry& entry : pack.entries()) {
    ORRERY_TRY(check_path(entry.path));
    if (entry.size > std::min(room, max_cooked_size)) {
      return too_large(entry);
    }
    ORRERY_TRY_ASSIGN(const std::string bytes, pack.read(entry));
    ORRERY_TRY(refuse_native_code(entry.path, bytes));
    ORRERY_TRY(check_form(entry, bytes));
    const std::uint64_t size = std::max(unpacked_size(entry, bytes), entry.size);
    if (size > room) {
      return too_large(entry);
    }
    room -= size;
  }
  return {};
}

Result<> PackRules::check(const Pack& pack) const {
  const Result<> fits = check_header(pack.header()).and_then([&] { return check_entries(pack); });
  return fits ? fits : fail(fits.error()).in_file(pack.path());
}

}  // namespace orrery
