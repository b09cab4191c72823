// Values, and computing those that were put off.
#include "analysis/replay/deferred.h"

enum {
    LONGEST_CHAIN = 48, // of operations; a longer one is a sum of data, which no index comes from
    DEEPEST_FORCING = 160,
};

static Datum defer(Machine *m, Deferred model, Format format)
{
    for (size_t i = 0; i < 2; i++) {
        const Deferred *operand = i ? model.b : model.a;
        if (operand && operand->chain >= model.chain)
            model.chain = operand->chain + 1;
        model.has_strays |= operand && operand->has_strays;
    }
    if (model.chain > LONGEST_CHAIN)
        return datum_stand_in(DOUBT_ROUGH | DOUBT_DATA, format);
    return (Datum){.deferred = arena_copy(m->arena, &model, sizeof model), DATUM_DEFERRED, format};
}

static Deferred *operand_of(Machine *m, Datum datum)
{
    if (datum.kind == DATUM_DEFERRED)
        return datum.deferred;
    return arena_new(m->arena, Deferred, DEFERRED_CALCULATION, .is_known = true,
                     .numbers = datum_force(m, datum));
}

static Numbers compute_deferred(Machine *m, const Deferred *deferred);

static Numbers force(Machine *m, Deferred *deferred)
{
    if (!deferred->is_known) {
        bool is_too_much =
            m->forcing_depth == DEEPEST_FORCING || m->calculator->work > (size_t)2 * WORK_OF_REPLAY;
        m->forcing_depth++;
        deferred->numbers = is_too_much ? (Numbers){.doubt = DOUBT_ROUGH} : compute_deferred(m, deferred);
        m->forcing_depth--;
        deferred->is_known = true;
    }
    return deferred->numbers;
}

static Numbers shuffled(Machine *m, Numbers numbers, Numbers sources)
{
    if (!numbers.column)
        return numbers;
    int64_t items[MOST_THREADS];
    for (int i = 0; i < m->calculator->thread_count; i++)
        items[i] = number_at(numbers, (int)number_at(sources, i));
    return numbers_from(m->calculator, items, numbers.doubt | sources.doubt);
}

static Numbers compute_deferred(Machine *m, const Deferred *deferred)
{
    if (deferred->kind == DEFERRED_LOAD)
        return contents_read(m, deferred->action, deferred->offset, deferred->size, deferred->format);
    Numbers a = force(m, deferred->a);
    Numbers b = force(m, deferred->b);
    if (deferred->kind == DEFERRED_SELECT)
        return numbers_select(m->calculator, deferred->threads, a, b);
    if (deferred->kind == DEFERRED_SHUFFLE)
        return shuffled(m, a, b);
    return numbers_calculate(m->calculator, deferred->operation, deferred->format, a, b);
}

Numbers datum_force(Machine *m, Datum datum)
{
    if (datum.kind == DATUM_DEFERRED) {
        datum_use(m, datum);
        Numbers numbers = force(m, datum.deferred);
        numbers.doubt |= datum.numbers.doubt;
        return numbers;
    }
    if (datum.kind != DATUM_RECORD)
        return datum.numbers;
    Numbers all = {0};
    vec_each (cell, datum.cells)
        all = numbers_calculate(m->calculator, CALCULATE_MIX, FORMAT_BYTES, all, datum_force(m, cell->value));
    all.doubt |= all.doubt & DOUBT_DATA ? 0 : DOUBT_ROUGH;
    return all;
}

void datum_use(Machine *m, Datum datum)
{
    if (datum.kind == DATUM_RECORD) {
        vec_each (cell, datum.cells)
            datum_use(m, cell->value);
    } else if (datum.kind == DATUM_DEFERRED && datum.deferred->kind == DEFERRED_LOAD) {
        Action *load = datum.deferred->action;
        if (load->users != load->threads) {
            const Threads *users = threads_both(m->calculator, load->threads, m->active);
            load->users = load->users ? threads_either(m->calculator, load->users, users) : users;
        }
    }
}

Datum datum_load(Machine *m, Action *load, Format format)
{
    return defer(m, (Deferred){DEFERRED_LOAD, .format = format, .size = (int32_t)load->size, .action = load},
                 format);
}

// Whether working with the value now costs no more than putting it off.
static bool is_at_hand(Datum datum)
{
    return datum.kind != DATUM_DEFERRED ||
           (datum.deferred->is_known && !datum.deferred->has_strays && !format_is_real((Format)datum.format));
}

static bool is_stand_in(Datum datum)
{
    return datum.kind == DATUM_NUMBERS && (datum.numbers.doubt & DOUBTS_UNREAL) && !datum.numbers.column;
}

Datum datum_calculate(Machine *m, int operation, Format format, Datum a, Datum b)
{
    Format result = operation_compares(operation) ? FORMAT_BOOL : format;
    bool is_costly = format_is_real(format) && (a.numbers.column || b.numbers.column);
    if (a.kind == DATUM_NUMBERS && b.kind == DATUM_NUMBERS && !is_costly)
        return datum_of(numbers_calculate(m->calculator, operation, format, a.numbers, b.numbers), result);
    if (is_at_hand(a) && is_at_hand(b) && !is_costly)
        return datum_of(
            numbers_calculate(m->calculator, operation, format, datum_force(m, a), datum_force(m, b)),
            result);
    datum_use(m, a);
    datum_use(m, b);
    unsigned doubt = a.numbers.doubt | b.numbers.doubt;
    if (is_stand_in(a) || is_stand_in(b))
        return datum_stand_in(doubt, result);
    Datum datum = defer(
        m, (Deferred){DEFERRED_CALCULATION, operation, format, .a = operand_of(m, a), .b = operand_of(m, b)},
        result);
    datum.numbers.doubt |= doubt;
    return datum;
}

Datum datum_convert(Machine *m, Datum datum, Format format)
{
    if (datum.format == format || format == FORMAT_BYTES || datum.kind == DATUM_HANDLE)
        return datum;
    // A value whose type was not known takes the first that it is used as.
    if (datum.format == FORMAT_BYTES)
        return datum_part(m, datum, format_size(format), 0, format_size(format), format);
    Datum converted = datum_calculate(m, CALCULATE_CONVERT, format, datum, datum_integer(datum.format));
    converted.stride = datum.stride;
    return converted;
}

static Datum select_records(Machine *m, const Threads *chosen, Datum for_chosen, Datum for_others)
{
    bool is_first = for_chosen.kind == DATUM_RECORD;
    Datum record = is_first ? for_chosen : for_others;
    Cells *cells = arena_array(m->arena, Cells, 1);
    vec_each (cell, record.cells) {
        Datum other = datum_part(m, is_first ? for_others : for_chosen, INT32_MAX, cell->offset, cell->size,
                                 cell->value.format);
        Datum value = datum_select(m, chosen, is_first ? cell->value : other, is_first ? other : cell->value);
        vec_push(m->arena, cells, (Cell){cell->offset, cell->size, value});
    }
    record.cells = cells;
    return record;
}

Datum datum_select(Machine *m, const Threads *chosen, Datum for_chosen, Datum for_others)
{
    if (for_chosen.kind == DATUM_HANDLE || for_others.kind == DATUM_HANDLE)
        return for_chosen;
    if (for_chosen.kind == DATUM_RECORD || for_others.kind == DATUM_RECORD)
        return select_records(m, chosen, for_chosen, for_others);
    if (for_chosen.format == FORMAT_BYTES)
        for_chosen = datum_convert(m, for_chosen, for_others.format);
    for_others = datum_convert(m, for_others, for_chosen.format);
    Datum result = for_chosen;
    if (for_chosen.kind == DATUM_NUMBERS && for_others.kind == DATUM_NUMBERS) {
        result.numbers = numbers_select(m->calculator, chosen, for_chosen.numbers, for_others.numbers);
        return result;
    }
    const Threads *active = m->active;
    m->active = chosen;
    datum_use(m, for_chosen);
    m->active = threads_without(m->calculator, m->calculator->all, chosen);
    datum_use(m, for_others);
    m->active = active;
    result = defer(m,
                   (Deferred){DEFERRED_SELECT, .a = operand_of(m, for_chosen), .b = operand_of(m, for_others),
                              .threads = chosen},
                   for_chosen.format);
    result.numbers.doubt |= for_chosen.numbers.doubt | for_others.numbers.doubt;
    result.stride = for_chosen.stride;
    return result;
}

Datum datum_shuffle(Machine *m, Datum datum, Numbers sources, const Action *shuffle, const Threads *strays)
{
    datum_use(m, datum);
    m->has_strays |= strays->count > 0;
    Datum result =
        defer(m,
              (Deferred){DEFERRED_SHUFFLE, .has_strays = strays->count > 0, .a = operand_of(m, datum),
                         .b = operand_of(m, datum_of(sources, FORMAT_I32)), .action = (Action *)shuffle,
                         .threads = strays},
              datum.format);
    result.numbers.doubt |= datum.numbers.doubt | sources.doubt;
    result.stride = datum.stride;
    return result;
}

Datum datum_part(Machine *m, Datum whole, int64_t whole_size, int64_t offset, int64_t size, Format format)
{
    bool is_whole = !offset && size == whole_size;
    if (whole.kind == DATUM_HANDLE || (is_whole && (format == whole.format || format == FORMAT_BYTES)))
        return whole;
    if (whole.kind == DATUM_RECORD)
        return cells_part(m, whole.cells, offset, size, format);
    if (whole.kind == DATUM_DEFERRED && whole.deferred->kind == DEFERRED_LOAD) {
        Deferred part = {DEFERRED_LOAD, .format = format, .offset = whole.deferred->offset + (int32_t)offset,
                         .size = (int32_t)size, .action = whole.deferred->action};
        Datum datum = defer(m, part, format);
        datum.numbers.doubt = whole.numbers.doubt;
        return datum;
    }
    // Zeroes, and a stand-in, are the same all through.
    if (whole.kind == DATUM_NUMBERS && !whole.numbers.column && !whole.numbers.base)
        return datum_of(whole.numbers, format);
    // The bytes of a library's value are noise.
    bool is_noise = whole.format == FORMAT_BYTES || offset + size > (int64_t)sizeof(int64_t);
    return datum_calculate(m, is_noise ? CALCULATE_MIX : CALCULATE_BITS, format, whole,
                           datum_integer(offset));
}
