#include "support/source_text.hpp"

// conda's iconv.h is GNU libiconv's, which renames the functions. These undo that, so that every
// program that links this file uses the C library's, and needs no further library.
#define libiconv_open iconv_open
#define libiconv iconv
#define libiconv_close iconv_close
#include <iconv.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace support {
namespace {

constexpr std::size_t kLargestSource = std::size_t{1} << 20;

struct Converted {
    std::string text;
    bool clean = true;  // false if some bytes had to be replaced
};

Converted to_utf8(std::string_view bytes, const char* encoding, std::size_t unit = 1) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    const bool available = converter != reinterpret_cast<iconv_t>(-1);
    Converted result{std::string(bytes.size() * 3, '\0')};
    char* in = const_cast<char*>(bytes.data());
    char* out = result.text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = result.text.size();
    while (in_left > 0) {
        if (available) iconv(converter, &in, &in_left, &out, &out_left);
        if (in_left == 0) break;
        const bool ascii = unit == 1 && static_cast<unsigned char>(*in) < 0x80;
        const std::string_view stand_in = ascii ? std::string_view(in, 1) : "\uFFFD";
        out = std::copy(stand_in.begin(), stand_in.end(), out);
        out_left -= stand_in.size();
        const std::size_t skipped = std::min(unit, in_left);
        in += skipped;
        in_left -= skipped;
        result.clean = result.clean && ascii;
    }
    if (available) iconv_close(converter);
    result.text.resize(result.text.size() - out_left);
    return result;
}

// Source code is mostly ASCII, so UTF-16 shows as a zero in every other byte even with no BOM.
const char* utf16_kind(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
    if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
    std::size_t even = 0;
    std::size_t odd = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) (i % 2 == 0 ? even : odd) += bytes[i] == 0;
    if (odd > bytes.size() / 4 && even < odd / 4) return "UTF-16LE";
    if (even > bytes.size() / 4 && odd < even / 4) return "UTF-16BE";
    return nullptr;
}

// Most byte pairs are valid in both encodings, but each keeps its everyday characters in ranges
// of its own.
const char* chinese_encoding(std::string_view bytes) {
    int gbk = 0;
    int big5 = 0;
    for (std::size_t i = 0; i + 1 < bytes.size(); ++i) {
        const auto lead = static_cast<unsigned char>(bytes[i]);
        if (lead < 0x81) continue;
        const auto trail = static_cast<unsigned char>(bytes[++i]);
        gbk += trail >= 0xA1 && ((lead >= 0xA1 && lead <= 0xA3) || (lead >= 0xB0 && lead <= 0xD7));
        big5 += lead >= 0xA1 && lead <= 0xC6;
    }
    return big5 > gbk && to_utf8(bytes, "BIG5").clean ? "BIG5" : "GBK";
}

// Line by line, since text pasted from elsewhere leaves files with two encodings.
std::string from_chinese(std::string_view bytes) {
    const char* encoding = chinese_encoding(bytes);
    std::string text;
    while (!bytes.empty()) {
        const std::size_t end = std::min(bytes.find_first_of("\r\n"), bytes.size() - 1);
        const std::string_view line = bytes.substr(0, end + 1);
        const bool keep = line.find('\\') == std::string_view::npos && to_utf8(line, "UTF-8").clean;
        text += keep ? std::string(line) : to_utf8(line, encoding).text;
        bytes.remove_prefix(line.size());
    }
    return text;
}

}  // namespace

std::string decode_source(std::string_view bytes) {
    constexpr std::string_view kBom = "\uFEFF";
    std::string widened;
    if (const char* encoding = utf16_kind(bytes)) {
        widened = to_utf8(bytes, encoding, 2).text;
        bytes = widened;
    }
    while (bytes.starts_with(kBom)) bytes.remove_prefix(kBom.size());
    if (bytes.ends_with('\x1A')) bytes.remove_suffix(1);  // DOS's end-of-file mark
    const std::string utf8 =
        to_utf8(bytes, "UTF-8").clean ? std::string(bytes) : from_chinese(bytes);

    std::string text;
    text.reserve(utf8.size() + 1);
    for (std::size_t i = 0; i < utf8.size(); ++i) {
        if (utf8[i] != '\r') {
            text += utf8[i];
        } else if (i + 1 == utf8.size() || utf8[i + 1] != '\n') {
            text += '\n';
        }
    }
    if (!text.ends_with('\n')) text += '\n';
    return text;
}

std::string read_source(const std::string& file) {
    struct stat status {};
    const auto cannot_read = [&file] {
        return BadSource("cannot read " + file + ": " + std::strerror(errno));
    };
    if (stat(file.c_str(), &status) != 0) throw cannot_read();
    if (!S_ISREG(status.st_mode)) throw BadSource(file + " is not a file");
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size > kLargestSource) {
        throw BadSource(file + " has " + std::to_string(size) +
                        " bytes, and a source file may have at most 1 MB");
    }
    std::FILE* stream = std::fopen(file.c_str(), "rbe");
    if (stream == nullptr) throw cannot_read();
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, size, stream));
    std::fclose(stream);

    std::string text = decode_source(bytes);
    if (text.find('\0') != std::string::npos) throw BadSource(file + " is not a text file");
    return text;
}

std::string line_directive(const std::string& file) {
    std::string line = "#line 1 \"";
    for (const char c : file) {
        if (c == '"' || c == '\\' || c == '\n') line += '\\';
        line += c == '\n' ? 'n' : c;
    }
    return line + "\"\n";
}

}  // namespace support
