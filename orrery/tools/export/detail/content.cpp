#include <orrery/base/files/files.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/pack/pack_profile.hpp>
#include <orrery/host/pack/path_pattern.hpp>
#include <orrery/host/pack/shipped_game.hpp>
#include <orrery/host/workspace/checker.hpp>
#include <orrery/sim/script/check_script.hpp>
#include <orrery/sim/script/sdk.hpp>
#include <orrery/tools/export/detail/content.hpp>
#include <orrery/tools/export/detail/cooking.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <deque>
#include <set>

namespace orrery::detail {
namespace {

/// In their one spelling, with those of its packages.
std::set<std::string> project_sources(const Folder& folder) {
  std::vector<std::string> paths = list_sources(folder.path());
  for (const Mount& package : folder.mounts().packages) {
    paths.append_range(list_sources(package.folder, format_text("package://{}/", package.name)));
  }
  std::set<std::string> sources;
  for (const std::string& path : paths) {
    if (const Result<std::string> spelt = folder.spell(path); spelt && folder.has_file(*spelt)) {
      sources.insert(*spelt);
    }
  }
  return sources;
}

/// Whether a game could read it. Anything else is an importer's input, or an artist's.
bool is_content(std::string_view path) {
  const std::string extension = file_extension(path);
  return source_kind(path) != SourceKind::other || is_font(path) || extension == ".json" ||
         extension == ".txt" || extension == ".csv";
}

/// Follows mentions from file to file, and packs each file as it comes to it.
class ContentWalk {
 public:
  ContentWalk(const Session& session, const ExportTarget& target, PackWriter& writer)
      : session_(session),
        folder_(session.project().folder),
        target_(target),
        writer_(writer),
        library_(folder_, session.library().cooker(), {session.project().cache_folder()}),
        checker_(session),
        sources_(project_sources(folder_)) {}

  Result<> start(std::span<const std::string> code) {
    taken_.insert(session_.document().path);
    waiting_.push_back(session_.document().path);
    const std::string scenes = folder_.spell("project://scenes").value_or("") + '/';
    for (const std::string& path : sources_) {
      const bool is_scene = path.starts_with(scenes) && file_extension(path) == ".scene";
      const bool is_setting = path.starts_with("config/") && is_content(path);
      if ((is_scene || is_setting) && path != export_settings_path) {
        take_unless_excluded(path);
      }
    }
    for (const SharedString& pattern : target_.include) {
      ORRERY_TRY(include(pattern.view()));
    }
    for (const std::string& path : code) {
      ORRERY_TRY_ASSIGN(const std::string text, folder_.read(path));
      ORRERY_TRY(follow(path, mentions_in_code(path, text)));
      cooked_in_.insert(path);
    }
    return {};
  }

  Result<GameContent> finish(const Value& header) {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      ORRERY_TRY(pack(waiting_.front()));
    }
    ORRERY_TRY(writer_.finish(header, ids_));
    for (auto& [key, row] : listing_) {
      content_.listing.push(std::move(row));
    }
    for (const std::string& path : sources_) {
      if (source_kind(path) != SourceKind::other && !taken_.contains(path) &&
          !cooked_in_.contains(path)) {
        content_.unused.push_back(path);
      }
    }
    return std::move(content_);
  }

 private:
  void take_unless_excluded(const std::string& path) {
    if (!matches_any(target_.exclude, path) && !is_players_path(path) &&
        taken_.insert(path).second) {
      waiting_.push_back(path);
    }
  }

  Result<> include(std::string_view pattern) {
    bool matched = false;
    for (const std::string& path : sources_) {
      if (matches_path(pattern, path) && (is_content(path) || path == pattern)) {
        take_unless_excluded(path);
        matched = true;
      }
    }
    if (!matched) {
      return fail("missing_file", "\"include\" has '{}', which matches no file", pattern)
          .hint("Correct it, or take it out. Paths start at the project's folder.")
          .in_file(export_settings_path);
    }
    return {};
  }

  Result<> follow(const std::string& from, std::span<const Mention> mentions) {
    for (const Mention& mention : mentions) {
      if (const Result<> followed = follow(from, mention); !followed) {
        return fail(followed.error()).in_file(from).at_line(mention.line);
      }
    }
    return {};
  }

  Result<> follow(const std::string& from, Mention mention) {
    if (!mention.id.empty()) {
      mention.text = library_.locate(mention.id, mention.text).value_or(mention.text);
    }
    const std::string path = spell_mention(folder_, from, mention);
    if (sources_.contains(path)) {
      if (!mention.id.empty() && library_.ids().read(path) == mention.id) {
        ids_[path] = mention.id;
      }
      return take_named(path, mention);
    }
    if (mention.surely_an_asset()) {
      ORRERY_TRY(folder_.locate(path.empty() ? mention.text : path));
      return take_named(path, mention);
    }
    ORRERY_TRY(mention.partial && path.contains('/') ? check_none_is_gone(path) : Result<>());
    for (auto next = sources_.lower_bound(path);
         mention.partial && path.contains('/') && next != sources_.end() && next->starts_with(path);
         ++next) {
      if (is_content(*next)) {
        take_unless_excluded(*next);
      }
    }
    return {};
  }

  /// A script may name any asset that starts so, and a .meta tells of one that has been deleted.
  Result<> check_none_is_gone(const std::string& start) const {
    const std::string parent = start.substr(0, start.rfind('/'));
    for (const std::string& name : list_folder(folder_.resolve(parent).value_or(""))) {
      const std::string source = format_text("{}/{}", parent, source_of_meta(name));
      if (!source_of_meta(name).empty() && source.starts_with(start) && !folder_.has_file(source) &&
          !matches_any(target_.exclude, source)) {
        return fail("missing_file", "this may name '{}', of which only the .meta is left", source)
            .hint("Put the file back; or if nothing uses it, delete its .meta too.");
      }
    }
    return {};
  }

  Result<> take_named(const std::string& path, const Mention& mention) {
    if (mention.surely_an_asset() && matches_any(target_.exclude, path) && !taken_.contains(path)) {
      return fail("missing_file", "this names '{}', which the target excludes", path)
          .hint(format_text(R"(Take it out of "exclude" in {}, or exclude this file too.)",
                            export_settings_path));
    }
    take_unless_excluded(path);
    return {};
  }

  /// What a project may run with, such as a stand-in for a sound, a game may not ship with.
  Result<> check(const std::string& path) {
    for (const Problem& problem : checker_.check(path).problems) {
      if (problem.severity == Severity::error || problem.error.code == "missing_file") {
        return fail(problem.error);
      }
      content_.warnings.push_back(problem.error);
    }
    return {};
  }

  Result<> add_script(const std::string& path) {
    if (is_sandboxed(path)) {
      const std::string_view language = script_language(path);
      if (!std::ranges::contains(content_.sandboxed, language) &&
          !sandbox_version(language).empty()) {
        content_.sandboxed.emplace_back(language);
      }
      return {};
    }
    if (built_.contains(path)) {
      return {};
    }
    Result<ShippedBuild> build =
        build_for_shipping(session_.registry(), session_.document().world.services(), path);
    // A scene that cannot do without it has failed its check.
    if (!build && build.error().code == "missing_toolchain") {
      content_.warnings.push_back(fail(build.error()).in_file(path).error());
      return {};
    }
    ORRERY_TRY_ASSIGN(content_.builds.emplace_back(), std::move(build));
    // Any file of the build may run, so each one's strings count.
    for (const std::string& source : content_.builds.back().sources) {
      built_.insert(source);
      if (taken_.insert(source).second) {
        waiting_.push_back(source);
      }
    }
    return {};
  }

  Result<> pack(const std::string& path) {
    ORRERY_TRY(check(path));
    ORRERY_TRY(source_kind(path) == SourceKind::script ? add_script(path) : Result<>());
    ORRERY_TRY_ASSIGN(const PackedSource packed, pack_source(folder_, library_, path));
    for (const auto& [entry, bytes] : packed.parts) {
      ORRERY_TRY(writer_.add(entry, bytes));
      listing_[{path, entry.form}] =
          Value::object({{"path", path},
                         {"form", entry.form == PackEntry::Form::cooked ? "cooked" : "plain"},
                         {"size", bytes.size()},
                         {"sha256", sha256_of(bytes)}});
      for (const AssetVersion& source : entry.sources) {
        cooked_in_.insert(source.path);
      }
    }
    // The patterns of a pack profile name no file that is needed.
    return path == pack_profile_path ? Result<>() : follow(path, packed.mentions);
  }

  const Session& session_;
  const Folder& folder_;
  const ExportTarget& target_;
  PackWriter& writer_;
  /// It writes no .meta, whose new id would make the next export differ.
  const AssetLibrary library_;
  Checker checker_;
  const std::set<std::string> sources_;

  std::set<std::string> taken_;
  std::deque<std::string> waiting_;
  std::set<std::string> built_;
  std::set<std::string> cooked_in_;
  std::map<std::string, std::string> ids_;
  std::map<std::pair<std::string, PackEntry::Form>, Value> listing_;
  GameContent content_{.listing = Value::array()};
};

}  // namespace

Result<GameContent> write_content(const Session& session, const ExportTarget& target,
                                  std::span<const std::string> code, const Value& header,
                                  const std::string& path) {
  ORRERY_TRY_ASSIGN(PackWriter writer, PackWriter::start(path));
  ContentWalk walk(session, target, writer);
  ORRERY_TRY(walk.start(code));
  return walk.finish(header);
}

}  // namespace orrery::detail
