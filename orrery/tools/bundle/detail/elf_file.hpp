#pragma once

#include <orrery/base/core/result.hpp>

#include <elf.h>

#include <string>
#include <string_view>
#include <vector>

namespace orrery::detail {

/// A program or a shared library for x86-64, reduced to what is loaded when it runs.
///
/// `parse` checks every offset and size that is used later, so nothing else can go out of bounds.
/// No address of code or data ever changes: only places in the file do.
class ElfFile {
 public:
  /// Whether a file that starts with these bytes claims to be one.
  static bool is_binary(std::string_view start);
  static Result<ElfFile> parse(std::string_view bytes);

  /// The names of the libraries that it links to.
  [[nodiscard]] std::vector<std::string> needed() const;
  /// The folders that it looks for them in, as they are written: "$ORIGIN/../lib".
  [[nodiscard]] std::vector<std::string> run_path() const;

  /// Changes its own name, and those of the libraries that it needs, to others of the same length.
  void rename_libraries(std::string (*renamed)(const std::string& name));

  /// Does nothing to a file that links to nothing.
  Result<> set_run_path(std::string_view path);

  [[nodiscard]] std::string write() &&;

 private:
  Result<> read_segments(std::string_view bytes);
  Result<> read_sections(std::string_view bytes);
  Result<> read_dynamic();
  void keep_loaded(std::string_view bytes);
  /// Moves the segment table, the dynamic table and its strings, with `path` at their end, into a
  /// new segment.
  Result<> grow_tables(std::string_view path);

  [[nodiscard]] const Elf64_Phdr* find_segment(Elf64_Word type) const;
  [[nodiscard]] std::string_view string_at(std::uint64_t offset) const;

  std::string image_;  ///< The file, up to the end of its last segment.
  Elf64_Ehdr header_{};
  std::vector<Elf64_Phdr> segments_;
  /// One that is not loaded has become a null entry, since symbols refer to sections by number.
  std::vector<Elf64_Shdr> sections_;
  std::string section_names_;
  std::vector<Elf64_Dyn> dynamic_;  ///< Without the null entry at its end.
  std::uint64_t strings_offset_ = 0;
  std::uint64_t strings_size_ = 0;
};

}  // namespace orrery::detail
