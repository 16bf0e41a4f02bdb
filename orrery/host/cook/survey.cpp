#include <orrery/host/cook/detail/stamps.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/cook/survey.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace orrery {
namespace {

using Holders = std::map<std::string, std::vector<Survey::Asset*>, std::less<>>;

void list_assets(const AssetLibrary& library, Survey& survey) {
  const std::vector<std::string> paths = list_asset_files(library.root());
  for (const std::string& path : paths) {
    const std::string_view source = source_of_meta(path);
    if (source.empty()) {
      const Result<std::string> id = library.ids().read(path);
      survey.assets.push_back({path, source_kind(path), id.value_or("")});
      if (!id) {
        survey.faults.push_back({id.error()});
      }
    } else if (!std::ranges::binary_search(paths, source) && !library.root().locate(source)) {
      survey.faults.push_back(
          {fail("orphan_meta", "there is no '{}' for this .meta", source)
               .hint("If that file was moved, move this with it. If it was deleted, delete this.")
               .in_file(path)
               .error(),
           Severity::warning});
    }
  }
}

void list_references(const Folder& root, Survey& survey) {
  std::vector<std::string> files{"project.engine"};
  for (const Survey::Asset& asset : survey.assets) {
    if (asset.kind == SourceKind::resource) {
      files.push_back(asset.path);
    }
  }
  std::map<std::string, std::string> spellings;
  for (const std::string& file : files) {
    for (Reference& reference : read_references(root, file).value_or(std::vector<Reference>())) {
      const auto [spelling, is_new] = spellings.try_emplace(reference.path);
      if (is_new) {
        spelling->second = asset_path(root, reference.path).value_or(reference.path);
      }
      reference.path = spelling->second;
      survey.references.push_back(std::move(reference));
    }
  }
}

/// The one that the index knew first, or else the one that a reference to the id names.
void set_duplicates_aside(const AssetIds& ids, const std::string& id,
                          std::span<Survey::Asset* const> holders, Survey& survey) {
  std::string owner = ids.owner(id);
  for (const Reference& reference : survey.references) {
    if (owner.empty() && reference.id == id &&
        std::ranges::contains(holders, survey.find(reference.path))) {
      owner = ids.claim(id, reference.path);
    }
  }
  owner = owner.empty() ? holders.front()->path : owner;
  for (Survey::Asset* asset : holders) {
    if (asset->path != owner) {
      asset->duplicate_of = owner;
      const std::string file = has_meta(asset->kind) ? meta_path(asset->path) : asset->path;
      survey.faults.push_back({duplicate_id(id, owner, asset->path).in_file(file).error()});
    }
  }
}

void find_lost_ids(const AssetLibrary& library, const Holders& holders, Survey& survey) {
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const Reference& reference : survey.references) {
    if (reference.id.empty() || holders.contains(reference.id) ||
        !seen.emplace(reference.file, reference.id).second) {
      continue;
    }
    // A package's assets are not in the survey.
    const bool has_path = library.root().locate(reference.path).has_value();
    if (has_path && library.ids().read(reference.path) == reference.id) {
      continue;
    }
    const std::string outcome = has_path ? format_text(", so '{}' is used", reference.path) : "";
    survey.faults.push_back(
        {fail("unknown_asset_id", "no asset has the id {}{}", reference.id, outcome)
             .hint("Restore the .meta that had it, or point the id at an asset with asset.remap.")
             .at_line(reference.line)
             .in_file(reference.file)
             .error(),
         has_path ? Severity::warning : Severity::error});
  }
}

}  // namespace

const Survey::Asset* Survey::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(assets, path, std::less(), &Asset::path);
  return found != assets.end() && found->path == path ? &*found : nullptr;
}

Survey survey_assets(const AssetLibrary& library) {
  Survey survey;
  list_assets(library, survey);
  list_references(library.root(), survey);
  Holders holders;
  for (Survey::Asset& asset : survey.assets) {
    if (!asset.id.empty()) {
      holders[asset.id].push_back(&asset);
    }
  }
  for (const auto& [id, assets] : holders) {
    if (assets.size() > 1) {
      set_duplicates_aside(library.ids(), id, assets, survey);
    } else {
      std::ignore = library.ids().claim(id, assets.front()->path);
    }
  }
  find_lost_ids(library, holders, survey);
  return survey;
}

std::vector<std::pair<std::string, std::string>> model_dependencies(const AssetLibrary& library,
                                                                    const Survey& survey) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const Survey::Asset& asset : survey.assets) {
    if (asset.kind != SourceKind::model && asset.kind != SourceKind::tiled) {
      continue;
    }
    const Meta meta = read_meta(library.root(), asset.path).value_or(std::nullopt).value_or(Meta());
    for (const std::string& file : meta.dependencies) {
      if (detail::stamp_in(library.root(), file)) {
        pairs.emplace_back(asset.path, file);
      }
    }
  }
  return pairs;
}

}  // namespace orrery
