// POSIX calls, since <filesystem> and <fstream> would add seconds to a learner's first run.
#include "sim/cuda/driver/files.hpp"

#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "sim/cuda/driver/options.hpp"

namespace cudasim::driver {

bool is_file(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::string real_path(const std::string& path) {
    char resolved[PATH_MAX];
    return realpath(path.c_str(), resolved) != nullptr ? resolved : path;
}

std::string read_file(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rbe");
    if (file == nullptr) throw bad_call("cannot read " + path + ": " + std::strerror(errno));
    std::string text;
    char block[1 << 16];
    while (const std::size_t size = std::fread(block, 1, sizeof block, file)) {
        text.append(block, size);
    }
    std::fclose(file);
    return text;
}

void write_file(const std::string& path, const std::string& text) {
    std::FILE* file = std::fopen(path.c_str(), "wbe");
    const bool written =
        file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (file == nullptr || std::fclose(file) != 0 || !written) {
        throw bad_call("cannot write " + path + ": " + std::strerror(errno));
    }
}

bool make_folders(const std::string& path) {
    for (std::size_t end = 0; end != std::string::npos;) {
        end = path.find('/', end + 1);
        mkdir(path.substr(0, end).c_str(), 0777);
    }
    return access((path + "/.").c_str(), W_OK) == 0;
}

void remove_folder(const std::string& path) {
    const auto remove = [](const char* file, const struct stat*, int, FTW*) {
        std::remove(file);
        return 0;
    };
    nftw(path.c_str(), remove, 8, FTW_DEPTH | FTW_PHYS);
}

TemporaryFolder::TemporaryFolder(const std::string& parent) : path_(parent + "/cudasim-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
        throw bad_call("cannot make a folder in " + parent + ": " + std::strerror(errno));
    }
    path_ = real_path(path_);
}

std::string TemporaryFolder::new_file(const std::string& suffix) {
    return path_ + "/" + std::to_string(++files_) + suffix;
}

}  // namespace cudasim::driver
