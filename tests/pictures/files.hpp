// PNG files of any kind, put together byte by byte.
#pragma once

#include <zlib.h>

#include <string>
#include <utility>
#include <vector>

#include "common/png.hpp"
#include "common/png_reader.hpp"
#include "tests/support/tool.hpp"

namespace testing {

using Pixels = std::vector<std::uint32_t>;

enum ColourType : std::uint8_t { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, Rgba = 6 };

inline std::string bytes(std::initializer_list<unsigned> values) {
    return {values.begin(), values.end()};
}

inline std::string word(unsigned value) {
    return bytes({value >> 24, value >> 16, value >> 8, value});
}

inline std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return word(data.size()) + body +
           word(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

inline std::string head(unsigned width, unsigned height, unsigned bits = 8, unsigned type = Grey,
                        unsigned interlaced = 0) {
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR", word(width) + word(height) + bytes({bits, type, 0, 0, interlaced}));
}

/// The rest of a file. Each row of `rows` starts with its filter, 0.
inline std::string tail(const std::string& rows) {
    uLongf size = compressBound(rows.size());
    std::string stream(size, '\0');
    // Not compressed, so that a test can find a pixel in the file.
    REQUIRE(compress2(reinterpret_cast<Bytef*>(stream.data()), &size,
                      reinterpret_cast<const Bytef*>(rows.data()), rows.size(),
                      Z_NO_COMPRESSION) == Z_OK);
    return chunk("IDAT", stream.substr(0, size)) + chunk("IEND", "");
}

/// Fills `folder` with things that are not usable pictures. Returns each with what must be said.
inline std::vector<std::pair<fs::path, std::string>> bad_files(const fs::path& folder) {
    const std::string good = head(2, 1) + tail(bytes({0, 10, 20}));
    std::string damaged = good;
    damaged[49] ^= 1;  // a pixel
    std::string wrong_checksum = good;
    wrong_checksum[good.size() - 13] ^= 1;  // that of the pixels' chunk
    const std::vector<std::pair<std::string, std::string>> contents = {
        {"", "is empty"},
        {"Some words, and enough of them to fill a header.", "is not a PNG file"},
        {"\xFF\xD8\xFF\xE0", "is a JPEG file"},
        {good.substr(0, 20), "is truncated"},
        {good.substr(0, 50), "is truncated"},
        {damaged, "is broken"},
        {wrong_checksum, "CRC error"},
        {good.substr(0, 8) + good.substr(33), "has no header"},
        {head(0, 1) + tail(bytes({0})), "cannot be decoded"},
        {head(2, 9) + tail(bytes({0, 10, 20})), "cannot be decoded"},
        {head(2, 1) + chunk("IDAT", "no zlib here") + chunk("IEND", ""), "cannot be decoded"},
        {head(16001, 16000), "16001 by 16000 pixels is over the limit of 256 megapixels"},
        {head(65536, 65536), "over the limit"},  // 0 pixels, in 32 bits
    };
    std::vector<std::pair<fs::path, std::string>> files = {{folder / "没有.png", "does not exist"},
                                                           {folder, "is a folder"}};
    for (const auto& [content, says] : contents) {
        files.emplace_back(folder / (std::to_string(files.size()) + ".png"), says);
        write(files.back().first, content);
    }
    return files;
}

}  // namespace testing
