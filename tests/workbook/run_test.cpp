// `run` around the checkers. tests/programs tries the checkers themselves.
#include "tests/workbook/terminal.hpp"
#include "tests/workbook/workspace.hpp"

using namespace testing;

namespace {

const char* const kProgram = R"(#include <cstdio>
#include <cstdlib>
#include "block.h"
__global__ void fill(int* out) { out[blockIdx.x * blockDim.x + threadIdx.x + SHIFT] = 7; }
int main(int argc, char** argv) {
    int* out;
    cudaMalloc(&out, 64 * BLOCK * sizeof(int));
    fill<<<64, BLOCK>>>(out);
    cudaDeviceSynchronize();
    printf("%s %d\n", argv[1], getchar());
    if (argv[1][0] != 'l') cudaFree(out);
    return argv[1][0] == 'x' ? 3 : 0;
}
)";

}  // namespace

TEST_CASE("run checks any CUDA file, with its flags, from any folder") {
    const Scratch folder;
    const std::string file = "my \"$程序\".cu";
    write(folder.path() / file, kProgram);
    write(folder.path() / "inc/block.h", "#define BLOCK 32\n");
    const auto run_it = [&](const Strings& words) {
        Environment outside = environment_for("");
        return run(Strings{kTool, "run", "-I", "inc", file} + words, folder.path(), outside);
    };

    const Ran right = run_it({"-DSHIFT=0", "--stats", "--", "--word"});
    CHECK(right.status == 0);
    CHECK(right.output == "--word -1\n");
    CHECK_HAS(right.errors, file + ":4:\n");
    CHECK_HAS(right.errors, "global_stores=2048");
    CHECK_HAS(right.errors, "no findings");

    const Ran wrong = run_it({"-D", "SHIFT=1", "--max-blocks", "4", "--", "a"});
    CHECK(wrong.status == 1);
    CHECK(wrong.errors.starts_with(file + ":4: error: "));
    CHECK_HAS(wrong.errors, "a partial check");

    const Ran leaky = run_it({"-DSHIFT=0", "--", "leak"});
    CHECK(leaky.status == 0);
    CHECK_HAS(leaky.errors, "0 errors, 1 warning");
    CHECK(run_it({"-DSHIFT=0", "--", "x"}).status == 1);
    CHECK(run_it({"--", "a"}).status == 1);  // SHIFT is not defined
}

TEST_CASE("run gives a program the input that is piped to it") {
    const Workspace book;
    book.save("echo.cu", "#include <cstdio>\nint main() { putchar(getchar() + 1); }\n");
    CHECK(run({"sh", "-c", R"(printf a | "$0" run echo.cu)", kTool}, book.root,
              environment_for(book.root))
              .output == "b");
}

TEST_CASE("run shows a prompt, and waits for what is typed at a terminal", "[slow]") {
    const Workspace book;
    const std::string file = GENERATE("add.cu", "add.cpp");
    book.save(file, R"(#include <cstdio>
int main(int argc, char**) {
    int a = 0, b = 0;
    printf("Enter two numbers: ");
    scanf("%d %d", &a, &b);
    printf("sum %d\n", a + b);
    for (volatile bool spins = argc > 1; spins;) continue;
}
)");
    Terminal terminal(book.root, {"run", file, "--timeout", "1"});
    terminal.wait_for("Enter two numbers: ");
    sleep(2);  // Waiting for a person is no hang.
    terminal.type("3 4\n");
    terminal.wait_for("sum 7");
    CHECK(terminal.finish() == 0);

    Terminal endless(book.root, {"run", file, "--timeout", "1", "--", "spin"});
    endless.type("3 4\n");
    endless.wait_for("[hang]");
    CHECK(endless.finish() == 1);
}

TEST_CASE("run takes a name in capitals, as Windows may spell it") {
    const Workspace book;
    book.save("src/SEVEN.H", "#define SEVEN 7\n");
    book.save("src/MAIN.CU", "#include \"SEVEN.H\"\nint main() { printf(\"%d\", SEVEN); }\n");
    CHECK(book({"run", "src/MAIN.CU"}).output == "7");
}

TEST_CASE("run says what the simulator does not model, and blames nobody") {
    const Workspace book;
    book.save("fft.cu", "#include <cufft.h>\ncufftHandle plan;\n");
    const Ran ran = book({"run", "fft.cu"});
    CHECK(ran.status == 2);
    CHECK_HAS(ran.errors, "cuFFT");
}

TEST_CASE("run checks an OpenCL program") {
    const Workspace book;
    const std::string demo = book.text("lessons/05-vector-add/demo.cpp");
    book.save("add.cpp", replaced(demo, "if (i < n) sum", "sum"));
    const Ran ran = book({"run", "add.cpp"});
    CHECK(ran.status == 1);
    CHECK_HAS(ran.errors,
              "add.cpp:" + std::to_string(line_with(demo, "if (i < n) sum")) + ": error: ");
}
