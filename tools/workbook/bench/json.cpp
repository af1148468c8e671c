#include "support/json.hpp"

#include "workbook/bench/results.hpp"

namespace tool {
namespace {

constexpr int kBenchSchemaVersion = 1;

Json::Value step_json(const TimedLadder& ladder, const TimedStep& step) {
    Json::Value json;
    json["name"] = step.name;
    if (!step.wrong.empty()) {
        json["wrong"] = step.wrong;
        return json;
    }
    json["seconds"] = step.seconds;
    json["quartiles"].append(step.low);
    json["quartiles"].append(step.high);
    json["rounds"] = step.rounds;
    json["of_peer"] = ladder.of_peer(step);
    if (ladder.amount > 0) json["of_limit"] = ladder.rate(step) / ladder.limit;
    if (step.of_cuda) json["of_cuda"] = *step.of_cuda;
    return json;
}

Json::Value ladder_json(const TimedLadder& ladder) {
    Json::Value json;
    json["name"] = ladder.name;
    json["size"] = ladder.size;
    json["scale"] = ladder.scale;
    json["unit"] = ladder.arithmetic ? "operations" : "bytes";
    json["amount"] = ladder.amount;
    json["limit"] = ladder.limit;
    if (ladder.roofline) json["intensity"] = ladder.roofline->intensity;
    json["peer"] = step_json(ladder, ladder.peer);
    json["steps"] = Json::arrayValue;
    for (const TimedStep& step : ladder.steps) json["steps"].append(step_json(ladder, step));
    return json;
}

}  // namespace

std::string bench_json(const std::vector<BenchResult>& results, bool mine) {
    Json::Value document;
    document["version"] = kBenchSchemaVersion;
    document["mine"] = mine;
    document["results"] = Json::arrayValue;
    for (const BenchResult& result : results) {
        Json::Value& json = document["results"].append(Json::objectValue);
        json["lesson"] = result.lesson;
        json["api"] = id_of(result.api);
        json["status"] = id_of(result.status());
        json["device"] = result.device;
        json["cpu"] = result.cpu;
        json["why"] = printable(result.problems.empty() ? result.not_run : result.problems[0].text);
        json["ladders"] = Json::arrayValue;
        json["other_sizes"] = Json::arrayValue;
        for (const TimedLadder& ladder : result.ladders)
            json[ladder.is_main() ? "ladders" : "other_sizes"].append(ladder_json(ladder));
    }
    return support::json_text(document, true);
}

}  // namespace tool
