#include "tests/support/simulated.hpp"

namespace {

namespace fs = std::filesystem;
using support::Finished;

const char* const overrun = R"(#include "kernel.cuh"
int main() {
    int* p;
    cudaMalloc(&p, 4);
    fill<<<1, 2>>>(p);
    cudaFree(p);
}
)";
const char* const overrunning_kernel =
    "#pragma once\n__global__ void fill(int* p) { p[threadIdx.x] = 1; }\n";

/// A folder in which the driver and its programs run.
struct Workshop {
    support::TemporaryFolder folder;
    std::map<std::string, std::string> environment = {};
    std::string cache = WORKBOOK_BINARY_DIR "/tests/cudasim-cache";

    void write(const std::string& name, const std::string& text) const {
        fs::create_directories((folder.path() / name).parent_path());
        std::ofstream(folder.path() / name, std::ios::binary) << text;
    }
    support::Command command(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {WORKBOOK_TOOLS_DIR "/cudasim-c++", "--cache", cache});
        return {arguments, environment, folder.path()};
    }
    Finished drive(const std::vector<std::string>& arguments) const {
        return support::run(command(arguments));
    }
    Finished build_and_run(const std::vector<std::string>& arguments) const {
        const Finished built = drive(arguments);
        INFO(built.errors);
        REQUIRE(built.succeeded());
        return support::run({{folder.path() / "a.out"}, {}, folder.path()});
    }
};

bool says(const Finished& finished, const std::string& words) {
    UNSCOPED_INFO(finished.errors);
    return finished.errors.find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("a finding names the header as it was given, whatever the path holds") {
    const Workshop shop;
    const std::string odd = "我的 \"$HOME\" it's";
    shop.write(odd + "/main.cu", overrun);
    shop.write(odd + "/include/kernel.cuh", overrunning_kernel);
    const Finished ran = shop.build_and_run({odd + "/main.cu", "-I", odd + "/include"});
    CHECK(ran.status == 1);
    CHECK(ran.errors.starts_with(odd + "/include/kernel.cuh:2: error: thread 1 writes p[1]"));
    CHECK(says(ran, "\n" + odd + "/main.cu:4: note: "));
}

TEST_CASE("headers are decoded too") {
    const Workshop shop;
    shop.write("main.cu", std::string("#line 1 \"other/place.cu\"\n") + overrun);
    // In GBK the comment's last byte is a backslash, which would swallow the kernel.
    shop.write(
        "kernel.cuh",
        "// \xd6\xd0\xce\xc4\xd5\x5c\r\n__global__ void fill(int* p) { p[threadIdx.x] = 1; }\r\n");
    const Finished ran = shop.build_and_run({"main.cu"});
    CHECK(says(ran, "kernel.cuh:2: error: "));
    CHECK(says(ran, "other/place.cu:4: note: "));
}

TEST_CASE("compile errors are the source's, with status 1") {
    const Workshop shop;
    shop.write("main.cu", overrun);
    shop.write("kernel.cuh", "__global__ void fill(int* p) {\n    p[0] = missing;\n}\n");
    const Finished built = shop.drive({"main.cu"});
    CHECK(built.status == 1);
    CHECK(says(built, "kernel.cuh:2:"));
    CHECK(!says(built, "cudasim-"));

    shop.write("wide.cu", "int main() {\n    return 0；\n}\n");
    const Finished wide = shop.drive({"wide.cu"});
    CHECK(wide.status == 1);
    CHECK(says(wide, "wide.cu:2:"));
}

TEST_CASE("what nvcc would refuse leaves no object file, even with warnings turned off") {
    const Workshop shop;
    shop.write("main.cu", GENERATE("\n__global__ void k(int n) { __shared__ int tile[n]; }\n",
                                   "\nvoid k(int* p) { p[threadIdx.x] = 1; }\n"));
    const Finished built = shop.drive({"-c", "-w", "main.cu"});
    CHECK(built.status == 1);
    CHECK(built.errors.starts_with("main.cu:2: error: "));
    CHECK(!fs::exists(shop.folder.path() / "main.o"));
}

TEST_CASE("a feature that is not modelled gets one message, at the line that uses it") {
    const Workshop shop;
    const std::string file = GENERATE("main.cu", "main.cpp");
    shop.write(file, R"(#include <cuda.h>
#include <cuda_gl_interop.h>
#include <cufft.h>
int cufftOfMyOwn;
#ifdef USE
void plan(cufftHandle* made) { cufftPlan1d(made, 8, CUFFT_C2C, 1); }
#endif
)");
    CHECK(shop.drive({"-c", file}).succeeded());
    const Finished built = shop.drive({"-c", "-DUSE", file});
    CHECK(built.status == 2);
    CHECK(built.errors.starts_with(file + ":6: error: the simulator does not model cuFFT"));
    CHECK(std::count(built.errors.begin(), built.errors.end(), '\n') == 2);
}

TEST_CASE("the part of a library that is not modelled is refused by name") {
    const Workshop shop;
    const auto [header, name, library] = GENERATE(table<std::string, std::string, std::string>({
        {"cublas_v2.h", "cublasStrsm", "this part of cuBLAS"},
        {"cublas.h", "cublasInit", "the legacy API of cuBLAS"},
        {"curand.h", "curandGeneratePoisson", "this part of cuRAND"},
    }));
    shop.write("main.cpp", "#include <" + header + ">\nint main() { " + name + "(); }\n");
    const Finished built = shop.drive({"-c", "main.cpp"});
    CHECK(built.status == 2);
    CHECK(built.errors.starts_with("main.cpp:2: error: the simulator does not model " + library));
}

TEST_CASE("a misspelled name, or one whose header is not included, is a compile error") {
    const Workshop shop;
    shop.write("main.cu", "cufftHandle plan;\nint main() { cudaDeviceSynchronise(); }\n");
    CHECK(shop.drive({"-c", "main.cu"}).status == 1);
}

TEST_CASE("a bad call names its cause, with status 2") {
    Workshop shop;
    shop.write("main.cu", "int main() {}\n");
    const auto [arguments, words] = GENERATE(table<std::vector<std::string>, std::string>({
        {std::vector<std::string>{}, "no input files"},
        {std::vector<std::string>{"absent.cu"}, "absent.cu"},
        {std::vector<std::string>{"main.cu", "--fast"}, "unknown option --fast"},
        {std::vector<std::string>{"main.cu", "-o"}, "-o needs a value"},
        {std::vector<std::string>{"main.cu", "-o", "main.cu"}, "overwrite"},
        {std::vector<std::string>{"notes.txt"}, "notes.txt is not"},
    }));
    const Finished built = shop.drive(arguments);
    CHECK(built.status == 2);
    CHECK(says(built, words));
}

TEST_CASE("a missing wait is named from plain C++, with the line that queued the work") {
    const Workshop shop;
    shop.write("task.hpp", "void run(int* pinned);\n");
    shop.write("harness.cpp", R"(#include <cuda_runtime.h>
#include "task.hpp"
int main() {
    int* pinned;
    cudaMallocHost(&pinned, sizeof(int));
    run(pinned);
    int result;
    memcpy(&result, pinned, sizeof result);
}
)");
    shop.write("run.cu", R"(#include "task.hpp"
__device__ int answer = 42;
void run(int* pinned) { cudaMemcpyFromSymbolAsync(pinned, answer, sizeof answer); }
)");
    REQUIRE(shop.drive({"-c", "harness.cpp", "-MD", "-MF", "harness.d"}).succeeded());
    CHECK(support::read_source(shop.folder.path() / "harness.d") ==
          "harness.o: harness.cpp task.hpp\n");
    const Finished ran = shop.build_and_run({"harness.o", "run.cu"});
    CHECK(ran.errors.starts_with("harness.cpp:8: error: the host reads "));
    CHECK(says(ran, "[unsynchronized]"));
    CHECK(says(ran, "run.cu:3: note: queued here"));
}

TEST_CASE("builds share a new cache, and do without one that cannot be written") {
    Workshop shop;
    shop.write("main.cu", "int main() {}\n");
    shop.cache = shop.folder.path() / "cache";
    for (const Finished& built : support::run_all({shop.command({"-c", "main.cu", "-o", "a.o"}),
                                                   shop.command({"-c", "main.cu", "-ob.o"})})) {
        CHECK(built.succeeded());
    }
    CHECK(std::distance(fs::directory_iterator(shop.cache), fs::directory_iterator()) == 1);
    shop.cache = shop.folder.path() / "main.cu/cache";
    CHECK(shop.build_and_run({"main.cu"}).succeeded());
}

TEST_CASE("rewriting alone keeps comments and directives") {
    const Workshop shop;
    shop.write("main.cu", "#include <vector>\nvoid f() { k<<<1, 2>>>(); }  // why\n");
    CHECK(shop.drive({"--rewrite-only", "main.cu"}).output ==
          "#include <vector>\nvoid f() { (::cudasim::Configuration(1, 2), k()); }  // why\n");
}

TEST_CASE("the flags -g and -G let a debugger see a kernel's variables") {
    const Workshop shop;
    shop.write("a.cu", "__global__ void k(int* p) { int only_a_local = 1; *p = only_a_local; }\n");
    for (const std::string option : {"-g", "-G", "-lineinfo"}) {
        INFO(option);
        REQUIRE(shop.drive({option, "-c", "a.cu"}).succeeded());
        const Finished names =
            support::run({{"readelf", "-p.debug_str", "a.o"}, {}, shop.folder.path()});
        REQUIRE(names.succeeded());
        CHECK((names.output.find("only_a_local") != std::string::npos) == (option != "-lineinfo"));
    }
}

TEST_CASE("a header that the installed Thrust lacks is named, even beside a project's own copy") {
    const Workshop shop;
    shop.write("own/thrust/version.h", "#error the project's copy was read\n");
    shop.write("main.cu", "\n#include <thrust/no_such_thing.h>\nint main() {}\n");
    const Finished built = shop.drive({"main.cu", "-I", "own"});
    CHECK(built.status == 2);
    CHECK(says(built, "main.cu:2: error: the installed version of Thrust has no header"));
}

TEST_CASE("a lambda or function object of the host is refused in Thrust's kernels", "[slow]") {
    const Workshop shop;
    shop.write("main.cu", R"(#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#if WITH_LAMBDA
void visit(int* p) { thrust::for_each(thrust::device, p, p + 1, [](int& x) { x = 1; }); }
#else
struct Set { void operator()(int& x) const { x = 1; } };
void visit(int* p) { thrust::for_each(thrust::device, p, p + 1, Set()); }
#endif
void on_host(int* p) { thrust::for_each(thrust::host, p, p + 1, [](int& x) { x = 1; }); }
)");
    for (const auto& [macro, line] :
         {std::pair("-DWITH_LAMBDA=1", "4"), {"-DWITH_LAMBDA=0", "6"}}) {
        const Finished built = shop.drive({"-c", macro, "main.cu"});
        CHECK(built.status == 1);
        CHECK(says(built, "main.cu:" + std::string(line) + ": error: a kernel of Thrust or CUB"));
        CHECK(!says(built, "main.cu:9"));
    }
}
