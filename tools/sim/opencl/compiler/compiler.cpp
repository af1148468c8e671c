#include "sim/opencl/compiler/compiler.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include <csignal>
#include <cstring>
#include <deque>
#include <iomanip>
#include <sstream>

#include "sim/checks/debugger.hpp"
#include "sim/checks/unwritten.hpp"
#include "sim/opencl/compiler/debug_info.hpp"
#include "sim/opencl/compiler/instrument.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace clsim {
namespace {

using support::Strings;
using support::operator+;

support::Finished run_tool(const Strings& arguments) {
    // Waiting for the tool takes over the signal that the program may use for its own children.
    struct sigaction programs_handler {};
    sigaction(SIGCHLD, nullptr, &programs_handler);
    support::Finished finished = support::run({arguments});
    sigaction(SIGCHLD, &programs_handler, nullptr);
    if (finished.ending != support::Ending::Exited)
        give_up(say::kToolFailed(
            {{"tool", arguments[0]}, {"why", std::string(support::trim(finished.errors))}}));
    return finished;
}

/// What clang makes of `input`, a file of the kind that `ending` names. A check builds the same
/// kernels many times, so a result is kept if it had no message and can depend on no other file.
Compiled run_clang(const Strings& flags, const std::string& input, const std::string& ending) {
    const char* cache =
        support::contains(input, "include") ? nullptr : std::getenv("WORKBOOK_KERNEL_CACHE");
    const std::string entry =
        cache == nullptr
            ? ""
            : fmt::format("{}/{:x}", cache,
                          std::hash<std::string>()(support::stamp_of(CLSIM_CLANG) +
                                                   support::join(flags, "\n") + input));
    if (std::optional<std::string> known = support::read_file(entry))
        return {"", std::move(*known)};

    support::TemporaryFolder folder;
    const std::string source = folder.new_file(ending);
    const std::string output = folder.new_file(".out");
    support::write_in_place(source, input);
    const support::Finished clang =
        run_tool(Strings{CLSIM_CLANG} + flags + Strings{source, "-o", output});
    if (!clang.succeeded()) return {clang.errors, ""};
    Compiled compiled = {clang.errors, support::read_file(output).value_or("")};
    if (cache != nullptr && compiled.log.empty())
        support::write_file(entry, compiled.code, support::Keep::Cheaply);
    return compiled;
}

/// The symbol under which the library has a variable's initial value.
std::string initial_value_of(const Region& region) {
    return fmt::format("initial.{}", region.number);
}

std::string rewrite_variable(ir::Text line, const Symbols& symbols) {
    const ir::Text name = ir::name_in(line);
    const auto placed = symbols.find(name);
    if (placed == symbols.end())
        return std::string(name) + with_addresses(line.substr(name.size()), symbols) + "\n";
    if (placed->second->home == Home::Shared ||
        support::contains(line.substr(0, line.find('(')), " external "))
        return "";
    return fmt::format("@{} = {}\n", initial_value_of(*placed->second),
                       with_addresses(line.substr(line.find("addrspace(")), symbols));
}

std::string starter_of(const KernelCode& kernel) { return fmt::format("start.{}", kernel.name); }

std::string rewrite_unit(const ir::Unit& unit, const Symbols& symbols,
                         const std::set<ir::Text>& defined, AddressTable& table, Checks checks) {
    std::string text;
    for (const ir::Text line : unit.named_types) text.append(line).append("\n");
    for (const ir::Text line : unit.globals) text += rewrite_variable(line, symbols);
    for (const ir::Function& function : unit.functions) {
        text += instrument(unit, function, symbols, defined, table, checks);
        if (!function.is_kernel) continue;
        const KernelCode kernel = describe_kernel(unit, function, symbols);
        text += kernel_starter(unit, function, kernel, starter_of(kernel));
    }
    text += fmt::format("@{} = protected global [{} x ptr] zeroinitializer\n", table.name,
                        table.entries.size());
    for (const ir::Text line : unit.other_lines) text.append(line).append("\n");
    if (checks == Checks::Off) {
        // The first two forbid optimizing. The third would let a load move across a barrier.
        for (const char* attribute : {" optnone ", " noinline ", " noalias "})
            text = support::replaced(text, attribute, " ");
    }
    return debugger_folder().empty() ? text : with_variables_for_gdb(text, unit, symbols);
}

/// gdb reads a library long after it is loaded, so under gdb the file must stay.
std::string new_library_file(support::TemporaryFolder& folder) {
    if (debugger_folder().empty()) return folder.new_file(".so");
    return the<std::deque<support::TemporaryFolder>>()
        .emplace_back(debugger_folder())
        .new_file(".so");
}

void initialize_variables(void* library, const Symbols& symbols) {
    for (const auto& [symbol, region] : symbols) {
        if (region->home == Home::Shared) continue;
        open_region(*region);
        std::memcpy(reinterpret_cast<void*>(region->base),
                    dlsym(library, initial_value_of(*region).c_str()), region->size);
        mark_written(*region, region->base, region->size);
    }
}

/// The parts of a program, and the variables that each can see.
struct Units {
    std::deque<ir::Unit> code;
    std::vector<Symbols> symbols;
};

struct Library {
    void* handle = nullptr;
    std::string log = {};  ///< Why there is no handle.

    ThreadFunction starter(const KernelCode& kernel) const {
        if (handle == nullptr) return nullptr;
        return reinterpret_cast<ThreadFunction>(dlsym(handle, starter_of(kernel).c_str()));
    }
};

Library load_library(const Units& units, Checks checks) {
    std::set<ir::Text> defined;
    for (const ir::Unit& unit : units.code) {
        for (const ir::Function& function : unit.functions) defined.insert(function.name);
    }
    support::TemporaryFolder folder;
    const std::string library_file = new_library_file(folder);
    Strings linker = {CLSIM_LINKER,  "-shared",        "-Bsymbolic", "-z",
                      "noexecstack", "--eh-frame-hdr", "-o",         library_file};
    const Strings flags = {"-target", CLSIM_TARGET, checks == Checks::On ? "-O0" : "-O2",
                           "-fPIC",   "-w",         "-c"};
    std::vector<AddressTable> tables;
    for (std::size_t index = 0; index < units.code.size(); ++index) {
        tables.push_back({fmt::format("addresses.{}", index)});
        const auto [log, object] = run_clang(
            flags,
            rewrite_unit(units.code[index], units.symbols[index], defined, tables.back(), checks),
            ".ll");
        if (object.empty()) give_up(say::kToolFailed({{"tool", CLSIM_CLANG}, {"why", log}}));
        support::write_in_place(linker.emplace_back(folder.new_file(".o")), object);
    }
    if (const support::Finished made = run_tool(linker); !made.succeeded())
        return {nullptr, "error: " + made.errors};
    void* library = dlopen(library_file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) give_up(say::kCannotLoadKernels({{"why", dlerror()}}));

    link_map* loaded = nullptr;
    dlinfo(library, RTLD_DI_LINKMAP, &loaded);
    support::add_own_library(library_file, loaded->l_addr);
    for (const auto& [name, entries] : tables) {
        std::copy(entries.begin(), entries.end(),
                  static_cast<const void**>(dlsym(library, name.c_str())));
    }
    return {library};
}

}  // namespace

std::optional<Strings> compiler_flags(const std::string& options) {
    Strings flags;
    std::istringstream words(options);
    for (std::string word; words >> std::quoted(word, '"', '\0');) {
        // A quoted part, as in -I"my files", may hold spaces.
        for (std::string rest;
             std::count(word.begin(), word.end(), '"') % 2 != 0 && std::getline(words, rest, '"');)
            word += rest + '"';
        if (word.starts_with("-I")) std::erase(word, '"');
        const bool is_value = !flags.empty() && (flags.back() == "-D" || flags.back() == "-I");
        if (is_value || word.starts_with("-D") || word.starts_with("-I") ||
            word.starts_with("-cl-std=") || word == "-w" || word == "-Werror" ||
            word == "-cl-single-precision-constant") {
            flags.push_back(word);
        } else if (word == "-cl-fast-relaxed-math") {
            flags.emplace_back("-D__FAST_RELAXED_MATH__=1");
        } else if (!word.starts_with("-cl-") && word != "-g") {  // Those only allow faster code.
            return std::nullopt;
        }
    }
    if (!flags.empty() && (flags.back() == "-D" || flags.back() == "-I")) return std::nullopt;
    return flags;
}

Compiled compile(SourceMap& source, const Strings& flags,
                 const std::map<std::string, std::string>& headers) {
    const support::TemporaryFolder header_folder;
    for (const auto& [name, text] : headers) {
        support::write_file(header_folder.path() / support::fs::path(name).relative_path(), text,
                            support::Keep::Cheaply);
    }

    std::string extensions =
        "-cl-ext=-all,+__opencl_c_fp64,+__opencl_c_int64,"
        "+__opencl_c_images,+__opencl_c_3d_image_writes";
    for (const char* extension : kExtensions) extensions += fmt::format(",+{}", extension);
    // Counts describe the source as written, and an optimizer would merge or drop faulty lines.
    // With no spelling check, an unknown name is not taken for a built-in function's.
    Strings own = support::split(
        "-x cl --target=spir64 -O0 -S -emit-llvm -gdwarf-4 -fdebug-compilation-dir=. "
        "-cl-std=CL1.2 -cl-kernel-arg-info -D__OPENCL_VERSION__=120 -fgnu89-inline "
        "-ffp-contract=off "
        "-fno-caret-diagnostics -fno-spell-checking -Xclang " +
            extensions,
        ' ');
    if (!headers.empty()) own = own + Strings{"-I", header_folder.path()};
    own.emplace_back("-I.");
    if (ir::number_in(CLSIM_CLANG_VERSION) < 17) own = own + Strings{"-Xclang", "-opaque-pointers"};
    const std::string text = debugger_folder().empty() ? source.text() : source.text_with_places();
    return run_clang(own + flags, fmt::format("#line 1 \"{}\"\n{}", source.name(), text), ".cl");
}

Linked link_and_load(const Strings& codes) {
    Units units;
    Symbols exported;
    for (const std::string& code : codes)
        units.symbols.push_back(place_variables(units.code.emplace_back(code), exported));
    for (Symbols& own : units.symbols) own.insert(exported.begin(), exported.end());

    const Library checked = load_library(units, Checks::On);
    if (checked.handle == nullptr) return {checked.log, {}};
    const Library unchecked = settings().sample == 0 ? Library{} : load_library(units, Checks::Off);
    Linked linked;
    for (std::size_t index = 0; index < codes.size(); ++index) {
        initialize_variables(checked.handle, units.symbols[index]);
        for (const ir::Function& function : units.code[index].functions) {
            if (!function.is_kernel) continue;
            KernelCode kernel = describe_kernel(units.code[index], function, units.symbols[index]);
            kernel.run = checked.starter(kernel);
            kernel.run_unchecked = unchecked.starter(kernel);
            linked.kernels.push_back(std::move(kernel));
        }
    }
    return linked;
}

}  // namespace clsim
