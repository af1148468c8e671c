// The `trace` command, by the data that it puts in the page. tests/browser operates the page.
#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "tests/workbook/workspace.hpp"

using namespace testing;

namespace {

using nlohmann::json;

constexpr std::size_t kLargestPage = 5'000'000;

json data_in(const std::string& page) {
    const std::string opening = R"(type="application/json">)";
    const std::size_t start = page.find(opening) + opening.size();
    return json::parse(page.substr(start, page.find("</script>", start) - start));
}

/// Traces one file in a folder of its own, outside any workspace.
struct Traced {
    Traced(const std::string& name, const std::string& text) : file(name) {
        write(folder.path() / file, text);
    }

    Ran operator()(const Strings& words = {}) const {
        return run(Strings{kTool, "trace", file} + words, folder.path(), environment_for(""));
    }
    std::string page() const {
        return read(folder.path() / fs::path(file).replace_extension(".trace.html"));
    }
    json data() const { return data_in(page()); }

    Scratch folder;
    std::string file;
};

/// The numbers of each mark: step, address, size, and for each party its block and thread first.
std::vector<std::vector<long>> marks_in(const json& recording) {
    std::vector<std::vector<long>> marks;
    std::istringstream all(recording["marks"].get<std::string>());
    for (std::string mark; std::getline(all, mark, ';');) {
        std::istringstream numbers(mark.substr(mark.find(' ')));
        marks.emplace_back(std::istream_iterator<long>(numbers), std::istream_iterator<long>());
    }
    return marks;
}
enum MarkField { MarkBlock = 3, MarkThread = 4, MarkRivalBlock = 7 };

std::string sample(const std::string& name) { return read(kSource / "tests/programs" / name); }

// The second launch writes out of bounds in block 123, or in the one that the input names.
const char* const kTwoLaunches = R"(#include <cstdio>
__global__ void clear(int* values) {
    if (threadIdx.x < 16) atomicExch(&values[threadIdx.x], 0);
    __syncthreads();
    if (threadIdx.x >= 16) values[threadIdx.x] = 0;
}
__global__ void fill(int* values, int stray) {
    const int block = blockIdx.y * gridDim.x + blockIdx.x;
    values[block == stray && threadIdx.x == 5 ? -1 : block * 32 + (int)threadIdx.x] = 7;
}
int main() {
    int stray = -1;
    if (scanf("%d", &stray) != 1) stray = 123;
    int* values;
    cudaMalloc(&values, 200 * 32 * sizeof(int));
    clear<<<1, 32>>>(values);
    fill<<<dim3(20, 10), 32>>>(values, stray);
    cudaFree(values);
    puts("done");
}
)";

}  // namespace

TEST_CASE("trace draws the launch and the block with the finding, or those asked for") {
    const Traced trace("two.cu", kTwoLaunches);
    const Ran found = trace();
    CHECK(found.status == 1);
    CHECK(found.output == "done\nWrote two.trace.html: launch 2 of 2, fill.\n");
    CHECK_HAS(found.errors, "two.cu:9: error: thread 5 writes values[-1]");
    json data = trace.data();
    CHECK(data["block"] == 123);
    REQUIRE(marks_in(data["recording"]).size() == 1);
    CHECK(marks_in(data["recording"])[0][MarkThread] == 5);
    CHECK(data["recording"]["arrays"][0]["gaps"] == json::parse("[[3941, 3942]]"));

    CHECK(trace({"--block", "4,2"}).status == 1);
    CHECK(trace.data()["recording"]["blocks"][1]["number"] == 44);
    CHECK_HAS(trace({"--launch", "1"}).output, "launch 1 of 2, clear");
    CHECK(trace.data()["recording"]["arrays"][0]["gaps"] == json::parse("[[32, 6400]]"));

    // Both runs get the input.
    const Ran piped = run({"sh", "-c", R"(echo 77 | "$0" trace two.cu)", kTool},
                          trace.folder.path(), environment_for(""));
    CHECK(piped.status == 1);
    CHECK(marks_in(trace.data()["recording"]).at(0)[MarkBlock] == 77);

    const std::pair<Strings, const char*> wrong_calls[] = {
        {{"--launch", "3"}, "there is no launch 3; the last is 2"},
        {{"--block", "20"}, "no such block; its last is 19,9,0"},
        {{"--block", "1,,2"}, "--block takes X, X,Y or X,Y,Z"},
        {{"--solution"}, "are for lessons, and two.cu is a file"},
    };
    for (const auto& [words, complaint] : wrong_calls) {
        const Ran ran = trace(words);
        CHECK(ran.status == 2);
        CHECK_HAS(ran.errors, complaint);
    }
}

TEST_CASE("trace marks each row of a matrix that is loaded before its copy has ended", "[slow]") {
    const Traced trace("tensor.cu", sample("cases/tensor-cores.cu"));
    CHECK(trace({"--", "newest-group"}).status == 1);
    const json recording = trace.data()["recording"];
    CHECK(recording["marks"].get<std::string>().starts_with("unsynchronized "));
    CHECK(marks_in(recording).size() == 32);
    CHECK(recording["arrays"][1]["numbers"] == json::parse(R"({"bytes": 2, "kind": "real"})"));
    // Two copies, each with a load and a store, and two matrix loads.
    CHECK(std::ranges::count(recording["blocks"][0]["requests"].get<std::string>(), ';') == 6);
}

TEST_CASE("trace records both blocks of a race between two") {
    const bool cuda = GENERATE(true, false);
    const Traced trace(cuda ? "race.cu" : "race.cpp",
                       cuda ? R"(
__global__ void meet(int* out) { if (blockIdx.x % 500 == 100) out[threadIdx.x] = blockIdx.x; }
int main() {
    int* out;
    cudaMalloc(&out, 4 * sizeof(int));
    meet<<<1000, 4>>>(out);
    cudaFree(out);
})"
                            : R"cpp(#include "device.hpp"
                                    int main() {
                                        Device device(R"(kernel void meet(global int* out) {
        if (get_group_id(0) % 500 == 100) out[get_local_id(0)] = get_group_id(0); })");
                                        device.launch(4000, 4, device.buffer(4 * sizeof(int)));
                                    })cpp");
    CHECK(trace({"-I", kSource / "tests/programs/opencl"}).status == 1);
    const json recording = trace.data()["recording"];
    REQUIRE(recording["blocks"].size() == 4);
    CHECK(recording["blocks"][1]["number"] == 100);
    CHECK(recording["blocks"][2]["number"] == 600);
    const auto marks = marks_in(recording);
    REQUIRE(marks.size() == 4);
    CHECK(marks[0][MarkBlock] + marks[0].at(MarkRivalBlock) == 700);
}

TEST_CASE("a trace stays small, whatever the launch and the source", "[slow]") {
    // Scattered accesses, in requests of one lane, take the most room. So does a source of '<'.
    const Traced trace("large.cu", R"(#include <cstdlib>
__global__ void scatter(int* out, const int* in, int turns) {
    unsigned at = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = 0;
    for (int turn = 0; turn < turns; ++turn) sum += in[(at = at * 1664525 + 1013904223) >> 12];
    out[(blockIdx.x * blockDim.x + threadIdx.x) * 2] = sum;
}
__global__ void wait(int* out) {
    for (int turn = 0; turn < 600; ++turn) __syncthreads();
    out[-1 - (int)threadIdx.x] = 0;
}
__global__ void fill(int* out) { out[(blockIdx.x * blockDim.x + threadIdx.x) * 2] = 0; }
__global__ void all(int4* in) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    int4 last = in[i] = make_int4(-1, -2, -3, -4);
    for (int turn = 0; turn < 1000 && blockIdx.x == 0; ++turn) last = in[i];
    for (int turn = 0; turn < 4; ++turn) in[-1 - i * 4 - turn].x = last.x;
}
int main(int, char** argv) {
    int *in, *out;
    cudaMalloc(&in, 4 << 20);
    cudaMalloc(&out, 8 << 20);
    cudaMemset(in, 0, 4 << 20);
    if (argv[1][0] == 's') scatter<<<2, 1>>>(out, in, 100000);
    if (argv[1][0] == 'w') wait<<<1, 32>>>(out);
    if (argv[1][0] == 'a') all<<<64, 128>>>((int4*)in);
    if (argv[1][0] == 'f') fill<<<1024, 256>>>(out);
    cudaFree(in);
    cudaFree(out);
}
// )" + std::string(900'000, '<') + "\n");

    CHECK(trace({"--", "scatter"}).status == 0);
    CHECK(trace.page().size() < kLargestPage);
    CHECK(trace.page().size() > kLargestPage / 3);
    CHECK(trace.data()["recording"]["blocks"][0]["leftOut"] > 0);

    CHECK(trace({"--", "fill"}).status == 0);
    CHECK(trace.page().size() < kLargestPage);
    json recording = trace.data()["recording"];
    CHECK(recording["blocks"].size() == 2);
    CHECK(recording["arrays"][0]["unwritten"] == (1 << 21) - 1024 * 256);

    // A mistake is marked even where the accesses are left out.
    CHECK(trace({"--", "wait"}).status == 1);
    recording = trace.data()["recording"];
    CHECK(recording["blocks"][0]["barriersPassed"] == 600);
    CHECK(recording["blocks"][0]["leftOut"] == 32);
    CHECK(marks_in(recording).size() == 32);

    // Each of 8192 threads is marked, though the values must then give way.
    CHECK(trace({"--block", "0", "--", "all"}).status == 1);
    CHECK(trace.page().size() < kLargestPage);
    recording = trace.data()["recording"];
    std::set<std::pair<long, long>> guilty;
    for (const auto& mark : marks_in(recording)) guilty.emplace(mark[MarkBlock], mark[MarkThread]);
    CHECK(guilty.size() == 8192);
    CHECK(recording["blocks"][0]["moreValues"] == true);
}

TEST_CASE("a trace holds the source as text, in UTF-8") {
    const std::string markup = R"(</script><!--<script> /* data */ & " \x)";
    // In GBK, the second character ends in the byte of a backslash.
    const Traced trace("<b>'.cu", "// " + markup + "\r\n// \xd6\xd0\x95\x5c\r\n" +
                                      sample("cuda/samples/missing-barrier.cu"));
    CHECK(trace().status == 1);
    const json data = trace.data();
    CHECK(data["title"] == "<b>'.cu");
    CHECK(data["sources"][0]["lines"][0][1] == "// " + markup);
    CHECK(data["sources"][0]["lines"][1][1] == "// 中昞");
    CHECK(data["problems"][0]["line"] == 13);
    CHECK_FALSE(contains(trace.page(), "<!--"));
    CHECK_FALSE(contains(trace.page(), "<b>"));
}

TEST_CASE("trace writes a page when there is nothing to draw") {
    const Traced broken("broken.cu", "int main() { return missing; }\n");
    CHECK(broken().status == 1);
    CHECK(broken.data()["checked"] == false);
    CHECK(broken.data()["problems"][0]["kind"] == "build");

    const Traced idle("idle.cu", "int main() {}\n");
    const Ran ran = idle();
    CHECK(ran.status == 0);
    CHECK_HAS(ran.output, "no kernel was launched");
    CHECK(idle.data()["recording"].is_null());
}

TEST_CASE("trace replaces nothing but a page, and says what it cannot write") {
    const std::string text = "int main() { return missing; }\n";
    const Traced trace("own.cu", text);
    const fs::path& folder = trace.folder.path();
    write(folder / "other.h", text);
    fs::create_symlink("own.cu", folder / "link");
    for (const char* name : {"own.cu", "other.h", "link", "."}) {
        const Ran ran = trace({"-o", name});
        CHECK(ran.status == 2);
        CHECK_HAS(ran.errors, "exists and is not a page");
    }
    const Ran blocked = trace({"-o", "other.h/page.html"});
    CHECK(blocked.status == 2);
    CHECK_HAS(blocked.errors, "error: cannot make the folder other.h");
    CHECK(read(folder / "own.cu") == text);
    CHECK(read(folder / "other.h") == text);

    for (int time = 0; time < 2; ++time) CHECK(trace({"-o", "new/page"}).status == 1);
    CHECK(data_in(read(folder / "new/page"))["title"] == "own.cu");
}

TEST_CASE("trace draws a lesson's failing case, or else a small one") {
    const Workspace book;
    const auto drawn = [&](const std::string& name) {
        return data_in(book.text("build/trace/05-vector-add-" + name + ".html"));
    };
    const auto grid_of = [](const json& data) {
        return data["launches"][data["launch"].get<int>() - 1]["grid"][0];
    };
    const auto gaps_in_sum = [](const json& data) {
        std::map<std::string, json> gaps;
        for (const json& array : data["recording"]["arrays"]) gaps[array["name"]] = array["gaps"];
        return gaps.at("sum");
    };
    book.solve({kCu, kCpp, kCl});
    CHECK(book({"trace", "5"}).status == 0);
    CHECK_HAS(drawn("cuda")["call"].dump(), R"("--part","launch","--size")");
    CHECK(gaps_in_sum(drawn("cuda")).empty());

    CHECK(book({"trace", "solutions/05-vector-add/vector_add.cu", "--", "--checked"}).status == 0);
    CHECK(grid_of(drawn("cuda-solution")) == 2);

    // A right result that misses the lesson's idea.
    book.save(kCu, replaced(replaced(solved(kCu), "if (i < n)", "for (int i = 0; i < n; ++i)"),
                            "<<<blocks, kBlock>>>", "<<<1, 1>>>"));
    CHECK(book({"trace", "5", "--api", "cuda"}).status == 1);
    CHECK(drawn("cuda")["problems"][0]["kind"] == "demand");
    CHECK(drawn("cuda")["launchCount"] == 1);
    book.solve({kCu});

    // With both APIs followed, the one that fails is drawn.
    book.save(kCl, replaced(solved(kCl), "i < n", "i < n - n / 257"));
    const Ran wrong = book({"trace", "5", "--api", "both"});
    CHECK(wrong.status == 1);
    const json data = drawn("opencl");
    CHECK_HAS(data["call"].dump(), R"("--part","launch","--size","257")");
    CHECK(gaps_in_sum(data) == json::parse("[[256, 257]]"));
    CHECK(data["sources"][0]["file"] == kCl);
}
