// `exec`, and `run` with several sources, on projects that know nothing of the workbook.
#include "tests/workbook/workspace.hpp"

using namespace testing;

namespace {

struct Project {
    Scratch scratch;
    const fs::path folder = scratch.path() / "my project";

    Project() { fs::copy(kSource / "tests/workbook/project", folder); }
    Ran operator()(const Strings& words) const {
        Ran ran = run(Strings{kTool} + words, folder, environment_for(""));
        UNSCOPED_INFO(ran.all());
        return ran;
    }

    /// `command` runs the built program, and takes its argument.
    void check_program(const Strings& command) const {
        const Ran right = (*this)(command + Strings{"1000"});
        CHECK(right.status == 0);
        CHECK(right.output == "42 42\n");
        CHECK_HAS(right.errors, "no findings");

        const Ran wrong = (*this)(command + Strings{"1001"});
        CHECK(wrong.status == 1);
        const int line = line_with(read(folder / "scale.cu"), "// fault");
        CHECK_HAS(wrong.errors, "scale.cu:" + std::to_string(line) + ": error: ");
        CHECK_HAS(wrong.errors, "[out-of-bounds]");
    }
};

const char* const kOpenClMain = R"(#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
extern "C" int rounded_root(int);
int main() {
    cl_context context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr, nullptr);
    int* values = new int[rounded_root(16)]{};
    clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 400, values, nullptr);
}
)";
const char* const kRoot = R"(#include <math.h>
#include <omp.h>
int rounded_root(int new) { return lround(sqrt(new)) + omp_get_thread_num(); }
)";

}  // namespace

TEST_CASE("exec builds a Makefile that links with the host compiler") {
    const Project project;
    const Ran made = project({"exec", "make", "-s"});
    REQUIRE(made.status == 0);
    CHECK(made.all().empty());
    CHECK(read(project.folder / "scale.d") == "scale.o: scale.cu scale.hpp\nscale.hpp:\n");
    project.check_program({"exec", "./app"});
}

TEST_CASE("exec builds a CMake project") {
    const Project project;
    const std::string shared = GENERATE("OFF", "ON");
    REQUIRE(
        project({"exec", "cmake", "-B", "build", "-G", "Ninja", "-DBUILD_SHARED_LIBS=" + shared})
            .status == 0);
    REQUIRE(project({"exec", "cmake", "--build", "build"}).status == 0);
    project.check_program({"exec", "build/app"});

    fs::remove(project.folder / "build/app");
    const Ran outside = run({"cmake", "--build", "build"}, project.folder, {});
    CHECK(outside.status != 0);
    CHECK_HAS(outside.all(), "workbook exec");
}

TEST_CASE("exec passes on the words and the status of a command that uses no simulator") {
    const Project project;
    const Ran ran = project({"exec", "sh", "-c", R"(echo "$0" "$1"; exit 7)", "--help", "--"});
    CHECK(ran.status == 7);
    CHECK(ran.all() == "--help --\n");
    CHECK(project({"exec", "no-such-program"}).status == 2);
    CHECK(project({"exec"}).status == 2);
}

TEST_CASE("run takes several CUDA sources, with nvcc's flags") {
    const Project project;
    project.check_program({"run", "main.cpp", "count.c", "scale.cu", "factor.cu", "-O3",
                           "-arch=sm_80", "-std=c++20", "-Xcompiler", "-Wall", "-lm", "--"});
    const Ran stray = project({"run", "scale.cu", "1000"});
    CHECK(stray.status == 2);
    CHECK_HAS(stray.errors, "after --");
}

TEST_CASE("a sampled run gives the right result, and says that the check was partial") {
    const Project project;
    const Strings files = {"run", "main.cpp", "count.c", "scale.cu", "factor.cu"};
    const Ran ran = project(files + Strings{"--sample", "2", "--", "1000"});
    CHECK(ran.status == 0);
    CHECK(ran.output == "42 42\n");
    CHECK(ran.errors.ends_with("a partial check (2 of 32 blocks)\n"));
    CHECK(project(files + Strings{"--sample", "2", "--max-blocks", "2"}).status == 2);
}

TEST_CASE("an OpenCL program in C and C++ is checked, even when a script starts it") {
    const Project project;
    write(project.folder / "host.cpp", kOpenClMain);
    write(project.folder / "root.c", kRoot);
    const Ran ran = project(GENERATE(
        Strings{"run", "host.cpp", "root.c", "-std=c99", "-std=c++11", "-fopenmp", "-lm"},
        Strings{"exec", "sh", "-c",
                "cc -c root.c && c++ -g host.cpp root.o -fopenmp -lOpenCL && ./a.out; :"}));
    CHECK(ran.status == 1);
    CHECK_HAS(ran.errors, "host.cpp:7: error: ");
}
