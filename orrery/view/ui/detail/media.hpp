#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/view/ui/detail/node.hpp>
#include <orrery/world/ecs/world_view.hpp>

#include <map>
#include <set>
#include <unordered_map>

namespace orrery::ui {

/// The fonts, words and images of the world that is shown. Each is read once. What is wrong with
/// one is logged once, and something stands in for it.
class Media {
 public:
  explicit Media(Log log) : log_(std::move(log)) {}

  /// True if files or the language have changed, so that nothing from before is still right.
  bool follow(const Snapshot& world);

  [[nodiscard]] const Snapshot& world() const { return world_; }
  /// Whether the player's language is written from right to left.
  [[nodiscard]] bool mirrored() const { return mirrored_; }

  std::shared_ptr<const ShapedText> shape(const Look& look, std::string_view text,
                                          ShapedText::Use use = ShapedText::Use::reading);
  /// One of the widget's own texts, translated.
  std::shared_ptr<const ShapedText> words(const Node& node, const Look& look, std::string_view key);

  /// In its own pixels. Nothing if it does not load.
  std::optional<Vec2> image_size(std::string_view path);

  void warn(const Error& error);

 private:
  std::shared_ptr<const Typeface> font(std::string_view path);

  Log log_;
  std::set<std::string> told_;
  Snapshot world_;
  SharedString language_;
  bool mirrored_ = false;
  std::map<std::string, std::shared_ptr<const Typeface>, std::less<>> fonts_;
  std::map<std::string, std::optional<Vec2>, std::less<>> images_;
  std::unordered_map<std::string, std::shared_ptr<const ShapedText>> texts_;
};

}  // namespace orrery::ui
