#pragma once

#include <orrery/tools/workbench/known_projects.hpp>

#include <QListWidget>
#include <QPaintEvent>
#include <QString>
#include <cstdint>
#include <string_view>
#include <vector>

namespace orrery::editor::detail {

/// The user's projects, a card each.
class Catalogue final : public QListWidget {
 public:
  enum class Order : std::uint8_t { last_opened, name, path };

  Catalogue();

  void set_projects(std::vector<KnownProject> projects);
  /// Shows those that have the words of `search`. The current one stays so if it can.
  void arrange(const QString& search, Order order);
  void choose(std::string_view path);
  /// Null if none is showing.
  [[nodiscard]] const KnownProject* chosen() const;

 private:
  void paintEvent(QPaintEvent* event) override;

  std::vector<KnownProject> projects_;
};

}  // namespace orrery::editor::detail
