#include "sim/cuda/driver/cccl.hpp"

#include <algorithm>

#include "findings/sentences/unmodelled.hpp"
#include "sim/cuda/driver/unmodelled.hpp"
#include "support/files.hpp"
#include "support/source_text.hpp"

namespace cudasim::driver {
namespace {

struct Library {
    std::string_view folder;
    const char* name;
    const char* version_header;  ///< Every version has it.
    const char* package;
};

constexpr Library libraries[] = {{"thrust/", "Thrust", "thrust/version.h", "libthrust-dev"},
                                 {"cub/", "CUB", "cub/version.cuh", "libcub-dev"},
                                 {"cuda/std/", "libcu++", "cuda/std/version", "libcu++-dev"}};

const Library* library_of(std::string_view header) {
    for (const Library& library : libraries) {
        if (header.starts_with(library.folder)) return &library;
    }
    return nullptr;
}

/// The name in g++'s "x.h: No such file or directory", or in clang's "'x.h' file not found".
std::string header_not_found(const std::string& error) {
    if (error.ends_with(": No such file or directory")) return error.substr(0, error.find(':'));
    return error.ends_with("' file not found") ? error.substr(1, error.rfind('\'') - 1) : "";
}

}  // namespace

bool is_cccl_header(const std::string& header) {
    // The simulator has these itself.
    for (const std::string own : {"atomic", "barrier", "latch", "semaphore"}) {
        if (header == "cuda/std/" + own) return false;
    }
    return library_of(header) != nullptr;
}

bool holds_cccl(const std::string& folder) {
    return std::ranges::any_of(libraries, [&](const Library& library) {
        return support::is_file(folder + "/" + library.version_header);
    });
}

std::string cccl_inclusion(const std::string& header, const findings::Place& place) {
    std::string text = support::line_directive(place.file);
    const auto include = [&](const std::string& name) {
        text += "#line " + std::to_string(place.line) + "\n#include <" + name + ">\n";
    };
    include("cudasim/cccl/enter.h");
    include(library_of(header)->version_header);
    if (!header.starts_with("cuda/")) include("cudasim/cccl/cub_types.h");
    include(header);
    include("cuda/std/version");
    include("cudasim/cccl/newer_names.h");
    include("cudasim/cccl/leave.h");
    return text;
}

std::optional<std::string> missing_cccl_header(
    const std::vector<findings::Diagnostic>& diagnostics) {
    namespace say = findings::say;
    for (const findings::Diagnostic& diagnostic : diagnostics) {
        const std::string header = header_not_found(diagnostic.text);
        const Library* library = library_of(header);
        if (library == nullptr) continue;
        const findings::Template& sentence = header == library->version_header
                                                 ? say::kLibraryNotInstalled
                                                 : say::kHeaderNotInVersion;
        return refusal_at(diagnostic.place, sentence({{"library", library->name},
                                                      {"header", header},
                                                      {"package", library->package}}));
    }
    return std::nullopt;
}

}  // namespace cudasim::driver
