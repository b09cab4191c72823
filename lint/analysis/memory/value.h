// What an expression yields and what memory holds. Values are immutable trees: a record has a
// part for each field that is known, and the storage of a variable, field or buffer has a part
// for each known byte offset. What has no part is derived from `sym`.
#pragma once

#include "analysis/place.h"

// What a value says about time: it is a clock reading, or the difference of two.
typedef struct {
    const struct Reading *reading; // the later one, for a difference
    struct Interval *interval;     // NULL for a plain reading
    bool negated;
} Time;

// A product that was taken in 32 bits, and may need more.
typedef struct {
    Place place;
    const Sym *value;
    int64_t limit;     // of its type
    bool is_kept_wide; // in a 64-bit variable
} NarrowProduct;

typedef struct Value {
    const Sym *sym;
    const struct Parts *parts;
    const Time *time;
    int64_t size_factor;   // the sizeof that it was multiplied by; 0 for none, -1 for an unknown one
    const Sym *bare_terms; // in a sum with a sizeof, the terms that have none; may be NULL
    const NarrowProduct *narrow_product; // that it was worked out from, if any
    bool has_byte_pitch; // an allocator's pitch is a factor of it, and nothing has divided that
    Site computed;       // the operation, literal or call that produced it
    Site assigned;       // the right-hand side that last stored it
} Value;

typedef struct {
    const Sym *key; // a NAME atom or a byte offset
    Value value;
} Part;

typedef struct Parts {
    size_t count;
    Part items[];
} Parts;

static inline Value value_of(const Sym *sym)
{
    return (Value){.sym = sym};
}

const Value *value_find_part(Value whole, const Sym *key);
Value value_part(Symbols *s, Value whole, const Sym *key);

// Forgets the parts that the key may overlap.
Value value_with_part(Symbols *s, Value whole, const Sym *key, Value part);

// A record's field, which is storage of its own so that it can be an array.
Value value_field(Symbols *s, Value record, const char *name);
Value value_with_field(Symbols *s, Value record, const char *name, Value field);

// Either may be NULL.
const Time *time_later(const Time *a, const Time *b);

bool value_identical(Value a, Value b);
bool value_equal(Value a, Value b);

// `a` where the condition holds, else `b`.
Value value_select(Symbols *s, const Sym *condition, Value a, Value b);

// A new unknown that varies with everything in the value.
const Sym *value_digest(Symbols *s, Value value);
