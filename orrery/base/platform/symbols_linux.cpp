#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/symbols.hpp>

#include <cxxabi.h>
#include <elf.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <sstream>

namespace orrery {
namespace {

struct Mapping {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::uint64_t offset = 0;
  std::string file;
};

std::vector<Mapping> read_mappings(int process) {
  std::vector<Mapping> mappings;
  std::ifstream maps(format_text("/proc/{}/maps", process));
  for (std::string line; std::getline(maps, line);) {
    // start-end permissions offset device inode file
    Mapping mapping;
    char dash = 0;
    std::string permissions;
    std::istringstream(line) >> std::hex >> mapping.start >> dash >> mapping.end >> permissions >>
        mapping.offset;
    if (const std::size_t slash = line.find('/'); slash != std::string::npos) {
      mapping.file = line.substr(slash);
      mappings.push_back(std::move(mapping));
    }
  }
  return mappings;
}

/// None if they lie past the end of the file.
template <class Item>
std::vector<Item> read_items(const File& file, std::uint64_t offset, std::uint64_t count) {
  const bool fits = count <= file.size().value_or(0) / sizeof(Item);
  const std::string bytes = file.read(offset, fits ? count * sizeof(Item) : 0).value_or("");
  std::vector<Item> items(bytes.size() / sizeof(Item));
  bytes.copy(reinterpret_cast<char*>(items.data()), items.size() * sizeof(Item));
  return items;
}

std::string demangle(const char* name) {
  char* readable = abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
  std::string text = readable != nullptr && std::strncmp(name, "_Z", 2) == 0 ? readable : name;
  std::free(readable);
  return text;
}

class ElfFile {
 public:
  explicit ElfFile(const std::string& path) {
    const Result<File> file = File::open(path, File::Mode::read);
    const auto header = file ? read_items<Elf64_Ehdr>(*file, 0, 1) : std::vector<Elf64_Ehdr>();
    if (header.empty() || std::memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0) {
      return;
    }
    segments_ = read_items<Elf64_Phdr>(*file, header[0].e_phoff, header[0].e_phnum);
    const auto sections = read_items<Elf64_Shdr>(*file, header[0].e_shoff, header[0].e_shnum);
    // A stripped library still has the names that it exports.
    auto table = std::ranges::find(sections, Elf64_Word{SHT_SYMTAB}, &Elf64_Shdr::sh_type);
    if (table == sections.end()) {
      table = std::ranges::find(sections, Elf64_Word{SHT_DYNSYM}, &Elf64_Shdr::sh_type);
    }
    if (table != sections.end() && table->sh_link < sections.size()) {
      symbols_ = read_items<Elf64_Sym>(*file, table->sh_offset, table->sh_size / sizeof(Elf64_Sym));
      const Elf64_Shdr& names = sections[table->sh_link];
      names_ = read_items<char>(*file, names.sh_offset, names.sh_size);
      names_.push_back('\0');
    }
  }

  [[nodiscard]] std::uint64_t address_of(std::uint64_t offset) const {
    for (const Elf64_Phdr& segment : segments_) {
      if (segment.p_type == PT_LOAD && offset - segment.p_offset < segment.p_filesz) {
        return offset - segment.p_offset + segment.p_vaddr;
      }
    }
    return offset;
  }

  [[nodiscard]] std::string function_at(std::uint64_t address) const {
    for (const Elf64_Sym& symbol : symbols_) {
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && address - symbol.st_value < symbol.st_size &&
          symbol.st_name < names_.size()) {
        return demangle(&names_[symbol.st_name]);
      }
    }
    return "";
  }

 private:
  std::vector<Elf64_Phdr> segments_;
  std::vector<Elf64_Sym> symbols_;
  std::vector<char> names_;
};

}  // namespace

std::vector<StackFrame> name_addresses(int process, std::span<const std::uint64_t> addresses) {
  const std::vector<Mapping> mappings = read_mappings(process);
  std::map<std::string, ElfFile> files;
  std::vector<StackFrame> frames;
  for (const std::uint64_t address : addresses) {
    const auto mapping = std::ranges::find_if(
        mappings, [&](const Mapping& it) { return it.start <= address && address < it.end; });
    if (mapping == mappings.end()) {
      frames.push_back({.address = address});
      continue;
    }
    const ElfFile& file = files.try_emplace(mapping->file, mapping->file).first->second;
    const std::uint64_t own = file.address_of(address - mapping->start + mapping->offset);
    frames.push_back({mapping->file, own, file.function_at(own)});
  }
  return frames;
}

}  // namespace orrery
