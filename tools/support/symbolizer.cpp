#include "support/symbolizer.hpp"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <execinfo.h>
#include <fcntl.h>
#include <gelf.h>
#include <link.h>
#include <unistd.h>

#include <map>

namespace support {
namespace {

struct DebugInformation {
    std::map<CodeAddress, Dwarf*> files;                    ///< By where they are loaded.
    std::map<void*, std::vector<Dwarf_Die>> inlined_calls;  ///< For each unit, outermost first.
    std::map<CodeAddress, std::vector<SourcePosition>> known;
    std::map<std::uintptr_t, Symbol> symbols;
};

/// Never destroyed, since a program's last findings come after its destructors.
DebugInformation& debug_information() {
    static DebugInformation& information = *new DebugInformation;
    return information;
}

Dwarf* open_debug_information(const char* file) {
    const int descriptor = open(file, O_RDONLY | O_CLOEXEC);
    Dwarf* dwarf = dwarf_begin(descriptor, DWARF_C_READ);
    // With the whole file in memory, the program cannot close the descriptor under us.
    if (dwarf != nullptr) elf_cntl(dwarf_getelf(dwarf), ELF_C_FDREAD);
    close(descriptor);
    return dwarf;
}

void collect_inlined_calls(Dwarf_Die& parent, std::vector<Dwarf_Die>& calls) {
    Dwarf_Die child;
    for (int ended = dwarf_child(&parent, &child); ended == 0;
         ended = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) == DW_TAG_inlined_subroutine) calls.push_back(child);
        collect_inlined_calls(child, calls);
    }
}

int number_of(Dwarf_Die& entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(&entry, name, &attribute), &value);
    return static_cast<int>(value);
}

/// libdw puts the compiler's working folder before a relative path.
std::string as_given(const std::string& path, Dwarf_Die& unit) {
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    const char* source = dwarf_diename(&unit);
    if (folder == nullptr || (source != nullptr && path == source)) return path;
    const std::string prefix = std::string(folder) + "/";
    return path.starts_with(prefix) ? path.substr(prefix.size()) : path;
}

bool is_system_header(const std::string& path) {
    for (const char* folder : {"/usr/include/", "/usr/lib/", "/usr/local/include/", "/include/c++/",
                               "/lib/gcc/", "/lib/clang/", "/include/CL/"}) {
        if (path.find(folder) != std::string::npos) return true;
    }
    return is_cuda_library_header(path);
}

std::vector<SourcePosition> positions_in(Dwarf_Die& unit, Dwarf_Addr address) {
    std::vector<SourcePosition> positions;
    const auto add = [&](const char* file, int line, int column) {
        if (file == nullptr || line <= 0 || is_system_header(file)) return;
        positions.push_back({as_given(file, unit), line, column});
    };
    if (Dwarf_Line* row = dwarf_getsrc_die(&unit, address)) {
        int line = 0;
        int column = 0;
        dwarf_lineno(row, &line);
        dwarf_linecol(row, &column);
        add(dwarf_linesrc(row, nullptr, nullptr), line, column);
    }
    const auto [calls, is_new] = debug_information().inlined_calls.try_emplace(unit.addr);
    if (is_new) collect_inlined_calls(unit, calls->second);
    Dwarf_Files* files = nullptr;
    dwarf_getsrcfiles(&unit, &files, nullptr);
    for (auto call = calls->second.rbegin(); call != calls->second.rend(); ++call) {
        if (dwarf_haspc(&*call, address) != 1) continue;
        add(dwarf_filesrc(files, number_of(*call, DW_AT_call_file), nullptr, nullptr),
            number_of(*call, DW_AT_call_line), number_of(*call, DW_AT_call_column));
    }
    return positions;
}

struct LoadedFile {
    Dwarf* dwarf = nullptr;  ///< Null if the file is not looked into.
    std::uintptr_t base = 0;
};

LoadedFile file_at(std::uintptr_t address) {
    Dl_info symbol{};
    link_map* loaded = nullptr;
    if (dladdr1(reinterpret_cast<void*>(address), &symbol, reinterpret_cast<void**>(&loaded),
                RTLD_DL_LINKMAP) == 0) {
        return {};
    }
    const auto [file, is_new] = debug_information().files.try_emplace(loaded->l_addr);
    const bool is_executable = loaded->l_name[0] == '\0';
    if (is_new && is_executable) file->second = open_debug_information("/proc/self/exe");
    return {file->second, loaded->l_addr};
}

std::vector<SourcePosition> look_up(CodeAddress address) {
    const auto [dwarf, base] = file_at(address);
    // Units are searched one by one, because clang writes no index of their addresses.
    Dwarf_Die unit;
    for (Dwarf_CU* at = nullptr;
         dwarf_get_units(dwarf, at, &at, nullptr, nullptr, &unit, nullptr) == 0;) {
        if (dwarf_haspc(&unit, address - base) == 1) return positions_in(unit, address - base);
    }
    return {};
}

Symbol find_symbol(const LoadedFile& file, std::uintptr_t address) {
    Elf* elf = dwarf_getelf(file.dwarf);
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
        Elf_Data* table = elf_getdata(section, nullptr);
        GElf_Sym entry;
        for (int index = 0; gelf_getsym(table, index, &entry) != nullptr; ++index) {
            const std::uintptr_t start = file.base + entry.st_value;
            if (address - start < entry.st_size && GELF_ST_TYPE(entry.st_info) != STT_TLS)
                return {elf_strptr(elf, header.sh_link, entry.st_name), start, entry.st_size};
        }
    }
    return {};
}

}  // namespace

bool is_cuda_library_header(std::string_view path) {
    for (const char* folder :
         {"/include/thrust/", "/include/cub/", "/include/cuda/std/", "/include/cccl/"}) {
        if (path.find(folder) != path.npos) return true;
    }
    return false;
}

std::vector<CodeAddress> current_backtrace() {
    constexpr int kDeepest = 80;  // Thrust alone makes dozens of nested calls.
    void* frames[kDeepest];
    const int count = backtrace(frames, kDeepest);
    std::vector<CodeAddress> addresses;
    for (int index = 1; index < count; ++index) {
        addresses.push_back(reinterpret_cast<CodeAddress>(frames[index]) - 1);
    }
    return addresses;
}

const std::vector<SourcePosition>& source_positions(CodeAddress address) {
    const auto [entry, is_new] = debug_information().known.try_emplace(address);
    if (is_new) entry->second = look_up(address);
    return entry->second;
}

const Symbol& symbol_at(std::uintptr_t address) {
    static const Symbol& none = *new Symbol;
    std::map<std::uintptr_t, Symbol>& symbols = debug_information().symbols;
    if (const auto known = symbols.find(address); known != symbols.end()) return known->second;
    const LoadedFile file = file_at(address);
    return file.dwarf == nullptr ? none : symbols[address] = find_symbol(file, address);
}

void add_own_library(const std::string& file, CodeAddress base) {
    debug_information().files[base] = open_debug_information(file.c_str());
}

}  // namespace support
