#pragma once

#include <orrery/host/pack/pack_file.hpp>

namespace orrery {

inline constexpr std::string_view pack_profile_path = "config/packs.json";

/// What a game lets a content pack do.
struct PackProfile {
  std::uint32_t revision = 1;
  std::uint32_t oldest = 1;  ///< The first revision whose packs still fit.
  SharedArray<SharedString> add;
  SharedArray<SharedString> replace;
  bool scripts = false;
  std::uint32_t max_megabytes = 256;
};

Result<PackProfile> parse_pack_profile(std::string_view text);

/// A game's rules for packs: its profile, and what is the same for every game.
class PackRules {
 public:
  /// From the game's own content. It fails with `no_pack_profile` if the game takes no packs.
  static Result<PackRules> of(std::shared_ptr<const Pack> game);

  /// By its name alone, whether a pack may have this file.
  [[nodiscard]] Result<> check_path(std::string_view path) const;
  /// Reads all of the pack. An error names it, and the file in it that is at fault.
  [[nodiscard]] Result<> check(const Pack& pack) const;

  /// For a new pack that keeps to these rules.
  [[nodiscard]] Value header_for(std::string_view name, std::string_view release) const;
  [[nodiscard]] const Pack& game() const { return *game_; }

 private:
  PackRules(std::shared_ptr<const Pack> game, PackProfile profile)
      : game_(std::move(game)), profile_(std::move(profile)) {}

  [[nodiscard]] Result<> check_header(const Value& header) const;
  [[nodiscard]] Result<> check_entries(const Pack& pack) const;

  std::shared_ptr<const Pack> game_;
  PackProfile profile_;
};

/// Fails with `native_code` for a program, a library, or a script in a language with no sandbox.
Result<> refuse_native_code(std::string_view path, std::string_view bytes);

}  // namespace orrery
