// Small jobs on files and folders.
#pragma once

#include <string>

namespace cudasim::driver {

bool is_file(const std::string& path);
/// With its last slash, or empty for a bare name.
std::string folder_of(const std::string& path);
std::string real_path(const std::string& path);
std::string read_file(const std::string& path);
void write_file(const std::string& path, const std::string& text);
/// Returns whether the folder now exists and can be written to.
bool make_folders(const std::string& path);
void remove_folder(const std::string& path);

/// A new folder that is removed with everything in it.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const std::string& parent);
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder() { remove_folder(path_); }

    const std::string& path() const { return path_; }
    /// A path in the folder that has not been handed out before.
    std::string new_file(const std::string& suffix);

private:
    std::string path_;
    int files_ = 0;
};

}  // namespace cudasim::driver
