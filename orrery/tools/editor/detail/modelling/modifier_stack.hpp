#pragma once

#include <orrery/tools/editor/detail/forms/form.hpp>

#include <QVBoxLayout>

namespace orrery::editor::detail {

/// A card for each modifier of the Shape that is being edited, and a button that adds one.
class ModifierStack final : public QWidget {
 public:
  explicit ModifierStack(Desk& desk);

  void follow();

 private:
  [[nodiscard]] Value modifiers() const;
  void store(std::string_view label, Value modifiers, std::string_view gesture = {});
  void add_modifier(ModifierKind kind);
  QWidget* make_card(std::size_t index, ModifierKind kind);

  Desk& desk_;
  QVBoxLayout* cards_;
  std::vector<ModifierKind> kinds_;
  std::vector<Form*> forms_;
};

}  // namespace orrery::editor::detail
