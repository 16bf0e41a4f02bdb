#include <orrery/tools/bundle/detail/elf_file.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <ranges>

namespace orrery::detail {
namespace {

constexpr std::uint64_t elf_page = 4096;
/// Far above any real address or alignment, and low enough that sums of them cannot overflow.
constexpr std::uint64_t elf_address_limit = std::uint64_t{1} << 48;
constexpr std::uint64_t elf_padding_limit = std::uint64_t{64} << 20;

Failure bad_elf(std::string_view fault) {
  return fail("invalid_binary", "this is no sound x86-64 program or library: {}", fault)
      .hint("Build it or install it again.");
}

bool lies_within(std::uint64_t offset, std::uint64_t size, std::uint64_t total) {
  return offset <= total && size <= total - offset;
}

std::uint64_t next_multiple(std::uint64_t number, std::uint64_t step) {
  return (number + step - 1) / step * step;
}

template <class T>
Result<std::vector<T>> read_table(std::string_view bytes, std::uint64_t offset, std::uint64_t count,
                                  std::string_view what) {
  if (!lies_within(offset, count * sizeof(T), bytes.size())) {
    return bad_elf(format_text("its {} lies past its end", what));
  }
  std::vector<T> table(count);
  bytes.copy(reinterpret_cast<char*>(table.data()), count * sizeof(T), offset);
  return table;
}

template <class T>
std::string_view table_bytes(const std::vector<T>& table) {
  return {reinterpret_cast<const char*>(table.data()), table.size() * sizeof(T)};
}

std::string_view terminated_string(std::string_view table, std::uint64_t offset) {
  const std::string_view rest = table.substr(std::min(offset, table.size()));
  return rest.substr(0, rest.find('\0'));
}

bool is_run_path(const Elf64_Dyn& entry) {
  return entry.d_tag == DT_RUNPATH || entry.d_tag == DT_RPATH;
}

}  // namespace

bool ElfFile::is_binary(std::string_view start) {
  Elf64_Ehdr header{};
  start.copy(reinterpret_cast<char*>(&header), sizeof header);
  return start.starts_with(ELFMAG) && header.e_ident[EI_CLASS] == ELFCLASS64 &&
         header.e_ident[EI_DATA] == ELFDATA2LSB && header.e_machine == EM_X86_64 &&
         (header.e_type == ET_EXEC || header.e_type == ET_DYN);
}

Result<ElfFile> ElfFile::parse(std::string_view bytes) {
  if (bytes.size() < sizeof(Elf64_Ehdr) || !is_binary(bytes)) {
    return bad_elf("it does not start as one does");
  }
  ElfFile file;
  std::memcpy(&file.header_, bytes.data(), sizeof file.header_);
  ORRERY_TRY(file.read_segments(bytes));
  ORRERY_TRY(file.read_sections(bytes));
  file.keep_loaded(bytes);
  ORRERY_TRY(file.read_dynamic());
  return file;
}

Result<> ElfFile::read_segments(std::string_view bytes) {
  ORRERY_TRY_ASSIGN(segments_, read_table<Elf64_Phdr>(bytes, header_.e_phoff, header_.e_phnum,
                                                      "table of segments"));
  if (header_.e_phentsize != sizeof(Elf64_Phdr) || header_.e_phoff < sizeof header_ ||
      header_.e_phnum == PN_XNUM || find_segment(PT_LOAD) == nullptr) {
    return bad_elf("it has nothing to load");
  }
  for (const Elf64_Phdr& segment : segments_) {
    if (!lies_within(segment.p_offset, segment.p_filesz, bytes.size())) {
      return bad_elf("a segment lies past its end");
    }
    if (std::max({segment.p_vaddr, segment.p_memsz, segment.p_align}) > elf_address_limit ||
        std::popcount(segment.p_align) > 1) {
      return bad_elf("a segment has an impossible address, size or alignment");
    }
  }
  return {};
}

Result<> ElfFile::read_sections(std::string_view bytes) {
  if (header_.e_shnum == 0) {
    return {};
  }
  ORRERY_TRY_ASSIGN(sections_, read_table<Elf64_Shdr>(bytes, header_.e_shoff, header_.e_shnum,
                                                      "table of sections"));
  if (header_.e_shentsize != sizeof(Elf64_Shdr) || header_.e_shstrndx >= sections_.size() ||
      !lies_within(sections_[header_.e_shstrndx].sh_offset, sections_[header_.e_shstrndx].sh_size,
                   bytes.size())) {
    return bad_elf("its sections have no names");
  }
  const std::string_view names =
      bytes.substr(sections_[header_.e_shstrndx].sh_offset, sections_[header_.e_shstrndx].sh_size);
  constexpr std::size_t longest_name = 255;
  section_names_.assign(1, '\0');
  for (Elf64_Shdr& section : sections_) {
    if ((section.sh_flags & SHF_ALLOC) == 0) {
      section = {};
      continue;
    }
    const std::string_view name = terminated_string(names, section.sh_name);
    section.sh_name = static_cast<Elf64_Word>(section_names_.size());
    section_names_.append(name.substr(0, longest_name)).push_back('\0');
  }
  while (sections_.size() > 1 && sections_.back().sh_type == SHT_NULL) {
    sections_.pop_back();
  }
  return {};
}

// Tools that edit a library put new segments behind its debug sections, so cutting off the end is
// not enough: the gaps between segments are closed too.
void ElfFile::keep_loaded(std::string_view bytes) {
  struct Piece {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::uint64_t shift = 0;
  };
  std::vector<Piece> pieces{{0, sizeof header_},
                            {header_.e_phoff, header_.e_phoff + table_bytes(segments_).size()}};
  std::uint64_t step = elf_page;
  for (const Elf64_Phdr& segment : segments_) {
    pieces.push_back({segment.p_offset, segment.p_offset + segment.p_filesz});
    step = std::max(step, segment.p_align);
  }
  if (find_segment(PT_INTERP) != nullptr && header_.e_phoff >= elf_page) {
    step = elf_address_limit;  // Its table of segments must stay: see grow_tables.
  }
  std::ranges::sort(pieces, {}, &Piece::begin);
  std::uint64_t shift = 0;
  for (Piece& piece : pieces) {
    if (piece.begin - shift > image_.size()) {
      shift += (piece.begin - shift - image_.size()) / step * step;
    }
    piece.shift = shift;
    image_.resize(std::max(image_.size(), piece.end - shift));
    bytes.copy(image_.data() + (piece.begin - shift), piece.end - piece.begin, piece.begin);
  }
  const auto relocate = [&](Elf64_Off& offset) {
    offset -= std::prev(std::ranges::upper_bound(pieces, offset, {}, &Piece::begin))->shift;
  };
  relocate(header_.e_phoff);
  for (Elf64_Phdr& segment : segments_) {
    relocate(segment.p_offset);
  }
  for (Elf64_Shdr& section : sections_) {
    relocate(section.sh_offset);
  }
}

Result<> ElfFile::read_dynamic() {
  const Elf64_Phdr* table = find_segment(PT_DYNAMIC);
  if (table == nullptr) {
    return {};
  }
  ORRERY_TRY_ASSIGN(
      dynamic_, read_table<Elf64_Dyn>(image_, table->p_offset, table->p_filesz / sizeof(Elf64_Dyn),
                                      "dynamic table"));
  dynamic_.erase(std::ranges::find(dynamic_, DT_NULL, &Elf64_Dyn::d_tag), dynamic_.end());
  const auto value_of = [&](Elf64_Sxword tag) -> std::uint64_t {
    const auto found = std::ranges::find(dynamic_, tag, &Elf64_Dyn::d_tag);
    return found == dynamic_.end() ? 0 : found->d_un.d_val;
  };
  const std::uint64_t address = value_of(DT_STRTAB);
  strings_size_ = value_of(DT_STRSZ);
  const auto holder = std::ranges::find_if(segments_, [&](const Elf64_Phdr& segment) {
    return segment.p_type == PT_LOAD && address >= segment.p_vaddr &&
           lies_within(address - segment.p_vaddr, strings_size_, segment.p_filesz);
  });
  if (holder == segments_.end()) {
    return bad_elf("the strings of its dynamic table are in no segment");
  }
  strings_offset_ = holder->p_offset + (address - holder->p_vaddr);
  for (const Elf64_Dyn& entry : dynamic_) {
    if ((entry.d_tag == DT_NEEDED || is_run_path(entry)) && entry.d_un.d_val >= strings_size_) {
      return bad_elf("its dynamic table names a string that is not there");
    }
  }
  return {};
}

const Elf64_Phdr* ElfFile::find_segment(Elf64_Word type) const {
  const auto found = std::ranges::find(segments_, type, &Elf64_Phdr::p_type);
  return found == segments_.end() ? nullptr : &*found;
}

std::string_view ElfFile::string_at(std::uint64_t offset) const {
  return terminated_string(std::string_view(image_).substr(strings_offset_, strings_size_), offset);
}

std::vector<std::string> ElfFile::needed() const {
  std::vector<std::string> names;
  for (const Elf64_Dyn& entry : dynamic_) {
    if (entry.d_tag == DT_NEEDED) {
      names.emplace_back(string_at(entry.d_un.d_val));
    }
  }
  return names;
}

// The table of needed versions points to the same strings.
void ElfFile::rename_libraries(std::string (*renamed)(const std::string& name)) {
  for (const Elf64_Dyn& entry : dynamic_) {
    if (entry.d_tag == DT_NEEDED || entry.d_tag == DT_SONAME) {
      const std::string name(string_at(entry.d_un.d_val));
      if (!name.empty()) {
        renamed(name).copy(&image_[strings_offset_ + entry.d_un.d_val], name.size());
      }
    }
  }
}

std::vector<std::string> ElfFile::run_path() const {
  auto entry = std::ranges::find(dynamic_, DT_RUNPATH, &Elf64_Dyn::d_tag);
  if (entry == dynamic_.end()) {
    entry = std::ranges::find(dynamic_, DT_RPATH, &Elf64_Dyn::d_tag);
  }
  std::vector<std::string> folders;
  if (entry != dynamic_.end()) {
    for (const auto folder : std::views::split(string_at(entry->d_un.d_val), ':')) {
      folders.emplace_back(folder.begin(), folder.end());
    }
  }
  return folders;
}

Result<> ElfFile::set_run_path(std::string_view path) {
  if (needed().empty() && run_path().empty()) {
    return {};
  }
  std::optional<std::uint64_t> place;
  for (const Elf64_Dyn& entry : dynamic_ | std::views::filter(is_run_path)) {
    const std::string_view old = string_at(entry.d_un.d_val);
    char* text = image_.data() + strings_offset_ + entry.d_un.d_val;
    // A linker may store a symbol's name as the end of another string. None has a slash, so what
    // follows the last one stays.
    const std::size_t slash = old.rfind('/');
    if (old == path) {
      place = entry.d_un.d_val;
    } else if (slash != std::string_view::npos) {
      std::fill_n(text, slash + 1, '\0');
      if (path.size() <= slash) {
        path.copy(text, path.size());
        place = entry.d_un.d_val;
      }
    }
  }
  // Unlike DT_RPATH, it has no say in where a GPU driver finds its own libraries.
  const Elf64_Dyn entry{.d_tag = DT_RUNPATH, .d_un = {.d_val = place.value_or(strings_size_)}};
  if (std::ranges::none_of(dynamic_, is_run_path)) {
    dynamic_.push_back(entry);
  }
  std::ranges::replace_if(dynamic_, is_run_path, entry);
  return place ? Result<>() : grow_tables(path);
}

Result<> ElfFile::grow_tables(std::string_view path) {
  std::uint64_t address = 0;
  for (const Elf64_Phdr& segment : segments_) {
    address = std::max(address, next_multiple(segment.p_vaddr + segment.p_memsz, elf_page));
  }
  std::uint64_t offset = next_multiple(image_.size(), elf_page);
  if (find_segment(PT_INTERP) != nullptr) {
    // Linux before 5.18 looks for a program's table of segments as far into its memory as it is
    // into its file.
    const std::uint64_t base = find_segment(PT_LOAD)->p_vaddr - find_segment(PT_LOAD)->p_offset;
    offset = std::max(offset, address - base);
    address = base + offset;
    if (offset - image_.size() > elf_padding_limit) {
      return fail("invalid_binary", "this program has no room for a run path")
          .hint("Link it with a longer -rpath.");
    }
  }
  const std::string strings =
      image_.substr(strings_offset_, strings_size_).append(path).append(1, '\0');
  const std::uint64_t dynamic_start = (segments_.size() + 1) * sizeof(Elf64_Phdr);
  const std::uint64_t dynamic_size = (dynamic_.size() + 1) * sizeof(Elf64_Dyn);
  const std::uint64_t strings_start = dynamic_start + dynamic_size;

  const auto place_segment = [&](Elf64_Phdr& segment, std::uint64_t start, std::uint64_t size) {
    segment.p_offset = offset + start;
    segment.p_vaddr = segment.p_paddr = address + start;
    segment.p_filesz = segment.p_memsz = size;
  };
  for (Elf64_Phdr& segment : segments_) {
    if (segment.p_type == PT_PHDR) {
      place_segment(segment, 0, dynamic_start);
    } else if (segment.p_type == PT_DYNAMIC) {
      place_segment(segment, dynamic_start, dynamic_size);
    }
  }
  segments_.push_back({.p_type = PT_LOAD, .p_flags = PF_R | PF_W, .p_align = elf_page});
  place_segment(segments_.back(), 0, strings_start + strings.size());

  const auto place_section = [&](Elf64_Shdr& section, std::uint64_t start, std::uint64_t size) {
    section.sh_offset = offset + start;
    section.sh_addr = address + start;
    section.sh_size = size;
  };
  for (Elf64_Shdr& section : sections_) {
    if (section.sh_type == SHT_DYNAMIC) {
      place_section(section, dynamic_start, dynamic_size);
    } else if (section.sh_type == SHT_STRTAB && section.sh_offset == strings_offset_) {
      place_section(section, strings_start, strings.size());
    }
  }
  for (Elf64_Dyn& entry : dynamic_) {
    if (entry.d_tag == DT_STRTAB) {
      entry.d_un.d_ptr = address + strings_start;
    } else if (entry.d_tag == DT_STRSZ) {
      entry.d_un.d_val = strings.size();
    }
  }
  header_.e_phoff = offset;
  strings_offset_ = offset + strings_start;
  strings_size_ = strings.size();
  image_.resize(strings_offset_);
  image_ += strings;
  return {};
}

std::string ElfFile::write() && {
  table_bytes(segments_).copy(image_.data() + header_.e_phoff, std::string_view::npos);
  if (const Elf64_Phdr* table = find_segment(PT_DYNAMIC)) {
    table_bytes(dynamic_).copy(image_.data() + table->p_offset, std::string_view::npos);
  }
  header_.e_phnum = static_cast<Elf64_Half>(segments_.size());
  header_.e_shoff = 0;
  if (!sections_.empty()) {
    const auto name = static_cast<Elf64_Word>(section_names_.size());
    section_names_.append(".shstrtab").push_back('\0');
    header_.e_shstrndx = static_cast<Elf64_Half>(sections_.size());
    sections_.push_back({.sh_name = name,
                         .sh_type = SHT_STRTAB,
                         .sh_offset = image_.size(),
                         .sh_size = section_names_.size(),
                         .sh_addralign = 1});
    image_ += section_names_;
    image_.resize(next_multiple(image_.size(), alignof(Elf64_Shdr)));
    header_.e_shoff = image_.size();
    header_.e_shnum = static_cast<Elf64_Half>(sections_.size());
    image_ += table_bytes(sections_);
  }
  std::memcpy(image_.data(), &header_, sizeof header_);
  return std::move(image_);
}

}  // namespace orrery::detail
