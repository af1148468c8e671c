// The simulator as an OpenCL platform: how it runs work-items, and what it computes.
#include <iterator>
#include <set>
#include <sstream>

#include "tests/clcheck/checked.hpp"

namespace {

using checked::holds;

/// Runs a kernel whose only argument is 64 zeros, and prints the first `shown` of them.
checked::Run run_on_zeros(const std::string& kernel, int items, int group, int shown) {
    const checked::Program program;
    program.build_main(kernel,
                       "static int zeros[64]; cl_mem out = device.buffer(256, zeros);"
                       "device.launch(" +
                           std::to_string(items) + "," + std::to_string(group) +
                           ", out);"
                           "for (int i = 0; i < " +
                           std::to_string(shown) +
                           "; ++i) printf(\"%d \", device.element(out, i));");
    return program.run();
}

std::vector<int> numbers_in(const std::string& text) {
    std::istringstream words(text);
    return {std::istream_iterator<int>(words), std::istream_iterator<int>()};
}

}  // namespace

TEST_CASE("groups run out of order, and each of them once") {
    const checked::Run run = run_on_zeros(
        "kernel void f(global int* out) { out[atomic_inc(&out[63])] = get_group_id(0); }", 16, 1,
        16);
    const std::vector<int> order = numbers_in(run.output);
    CHECK(run.text().empty());
    CHECK(std::set(order.begin(), order.end()).size() == 16);
    CHECK(!std::is_sorted(order.begin(), order.end()));
}

TEST_CASE("work-items interleave, so a plain += loses updates and a swap can fail") {
    checked::Run run = run_on_zeros("kernel void f(global int* out) { *out += 1; }", 64, 64, 1);
    CHECK(holds(run.text(), "[race]"));
    CHECK(numbers_in(run.output).at(0) < 64);

    run = run_on_zeros(R"(kernel void f(global int* out) {
        for (int seen = *out, was; (was = atomic_cmpxchg(out, seen, seen + 1)) != seen; seen = was)
            atomic_inc(&out[1]);
    })",
                       64, 64, 2);
    CHECK(run.text().empty());
    CHECK(numbers_in(run.output).at(0) == 64);
    CHECK(numbers_in(run.output).at(1) > 0);
}

TEST_CASE("a work-item may wait for a later one of its group") {
    const checked::Run run = run_on_zeros(R"(kernel void f(global int* out) {
        if (get_local_id(0) == 63) atomic_xchg(out, 5);
        if (get_local_id(0) == 0) while (atomic_or(out, 0) == 0) {}
    })",
                                          64, 64, 1);
    CHECK(run.text().empty());
    CHECK(run.output == "5 ");
}

TEST_CASE("a copy that no one waits for is named") {
    const checked::Run run = run_on_zeros(R"(kernel void f(global int* out) {
        local int tile[8];
        async_work_group_copy(tile, out, 8, 0);
    })",
                                          8, 8, 0);
    CHECK(holds(run.text(), "wait_group_events"));
}

TEST_CASE("built-in functions give the specification's values") {
    const std::vector<std::string> facts = {
        "all(min((int4)(1, 9, 3, 7), 5) == (int4)(1, 5, 3, 5))",
        "all(clamp((float2)(-1, 2), 0.0f, 1.0f) == (float2)(0, 1))",
        "all(select((int2)(1), (int2)(2), (int2)(-1, 1)) == (int2)(2, 1))",
        "all(shuffle((int4)(4, 5, 6, 7), (uint2)(3, 4)) == (int2)(7, 4))",
        "all(cross((float3)(1, 0, 0), (float3)(0, 1, 0)) == (float3)(0, 0, 1))",
        "convert_uchar_sat(300) == 255",
        "convert_int_rte(2.5f) == 2 && convert_int_rtn(-0.5f) == -1",
        "add_sat((char)100, (char)100) == 127 && mul_hi(1u << 31, 4u) == 2",
        "clz((ushort)1) == 15 && popcount(255) == 8 && rotate((uchar)129, (uchar)1) == 3",
        "sqrt(2.0) * sqrt(2.0) - 2 < 1e-15 && fma(2.0, 3.0, 1.0) == 7",
        "length((float2)(3, 4)) == 5 && dot((double2)(1, 2), (double2)(3, 4)) == 11",
        "(vstore_half(1.5f, 0, (half*)&bits), bits == 0x3e00)",
        "vload_half(0, (half*)&bits) == 1.5f",
        "(vstore3((int3)(1, 2, 3), 1, out + 50), out[55] == 3 && out[56] == 0)",
        "isnan(nan(0u)) == 1 && isinf((float2)(INFINITY)).x == -1",
    };
    std::string kernel = "kernel void f(global int* out) { ushort bits;";
    for (std::size_t i = 0; i < facts.size(); ++i) {
        kernel += "out[" + std::to_string(i) + "] = " + facts[i] + ";\n";
    }
    const checked::Run run = run_on_zeros(kernel + "}", 1, 1, static_cast<int>(facts.size()));
    CHECK(run.text().empty());
    CHECK(numbers_in(run.output) == std::vector<int>(facts.size(), 1));
}

TEST_CASE("a kernel prints, and a division by zero does not stop it") {
    const checked::Run run = run_on_zeros(R"(kernel void f(global int* out) {
        out[1] = 7 / out[0] + INT_MIN % (out[0] - 1);
        printf("%v2hld %.1f %s|", (int2)(1, 2), 0.5f, "ok");
    })",
                                          1, 1, 1);
    CHECK(run.text().empty());
    CHECK(run.output == "1,2 0.5 ok|0 ");
}

TEST_CASE("programs are linked from parts, and come back from binaries") {
    const checked::Program program;
    program.write("main.cpp", R"text(#include "device.hpp"
int main() {
    Device device;
    const char* sources[] = {"int seven(void) { return 7; }",
                             "int seven(void); kernel void f(global int* out) { *out = seven(); }"};
    cl_program parts[2];
    for (int i = 0; i < 2; ++i) {
        parts[i] = clCreateProgramWithSource(device.context, 1, &sources[i], nullptr, nullptr);
        clCompileProgram(parts[i], 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr);
    }
    cl_program linked = clLinkProgram(device.context, 0, nullptr, "", 2, parts, nullptr, nullptr, nullptr);
    static unsigned char room[100000];
    const unsigned char* binary = room;
    size_t size = 0;
    clGetProgramInfo(linked, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
    clGetProgramInfo(linked, CL_PROGRAM_BINARIES, sizeof binary, &binary, nullptr);
    for (cl_program used : {parts[0], parts[1], linked}) clReleaseProgram(used);
    device.program = clCreateProgramWithBinary(device.context, 1, &device.id, &size, &binary, nullptr, nullptr);
    clBuildProgram(device.program, 0, nullptr, "", nullptr, nullptr);
    device.choose("f");
    cl_mem out = device.buffer(4);
    device.launch(1, 1, out);
    printf("%d", device.element(out, 0));
})text");
    program.build("main.cpp", "-includeinitializer_list");
    const checked::Run run = program.run();
    CHECK(run.text().empty());
    CHECK(run.output == "7");
}

TEST_CASE("a call that is not modelled is named") {
    const checked::Program program;
    program.write("main.cpp", R"(#include "device.hpp"
extern "C" void* clSVMAlloc(cl_context, cl_bitfield, size_t, cl_uint);
int main() {
    Device device;
    return clSVMAlloc(device.context, 0, 64, 0) != nullptr;
})");
    program.build("main.cpp");
    const checked::Run run = program.run();
    CHECK(holds(run.report.unsupported, "clSVMAlloc"));
    CHECK(run.report.findings.empty());
    CHECK(run.succeeded());
}

TEST_CASE("the loader finds the platform without clcheck, and its name can be set") {
    const checked::Program program;
    program.build_main("kernel void f(global int* out) { out[1] = 1; }", R"(
        cl_platform_id platform; char name[99];
        clGetPlatformIDs(1, &platform, nullptr);
        clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, nullptr);
        printf("%s", name);
        device.launch(1, 1, device.buffer(4));)");
    const checked::Run run =
        program.run({{"OCL_ICD_VENDORS", WORKBOOK_TOOLS_DIR "/libclsim.so"}}, "env");
    CHECK(run.output == "GPU Workbook simulator");
    CHECK(holds(run.text(), "[out-of-bounds]"));
    CHECK(program.run({{"WORKBOOK_PLATFORM_NAME", "Other"}, {"WORKBOOK_OCLGRIND", "/nowhere"}})
              .output == "Other");
}

TEST_CASE("runs share compiled kernels, and still name their lines") {
    const checked::Program program;
    program.build(checked::kPrograms + "/private-array-overrun.cpp");
    const std::filesystem::path cache = program.folder + "/cache";
    const auto files_in_cache = [&] {
        return std::distance(std::filesystem::directory_iterator(cache), {});
    };
    const std::string first = program.run({{"WORKBOOK_KERNEL_CACHE", cache}}).text();
    CHECK(holds(first, "[out-of-bounds]"));
    CHECK(files_in_cache() == 2);
    CHECK(program.run({{"WORKBOOK_KERNEL_CACHE", cache}}).text() == first);
    CHECK(files_in_cache() == 2);

    program.build_main("#include \"value.h\"\nkernel void f() { printf(VALUE); }",
                       "device.launch(1, 1);");
    for (const std::string value : {"old", "new"}) {
        program.write("value.h", "#define VALUE \"" + value + "\"\n");
        CHECK(program.run({{"WORKBOOK_KERNEL_CACHE", cache}}).output == value);
    }
}
