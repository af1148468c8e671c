#include "sim/cuda/driver/object_file.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <map>

#include "support/files.hpp"
#include "support/strings.hpp"

namespace cudasim::driver {
namespace {

constexpr Dwfl_Callbacks kOffline = {nullptr, dwfl_standard_find_debuginfo,
                                     dwfl_offline_section_address, nullptr};

GElf_Shdr header_of(Elf_Scn* section) {
    GElf_Shdr header{};
    gelf_getshdr(section, &header);
    return header;
}

/// Calls `each` with the header and the data of every section of that type.
template <class Action>
void for_sections(Elf* elf, unsigned type, const Action& each) {
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
        const GElf_Shdr header = header_of(section);
        if (header.sh_type == type) each(header, elf_getdata(section, nullptr));
    }
}

std::vector<Symbol> read_symbols(Elf* elf) {
    std::vector<Symbol> symbols;
    std::vector<std::size_t> sections;            // Of each symbol.
    std::map<std::size_t, std::size_t> owner_of;  // The first named symbol of each section.
    for_sections(elf, SHT_SYMTAB, [&](const GElf_Shdr& table, Elf_Data* data) {
        GElf_Sym entry;
        for (int index = 0; gelf_getsym(data, index, &entry) != nullptr; ++index) {
            const unsigned type = GELF_ST_TYPE(entry.st_info);
            const bool is_defined = entry.st_shndx != SHN_UNDEF;
            const bool is_writable =
                (header_of(elf_getscn(elf, entry.st_shndx)).sh_flags & SHF_WRITE) != 0;
            symbols.push_back({elf_strptr(elf, table.sh_link, entry.st_name), is_defined,
                               type == STT_FUNC, is_defined && !is_writable, type == STT_OBJECT,
                               GELF_ST_BIND(entry.st_info) == STB_LOCAL});
            sections.push_back(entry.st_shndx);
            if (entry.st_shndx < SHN_LORESERVE && (type == STT_FUNC || type == STT_OBJECT))
                owner_of.emplace(entry.st_shndx, index);
        }
    });
    owner_of.erase(SHN_UNDEF);
    // A local symbol is reached through its section, and a constructor has two names.
    for_sections(elf, SHT_RELA, [&](const GElf_Shdr& table, Elf_Data* data) {
        const auto user = owner_of.find(table.sh_info);
        if (user == owner_of.end() || !symbols[user->second].is_function) return;
        GElf_Rela entry;
        for (int index = 0; gelf_getrela(data, index, &entry) != nullptr; ++index) {
            const std::size_t named = GELF_R_SYM(entry.r_info);
            const auto owner = owner_of.find(sections[named]);
            symbols[user->second].uses.push_back(
                {&symbols[owner != owner_of.end() ? owner->second : named], entry.r_offset});
        }
    });
    return symbols;
}

std::string demangled(const Symbol& symbol) {
    if (!symbol.name.starts_with("_Z")) return symbol.name;
    const std::unique_ptr<char, void (*)(void*)> text(
        abi::__cxa_demangle(symbol.name.c_str(), nullptr, nullptr, nullptr), std::free);
    return text != nullptr ? text.get() : symbol.name;
}

struct Signature {
    std::string name;
    std::string parameters = {};  ///< Less what stands in brackets inside them.
};

Signature signature_of(const Symbol& symbol) {
    std::string text = demangled(symbol);
    for (const std::string_view hidden : {"(anonymous namespace)::", "__cxx11::", "[abi:cxx11]"}) {
        for (std::size_t at = 0; (at = text.find(hidden)) != std::string::npos;)
            text.erase(at, hidden.size());
    }
    Signature signature;
    bool in_parameters = false;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (depth == 0 && !in_parameters &&
            (signature.name == "operator" || signature.name.ends_with("::operator")) &&
            std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '_') {
            // Its sign may be a bracket, and a space parts that from its template arguments.
            const std::size_t end = std::min(text.find('(', at + 1), text.find(" <", at + 1));
            const std::string sign = text.substr(at, end - at);
            signature.name += sign.substr(0, sign.find('<', sign.starts_with("<<") ? 2 : 1));
            at = text.find('(', at + 1);
            if (at == std::string::npos) break;
            in_parameters = true;
        } else if (c == '(' && depth == 0 && !in_parameters && !signature.name.empty()) {
            in_parameters = true;
        } else if (c == '<' || c == '(') {
            ++depth;
        } else if (c == '>' || c == ')') {
            if (--depth < 0) break;
        } else if (depth == 0 && in_parameters) {
            signature.parameters += c;
        } else if (depth == 0) {
            signature.name = c == ' ' ? "" : signature.name + c;  // That was the result's type.
        }
    }
    return signature;
}

}  // namespace

ObjectFile::ObjectFile(const std::string& path) : lines_(dwfl_begin(&kOffline), dwfl_end) {
    // libdwfl uses up the relocations of the file that it is given, so they are read from a copy.
    std::string bytes = support::read_file(path).value_or("");
    const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_memory(bytes.data(), bytes.size()), elf_end);
    module_ = dwfl_report_offline(lines_.get(), "", path.c_str(), -1);
    dwfl_report_end(lines_.get(), nullptr, nullptr);
    // An output such as /dev/null has no symbols.
    if (module_ != nullptr) symbols_ = read_symbols(elf.get());
}

findings::Place ObjectFile::place_of(const Symbol& function, std::size_t offset) const {
    GElf_Sym entry;
    GElf_Addr address = 0;
    dwfl_module_getsym_info(module_, static_cast<int>(&function - symbols_.data()), &entry,
                            &address, nullptr, nullptr, nullptr);
    // The unit is not found by the address, because clang writes no index of those.
    Dwarf_Addr bias = 0;
    Dwarf_Die* const unit = dwfl_module_nextcu(module_, nullptr, &bias);
    Dwarf_Line* const row = dwarf_getsrc_die(unit, address + offset - bias);
    if (row == nullptr) return {};
    findings::Place place{dwarf_linesrc(row, nullptr, nullptr)};
    dwarf_lineno(row, &place.line);
    return place;
}

std::string source_name(const Symbol& symbol) { return signature_of(symbol).name; }

bool may_be_implicit(const Symbol& symbol) {
    const auto [name, parameters] = signature_of(symbol);
    const support::Strings scopes = support::split_filled(name, ':');
    if (scopes.size() < 2) return false;
    const std::string& type = scopes[scopes.size() - 2];
    const bool copies = parameters.ends_with('&') && !support::contains(parameters, ",") &&
                        support::contains(parameters, type);
    if (scopes.back() == type) return parameters.empty() || copies;
    return scopes.back().starts_with('~') || (scopes.back() == "operator=" && copies);
}

}  // namespace cudasim::driver
