#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::assimp {

/// An FBX file, binary or text, as a tree of named records whose arrays of numbers can be replaced.
/// It judges nothing: of a damaged file it has the records up to the damage, and Assimp reports it.
class FbxRecords {
 public:
  struct Record {
    std::string_view name;
    std::size_t start = 0;
    std::size_t first = 0;  ///< Its properties are the bytes from here,
    std::size_t last = 0;   ///< up to here.
    std::vector<std::size_t> children;
  };

  /// It borrows the bytes.
  explicit FbxRecords(std::string_view bytes);

  [[nodiscard]] bool is_binary() const { return binary_; }
  [[nodiscard]] const Record& root() const { return records_.front(); }
  [[nodiscard]] std::vector<const Record*> children(const Record& parent,
                                                    std::string_view name) const;
  /// All the numbers among a record's properties, with those of its arrays.
  [[nodiscard]] std::vector<double> numbers(const Record& record) const;
  /// Of its first child of that name.
  [[nodiscard]] std::vector<double> numbers(const Record& parent, std::string_view name) const;

  /// For a child that holds one array. `type` is FBX's letter: 'l', 'f' or 'd'.
  void replace(const Record& parent, std::string_view name, char type,
               std::span<const double> numbers);
  /// The file with its replacements. Empty if there are none.
  [[nodiscard]] std::string rewritten() const;

 private:
  void read_binary();
  void read_text();

  std::string_view bytes_;
  bool binary_;
  std::size_t word_ = 4;  ///< The size of the three numbers that start a binary record.
  std::vector<Record> records_{1};
  std::map<const Record*, std::string> replacements_;  ///< In the order of the file.
};

}  // namespace orrery::assimp
