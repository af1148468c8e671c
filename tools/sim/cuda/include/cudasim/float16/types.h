// One kind of 16-bit float and its pair type. See define.h.

struct alignas(2) CUDASIM_RAW {
    unsigned short x;
};
struct alignas(4) CUDASIM_RAW_PAIR {
    unsigned short x, y;
};

#define CUDASIM_FROM(T, real) \
    CUDASIM_ACCESS CUDASIM_ONE(T x) : bits_(CUDASIM_NARROW(real(x))) {}
#define CUDASIM_TO(T)                                                 \
    CUDASIM_ACCESS operator T() const {                               \
        return cudasim::math::to_integer<T>(CUDASIM_AS_FLOAT(bits_)); \
    }
#define CUDASIM_FROM_AND_TO(T) CUDASIM_FROM(T, cudasim::float16::from_integer) CUDASIM_TO(T)

/// It has all of CUDA's conversions, so that what nvcc finds ambiguous is ambiguous here too.
struct alignas(2) CUDASIM_ONE {
    CUDASIM_ONE() = default;
    CUDASIM_ACCESS constexpr CUDASIM_ONE(const CUDASIM_RAW& raw) : bits_(raw.x) {}
    explicit CUDASIM_ONE(const CUDASIM_OTHER& other);
    CUDASIM_FROM(float, double)
    CUDASIM_ACCESS CUDASIM_ONE(double x)
        : bits_(cudasim::float16::from_double(CUDASIM_FORMAT, x)) {}
    CUDASIM_FROM_AND_TO(short)
    CUDASIM_FROM_AND_TO(unsigned short)
    CUDASIM_FROM_AND_TO(int)
    CUDASIM_FROM_AND_TO(unsigned)
    CUDASIM_FROM_AND_TO(long)
    CUDASIM_FROM_AND_TO(unsigned long)
    CUDASIM_FROM_AND_TO(long long)
    CUDASIM_FROM_AND_TO(unsigned long long)
    CUDASIM_TO(char)
    CUDASIM_TO(signed char)
    CUDASIM_TO(unsigned char)

    CUDASIM_ACCESS operator float() const { return CUDASIM_AS_FLOAT(bits_); }
    CUDASIM_ACCESS constexpr operator bool() const { return (bits_ & 0x7fff) != 0; }
    CUDASIM_ACCESS operator CUDASIM_RAW() const { return {bits_}; }
    CUDASIM_ACCESS operator CUDASIM_RAW() const volatile { return {bits_}; }

    CUDASIM_ACCESS CUDASIM_ONE& operator=(const CUDASIM_RAW& raw) {
        bits_ = raw.x;
        return *this;
    }
    CUDASIM_ACCESS void operator=(const CUDASIM_RAW& raw) volatile { bits_ = raw.x; }

private:
    unsigned short bits_;
};

#undef CUDASIM_FROM
#undef CUDASIM_TO
#undef CUDASIM_FROM_AND_TO

struct alignas(4) CUDASIM_PAIR {
    using cudasim_component = CUDASIM_ONE;
    CUDASIM_ONE x, y;

    CUDASIM_PAIR() = default;
    CUDASIM_ACCESS constexpr CUDASIM_PAIR(const CUDASIM_ONE& low, const CUDASIM_ONE& high)
        : x(low), y(high) {}
    CUDASIM_ACCESS CUDASIM_PAIR(const CUDASIM_RAW_PAIR& raw) {
        CUDASIM_PAIR_BITS(*this) = CUDASIM_PAIR_BITS(raw);
    }
    CUDASIM_ACCESS operator CUDASIM_RAW_PAIR() const {
        return __builtin_bit_cast(CUDASIM_RAW_PAIR, +CUDASIM_PAIR_BITS(*this));
    }
};

#ifndef CUDASIM_HOST_ONLY
namespace cudasim {
template <>
inline constexpr Numbers numbers_in<CUDASIM_ONE> = {
    CUDASIM_FORMAT == float16::Format::Half ? Numbers::Real : Numbers::BFloat, 2};
template <>
inline constexpr bool may_have_padding<CUDASIM_ONE> = false;
template <>
inline constexpr bool may_have_padding<CUDASIM_PAIR> = false;
}  // namespace cudasim
#endif
