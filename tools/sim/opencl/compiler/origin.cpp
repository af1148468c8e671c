#include "sim/opencl/compiler/origin.hpp"

#include <dirent.h>
#include <sys/stat.h>

#include <atomic>
#include <cctype>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <map>

namespace clsim {
namespace {

// Plain arrays, as any thread may open a file at any time, even before main().
constexpr unsigned kMostOpenedFiles = 32;
char opened_files[kMostOpenedFiles][PATH_MAX];
std::atomic<unsigned> opened_count = 0;

struct Word {
    std::uint64_t hash;
    std::size_t offset;
    int line;
    std::size_t file;
};

/// Splits text into names, numbers and signs, leaving out all that quoting adds or changes.
void split_words(const std::string& text, std::size_t file, std::vector<Word>& words) {
    const auto in_name = [&](std::size_t at) {
        return std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_';
    };
    int line = 1;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at++;
        const auto c = static_cast<unsigned char>(text[start]);
        if (c == '\n') ++line;
        if (c == '\\' && (text[at] == 'n' || text[at] == 't' || text[at] == 'r')) ++at;
        if (c <= ' ' || c >= 0x80 || c == '"' || c == '\\') continue;
        while (in_name(start) && in_name(at)) ++at;
        words.push_back(
            {std::hash<std::string>()(text.substr(start, at - start)), start, line, file});
    }
}

/// The program may have opened a pipe, which must not be read again.
std::string read_regular_file(const std::string& file) {
    struct stat status {};
    const bool regular = stat(file.c_str(), &status) == 0 && S_ISREG(status.st_mode);
    return regular ? findings::source_on_disk(file) : "";
}

void add_once(const std::string& file, std::vector<std::string>& files) {
    for (const std::string& known : files) {
        if (known == file) return;
    }
    files.push_back(file);
}

void add_kernel_files(const std::string& folder, std::vector<std::string>& files) {
    dirent** entries = nullptr;
    const int count = scandir(folder.empty() ? "." : folder.c_str(), &entries, nullptr, alphasort);
    for (int index = 0; index < count; ++index) {
        const std::string name = entries[index]->d_name;
        if (name.ends_with(".cl") || name.ends_with(".h") || name.ends_with(".hpp")) {
            add_once(folder + name, files);
        }
        std::free(entries[index]);
    }
    std::free(entries);
}

struct Match {
    std::size_t start = 0;
    std::size_t length = 0;
};

/// The longest run of `wanted`, from `first` on, among `starts`. Of equals, the next after
/// `cursor`.
Match longest_match(const std::vector<Word>& wanted, std::size_t first,
                    const std::vector<Word>& words, const std::vector<std::size_t>& starts,
                    std::size_t cursor) {
    Match best;
    for (const std::size_t start : starts) {
        std::size_t length = 1;
        while (first + length < wanted.size() && start + length < words.size() &&
               wanted[first + length].hash == words[start + length].hash) {
            ++length;
        }
        const bool nearer = best.start < cursor && start >= cursor;
        if (length > best.length || (length == best.length && nearer)) best = {start, length};
    }
    return best;
}

}  // namespace

Place Origin::place(std::size_t offset) const {
    const Token* found = nullptr;
    for (const Token& token : tokens) {
        if (found != nullptr && token.offset > offset) break;
        found = &token;
    }
    return found != nullptr ? found->place : Place{};
}

Origin find_origin(const std::string& text, const std::vector<std::string>& files) {
    // Shorter runs, such as "[i];", turn up anywhere, so they count only right after another.
    constexpr std::size_t kTellingRun = 5;
    constexpr std::size_t kNear = 24;
    std::vector<Word> wanted;
    std::vector<Word> words;
    split_words(text, 0, wanted);
    for (std::size_t file = 0; file < files.size(); ++file) {
        split_words(read_regular_file(files[file]), file, words);
    }
    std::map<std::uint64_t, std::vector<std::size_t>> starts;
    for (std::size_t at = 0; at < words.size(); ++at) starts[words[at].hash].push_back(at);

    Origin origin;
    std::size_t cursor = 0;
    std::size_t matched = 0;
    for (std::size_t first = 0; first < wanted.size();) {
        const Match match = longest_match(wanted, first, words, starts[wanted[first].hash], cursor);
        const bool follows = matched > 0 && match.start >= cursor && match.start < cursor + kNear;
        if (match.length < (follows ? 1 : kTellingRun)) {
            origin.tokens.push_back({wanted[first++].offset, {}});
            continue;
        }
        for (cursor = match.start; cursor < match.start + match.length; ++cursor) {
            const Word& word = words[cursor];
            origin.tokens.push_back({wanted[first++].offset, {files[word.file], word.line}});
        }
        matched += match.length;
    }
    return matched * 2 > wanted.size() ? origin : Origin{};
}

void note_opened_file(const char* path) {
    const std::string_view name = path;
    if (name.starts_with("/proc/") || name.starts_with("/sys/") || name.starts_with("/etc/"))
        return;
    if (name.size() >= PATH_MAX) return;
    std::memcpy(opened_files[opened_count++ % kMostOpenedFiles], path, name.size() + 1);
}

std::vector<std::string> candidate_files(const std::vector<Place>& callers) {
    std::vector<std::string> files;
    const unsigned count = opened_count;
    for (unsigned back = 1; back <= std::min(count, kMostOpenedFiles); ++back) {
        files.emplace_back(opened_files[(count - back) % kMostOpenedFiles]);
    }
    std::vector<std::string> sources;
    if (const char* named = std::getenv("WORKBOOK_SOURCE")) sources.emplace_back(named);
    for (const Place& caller : callers) sources.push_back(caller.file);
    for (const std::string& source : sources) add_once(source, files);
    for (const std::string& source : sources) {
        add_kernel_files(source.substr(0, source.rfind('/') + 1), files);
    }
    add_kernel_files("", files);
    return files;
}

}  // namespace clsim
