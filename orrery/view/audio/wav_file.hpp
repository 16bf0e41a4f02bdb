#pragma once

#include <orrery/base/platform/file.hpp>

#include <memory>
#include <span>

namespace orrery {

/// Writes mixed sound as 16 bits, as it comes. What was at the path stays until finish().
class WavFile {
 public:
  static Result<std::unique_ptr<WavFile>> create(const std::string& path);

  WavFile(std::string path, std::string temporary, File file)
      : path_(std::move(path)), temporary_(std::move(temporary)), file_(std::move(file)) {}
  WavFile(const WavFile&) = delete;
  WavFile& operator=(const WavFile&) = delete;
  ~WavFile();

  Result<> append(std::span<const float> samples);
  Result<> finish();

 private:
  std::string path_;
  std::string temporary_;
  File file_;
  std::uint32_t bytes_ = 0;
};

}  // namespace orrery
