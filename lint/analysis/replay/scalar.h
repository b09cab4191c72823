// What a GPU computes from one thread's numbers: C's operators with their width and sign, and the intrinsics.
#pragma once

#include "analysis/replay/numbers.h"

// These continue Operator. One with a single operand ignores the second.
typedef enum {
    CALCULATE_CONVERT = OP_COMPLEMENT + 1, // from the Format that is the second operand
    CALCULATE_BITS,                        // the same bits, from the byte that is the second operand on
    CALCULATE_MINIMUM,
    CALCULATE_MAXIMUM,
    CALCULATE_ABSOLUTE,
    CALCULATE_HIGH_PRODUCT,
    CALCULATE_COUNT_ONES,
    CALCULATE_LEADING_ZEROS,
    CALCULATE_FIRST_ONE,
    CALCULATE_REVERSE,
    CALCULATE_FLOOR,
    CALCULATE_CEILING,
    CALCULATE_ROUND,
    CALCULATE_ROOT,
    CALCULATE_LOG2,
    CALCULATE_POWER,
    CALCULATE_MIX, // stands for any function: equal operands, in either order, give equal results
} Calculation;

// `operation` is an Operator or a Calculation. Both operands have the format, and so has the result unless
// it is a comparison's.
int64_t scalar_calculate(int operation, Format format, int64_t a, int64_t b);
void scalar_calculate_each(int operation, Format format, Numbers a, Numbers b, int count, int64_t *results);

int64_t real_bits(Format format, double real);

// A small number of the format, as the data of a made-up input.
int64_t scalar_from_noise(Format format, uint64_t noise);

// The bits as an integer of the format has them.
int64_t scalar_wrap(Format format, int64_t bits);

static inline bool format_is_real(Format format)
{
    return format == FORMAT_F32 || format == FORMAT_F64;
}

static inline bool format_is_signed(Format format)
{
    return format == FORMAT_I8 || format == FORMAT_I16 || format == FORMAT_I32 || format == FORMAT_I64;
}

static inline int format_size(Format format)
{
    static const uint8_t sizes[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 8, 4, 8, 8};
    return sizes[format];
}

static inline bool operation_compares(int operation)
{
    return operation >= OP_LESS && operation <= OP_NOT_EQUAL;
}
