#include "sim/cuda/driver/unchecked_copy.hpp"

#include "sim/cuda/driver/object_file.hpp"
#include "support/strings.hpp"

namespace cudasim::driver {
namespace {

/// How the two objects are joined. Each member is the text of a file, with a line for each symbol.
struct Joint {
    std::string assembly;  ///< For the top of the copy.
    std::string shared;    ///< The variables that the copy takes from the checked object.
    std::string statics;   ///< The checked object's local symbols that the copy refers to.
    std::string renamed;   ///< Symbols of the copy, each with its new name.
};

Joint plan_joint(const ObjectFile& checked) {
    Joint joint;
    const auto assemble = [&](const std::string& line) {
        joint.assembly += "asm(\"" + line + "\");\n";
    };
    for (const Symbol& symbol : checked.symbols()) {
        const std::string& name = symbol.name;
        const bool starts_thread =
            symbol.is_function && name.starts_with("_ZN7cudasim11run_closure");
        if (!starts_thread && (!symbol.is_variable || symbol.is_read_only)) continue;
        // Otherwise the assembler would bind the uses of a static symbol at once.
        if (symbol.is_local || starts_thread) assemble(".weak " + name);
        if (symbol.is_local) joint.statics += name + "\n";
        if (!starts_thread) {
            joint.shared += name + "\n";
            continue;
        }
        // runtime/unchecked_kernels.cpp reads these pairs.
        const std::string original = "checked." + name;
        assemble(R"(.pushsection cudasim_kernels, \"aw\"; .balign 8; .quad )" +
                 support::join({original, name}, ", ") + "; .popsection");
        joint.renamed += support::join({original, name}, " ") + "\n";
        joint.renamed += support::join({name, "unchecked." + name}, " ") + "\n";
    }
    return joint;
}

}  // namespace

void add_unchecked_copy(const CudaUnit& unit, const Arguments& compiler,
                        support::TemporaryFolder& scratch) {
    const Joint joint = plan_joint(ObjectFile(unit.object));
    if (joint.renamed.empty()) return;
    const auto file_of = [&](const std::string& text) {
        std::string file = scratch.new_file(".h");
        support::write_in_place(file, text);
        return file;
    };
    // objcopy would take an empty list for no list.
    const std::string shared = file_of(joint.shared + "no.symbol\n");
    const std::string statics = file_of(joint.statics + "no.symbol\n");
    const std::string checked = scratch.new_file(".o");
    const std::string copy = scratch.new_file(".o");
    const std::string both = scratch.new_file(".o");
    // The prelude is copied, since its precompiled form is for other flags.
    const std::string top = file_of(support::read_file(unit.prelude).value_or("") + joint.assembly);
    run_compilers({compiler + Arguments{"-include", top, "-c", unit.rewritten_file, "-o", copy},
                   {CUDASIM_OBJCOPY, "--globalize-symbols", statics, unit.object, checked}});
    // The copy's functions become its own, and its constructors never run.
    run_compilers({{CUDASIM_OBJCOPY, "--remove-section=.group", "--remove-section=.init_array*",
                    "--redefine-syms", file_of(joint.renamed), "--keep-global-symbols", shared,
                    "--weaken-symbols", shared, copy}});
    run_compilers({{CUDASIM_LINKER, "-r", checked, copy, "-o", both}});
    run_compilers({{CUDASIM_OBJCOPY, "--localize-symbols", statics, both, unit.object}});
}

}  // namespace cudasim::driver
