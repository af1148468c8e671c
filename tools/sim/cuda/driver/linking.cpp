#include "sim/cuda/driver/linking.hpp"

#include <algorithm>

#include "sim/cuda/driver/libraries.hpp"
#include "support/compiler.hpp"

namespace cudasim::driver {
namespace {

namespace fs = std::filesystem;

/// Whether the word is -lcudart, a path to libcublas.a, or the like.
bool names_cuda_library(const Toolchain& toolchain, const std::string& word) {
    const fs::path file = word.starts_with("-l") ? "lib" + word.substr(2) + ".a" : word;
    if (file.extension() != ".a" && file.extension() != ".so") return false;
    return support::is_file(toolchain.home / fs::path("cudasim/lib64") / file.stem().concat(".a"));
}

/// The files that the words name, with those that -l finds in the folders of -L.
Arguments linked_files(const Arguments& words) {
    Arguments files;
    for (const std::string& word : words) {
        if (!word.starts_with('-') && support::is_file(word)) files.push_back(word);
        for (const std::string& folder : word.starts_with("-l") ? words : Arguments{}) {
            if (!folder.starts_with("-L") || folder.starts_with("-L/usr/lib")) continue;
            for (const char* ending : {".so", ".a"}) {
                const std::string file = folder.substr(2) + "/lib" + word.substr(2) + ending;
                if (support::is_file(file)) files.push_back(file);
            }
        }
    }
    return files;
}

bool is_checked(const std::string& file) {
    return support::contains(support::read_file(file).value_or(""), "__tsan_init");
}

/// The linker keeps the first copy of an inline function, and kernels need the checked one.
void put_checked_first(Arguments::iterator first, Arguments::iterator last) {
    std::stable_partition(first, last, [](const std::string& word) {
        return word.ends_with(".o") && is_checked(word);
    });
}

/// The words for the linker that add the simulator to a program.
Arguments simulator_words(const Toolchain& toolchain, const Arguments& files,
                          const std::string& cache, support::TemporaryFolder& scratch) {
    Arguments words = library_objects(toolchain, files, cache, scratch);
    for (const char* function : {"memcpy",
                                 "memmove",
                                 "memset",
                                 "memcmp",
                                 "printf",
                                 "fread",
                                 "fwrite",
                                 "malloc",
                                 "calloc",
                                 "realloc",
                                 "free",
                                 "_Znwm",
                                 "_Znam",
                                 "_ZdlPv",
                                 "_ZdlPvm",
                                 "_ZdaPv",
                                 "_ZdaPvm",
                                 "__assert_fail",
                                 "system",
                                 "clock",
                                 "sem_post",
                                 "sem_wait",
                                 "pthread_mutex_lock",
                                 "pthread_create"}) {
        words.push_back(std::string("--wrap=") + function);
    }
    words.emplace_back("--undefined=cudasim_start");
    for (const char* library : {"cudasim-runtime", "sim", "findings", "symbolizer", "support"})
        words.push_back(toolchain.home + "/lib" + library + ".a");
    return words + support::split_filled(CUDASIM_SYSTEM_LIBRARIES, '|');
}

/// Checked code is not position independent. So a shared library of it is really one object file,
/// which becomes part of each program that is linked with it.
void link_library(const Arguments& files, const std::string& output) {
    Arguments command = {CUDASIM_LINKER, "-r", "-o", output};
    std::ranges::copy_if(files, std::back_inserter(command), [](const std::string& file) {
        if (file.ends_with(".a")) return !file.starts_with("/usr/lib");
        return file.ends_with(".o") && !fs::path(file).filename().string().starts_with("crt");
    });
    run_compilers({command});
}

}  // namespace

void link(const Toolchain& toolchain, const Options& options, const Arguments& files,
          support::TemporaryFolder& scratch) {
    const std::string output = options.output.empty() ? "a.out" : options.output;
    if (options.action == Action::LinkDeviceCode) {
        // Device code is ordinary code here, so there is nothing to add.
        return run_compilers(
            {toolchain.compiler + Arguments{"-c", "-x", "c++", "/dev/null", "-o",
                                            options.output.empty() ? "a_dlink.o" : output}});
    }
    if (options.action == Action::Archive) {
        fs::remove(output);
        return run_compilers({Arguments{CUDASIM_ARCHIVER, "qcs", output} + files});
    }
    Arguments words = files + options.link_flags;
    std::erase_if(words, [&](const auto& word) { return names_cuda_library(toolchain, word); });
    put_checked_first(words.begin(), words.end());
    if (options.action == Action::LinkLibrary) return link_library(words, output);

    Arguments command = toolchain.compiler + words + Arguments{"-no-pie", "-pthread", "-o", output};
    if (options.openmp) command.emplace_back("-fopenmp");
    if (support::has_gold(toolchain.compiler)) command.emplace_back("-fuse-ld=gold");
    for (const auto& word : simulator_words(toolchain, linked_files(words), options.cache, scratch))
        command = command + Arguments{"-Xlinker", word};
    run_compilers({command});
}

void stand_in_for_linker(Arguments arguments) {
    const Toolchain toolchain = find_toolchain();
    const auto is_cudas = [&](const auto& word) { return names_cuda_library(toolchain, word); };
    support::TemporaryFolder scratch;
    if (std::erase_if(arguments, is_cudas) != 0) {
        const auto output = std::ranges::find(arguments, "-o");
        const std::string made = output == arguments.end() ? "a.out" : output[1];
        if (output != arguments.end()) arguments.erase(output, output + 2);
        const Arguments files = linked_files(arguments);
        if (std::erase(arguments, "-shared") != 0) return link_library(arguments, made);

        // The host compiler puts the C library's start files first, and its own libraries last.
        const auto is_start = [](const auto& word) { return support::contains(word, "/crtbegin"); };
        put_checked_first(std::ranges::find_if(arguments, is_start), arguments.end());
        const Arguments added = simulator_words(toolchain, files, "", scratch) +
                                Arguments{"-lstdc++", "-lm", "-lgcc_s", "-o", made};
        // libgcc has a __wrap_pthread_create of its own, so ours must come before it.
        const auto is_own = [](const auto& word) {
            return word.starts_with("-lgcc") || word == "-lc";
        };
        arguments.insert(std::ranges::find_if(arguments, is_own), added.begin(), added.end());
        std::erase(arguments, "-pie");
    }
    run_compilers({Arguments{CUDASIM_LINKER} + arguments});
}

}  // namespace cudasim::driver
