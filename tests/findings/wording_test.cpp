#include <regex>

#include "findings/message.hpp"
#include "support/files.hpp"
#include "tests/support/catch.hpp"

namespace {

using findings::Api;
using findings::IfOne;
using findings::IfWrite;
using findings::InOpenCl;

SENTENCE(Who, {InOpenCl, "work-item {id}"}, "thread {id}");
SENTENCE(Touches, {IfWrite | IfOne, "{who} writes one byte"},
         {IfWrite, "{who} writes {count} bytes"}, "{who} reads");
ADVISED(Unset, "{name} is not set", "Write {name} = {}.");

std::string all_text_in(const std::string& folder) {
    std::string text;
    for (const auto& file : support::fs::recursive_directory_iterator(folder)) {
        if (file.is_regular_file()) text += support::read_file(file.path()).value_or("");
    }
    return text;
}

}  // namespace

TEST_CASE("the API, the access and the number choose a sentence's form") {
    const findings::Field who = {"who", kWho({{"id", 3}})};
    CHECK(word(kTouches({who, {"count", 4}})) == "thread 3 reads");
    CHECK(word(kTouches({who, {"count", 4}}, IfWrite)) == "thread 3 writes 4 bytes");
    CHECK(word(kTouches({who, {"count", 1}}, IfWrite), Api::OpenCl) ==
          "work-item 3 writes one byte");
}

TEST_CASE("a finding keeps its data, and a field's value is never read as a template") {
    const findings::Finding finding = word_finding(kUnset({{"name", "{name}"}}), {}, {}, Api::Cuda);
    CHECK(finding.message == "{name} is not set");
    CHECK(finding.advice == "Write {name} = {}.");
    CHECK(finding.sentence == "Unset");
    CHECK(finding.fields.at("name") == "{name}");
}

TEST_CASE("each sentence is used") {
    const std::string sentences = all_text_in(WORKBOOK_SOURCE_DIR "/tools/findings/sentences");
    const std::string code = all_text_in(WORKBOOK_SOURCE_DIR "/tools");
    const std::regex definition(R"(\n(?:SENTENCE|ADVISED)\(\s*(\w+))");
    std::vector<std::string> unused;
    int count = 0;
    for (std::sregex_iterator each(sentences.begin(), sentences.end(), definition), end;
         each != end; ++each, ++count) {
        if (code.find("say::k" + each->str(1)) == std::string::npos) unused.push_back(each->str(1));
    }
    CHECK(count > 100);
    CAPTURE(unused);
    CHECK(unused.empty());
}
