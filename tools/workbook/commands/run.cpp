#include "support/source_text.hpp"
#include "workbook/base/workspace.hpp"
#include "workbook/build/cache.hpp"
#include "workbook/check/print_verdict.hpp"
#include "workbook/check/single_file.hpp"
#include "workbook/commands/commands.hpp"

namespace tool {

int run_command(const RunCommand& command) {
    const Api api = api_of_file(command.file);
    const Source source = {command.file, support::read_source(command.file)};
    const TemporaryFolder scratch(products_folder());
    const fs::path program = scratch.path() / "program";
    if (const auto refusal = build_file(command, source, program)) {
        print_problem(refusal->problem);
        return refusal->status;
    }
    const support::Command run = file_command(command, program);
    return conclude(command, run_checked(run, api, command.limits, command.stats), source);
}

}  // namespace tool
