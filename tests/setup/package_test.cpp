#include "tests/setup/checkout.hpp"

using namespace testing;

TEST_CASE("a lesson runs from the package, with the checkout gone", "[slow]") {
    const Scratch home;
    const std::string settings = WORKBOOK_BINARY_DIR "/CPackConfig.cmake";
    const Ran packed = run({"cpack", "--config", settings, "-B", home.path()}, home.path());
    INFO(packed.all());
    REQUIRE(packed.status == 0);
    REQUIRE(run({"sh", "-c", "dpkg-deb -x gpu-workbook_*.deb root && rm -r _CPack_Packages"},
                home.path())
                .status == 0);
    CHECK_HAS(run({"sh", "-c", "dpkg-deb -f gpu-workbook_*.deb Depends"}, home.path()).output,
              "libuv1");

    const std::string script =
        "workbook init book; cd book; workbook check 5 --solution; workbook check 5 || echo status "
        "$?";
    // The checkout cannot be deleted under the other tests, so every use of a file is traced.
    const Ran ran =
        run({"strace", "-f", "-qq", "-e", "trace=%file", "-o", "trace", "sh", "-ec", script},
            home.path(),
            {{"PATH", home.path().string() + "/root/usr/bin:" + tool::environment("PATH")},
             {"WORKBOOK_ROOT", ""},
             {"WORKBOOK_CACHE", ""},
             {"OLDPWD", "/"},
             {"PWD", home.path()},
             {"WORKBOOK_TIMEOUT", "120"}});
    CHECK_HAS(ran.all(), "05-vector-add CUDA: passed on the CUDA simulator");
    CHECK_HAS(ran.all(), "05-vector-add OpenCL: passed on the OpenCL simulator and on ");
    CHECK_FALSE(contains(ran.all(), "demands"));
    CHECK_HAS(ran.output, "status 1");
    for (const std::string& call : tool::split(read(home.path() / "trace"))) {
        if (contains(call, kSource.string() + "/") || contains(call, WORKBOOK_BINARY_DIR))
            FAIL("it used the checkout: " << call);
    }
}
