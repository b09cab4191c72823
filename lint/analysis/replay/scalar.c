#include "analysis/replay/scalar.h"

#include "analysis/replay/table.h"

#include <math.h>

int64_t scalar_wrap(Format format, int64_t bits)
{
    if (format == FORMAT_BOOL)
        return (bits & UINT8_MAX) != 0;
    int spare = 64 - 8 * format_size(format);
    uint64_t top = (uint64_t)bits << spare;
    return format_is_signed(format) ? (int64_t)top >> spare : (int64_t)(top >> spare);
}

int64_t real_bits(Format format, double real)
{
    union {
        float real;
        uint32_t bits;
    } narrow = {(float)real};
    union {
        double real;
        int64_t bits;
    } wide = {real};
    return format == FORMAT_F32 ? narrow.bits : wide.bits;
}

static double real_of(Format format, int64_t bits)
{
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)bits};
    union {
        int64_t bits;
        double real;
    } wide = {bits};
    if (format_is_real(format))
        return format == FORMAT_F32 ? narrow.real : wide.real;
    return format_is_signed(format) ? (double)bits : (double)(uint64_t)bits;
}

int64_t scalar_from_noise(Format format, uint64_t noise)
{
    if (format_is_real(format))
        return real_bits(format, (double)(noise % 4096) / 2048 - 0.5);
    if (format == FORMAT_BYTES)
        return (int64_t)noise;
    return (int64_t)(noise % (format == FORMAT_BOOL ? 2 : 4));
}

static int64_t convert(Format to, int64_t bits, Format from)
{
    if (to == FORMAT_BOOL)
        return format_is_real(from) ? real_of(from, bits) != 0 : bits != 0;
    if (format_is_real(to))
        return real_bits(to, real_of(from, bits));
    if (!format_is_real(from))
        return scalar_wrap(to, bits);
    // The GPU saturates where C leaves the result undefined.
    double most = format_size(to) == 8 ? 0x1p62 : ldexp(1, 8 * format_size(to) - format_is_signed(to)) - 1;
    return (int64_t)fmin(fmax(real_of(from, bits), format_is_signed(to) ? -most - 1 : 0), most);
}

static bool ordering_holds(int operation, bool is_less, bool is_equal, bool is_greater)
{
    switch (operation) {
    case OP_LESS:
        return is_less;
    case OP_LESS_EQUAL:
        return is_less || is_equal;
    case OP_GREATER:
        return is_greater;
    case OP_GREATER_EQUAL:
        return is_greater || is_equal;
    default:
        return is_equal == (operation == OP_EQUAL);
    }
}

static double calculate_real(int operation, double a, double b)
{
    switch (operation) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return a / b;
    case OP_REMAINDER:
        return fmod(a, b);
    case CALCULATE_MINIMUM:
        return fmin(a, b);
    case CALCULATE_MAXIMUM:
        return fmax(a, b);
    case CALCULATE_ABSOLUTE:
        return fabs(a);
    case CALCULATE_FLOOR:
        return floor(a);
    case CALCULATE_CEILING:
        return ceil(a);
    case CALCULATE_ROUND:
        return round(a);
    case CALCULATE_ROOT:
        return sqrt(a);
    case CALCULATE_LOG2:
        return log2(a);
    case CALCULATE_POWER:
        return pow(a, b);
    default:
        return a;
    }
}

static uint64_t calculate_on_bits(int operation, int width, uint64_t bits)
{
    uint64_t reversed = 0;
    switch (operation) {
    case CALCULATE_COUNT_ONES:
        return (uint64_t)__builtin_popcountll(bits);
    case CALCULATE_LEADING_ZEROS:
        return (uint64_t)(bits ? __builtin_clzll(bits) - (64 - width) : width);
    case CALCULATE_FIRST_ONE:
        return (uint64_t)__builtin_ffsll((long long)bits);
    case CALCULATE_REVERSE:
        for (int i = 0; i < width; i++)
            reversed = reversed << 1 | (bits >> i & 1);
        return reversed;
    default:
        return bits;
    }
}

static uint64_t divide(int operation, bool is_signed, int64_t a, int64_t b)
{
    if (!b || (is_signed && b == -1))
        return operation == OP_DIVIDE && b ? -(uint64_t)a : 0;
    if (is_signed)
        return (uint64_t)(operation == OP_DIVIDE ? a / b : a % b);
    return operation == OP_DIVIDE ? (uint64_t)a / (uint64_t)b : (uint64_t)a % (uint64_t)b;
}

static uint64_t calculate_integer(int operation, Format format, int64_t a, int64_t b)
{
    bool is_signed = format_is_signed(format);
    int width = 8 * format_size(format);
    uint64_t x = (uint64_t)a;
    uint64_t y = (uint64_t)b;
    switch (operation) {
    case OP_ADD:
        return x + y;
    case OP_SUBTRACT:
        return x - y;
    case OP_MULTIPLY:
        return x * y;
    case OP_DIVIDE:
    case OP_REMAINDER:
        return divide(operation, is_signed, a, b);
    case OP_SHIFT_LEFT:
        return y < 64 ? x << y : 0;
    case OP_SHIFT_RIGHT:
        return is_signed ? (uint64_t)(a >> (y < 63 ? y : 63)) : x >> (y % 64) & -(uint64_t)(y < 64);
    case OP_BIT_AND:
        return x & y;
    case OP_BIT_OR:
        return x | y;
    case OP_BIT_XOR:
        return x ^ y;
    case CALCULATE_MINIMUM:
    case CALCULATE_MAXIMUM:
        return (is_signed ? a < b : x < y) == (operation == CALCULATE_MINIMUM) ? x : y;
    case CALCULATE_ABSOLUTE:
        return is_signed && a < 0 ? -x : x;
    case CALCULATE_HIGH_PRODUCT:
        return (uint64_t)((is_signed ? (unsigned __int128)((__int128)a * b) : (unsigned __int128)x * y) >>
                          width);
    default:
        return calculate_on_bits(operation, width, x << (64 - width) >> (64 - width));
    }
}

int64_t scalar_calculate(int operation, Format format, int64_t a, int64_t b)
{
    if (operation == CALCULATE_CONVERT)
        return convert(format, a, (Format)b);
    if (operation == CALCULATE_BITS)
        return scalar_wrap(format, (int64_t)((uint64_t)a >> 8 * (b % 8)));
    if (operation == CALCULATE_MIX)
        return scalar_from_noise(format, scramble(1, (uint64_t)a) + scramble(1, (uint64_t)b));
    if (format_is_real(format)) {
        double x = real_of(format, a);
        double y = real_of(format, b);
        return operation_compares(operation) ? ordering_holds(operation, x<y, x == y, x> y)
                                             : real_bits(format, calculate_real(operation, x, y));
    }
    if (!operation_compares(operation))
        return scalar_wrap(format, (int64_t)calculate_integer(operation, format, a, b));
    bool is_less = format_is_signed(format) ? a < b : (uint64_t)a < (uint64_t)b;
    return ordering_holds(operation, is_less, a == b, !is_less && a != b);
}

static void calculate_each(int operation, Format format, Numbers a, Numbers b, int count, int64_t *results)
{
    for (int i = 0; i < count; i++)
        results[i] = scalar_calculate(operation, format, number_at(a, i), number_at(b, i));
}

// Flattening gives each of the usual formats a loop that is compiled for it.
__attribute__((flatten)) void scalar_calculate_each(int operation, Format format, Numbers a, Numbers b,
                                                    int count, int64_t *results)
{
    if (format == FORMAT_F32)
        calculate_each(operation, FORMAT_F32, a, b, count, results);
    else if (format == FORMAT_I32)
        calculate_each(operation, FORMAT_I32, a, b, count, results);
    else if (format == FORMAT_U32)
        calculate_each(operation, FORMAT_U32, a, b, count, results);
    else
        calculate_each(operation, format, a, b, count, results);
}
