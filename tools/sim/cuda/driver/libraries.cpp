#include "sim/cuda/driver/libraries.hpp"

#include "sim/cuda/driver/cache.hpp"

namespace cudasim::driver {
namespace {

namespace fs = std::filesystem;

/// The names of symbols stand in an object file as plain text, each after a zero byte.
bool calls_library(const std::string& object_bytes, const std::string& name) {
    return support::contains(object_bytes, '\0' + name) ||
           support::contains(object_bytes, "7cudasim" + std::to_string(name.size()) + name);
}

/// One source that includes all of the library's, so that their headers are read only once.
std::string unity_source(const fs::path& library) {
    std::string text;
    for (const fs::path& file : support::entries_of(library)) {
        if (file.extension() == ".cpp") text += "#include \"" + file.string() + "\"\n";
    }
    return text;
}

std::string library_object(const Toolchain& toolchain, const std::string& source,
                           const std::string& cache, support::TemporaryFolder& scratch) {
    const std::string home = toolchain.home + "/cudasim";
    // With no line tables, a finding inside a library stands at the program's call.
    const Arguments command = toolchain.compiler + Arguments{"-std=c++20",
                                                             "-O2",
                                                             "-w",
                                                             "-fno-pie",
                                                             "-fno-omit-frame-pointer",
                                                             "-fno-optimize-sibling-calls",
                                                             "-fno-strict-aliasing",
                                                             "-ffp-contract=off",
                                                             "-U_FORTIFY_SOURCE",
                                                             "-I" + home + "/source",
                                                             "-I" + home + "/include",
                                                             "-c"};
    const auto compile = [&](const std::string& object) {
        const std::string file = scratch.new_file(".cpp");
        support::write_in_place(file, source);
        run_compilers({command + Arguments{file, "-o", object + ".draft"}});
        fs::rename(object + ".draft", object);
        return object;
    };
    const std::string key = toolchain.identity + support::stamp_of(home + "/source/copied.stamp") +
                            support::join(command, "\n") + source;
    const auto folder = cached_folder(cache, {"library", key, {"library.o"}},
                                      [&](const std::string& in) { compile(in + "/library.o"); });
    return folder ? *folder + "/library.o" : compile(scratch.new_file(".o"));
}

}  // namespace

Arguments library_objects(const Toolchain& toolchain, const Arguments& objects,
                          const std::string& cache, support::TemporaryFolder& scratch) {
    std::string bytes;
    for (const std::string& object : objects) bytes += support::read_file(object).value_or("");
    Arguments needed;
    for (const fs::path& library :
         support::entries_of(toolchain.home + "/cudasim/source/sim/cuda/libraries")) {
        const std::string source = unity_source(library);
        if (!source.empty() && calls_library(bytes, library.filename()))
            needed.push_back(library_object(toolchain, source, cache, scratch));
    }
    return needed;
}

}  // namespace cudasim::driver
