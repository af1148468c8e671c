#include "common/inputs.hpp"
#include "tests/pictures/files.hpp"

using namespace testing;

namespace {

Pixels pixels_of(const std::string& content) {
    const Scratch folder;
    write(folder.path() / "照片.png", content);
    return workbook::read_png(folder.path() / "照片.png").pixels;
}

std::string refusal_of(const fs::path& file) {
    try {
        workbook::read_png(file);
    } catch (const workbook::BadCall& error) {
        return error.what();
    }
    return "no refusal";
}

}  // namespace

TEST_CASE("every kind of PNG becomes red, green, blue and opacity") {
    CHECK(pixels_of(head(2, 1) + tail(bytes({0, 1, 2}))) == Pixels{0xFF010101, 0xFF020202});
    CHECK(pixels_of(head(2, 1, 1) + tail(bytes({0, 0x40}))) == Pixels{0xFF000000, 0xFFFFFFFF});
    CHECK(pixels_of(head(1, 1, 8, GreyAlpha) + tail(bytes({0, 1, 2}))) == Pixels{0x02010101});
    CHECK(pixels_of(head(1, 1, 8, Rgb) + tail(bytes({0, 1, 2, 3}))) == Pixels{0xFF030201});
    CHECK(pixels_of(head(1, 1, 8, Rgba) + tail(bytes({0, 1, 2, 3, 4}))) == Pixels{0x04030201});
    CHECK(pixels_of(head(1, 1, 16, Rgb) + tail(bytes({0, 1, 1, 2, 2, 3, 3}))) ==
          Pixels{0xFF030201});
    const std::string palette = chunk("PLTE", bytes({1, 2, 3, 4, 5, 6})) + chunk("tRNS", "\7");
    CHECK(pixels_of(head(2, 1, 4, Palette) + palette + tail(bytes({0, 0x10}))) ==
          Pixels{0xFF060504, 0x07030201});
    CHECK(pixels_of(head(2, 1, 8, Grey, 1) + tail(bytes({0, 1, 0, 2}))) ==
          Pixels{0xFF010101, 0xFF020202});
}

TEST_CASE("a picture may be wider than libpng's own limit of a million pixels") {
    const Scratch folder;
    const std::string file = folder.path() / "wide.png";
    const std::string pixels(3 * 1'000'001, '\x20');
    REQUIRE(workbook::write_png(file, 1'000'001, 1, pixels.data(), 3).empty());
    CHECK((workbook::read_png(file).pixels == Pixels(1'000'001, 0xFF202020)));
}

TEST_CASE("a picture that is written is read back the same") {
    const Scratch folder;
    const std::string file = folder.path() / "图.png";
    Pixels pixels(201 * 130);
    workbook::Random random(1);
    for (std::uint32_t& pixel : pixels) pixel = random.bits();
    REQUIRE(workbook::write_png(file, 201, 130, pixels.data(), 4).empty());
    const workbook::Picture picture = workbook::read_png(file);
    CHECK(picture.width == 201);
    CHECK((picture.pixels == pixels));
    CHECK_HAS(workbook::write_png(file + "/x.png", 1, 1, pixels.data(), 3), "cannot be written");
}

TEST_CASE("a bad file is refused with its name and the cause") {
    const Scratch folder;
    for (const auto& [file, says] : bad_files(folder.path())) {
        CHECK_HAS(refusal_of(file), "'" + file.string() + "' ");
        CHECK_HAS(refusal_of(file), says);
    }
}

TEST_CASE("a file cut at any byte is called truncated") {
    const Scratch folder;
    const std::string good = head(2, 1) + tail(bytes({0, 10, 20}));
    for (std::size_t size = 1; size < good.size(); ++size) {
        write(folder.path() / "cut.png", good.substr(0, size));
        CHECK_HAS(refusal_of(folder.path() / "cut.png"), "is truncated");
    }
}

TEST_CASE("exactly 256 megapixels is not too large") {
    CHECK(workbook::detail::png_head_fault(head(16000, 16000)).empty());
}
