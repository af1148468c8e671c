// What would go wrong only on a real GPU, or only on another system.
#include "tests/workbook/workspace.hpp"
#include "workbook/build/nvidia.hpp"

using namespace testing;

TEST_CASE("a block that needs too many registers is named, where nvcc can count them", "[slow]") {
    const auto nvcc = tool::find_nvcc();
    if (!nvcc) {
        WARN("SKIPPED: nvcc is not installed");
        return;
    }
    const Workspace book;
    const std::string program = read(kSource / "tests/programs/cuda/too-many-registers.cu");
    book.save("own.cu", program);
    const Ran ran = book({"run", "own.cu"}, {{"CUDACXX", *nvcc}});
    CHECK(ran.status == 1);
    CHECK_HAS(ran.errors,
              "own.cu:" + std::to_string(line_with(program, "// fault:")) + ": error: ");
    CHECK_HAS(ran.errors, "[api]");

    const std::string bounded =
        replaced(program, "void churn", "void __launch_bounds__(1024) churn");
    for (const std::string& right : {bounded, replaced(program, "<<<1, 1024>>>", "<<<2, 384>>>")}) {
        book.save("own.cu", right);
        CHECK(book({"run", "own.cu"}, {{"CUDACXX", *nvcc}}).status == 0);
    }

    const std::size_t start = program.find("__global__");
    const std::string kernel = program.substr(start, program.find("int main") - start);
    const std::string answer = kernel + replaced(solved(kCu), "    CUDA_CHECK(cudaFree(device_a));",
                                                 "    float* room;\n"
                                                 "    cudaMalloc(&room, 8192);\n"
                                                 "    cudaMemset(room, 0, 8192);\n"
                                                 "    churn<<<1, 1024>>>(room, 0);\n"
                                                 "    cudaFree(room);\n"
                                                 "    cudaFree(device_a);");
    book.save(kCu, answer);
    const Ran checked = book({"check", "5", "--api", "cuda", "--json"},
                             {{"CUDA_VISIBLE_DEVICES", ""}, {"CUDACXX", *nvcc}});
    INFO(checked.all());
    const nlohmann::json problem =
        nlohmann::json::parse(checked.output).at("results").at(0).at("problems").at(0);
    CHECK(problem.at("kind") == "api");
    CHECK(problem.at("line") == line_with(answer, "churn<<<"));
}

TEST_CASE("managed memory that would crash on WSL is told of, and the lesson passes") {
    const Workspace book;
    const std::string launch = "    launch(device_a, device_b, device_sum, n);\n";
    const std::string answer =
        "__managed__ int launches;\n" + replaced(solved(kCu), launch, launch + "    ++launches;\n");
    book.save(kCu, answer);
    const Ran ran = book.check("cuda");
    CHECK(ran.status == 0);
    CHECK_HAS(ran.all(),
              kCu + ":" + std::to_string(line_with(answer, "++launches")) + ": warning: ");
}

TEST_CASE("a part that the GPU is too old for is checked in the simulator alone", "[slow]") {
    const Workspace book;
    book.solve({kCu});
    // The simulator plays the GPU too. In that build, the part needs more than its 9.0.
    book.save("nvcc", "#!/bin/sh\nshift 3\nexec '" WORKBOOK_BINARY_DIR
                      "/lib/gpu-workbook/cudasim-c++' --cache cache -DNEEDS=120 \"$@\"\n");
    fs::permissions(book.root / "nvcc", fs::perms::owner_all);
    const std::string main = "lessons/05-vector-add/main.cpp";
    book.save(main, "#ifndef NEEDS\n#define NEEDS 90\n#endif\n" +
                        replaced(book.text(main), "    return run_lesson(", R"(
    lesson.parts.push_back(lesson.parts[0]);
    lesson.parts.back().name = "newer";
    lesson.parts.back().least_capability = NEEDS;
    return run_lesson()"));
    const Environment stand_in = {{"LD_LIBRARY_PATH", WORKBOOK_BINARY_DIR "/tests/stand-in"},
                                  {"CUDACXX", book.root / "nvcc"}};
    const std::string why = "it needs compute capability 12.0, and this device has 9.0";

    const Ran ran = book({"check", "5", "--api", "cuda", "--json"}, stand_in);
    INFO(ran.all());
    CHECK(ran.status == 0);
    const nlohmann::json whole = nlohmann::json::parse(ran.output).at("results").at(0);
    CHECK(whole.at("ran_on").size() == 2);
    REQUIRE(whole.at("not_run").size() == 1);
    CHECK(whole.at("not_run").at(0).at("what") == "the part newer on Stand-in GTX 1080 Ti");
    CHECK(whole.at("not_run").at(0).at("why") == why);

    const Ran alone = book({"check", "5", "--api", "cuda", "--", "--part", "newer"}, stand_in);
    CHECK(alone.status == 0);
    CHECK_HAS(alone.all(), "compute capability 12.0");
}
