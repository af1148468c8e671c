// From a benchmark's records to its table, chart and JSON. The times here are made up.
#include <nlohmann/json.hpp>

#include "tests/support/tool.hpp"
#include "workbook/bench/chart.hpp"
#include "workbook/bench/table.hpp"

using namespace testing;

namespace {

tool::BenchResult result_from(tool::Api api, const std::string& records) {
    tool::BenchResult result{"17-transpose", api};
    for (std::string line : tool::split(records)) {
        std::replace(line.begin(), line.end(), '|', '\t');
        tool::read_record(line, result);
    }
    return result;
}

tool::BenchResult cuda_result() {
    return result_from(tool::Api::Cuda, R"(@bench|device|Card|gpu|3e9
a learner's own printf
@bench|ladder|transpose|16384 x 16384|memory|2e9|4e12
@bench|peer|<library>|0.001|0.001|0.001|21
@bench|step|naive|0.004|0.0039|0.0041|21
@bench|wrong|padded|out[3] was never written.
@bench|step|large tiles|0.0008|0.0008|0.0008|21)");
}

tool::BenchResult opencl_result(const std::string& device, const std::string& size) {
    tool::BenchResult result =
        result_from(tool::Api::OpenCl, "@bench|device|" + device + R"(|gpu|5e7
@bench|ladder|transpose|)" + size + R"(|memory|2e9|4e12
@bench|peer|a plain loop|2|2|2|3
@bench|step|padded|0.002|0.002|0.002|21
@bench|step|large tiles|0.001|0.001|0.001|21)");
    tool::compare_twins(result, cuda_result());
    return result;
}

}  // namespace

TEST_CASE("the table gives each step's share of the peer and of the limit") {
    const tool::BenchResult result = cuda_result();
    CHECK(result.status() == tool::Status::Failed);
    CHECK(tool::ladder_table(result, result.ladders.at(0)) ==
          "  transpose, 16384 x 16384   median  spread      speed  of peer  of limit\n"
          "    naive                   4.00 ms    5.0%   500 GB/s    0.250     0.125\n"
          "    large tiles              800 us    0.0%  2500 GB/s    1.250     0.625\n"
          "    peer: <library>         1.00 ms    0.0%  2000 GB/s    1.000     0.500\n"
          "    limit: memory                            4000 GB/s\n"
          "    padded: wrong, so not timed. out[3] was never written.\n"
          "    This size fits in the device's cache, so a step can pass the limit.\n");
}

TEST_CASE("a step is held against its CUDA twin only on the same GPU and at the same size") {
    const tool::BenchResult same = opencl_result("Card (GPU, NVIDIA CUDA)", "16384 x 16384");
    CHECK(!same.ladders.at(0).steps.at(0).of_cuda);  // its twin was wrong
    const std::string table = tool::ladder_table(same, same.ladders.at(0));
    CHECK_HAS(table, "of limit  of CUDA\n");
    CHECK_HAS(table, "0.500    0.800\n");
    CHECK_HAS(table, "fits in the device's cache");
    for (const tool::BenchResult& other : {opencl_result("Card 2 (GPU, Other)", "16384 x 16384"),
                                           opencl_result("Card (GPU, NVIDIA CUDA)", "64 x 64")}) {
        CHECK(!other.ladders.at(0).steps.at(1).of_cuda);
    }
    const tool::BenchResult other = opencl_result("Card 2 (GPU, Other)", "16384 x 16384");
    CHECK(!contains(tool::ladder_table(other, other.ladders.at(0)), "cache"));
}

TEST_CASE("the JSON has the figures, and none for a wrong step") {
    const auto json = nlohmann::json::parse(tool::bench_json({cuda_result()}, true));
    CHECK(json.at("version") == 1);
    CHECK(json.at("mine") == true);
    CHECK(json.at("results").at(0).at("status") == "failed");
    const nlohmann::json& steps = json.at("results").at(0).at("ladders").at(0).at("steps");
    CHECK(steps.at(0) == R"({"name": "naive", "seconds": 0.004, "quartiles": [0.0039, 0.0041],
                             "rounds": 21, "of_peer": 0.25, "of_limit": 0.125})"_json);
    CHECK(steps.at(1) == R"({"name": "padded", "wrong": "out[3] was never written."})"_json);
}

TEST_CASE("a small or awkward size has a table, a list of its own in the JSON, and no bars") {
    const tool::BenchResult result = result_from(tool::Api::Cuda, R"(@bench|device|Card|gpu|3e6
@bench|ladder|sum|4096 floats|memory|2e9|4e12|main
@bench|peer|library|0.001|0.001|0.001|21
@bench|ladder|sum|3073 floats|memory|1e9|4e12|awkward
@bench|peer|library|0.001|0.001|0.001|21)");
    CHECK_HAS(tool::ladder_table(result, result.ladders.at(1)), "sum, 3073 floats (awkward)");
    const auto json = nlohmann::json::parse(tool::bench_json({result}, false)).at("results").at(0);
    CHECK(json.at("ladders").size() == 1);
    CHECK(json.at("other_sizes").at(0).at("size") == "3073 floats");
    CHECK(json.at("other_sizes").at(0).at("scale") == "awkward");
    CHECK(!contains(tool::bench_chart({result}), "3073"));
}

TEST_CASE("the chart's bars are as long as the speeds, with twins in one row") {
    const std::string chart = tool::bench_chart(
        {cuda_result(), opencl_result("Card (GPU, NVIDIA CUDA)", "16384 x 16384")});
    // The limit is 270 long.
    CHECK_HAS(chart, "width=\"33.8\"");
    CHECK_HAS(chart, "width=\"168.8\"");
    CHECK(chart.find(">large tiles<") == chart.rfind(">large tiles<"));
    CHECK_HAS(chart, "peer: &lt;library&gt;");
    CHECK(chart.find(">large tiles<") < chart.find(">peer: "));
}
