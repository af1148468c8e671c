#include "sim/opencl/builtins/pixels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "sim/opencl/builtins/numbers.hpp"

namespace clsim {
namespace {

struct ChannelOrder {
    cl_channel_order id;
    std::string_view stored;  ///< The channels in memory.
    std::string_view read;    ///< Which of those each of red, green, blue and alpha is, if any.
};

constexpr ChannelOrder kOrders[] = {
    {CL_R, "r", "0---"},       {CL_A, "a", "---0"},         {CL_RG, "rg", "01--"},
    {CL_RA, "ra", "0--1"},     {CL_RGBA, "rgba", "0123"},   {CL_BGRA, "bgra", "2103"},
    {CL_ARGB, "argb", "1230"}, {CL_INTENSITY, "r", "0000"}, {CL_LUMINANCE, "r", "000-"}};

struct ChannelType {
    enum Kind { Integer, Normalized, Float };
    cl_channel_type id;
    Kind kind;
    unsigned bytes;
    bool is_unsigned;

    double largest() const {
        return std::ldexp(1.0, static_cast<int>(8 * bytes - (is_unsigned ? 0 : 1))) - 1;
    }
};

constexpr ChannelType kChannelTypes[] = {{CL_UNORM_INT8, ChannelType::Normalized, 1, true},
                                         {CL_UNORM_INT16, ChannelType::Normalized, 2, true},
                                         {CL_SNORM_INT8, ChannelType::Normalized, 1, false},
                                         {CL_SNORM_INT16, ChannelType::Normalized, 2, false},
                                         {CL_UNSIGNED_INT8, ChannelType::Integer, 1, true},
                                         {CL_UNSIGNED_INT16, ChannelType::Integer, 2, true},
                                         {CL_UNSIGNED_INT32, ChannelType::Integer, 4, true},
                                         {CL_SIGNED_INT8, ChannelType::Integer, 1, false},
                                         {CL_SIGNED_INT16, ChannelType::Integer, 2, false},
                                         {CL_SIGNED_INT32, ChannelType::Integer, 4, false},
                                         {CL_HALF_FLOAT, ChannelType::Float, 2, false},
                                         {CL_FLOAT, ChannelType::Float, 4, false}};

template <class Entry, std::size_t size>
const Entry* entry_for(cl_uint id, const Entry (&table)[size]) {
    const Entry* found =
        std::find_if(table, table + size, [id](const Entry& entry) { return entry.id == id; });
    return found == table + size ? nullptr : found;
}

const ChannelOrder* order_of(cl_image_format format) {
    return entry_for(format.image_channel_order, kOrders);
}
const ChannelType* type_of(cl_image_format format) {
    return entry_for(format.image_channel_data_type, kChannelTypes);
}

double read_channel(const ChannelType& type, const char* channel) {
    const Wide bits = load_integer(channel, type.bytes, type.is_unsigned);
    if (type.kind == ChannelType::Float)
        return type.bytes == 2 ? widen(Float16::Half, bits)
                               : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return type.kind == ChannelType::Integer
               ? static_cast<double>(bits)
               : std::max(static_cast<double>(bits) / type.largest(), -1.0);
}

Wide channel_bits(const ChannelType& type, double value) {
    if (type.kind == ChannelType::Float)
        return type.bytes == 2 ? narrow(Float16::Half, value)
                               : std::bit_cast<std::uint32_t>(static_cast<float>(value));
    if (type.kind == ChannelType::Normalized)
        value = std::rint(static_cast<float>(value * type.largest()));
    return saturate(std::isnan(value) ? 0 : static_cast<Wide>(std::clamp(value, -0x1p40, 0x1p40)),
                    8 * type.bytes, type.is_unsigned);
}

}  // namespace

std::vector<cl_image_format> supported_formats() {
    std::vector<cl_image_format> formats;
    for (const ChannelOrder& order : kOrders) {
        for (const ChannelType& type : kChannelTypes) {
            if (pixel_size({order.id, type.id}) != 0) formats.push_back({order.id, type.id});
        }
    }
    return formats;
}

std::size_t pixel_size(cl_image_format format) {
    const ChannelOrder* order = order_of(format);
    const ChannelType* type = type_of(format);
    if (order == nullptr || type == nullptr) return 0;
    if ((order->id == CL_BGRA || order->id == CL_ARGB) && type->bytes != 1) return 0;
    if ((order->id == CL_INTENSITY || order->id == CL_LUMINANCE) &&
        type->kind == ChannelType::Integer)
        return 0;
    return order->stored.size() * type->bytes;
}

NumberType channel_numbers(cl_image_format format) {
    const ChannelType& type = *type_of(format);
    const auto kind = type.kind == ChannelType::Float ? NumberType::Real
                      : type.is_unsigned              ? NumberType::Unsigned
                                                      : NumberType::Signed;
    return {kind, static_cast<std::uint8_t>(type.bytes)};
}

bool holds_integers(cl_image_format format) {
    return type_of(format)->kind == ChannelType::Integer;
}
bool holds_signed_integers(cl_image_format format) {
    return holds_integers(format) && !type_of(format)->is_unsigned;
}

Color read_pixel(cl_image_format format, const char* pixel) {
    const ChannelType& type = *type_of(format);
    Color color = {0, 0, 0, 1};
    for (std::size_t channel = 0; channel < color.size(); ++channel) {
        const char from = order_of(format)->read[channel];
        if (from != '-') color[channel] = read_channel(type, pixel + (from - '0') * type.bytes);
    }
    return color;
}

void write_pixel(cl_image_format format, const Color& color, char* pixel) {
    const ChannelType& type = *type_of(format);
    for (const char channel : order_of(format)->stored) {
        const Wide bits = channel_bits(type, color[std::string_view("rgba").find(channel)]);
        std::memcpy(pixel, &bits, type.bytes);
        pixel += type.bytes;
    }
}

}  // namespace clsim
