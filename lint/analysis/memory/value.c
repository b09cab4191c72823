#include "analysis/memory/value.h"

#include "analysis/trace.h"

enum {
    MOST_PARTS = 96,
};

static size_t count_parts(Value value)
{
    return value.parts ? value.parts->count : 0;
}

static Parts *new_parts(Symbols *s, size_t room)
{
    return arena_alloc(s->arena, sizeof(Parts) + room * sizeof(Part));
}

static bool is_name(const Sym *key)
{
    return sym_atom_of_kind(key, ATOM_NAME);
}

static bool may_coincide(Symbols *s, const Sym *a, const Sym *b)
{
    if (is_name(a) || is_name(b) || (sym_is_constant(a) && sym_is_constant(b)))
        return a == b;
    Range gap = sym_subtract(s, a, b)->range;
    return gap.low <= 0 && gap.high >= 0;
}

const Value *value_find_part(Value whole, const Sym *key)
{
    for (size_t i = 0; i < count_parts(whole); i++)
        if (whole.parts->items[i].key == key)
            return &whole.parts->items[i].value;
    return NULL;
}

static const char *part_name(Symbols *s, Value whole, const Sym *key)
{
    const Atom *atom = sym_atom(whole.sym);
    if (!atom || !atom->name)
        return NULL;
    const char *field = is_name(key) ? sym_atom(key)->name : NULL;
    // What the analysis notes about a library's object is named "(size)", and shown as `.size()`.
    if (field && *field == '(')
        return text_format(s->arena, "%s.%.*s()", atom->name, (int)strlen(field) - 2, field + 1);
    if (field)
        return text_format(s->arena, "%s.%s", atom->name, field);
    return sym_is(key, 0) ? atom->name : NULL;
}

Value value_part(Symbols *s, Value whole, const Sym *key)
{
    const Value *known = value_find_part(whole, key);
    if (known)
        return *known;
    Atom part = {whole.sym, key, .kind = ATOM_PART};
    const Time *time = whole.time;
    for (size_t i = 0; i < count_parts(whole); i++) {
        if (may_coincide(s, whole.parts->items[i].key, key)) {
            part.entity = whole.parts;
            part.varies |= sym_varies(whole.parts->items[i].value.sym);
            time = NULL;
        }
    }
    if (!part.entity && sym_is(whole.sym, 0))
        return value_of(whole.sym);
    const Sym *sym = sym_intern_atom(s, part);
    if (!sym_atom(sym)->name)
        sym_atom(sym)->name = part_name(s, whole, key);
    return (Value){sym, .time = time};
}

Value value_with_part(Symbols *s, Value whole, const Sym *key, Value part)
{
    Parts *parts = new_parts(s, count_parts(whole) + 1);
    bool is_fixed = is_name(key) || sym_is_constant(key);
    if (!is_fixed && !value_find_part(whole, key))
        whole.sym = sym_derived(s, whole.sym, sym_derived(s, key, part.sym));
    for (size_t i = 0; i < count_parts(whole); i++) {
        const Part *old = &whole.parts->items[i];
        if (old->key == key)
            continue;
        if (parts->count + 1 < MOST_PARTS && !may_coincide(s, old->key, key))
            parts->items[parts->count++] = *old;
        else
            whole.sym = sym_derived(s, whole.sym, old->value.sym);
    }
    parts->items[parts->count++] = (Part){key, part};
    whole.parts = parts;
    return whole;
}

Value value_field(Symbols *s, Value record, const char *name)
{
    return value_part(s, value_part(s, record, sym_name(s, name)), sym_constant(s, 0));
}

Value value_with_field(Symbols *s, Value record, const char *name, Value field)
{
    const Sym *key = sym_name(s, name);
    return value_with_part(s, record, key,
                           value_with_part(s, value_part(s, record, key), sym_constant(s, 0), field));
}

bool value_identical(Value a, Value b)
{
    return a.sym == b.sym && a.parts == b.parts && a.time == b.time;
}

bool value_equal(Value a, Value b)
{
    if (!a.parts || !b.parts || a.parts == b.parts)
        return a.sym == b.sym && a.parts == b.parts;
    for (size_t i = 0; i < a.parts->count; i++) {
        const Value *other = value_find_part(b, a.parts->items[i].key);
        if (!other || !value_equal(a.parts->items[i].value, *other))
            return false;
    }
    return a.parts->count == b.parts->count;
}

const Time *time_later(const Time *a, const Time *b)
{
    return !a || (b && b->reading->position > a->reading->position) ? b : a;
}

Value value_select(Symbols *s, const Sym *condition, Value a, Value b)
{
    if (value_identical(a, b))
        return a;
    Value result = a.sym == b.sym ? a : value_of(sym_select(s, condition, a.sym, b.sym));
    // A timer that may have been restarted is taken to have been: that is the shorter interval.
    result.time = time_later(a.time, b.time);
    result.size_factor = a.size_factor == b.size_factor ? a.size_factor : 0;
    if (!a.parts && !b.parts)
        return result;
    Parts *parts = new_parts(s, count_parts(a) + count_parts(b));
    for (size_t i = 0; a.parts && i < a.parts->count; i++) {
        Part part = a.parts->items[i];
        parts->items[parts->count++] =
            (Part){part.key, value_select(s, condition, part.value, value_part(s, b, part.key))};
    }
    for (size_t i = 0; b.parts && i < b.parts->count; i++) {
        Part part = b.parts->items[i];
        if (!value_find_part(a, part.key))
            parts->items[parts->count++] =
                (Part){part.key, value_select(s, condition, value_part(s, a, part.key), part.value)};
    }
    result.parts = parts;
    return result;
}

const Sym *value_digest(Symbols *s, Value value)
{
    const Sym *digest = sym_derived(s, value.sym, NULL);
    for (size_t i = 0; i < count_parts(value); i++)
        digest = sym_derived(s, digest, value_digest(s, value.parts->items[i].value));
    return digest;
}
