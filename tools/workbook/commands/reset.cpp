#include <fmt/format.h>

#include "workbook/base/console.hpp"
#include "workbook/base/error.hpp"
#include "workbook/base/workspace.hpp"
#include "workbook/commands/commands.hpp"
#include "workbook/lessons/answer.hpp"
#include "workbook/state/backups.hpp"

namespace tool {
namespace {

FileContents shipped_files(const Lesson& lesson, const Apis& apis) {
    FileContents files;
    for (const Api api : apis) {
        for (const std::string& name : lesson.files(api))
            files[name] = shipped_exercise(lesson.solution_folder() / name);
    }
    return files;
}

// The learner's work that writing `incoming` would replace.
FileContents work_at_risk(const Lesson& lesson, const FileContents& incoming) {
    const FileContents shipped = shipped_files(lesson, apis_named("both"));
    FileContents work;
    for (const auto& [name, bytes] : incoming) {
        const auto present = read_file(lesson.folder() / name);
        const bool as_shipped = shipped.contains(name) && present == shipped.at(name);
        if (present && *present != bytes && !as_shipped) work[name] = *present;
    }
    return work;
}

// Returns how many files had to change.
int put_in_place(const Lesson& lesson, const FileContents& files, const char* verb) {
    int changed = 0;
    for (const auto& [name, bytes] : files) {
        const fs::path file = lesson.folder() / name;
        if (read_file(file) == bytes) continue;
        write_file(file, bytes);
        say(fmt::format("{} {}\n", verb, file.string()));
        ++changed;
    }
    return changed;
}

}  // namespace

int reset_command(const Lesson& lesson, const Apis& apis) {
    const Lock lock(state_folder() / "lock");
    const FileContents shipped = shipped_files(lesson, apis);
    const FileContents work = work_at_risk(lesson, shipped);
    const fs::path backup = work.empty() ? fs::path() : save_backup(lesson.name, work);
    if (put_in_place(lesson, shipped, "Reset") == 0)
        say(fmt::format("Lesson {} is already as it was shipped.\n", lesson.number()));
    if (!work.empty()) {
        say(fmt::format("Your version is kept in {}\nTo bring it back: {} reset --undo {}\n",
                        backup.string(), own_name(), lesson.number()));
    }
    return kRight;
}

int undo_command(const Lesson& lesson) {
    const Lock lock(state_folder() / "lock");
    const auto backup = newest_backup(lesson.name);
    if (!backup) throw Error(fmt::format("lesson {} has no reset to undo", lesson.number()));
    const FileContents files = read_backup(*backup);
    if (const FileContents work = work_at_risk(lesson, files); !work.empty()) {
        say(fmt::format("Your edits since the reset are kept in {}\n",
                        save_backup(lesson.name, work, "before-undo").string()));
    }
    put_in_place(lesson, files, "Brought back");
    mark_restored(*backup);
    return kRight;
}

int cut_command(const std::vector<const Lesson*>& lessons, const fs::path& folder) {
    for (const Lesson* lesson : lessons) {
        for (const auto& [name, text] : shipped_files(*lesson, apis_named("both"))) {
            const fs::path file = folder / lesson->name / name;
            if (read_file(file).value_or(text) != text)
                throw Error(fmt::format("{} is in the way", file.string()));
            write_file(file, text, Keep::Cheaply);
        }
    }
    return kRight;
}

}  // namespace tool
