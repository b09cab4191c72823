// Sizes, offsets and formats. A template that nothing instantiates has none, so they are made up.
#include "analysis/replay/machine.h"

enum {
    UNKNOWN_SIZE = 4,
    UNKNOWN_LENGTH = 257,    // longer than the constants that a scenario makes up
    UNKNOWN_FIELD = 1 << 14, // room for an array
    UNKNOWN_FIELDS = 251,
};

Format format_of(const Type *type)
{
    static const Format integers[] = {FORMAT_I32, [1] = FORMAT_I8, [2] = FORMAT_I16, [4] = FORMAT_I32,
                                      [8] = FORMAT_I64};
    switch (type->kind) {
    case TYPE_BOOL:
        return FORMAT_BOOL;
    case TYPE_INTEGER:
        return (Format)(integers[type->size > 8 ? 8 : type->size] + type->is_unsigned);
    case TYPE_REAL:
        return type->size > 4 ? FORMAT_F64 : FORMAT_F32;
    case TYPE_POINTER:
    case TYPE_REFERENCE:
        return FORMAT_POINTER;
    default:
        return FORMAT_BYTES;
    }
}

int64_t size_of_type(const Unit *unit, const Type *type)
{
    if (type->size)
        return type->size;
    if (type->kind == TYPE_ARRAY)
        return (type->length ? type->length : UNKNOWN_LENGTH) *
               size_of_type(unit, unit_type(unit, type->element));
    if (type->kind == TYPE_REFERENCE)
        return sizeof(void *);
    return type->kind == TYPE_VOID ? 1 : UNKNOWN_SIZE;
}

// Scattered, so that the sums for nested fields differ too. Two names share one only when all are taken.
static int64_t field_number(Scenario *scenario, const char *name)
{
    uint64_t number = hash_bytes(name, strlen(name));
    for (size_t tries = 0; tries < UNKNOWN_FIELDS; tries++) {
        number = number % UNKNOWN_FIELDS + 1;
        void **owner = table_slot(scenario->arena, &scenario->fields, number);
        *owner = *owner ? *owner : (void *)name;
        if (text_equal(*owner, name))
            break;
    }
    return (int64_t)number;
}

int64_t offset_of_member(const Machine *m, const Node *member, unsigned *doubt)
{
    if (member->value != OFFSET_UNKNOWN)
        return member->value;
    *doubt |= DOUBT_HIDDEN;
    const char *name = unit_string(m->routine->unit, member->ref);
    return *name ? field_number(m->scenario, name) * UNKNOWN_FIELD : 0;
}

Format format_for_both(Format a, Format b)
{
    if (a == FORMAT_BYTES || b == FORMAT_BYTES)
        a = b = a == FORMAT_BYTES ? b : a;
    Format wider = a > b ? a : b;
    return wider < FORMAT_I32 || wider == FORMAT_BYTES ? FORMAT_I32 : wider;
}
