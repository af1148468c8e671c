#include "sim/cuda/driver/staging.hpp"

#include <map>

#include "sim/cuda/driver/cccl.hpp"
#include "support/source_text.hpp"

namespace cudasim::driver {
namespace {

bool is_listed(std::string_view list, const std::string& name) {
    return list.find(" " + name + " ") != std::string_view::npos;
}

constexpr std::string_view slow_standard_headers =
    " algorithm array atomic bitset chrono complex deque filesystem fstream functional future"
    " iomanip iostream istream iterator limits list map memory mutex numeric optional ostream queue"
    " random regex set sstream stack stdexcept string string_view thread tuple unordered_map"
    " unordered_set variant vector ";

struct Include {
    std::string name;  ///< Empty if the line is no #include.
    bool quoted = false;
    std::size_t end = 0;
};

Include read_include(std::string_view line) {
    std::size_t at = 0;
    for (const std::string_view word : {"#", "include", ""}) {
        at = line.find_first_not_of(" \t", at);
        if (at == std::string_view::npos || !line.substr(at).starts_with(word)) return {};
        at += word.size();
    }
    if (line[at] != '"' && line[at] != '<') return {};
    const bool quoted = line[at] == '"';
    const std::size_t close = line.find(quoted ? '"' : '>', at + 1);
    if (close == std::string_view::npos) return {};
    return {std::string(line.substr(at + 1, close - at - 1)), quoted, close + 1};
}

class Stager {
public:
    Stager(const Options& options, const Unmodelled& unmodelled, support::TemporaryFolder& scratch)
        : options_(options), unmodelled_(unmodelled), scratch_(scratch) {}

    Staged staged;

    std::string copy(const std::string& file) {
        const std::string identity = support::real_path(file);
        if (const auto known = copies_.find(identity); known != copies_.end()) return known->second;
        const std::string text = support::read_source(file);
        const std::string errors = support::lookalike_errors(text, file);
        if (!errors.empty()) throw Failure(compile_error, errors);
        std::string path = copies_[identity] = scratch_.new_file(".h");
        staged.originals[path] = file;
        staged.mentions_architecture |= text.find("__CUDA_ARCH__") != std::string::npos;

        std::string result = support::line_directive(file);
        int number = 0;
        for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
            end = std::min(text.find('\n', start), text.size() - 1) + 1;
            const std::string_view line = std::string_view(text).substr(start, end - start);
            const Include include = read_include(line);
            ++number;
            const std::string changed = include.name.empty() ? ""
                                        : is_cccl_header(include.name)
                                            ? wrap(include.name, {file, number})
                                            : redirect(include, file);
            result += changed;
            result += line.substr(changed.empty() ? 0 : include.end);
        }
        support::write_in_place(path, result);
        return path;
    }

private:
    std::string locate(const Include& include, const std::string& from) const {
        std::string beside = std::filesystem::path(from).replace_filename(include.name);
        if (include.quoted && support::is_file(beside)) return beside;
        for (const std::string& folder : options_.include_folders) {
            std::string path = folder + (folder.ends_with('/') ? "" : "/") + include.name;
            if (support::is_file(path)) return path;
        }
        return {};
    }

    /// An #include must stay one line, so what it stands for goes into a file.
    std::string wrap(const std::string& header, const findings::Place& place) {
        staged.other_headers.insert(header);
        staged.includes_cccl = true;
        const std::string path = scratch_.new_file(".h");
        support::write_in_place(path, cccl_inclusion(header, place));
        return "#include \"" + path + "\"";
    }

    /// What to put in the place of an #include, or nothing to leave it.
    std::string redirect(const Include& include, const std::string& from) {
        if (const std::string file = locate(include, from); !file.empty()) {
            try {
                return "#include \"" + copy(file) + "\"";
            } catch (const support::BadSource&) {
                return "#include \"" + support::real_path(file) + "\"";  // Perhaps only large.
            }
        }
        staged.other_headers.insert(include.name);
        if (unmodelled_.lacks_header(include.name)) return "#include <cuda_runtime.h>";
        if (is_listed(slow_standard_headers, include.name)) {
            staged.standard_headers.insert(include.name);
        }
        return {};
    }

    const Options& options_;
    const Unmodelled& unmodelled_;
    support::TemporaryFolder& scratch_;
    std::map<std::string, std::string> copies_;
};

}  // namespace

Staged stage(const std::string& source, const Options& options, const Unmodelled& unmodelled,
             support::TemporaryFolder& scratch) {
    Stager stager(options, unmodelled, scratch);
    stager.staged.copy = stager.copy(source);
    return stager.staged;
}

}  // namespace cudasim::driver
