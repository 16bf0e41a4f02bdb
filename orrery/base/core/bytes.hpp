#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

// Binary files and messages: little-endian numbers and length-prefixed strings. A std::string holds
// the bytes.

namespace orrery {

static_assert(std::endian::native == std::endian::little);

template <class T>
concept Scalar = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

class ByteWriter {
 public:
  template <Scalar T>
  void write(T number) {
    bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
  }

  /// Seven bits a byte, so small counts take one.
  void write_count(std::uint64_t count) {
    for (; count >= 0x80; count >>= 7) {
      bytes_ += static_cast<char>(count | 0x80);
    }
    bytes_ += static_cast<char>(count);
  }

  void write_raw(std::string_view bytes) { bytes_ += bytes; }

  void write_string(std::string_view bytes) {
    write_count(bytes.size());
    write_raw(bytes);
  }

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  std::string take() && { return std::move(bytes_); }

 private:
  std::string bytes_;
};

/// Reading past the end gives zeros and marks the reader as failed, so one check after a group of
/// reads is enough.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <Scalar T>
  T read() {
    T number{};
    read_raw(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
    return number;
  }

  std::uint64_t read_count() {
    std::uint64_t count = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = read<std::uint8_t>();
      count |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) {
        return count;
      }
    }
    fail();
    return 0;
  }

  /// A count of items that follow, each of at least `item_size` bytes. One that cannot be true
  /// fails, so a damaged file never asks for a huge allocation.
  std::size_t read_length(std::size_t item_size = 1) {
    const std::uint64_t count = read_count();
    if (count > rest_.size() / item_size) {
      fail();
      return 0;
    }
    return count;
  }

  std::string_view read_raw(std::size_t size) {
    if (size > rest_.size()) {
      fail();
      return {};
    }
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
  }

  std::string_view read_string() { return read_raw(read_length()); }

  void fail() {
    failed_ = true;
    rest_ = {};
  }
  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  bool failed_ = false;
};

}  // namespace orrery
