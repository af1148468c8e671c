#include "workbook/commands/editor_files.hpp"

#include "support/json.hpp"
#include "workbook/base/error.hpp"
#include "workbook/base/workspace.hpp"
#include "workbook/state/file_writer.hpp"

namespace tool {

void write_compile_commands(const Lessons& lessons) try {
    const std::string mark = "-DWORKBOOK_EDITOR";
    const fs::path file = "compile_commands.json";
    const auto old = read_file(file);
    if (fs::is_symlink(file) || (old && !contains(*old, mark))) return;

    // A .cu file is read as C++, with the simulator's headers standing in for the toolkit.
    const Strings cuda = {
        "c++",      "-xc++",          "-isystem",    own_program("cudasim/include"),
        "-include", "cuda_runtime.h", "-D__CUDACC__"};
    const Strings opencl = {"c++", "-DWORKBOOK_OPENCL"};
    const Strings kernel = {"clang", "-xcl", "-cl-std=CL1.2", "-Xclang",
                            "-finclude-default-header"};
    Json::Value entries(Json::arrayValue);
    for (const Lesson& lesson : lessons) {
        const Strings host = {"-std=c++17", "-I.", "-I" + lesson.folder().string()};
        for (const auto& [name, flags] : {std::pair(lesson.stem + ".cu", cuda + host),
                                          {lesson.stem + ".cpp", opencl + host},
                                          {lesson.stem + ".cl", kernel},
                                          {"main.cpp", opencl + host}}) {
            const std::string source = lesson.folder() / name;
            Json::Value& entry = entries.append(Json::objectValue);
            entry["directory"] = fs::current_path().string();
            entry["file"] = source;
            for (const std::string& word : flags + Strings{mark, "-c", source})
                entry["arguments"].append(word);
        }
    }
    const std::string text = support::json_text(entries, true);
    if (text != old) FileWriter().replace(file, text, Keep::Cheaply);
} catch (const Error&) {
    // Completion is a comfort. Whatever stops this write, the next check names.
}

}  // namespace tool
