#include <random>

#include "sim/cuda/rewrite/declarations.hpp"
#include "tests/cudasim/rewrite_properties.hpp"
#include "tests/support/simulated.hpp"

namespace {

using namespace cudasim::rewrite;

bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

std::string without_spaces(std::string text) {
    std::erase(text, ' ');
    return text;
}

std::string in_kernel(const std::string& statements) {
    return rewrite_preprocessed("__global__ void k() { " + statements + " }").text;
}

std::string mutated(std::string text, std::mt19937& random) {
    const std::vector<std::string> pieces = {"<<<",
                                             ">>>",
                                             "<",
                                             ">",
                                             "(",
                                             ")",
                                             "{",
                                             "}",
                                             "[",
                                             "]",
                                             ";",
                                             ",",
                                             "\"",
                                             "'",
                                             "R\"(",
                                             "/*",
                                             "//",
                                             "\\\n",
                                             "\n#",
                                             "::",
                                             "=",
                                             "&",
                                             "__shared__ ",
                                             "__device__ ",
                                             "__global__ ",
                                             "extern ",
                                             "static ",
                                             "operator",
                                             "template",
                                             "\n# 3 \"x\" 1 3\n",
                                             "\n# 9 \"y\" 2\n"};
    for (unsigned edits = 1 + random() % 6; edits > 0; --edits) {
        const std::size_t at = random() % (text.size() + 1);
        switch (random() % 4) {
            case 0: text.erase(at, random() % 24); break;
            case 1:
                text.insert(at, text.substr(random() % (text.size() + 1), random() % 40));
                break;
            default: text.insert(at, pieces[random() % pieces.size()]);
        }
    }
    return text;
}

}  // namespace

TEST_CASE("every spelling of a launch becomes a call") {
    const auto [source, callee, configuration] =
        GENERATE(table<std::string, std::string, std::string>({
            {"k<<<1, 2>>>(x)", "k", "1,2"},
            {"k << <a, b >> > (x)", "k", "a,b"},
            {"::ns::k<T<U>, (3 > 2)><<<n >> 1, dim3(1, 2), 0, s>>>(x)", "::ns::k<T<U>,(3>2)>",
             "n>>1,dim3(1,2),0,s"},
            {"table[i]<<<1, N<M<2>>>>>(x)", "table[i]", "1,N<M<2>>"},
            {"(*p)<<<1, 1>>>(x)", "(*p)", "1,1"},
            {"self->kernel<<<1, 1>>>(x)", "self->kernel", "1,1"},
        }));
    CHECK(without_spaces(rewrite_launches_only("if (c) " + source + ";")) ==
          "if(c)(::cudasim::Configuration(" + configuration + ")," + callee + "(x));");
}

TEST_CASE("what only looks like a launch is left alone") {
    const std::string source =
        GENERATE("puts(\"k<<<1, 1>>>()\");", "// k<<<1, 1>>>()\n", "R\"x(\" k<<<1, 1>>>() )x\"",
                 "friend S& operator<<<T>(S&, A<B<C<T>>>(x));", "1'000 /* k<<<1,1>>>() */");
    CHECK(rewrite_launches_only(source) == source);
}

TEST_CASE("qualified functions are told from qualified variables") {
    const Tokens tokens(
        "__device__ float (*table[2])(float) = {f, g}; __constant__ Pair<int, int> a, b[2];"
        "template <class T> __host__ __device__ T operator()(T x) const { return x; }"
        "__global__ void __launch_bounds__(64) k(int* p); auto l = [] __device__ { };"
        "__device__ S() : x{1}, y(2) { }");
    const Declarations found = find_declarations(tokens);
    REQUIRE(found.variables.size() == 2);
    CHECK(tokens.is(found.variables[0].declarators.at(0).name, "table"));
    CHECK(tokens.is(found.variables[1].declarators.at(1).name, "b"));
    REQUIRE(found.functions.size() == 4);
    CHECK(found.functions[0].is_host_too);
    CHECK(found.functions[1].is_kernel);
    CHECK(tokens.is(found.functions[1].name, "k"));
    CHECK(found.functions[1].body == none);
    CHECK(found.functions[2].name == none);
    CHECK(tokens.is(found.functions[3].body - 1, ")"));
}

TEST_CASE("a local is watched if it is an array, or is read before it is set") {
    for (const char* watched : {"float a[4];", "const int a[] = {1, 2};", "float s; s += 1;",
                                "int m; if (x > m) m = x;"}) {
        INFO(watched);
        CHECK(contains(in_kernel(watched), "::cudasim::Local<"));
    }
    for (const char* left :
         {"float s; s = 1;", "int v; v = __shfl_sync(m, w, 0);", "int v; f(&v);", "a[i] = 1;",
          "x *= a[i];", "return a[i];", "const auto [a, b] = f();", "constexpr int a[] = {1};",
          "struct S { int a[2]; };", "goto end; int a[2]; end:;",
          "switch (c) { case 0: f(); int a[2]; case 1:; }"}) {
        INFO(left);
        CHECK(!contains(in_kernel(left), "::cudasim::Local<"));
    }
}

TEST_CASE("system headers are not rewritten") {
    const std::string text =
        "# 1 \"/usr/include/s.h\" 1 3\nint f() { asm(\"nop\"); cudaGraph_t g; }\n# 2 \"a.cu\" 2\n";
    CHECK(rewrite_preprocessed(text).text == text);
}

TEST_CASE("what is not modelled or was removed is named with its line") {
    const auto [source, words] = GENERATE(table<std::string, std::string>({
        {"__global__ void __cluster_dims__(2) k() {}", "does not model thread block clusters"},
        {"__global__ void k() { k<<<1, 1>>>(); }", "dynamic parallelism"},
        {"texture<float, 2> image;", "removed texture references"},
        {"__device__ int f() { return __ballot(1); }", "__ballot_sync"},
    }));
    const std::string message =
        rewrite_preprocessed("# 7 \"a \\\"b\\\".cu\"\n" + source).unsupported;
    CHECK(message.starts_with("a \"b\".cu:7: error: "));
    CHECK(contains(message, words));
}

TEST_CASE("mutated programs keep their lines, and never upset the rewriter") {
    std::mt19937 random(2026);
    const auto folder = std::filesystem::path(WORKBOOK_SOURCE_DIR) / "tests/programs/cuda/right";
    for (const auto& source : simulated::sources_in(folder)) {
        const std::string original = support::read_source(source);
        for (int round = 0; round < 12; ++round) {
            const std::string text = mutated(original, random);
            INFO(text);
            REQUIRE(broken_property(text).empty());
        }
    }
}
