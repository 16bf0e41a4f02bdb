#include <orrery/base/files/files.hpp>
#include <orrery/base/files/unique_name.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/cook/library.hpp>
#include <orrery/host/pack/child_verb.hpp>
#include <orrery/host/pack/pack_profile.hpp>
#include <orrery/host/pack/shipped_game.hpp>
#include <orrery/tools/export/detail/cooking.hpp>
#include <orrery/tools/export/make_pack.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <filesystem>
#include <set>

namespace orrery {
namespace {

constexpr std::string_view pack_settings_path = "pack.json";

struct PackSettings {
  SharedString name;
  SharedString release;
};

void describe(Describer<PackSettings>& type) {
  type.name("Pack", "");
  type.field("name", &PackSettings::name, "By default, the folder's.");
  type.field("release", &PackSettings::release, "Its maker's name for this version of it.");
}

Result<PackSettings> read_pack_settings(const Folder& source) {
  if (!source.has_file(pack_settings_path)) {
    return PackSettings();
  }
  const Result<PackSettings> settings =
      source.read(pack_settings_path)
          .and_then([](const std::string& text) { return parse_resource(text, "pack", 1); })
          .and_then([](const Resource& file) { return from_value<PackSettings>(file.body); });
  return settings ? settings : fail(settings.error()).in_file(pack_settings_path);
}

/// All but what is about the pack, and is no part of it.
Result<std::vector<std::string>> pack_candidates(const Folder& source) {
  std::vector<std::string> paths = detail::list_sources(source.path());
  std::erase_if(paths, [](const std::string& path) {
    return path == pack_settings_path || file_extension(path) == ".pack" ||
           path.starts_with("README") || path.starts_with("LICEN");
  });
  for (const std::string& path : paths) {
    const Result<std::string> absolute = source.resolve(path);
    if (!absolute || !is_file(*absolute)) {
      return fail("outside_pack", "'{}' is a link that does not lead to a file of the pack", path)
          .hint("Put a copy in its place.");
    }
    ORRERY_TRY_ASSIGN(const File file, File::open(*absolute, File::Mode::read));
    ORRERY_TRY(refuse_native_code(path, file.read(0, 16).value_or("")));
  }
  return paths;
}

/// A folder that is deleted with the object.
struct Workplace {
  explicit Workplace(std::string folder) : path(std::move(folder)) {}
  Workplace(const Workplace&) = delete;
  Workplace& operator=(const Workplace&) = delete;
  ~Workplace() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  const std::string path;
};

class PackCompiler {
 public:
  PackCompiler(const Folder& source, const PackRules& rules, const AssetLibrary& library)
      : source_(source), rules_(rules), library_(library) {}

  /// Gives the listing.
  Result<Value> compile(PackWriter& writer) {
    ORRERY_TRY_ASSIGN(const std::vector<std::string> paths, pack_candidates(source_));
    ORRERY_TRY(survey(paths));
    Value listing = Value::array();
    for (const std::string& path : paths) {
      // A model's own images are cooked into it, and are packed only if they are wanted as well.
      if (cooked_in_.contains(path) && !named_.contains(path) && !rules_.game().has(path)) {
        continue;
      }
      ORRERY_TRY(rules_.check_path(path));
      ORRERY_TRY_ASSIGN(const detail::PackedSource packed,
                        detail::pack_source(source_, library_, path));
      for (const auto& [entry, bytes] : packed.parts) {
        ORRERY_TRY(writer.add(entry, bytes));
        listing.push(Value::object({{"path", path},
                                    {"does", rules_.game().has(path) ? "replace" : "add"},
                                    {"size", bytes.size()},
                                    {"sha256", detail::sha256_of(bytes)}}));
      }
    }
    if (listing.items().empty()) {
      return fail("missing_file", "'{}' has no file to pack", source_.path())
          .hint("Put each file in it at the path that it is to have in the game.");
    }
    return listing;
  }

 private:
  Result<> survey(std::span<const std::string> paths) {
    for (const std::string& path : paths) {
      if (source_kind(path) == SourceKind::other && file_extension(path) != ".json") {
        continue;
      }
      ORRERY_TRY_ASSIGN(const detail::PackedSource packed,
                        detail::pack_source(source_, library_, path));
      for (const AssetVersion& read : packed.parts.front().entry.sources) {
        cooked_in_.insert(read.path == path ? "" : read.path);
      }
      for (const detail::Mention& mention : packed.mentions) {
        const std::string named = detail::spell_mention(source_, path, mention);
        named_.insert(named);
        // The game alone knows what its packages, folders and ids stand for.
        if (mention.surely_an_asset() && mention.id.empty() && !mention.text.contains("://") &&
            !std::ranges::binary_search(paths, named) && !rules_.game().has(named)) {
          return fail("missing_file", "neither the pack nor the game has '{}'", mention.text)
              .hint("Put it in the pack. The game's manifest.json lists what the game has.")
              .in_file(path)
              .at_line(mention.line);
        }
      }
    }
    return {};
  }

  const Folder& source_;
  const PackRules& rules_;
  const AssetLibrary& library_;
  std::set<std::string> cooked_in_;
  std::set<std::string> named_;
};

}  // namespace

Result<Value> make_pack(const PackRequest& request, const Log& log) {
  namespace fs = std::filesystem;
  const std::string out = absolute_path(request.out);
  if (!is_folder(request.source)) {
    return fail("missing_file", "there is no folder '{}'", request.source)
        .hint("Give the folder that has the pack's files.");
  }
  if (is_folder(out) || (is_file(out) && !looks_like_pack(out)) || file_name(out) == game_content) {
    return fail("wrong_kind", "this is not a content pack, and would be replaced")
        .hint("Give another name, such as winter.pack.")
        .in_file(request.out);
  }
  const Folder source(request.source);
  ORRERY_TRY_ASSIGN(const PackSettings settings, read_pack_settings(source));
  ORRERY_TRY_ASSIGN(const PackRules rules, open_game_content(request.game).and_then(PackRules::of));
  const Value header =
      rules.header_for(settings.name.empty() ? file_name(source.path()) : settings.name.view(),
                       settings.release.view());

  const Workplace work(format_text("{}/.{}", parent_path(out), unique_name()));
  const std::string staged = format_text("{}/{}", work.path, file_name(out));
  ORRERY_TRY(make_folder(work.path));
  ORRERY_TRY_ASSIGN(PackWriter writer, PackWriter::start(staged));
  const AssetLibrary library(source, Cooker({.log = log}), {.cache_folder = work.path + "/.cache"});
  ORRERY_TRY_ASSIGN(const Value listing, PackCompiler(source, rules, library).compile(writer));
  ORRERY_TRY(writer.finish(header));

  // Only the game has its own components, and is the very engine that will read the pack.
  Result<Value> loaded =
      run_verb({.program = format_text("{}/{}", absolute_path(request.game), game_program),
                .arguments = {"--no-packs", "--pack", staged, "--check-packs", "--user-folder",
                              work.path + "/.player"},
                .environment = {"PATH=" + environment_variable("PATH")}});
  if (!loaded) {
    loaded.error().file = loaded.error().file == staged ? request.source : loaded.error().file;
    return loaded;
  }
  ORRERY_TRY_ASSIGN(const std::string digest, detail::sha256_of_file(staged));
  std::error_code error;
  fs::permissions(staged, fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read,
                  error);
  fs::rename(staged, out, error);
  if (error) {
    return fail("write_failed", "cannot write '{}': {}", request.out, error.message())
        .hint("Name a file in a folder that you may write in.");
  }
  return Value::object({{"path", out},
                        {"name", header["name"]},
                        {"release", header["release"]},
                        {"game", header["game"]},
                        {"revision", header["revision"]},
                        {"size", stamp_file(out).value_or(FileStamp()).size},
                        {"sha256", digest},
                        {"content", listing}});
}

}  // namespace orrery
