// The PTX instructions that a whole warp runs on small matrices.
#include "matrices.cuh"

/// A register that is full of operands.
template <class T, class Register>
__device__ Register operands(unsigned which) {
    T parts[sizeof(Register) / sizeof(T)];
    unsigned seed = (threadIdx.x * 32 + which) * 4;
    for (T& part : parts) part = operand<T>(blockIdx.x, seed++);
    Register whole;
    memcpy(&whole, parts, sizeof whole);
    return whole;
}

// The instruction is given all the registers, and names those that its shape needs.
#define MMA(name, In, InRegister, in, Sum, SumRegister, sum, text)                              \
    __global__ void name(SumRegister* out) {                                                    \
        InRegister a[4], b[2];                                                                  \
        SumRegister c[4];                                                                       \
        for (int i = 0; i < 4; ++i) {                                                           \
            a[i] = operands<In, InRegister>(i);                                                 \
            b[i % 2] = operands<In, InRegister>(4 + i % 2);                                     \
            c[i] = blockIdx.x == 3 ? 0 : operands<Sum, SumRegister>(8 + i);                     \
        }                                                                                       \
        asm volatile("mma.sync.aligned." text ";"                                               \
                     : "+" sum(c[0]), "+" sum(c[1]), "+" sum(c[2]), "+" sum(c[3])               \
                     : in(a[0]), in(a[1]), in(a[2]), in(a[3]), in(b[0]), in(b[1]));             \
        for (int i = 0; i < 4; ++i) out[(blockIdx.x * 32 + threadIdx.x) * 4 + i] = plain(c[i]); \
    }
#define TO_FLOAT(name, In, text) MMA(name, In, unsigned, "r", float, float, "f", text)
#define TO_WORDS(name, In, Sum, text) MMA(name, In, unsigned, "r", Sum, unsigned, "r", text)
#define DOUBLES(name, text) MMA(name, double, double, "d", double, double, "d", text)

#define TWO_BY_ONE " {%0, %1}, {%4}, {%8}, {%0, %1}"
#define FOUR_BY_TWO " {%0, %1, %2, %3}, {%4, %5}, {%8}, {%0, %1, %2, %3}"
#define FOUR_BY_FOUR " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3}"

TO_FLOAT(half_16, half, "m16n8k16.row.col.f32.f16.f16.f32" FOUR_BY_FOUR)
TO_FLOAT(half_8, half, "m16n8k8.row.col.f32.f16.f16.f32" FOUR_BY_TWO)
TO_FLOAT(bfloat_16, nv_bfloat16, "m16n8k16.row.col.f32.bf16.bf16.f32" FOUR_BY_FOUR)
TO_FLOAT(bfloat_8, nv_bfloat16, "m16n8k8.row.col.f32.bf16.bf16.f32" FOUR_BY_TWO)
TO_FLOAT(tf32_8, float, "m16n8k8.row.col.f32.tf32.tf32.f32" FOUR_BY_FOUR)
TO_FLOAT(tf32_4, float, "m16n8k4.row.col.f32.tf32.tf32.f32" FOUR_BY_TWO)
TO_WORDS(half_sums_16, half, half,
         "m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1}")
TO_WORDS(half_sums_8, half, half,
         "m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%4, %5}, {%8}, {%0, %1}")
TO_WORDS(bytes_32, char, int, "m16n8k32.row.col.s32.s8.s8.s32" FOUR_BY_FOUR)
TO_WORDS(bytes_16, char, int, "m16n8k16.row.col.satfinite.s32.u8.s8.s32" FOUR_BY_TWO)
TO_WORDS(bytes_8_rows, char, int, "m8n8k16.row.col.s32.s8.u8.s32" TWO_BY_ONE)
DOUBLES(doubles, "m8n8k4.row.col.f64.f64.f64.f64" TWO_BY_ONE)

// Each lane gives one row, and the rows are in no order.
#define MOVE(name, text)                                                      \
    __global__ void name(unsigned* out) {                                     \
        __shared__ __align__(16) unsigned tile[32][4];                        \
        unsigned r[4], lane = threadIdx.x;                                    \
        for (int i = 0; i < 4; ++i) {                                         \
            tile[lane][i] = scattered(lane * 4 + i);                          \
            r[i] = scattered(tile[lane][i]);                                  \
        }                                                                     \
        __syncthreads();                                                      \
        const void* row = tile[(lane * 5 + blockIdx.x) % 32];                 \
        asm volatile(text ";"                                                 \
                     : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3])         \
                     : "r"(unsigned(__cvta_generic_to_shared(row))), "l"(row) \
                     : "memory");                                             \
        __syncthreads();                                                      \
        for (int i = 0; i < 4; ++i)                                           \
            out[(blockIdx.x * 32 + lane) * 4 + i] = r[i] + 3 * tile[lane][i]; \
    }

MOVE(load_1, "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%4]")
MOVE(load_2_turned, "ldmatrix.sync.aligned.x2.trans.m8n8.shared.b16 {%0, %1}, [%4]")
MOVE(load_4, "ldmatrix.sync.aligned.m8n8.x4.shared::cta.b16 {%0, %1, %2, %3}, [%4]")
MOVE(load_4_generic, "ldmatrix.sync.aligned.m8n8.x4.trans.b16 {%0, %1, %2, %3}, [%5]")
MOVE(store_2, "stmatrix.sync.aligned.m8n8.x2.shared.b16 [%4], {%0, %1}")
MOVE(store_4_turned, "stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%4], {%0, %1, %2, %3}")
MOVE(turn, "movmatrix.sync.aligned.m8n8.trans.b16 %0, %1")

template <class T>
void show(const char* name, void (*kernel)(T*)) {
    OnDevice<T, kTrials * 32 * 4> out;
    kernel<<<kTrials, 32>>>(out.data);
    show_checksum(name, out);
}
#define SHOW(kernel) show(#kernel, kernel);

int main() {
    // clang-format off
    SHOW(half_16) SHOW(half_8) SHOW(bfloat_16) SHOW(bfloat_8) SHOW(tf32_8) SHOW(tf32_4)
    SHOW(half_sums_16) SHOW(half_sums_8) SHOW(bytes_32) SHOW(bytes_16) SHOW(bytes_8_rows)
    SHOW(doubles) SHOW(load_1) SHOW(load_2_turned) SHOW(load_4) SHOW(load_4_generic)
    SHOW(store_2) SHOW(store_4_turned) SHOW(turn)
    // clang-format on
}
