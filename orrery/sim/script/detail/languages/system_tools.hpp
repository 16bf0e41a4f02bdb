#pragma once

#include <orrery/sim/script/detail/languages/language.hpp>

namespace orrery::detail {

/// Looks in the folders of ORRERY_TOOLCHAIN_PATH if that is set. Otherwise it looks in those that
/// toolchains.txt lists, beside the engine's programs, and then along PATH.
class SystemTools final : public Tools {
 public:
  explicit SystemTools(const std::string& programs, std::stop_token cancel = {});

  [[nodiscard]] std::string find(std::initializer_list<std::string_view> names) const override;
  [[nodiscard]] Result<ToolOutput> run(ProcessOptions options) const override;

  /// All that a toolchain or a host gets of an environment.
  [[nodiscard]] std::vector<std::string> environment() const;

 private:
  std::vector<std::string> folders_;
  std::stop_token cancel_;
};

/// A path in the system's folder for temporary files, at which there is nothing yet.
std::string temporary_path();

}  // namespace orrery::detail
