#include "workbook/base/workspace.hpp"
#include "workbook/build/cache.hpp"
#include "workbook/check/print_verdict.hpp"
#include "workbook/check/registers.hpp"
#include "workbook/check/single_file.hpp"
#include "workbook/commands/commands.hpp"

namespace tool {
namespace {

void add_register_findings(const RunCommand& command, const Answer& sources,
                           findings::Report& report) {
    Strings flags = command.flags;
    std::erase(flags, "-fopenmp");
    for (const Source& source : sources) {
        if (ending_of(source.path) != ".cu") continue;
        for (const findings::Finding& finding : register_findings(
                 report.wide_launches, Strings{"-x", "cu", fs::absolute(source.path)} + flags))
            report.findings.push_back(finding);
    }
}

}  // namespace

int run_command(const RunCommand& command) {
    const Answer sources = read_sources(command);
    const TemporaryFolder scratch(products_folder());
    const fs::path program = scratch.path() / "program";
    std::vector<findings::Finding> warnings;
    if (const auto refusal = build_file(command, sources, program, &warnings)) {
        print_problem(refusal->problem);
        return refusal->status;
    }
    support::Command call = file_command(command, program);
    call.inherit_input |= can_read_terminal();
    CheckedRun run = run_checked(call, api_of(sources), command.limits, command.stats);
    run.report.findings.insert(run.report.findings.begin(), warnings.begin(), warnings.end());
    add_register_findings(command, sources, run.report);
    return conclude(command, run, sources);
}

}  // namespace tool
