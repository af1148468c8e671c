// `reset --blank`.
#include "tests/workbook/workspace.hpp"

using namespace testing;

TEST_CASE("a blank has the task, the includes and the signatures, and no other code") {
    const Workspace book("book", {"12-dot-product"});
    REQUIRE(book({"reset", "12", "--blank"}).status == 0);
    const std::string cuda = book.text("lessons/12-dot-product/dot_product.cu");
    CHECK_HAS(cuda, "// The task: the dot product");
    Strings code;
    for (const std::string& line : tool::split(cuda)) {
        if (!tool::code_of(line).empty()) code.push_back(line);
    }
    CHECK(tool::join(code, "\n") == R"code(#include <algorithm>
#include "task.hpp"
__global__ void dot_blocks(const float* a, const float* b, float* partial, int n) {
}
__global__ void add_partials(const float* partial, float* result, int count) {
}
int launch_blocks(const float* a, const float* b, float* partial, int n) {
    return {};
}
void launch(const float* a, const float* b, float* partial, float* result, int n) {
}
float run(const float* a, const float* b, int n) {
    return {};
})code");
    CHECK_HAS(book.text("lessons/12-dot-product/dot_product.cl"), "__kernel void add_partials(");
    CHECK(!contains(book.text("lessons/12-dot-product/dot_product.cpp"), "setArg"));
}

TEST_CASE("undo after a blank brings back every file, the unedited ones too") {
    const Workspace book;
    book.solve({kCl});
    CHECK(book({"reset", "5", "--blank", "--api", "opencl"}).status == 0);
    CHECK(book.text(kCu) == shipped(kCu));
    CHECK(book.text(kCpp) != shipped(kCpp));
    CHECK(!contains(book({"reset", "--undo"}).output, "Your edits"));
    CHECK(book.text(kCl) == solved(kCl));
    CHECK(book.text(kCpp) == shipped(kCpp));
    CHECK(book({"reset", "5", "--blank", "--undo"}).status == 2);
}

TEST_CASE("an answer that is written in a blank passes") {
    const Workspace book;
    book({"reset", "5", "--blank"});
    CHECK(book.verdict("cuda").at("to_do").size() == 3);
    std::string text = book.text(kCu);
    for (const auto& [task, code] :
         {std::pair("kernel add.\n",
                    "int i = blockIdx.x * 128 + threadIdx.x; if (i < n) sum[i] = a[i] + b[i];"),
          {"function launch.\n", "add<<<n / 128 + 1, 128>>>(a, b, sum, n);"},
          {"function run.\n", R"(if (n == 0) return;
              float* all;
              cudaMalloc(&all, 12 * n);
              cudaMemcpy(all, a, 4 * n, cudaMemcpyHostToDevice);
              cudaMemcpy(all + n, b, 4 * n, cudaMemcpyHostToDevice);
              launch(all, all + n, all + 2 * n, n);
              cudaMemcpy(sum, all + 2 * n, 4 * n, cudaMemcpyDeviceToHost);
              cudaFree(all);)"}}) {
        text = replaced(text, task, task + std::string(code));
    }
    book.save(kCu, text);
    CHECK(book.verdict("cuda").at("status") == "passed");
}

TEST_CASE("each lesson's blank builds, fails, and says what to write", "[slow]") {
    for (const fs::path& folder : tool::entries_of(kSource / "solutions")) {
        const std::string lesson = folder.filename();
        INFO(lesson);
        const Workspace book("book", {lesson});
        const Ran reset = book({"reset", lesson, "--blank"});
        if (lesson == "01-setup-check") {
            CHECK(reset.status == 2);
            CHECK_HAS(reset.errors, "nothing to solve");
            continue;
        }
        const Ran ran = book({"check", lesson, "--device", "sim", "--json"});
        INFO(ran.all());
        const nlohmann::json results = nlohmann::json::parse(ran.output).at("results");
        CHECK(results.size() == 2);
        for (const nlohmann::json& verdict : results) {
            CHECK(verdict.at("status") == "failed");
            CHECK(verdict.at("ran_on").size() == 1);
            const std::string kind = verdict.at("problems").at(0).at("kind");
            CHECK((kind != "build" && kind != "crash"));
            const bool is_whole_program =
                contains(book.text("lessons/" + lesson + "/main.cpp"), "check_main");
            CHECK(verdict.at("to_do").size() >= (is_whole_program ? 1U : 2U));
        }
    }
}
