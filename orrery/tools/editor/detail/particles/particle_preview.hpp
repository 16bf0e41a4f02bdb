#pragma once

#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/tools/workbench/worker.hpp>

#include <QImage>
#include <QWidget>
#include <memory>
#include <string>

namespace orrery::editor::detail {

/// Plays a .particles file by itself, in a world of its own that a thread draws.
class ParticlePreview final : public QWidget {
 public:
  explicit ParticlePreview(Workbench& bench);

  /// Reads it afresh. An empty path shows nothing.
  void show_file(const std::string& path);
  void advance();
  /// Whether it has drawn the file as it was last shown.
  [[nodiscard]] bool current() const { return drawn_ == version_; }

 private:
  struct Stage;

  void paintEvent(QPaintEvent* event) override;

  Workbench& bench_;
  std::string path_;
  std::uint64_t version_ = 0;
  std::uint64_t drawn_ = 0;
  double started_ = 0;
  double next_frame_ = 0;
  QImage picture_;
  std::shared_ptr<Stage> stage_;  ///< Only the worker touches it.
  Worker worker_;
};

}  // namespace orrery::editor::detail
