#include "analysis/replay/calculator.h"

#include "analysis/replay/table.h"

enum {
    REMEMBERED = 1024,
    THREADS_PER_WORK = 8,
};

// What is remembered besides the calculations.
enum {
    QUESTION_SUM = CALCULATE_MIX + 1,
    QUESTION_SELECT,
    QUESTION_WHERE,
};

typedef struct {
    int operation;
    Format format;
    Numbers a;
    Numbers b;
    const Threads *chosen;
} Question;

typedef struct Remembered {
    Question question;
    Numbers numbers;
    const Threads *threads;
} Remembered;

Calculator calculator_new(Arena *arena, int thread_count)
{
    Calculator c = {arena, thread_count, .columns = arena_array(arena, const Column *, REMEMBERED),
                    .results = arena_array(arena, Remembered, REMEMBERED)};
    uint32_t warps[MOST_WARPS] = {0};
    c.none = threads_from(&c, warps);
    for (int thread = 0; thread < thread_count; thread++)
        warps[thread / WARP_SIZE] |= 1U << thread % WARP_SIZE;
    c.all = threads_from(&c, warps);
    return c;
}

void calculator_charge(Calculator *c, int threads)
{
    c->work += (size_t)threads / THREADS_PER_WORK + 1;
}

const Threads *threads_from(Calculator *c, const uint32_t warps[MOST_WARPS])
{
    size_t used = (size_t)(c->thread_count + WARP_SIZE - 1) / WARP_SIZE;
    MapValue *slot = map_slot(c->arena, &c->sets, warps, used * sizeof *warps);
    if (!slot->pointer) {
        Threads *threads = slot->pointer = arena_array(c->arena, Threads, 1);
        threads->serial = c->sets.count;
        for (size_t i = 0; i < used; i++) {
            threads->warps[i] = warps[i];
            threads->count += __builtin_popcount(warps[i]);
        }
    }
    return slot->pointer;
}

static const Threads *combine(Calculator *c, const Threads *a, uint32_t flip, const Threads *b, bool unites)
{
    uint32_t warps[MOST_WARPS];
    for (size_t i = 0; i < MOST_WARPS; i++)
        warps[i] = unites ? a->warps[i] | b->warps[i] : a->warps[i] & (b->warps[i] ^ flip);
    c->work++;
    return threads_from(c, warps);
}

const Threads *threads_both(Calculator *c, const Threads *a, const Threads *b)
{
    if (a == b || b == c->all || a == c->none)
        return a;
    return a == c->all || b == c->none ? b : combine(c, a, 0, b, false);
}

const Threads *threads_either(Calculator *c, const Threads *a, const Threads *b)
{
    if (a == b || b == c->none || a == c->all)
        return a;
    return a == c->none || b == c->all ? b : combine(c, a, 0, b, true);
}

const Threads *threads_without(Calculator *c, const Threads *a, const Threads *b)
{
    if (a == b || b == c->all || a == c->none)
        return c->none;
    return b == c->none ? a : combine(c, a, UINT32_MAX, b, false);
}

Numbers numbers_from(Calculator *c, const int64_t *items, unsigned doubt)
{
    int64_t own[MOST_THREADS];
    Column bounds = {0};
    uint64_t hash = 0;
    for (int i = 0; i < c->thread_count; i++) {
        own[i] = (int64_t)((uint64_t)items[i] - (uint64_t)items[0]);
        bounds.low = own[i] < bounds.low ? own[i] : bounds.low;
        bounds.high = own[i] > bounds.high ? own[i] : bounds.high;
        bounds.bits |= (uint64_t)own[i];
        hash = hash * 33 + (uint64_t)own[i];
    }
    calculator_charge(c, c->thread_count);
    if (bounds.low == bounds.high)
        return (Numbers){items[0], .doubt = doubt};
    size_t size = (size_t)c->thread_count * sizeof *own;
    const Column **known = &c->columns[scramble(0, hash) % REMEMBERED];
    if (!*known || memcmp((*known)->items, own, size) != 0) {
        Column *column = arena_alloc(c->arena, sizeof *column + size);
        *column = bounds;
        column->serial = c->work;
        column->rises = true;
        for (int i = 1; column->rises && i < c->thread_count; i++)
            column->rises = own[i] > own[i - 1];
        memcpy(column->items, own, size);
        *known = column;
    }
    return (Numbers){items[0], 1, *known, doubt};
}

void numbers_bounds(Numbers numbers, int64_t *low, int64_t *high)
{
    *low = *high = numbers.base;
    if (!numbers.column)
        return;
    bool rises = numbers.scale > 0;
    if (__builtin_mul_overflow(numbers.scale, rises ? numbers.column->low : numbers.column->high, low) ||
        __builtin_mul_overflow(numbers.scale, rises ? numbers.column->high : numbers.column->low, high) ||
        __builtin_add_overflow(*low, numbers.base, low) ||
        __builtin_add_overflow(*high, numbers.base, high)) {
        *low = INT64_MIN;
        *high = INT64_MAX;
    }
}

static uint64_t hash_numbers(uint64_t hash, Numbers numbers)
{
    hash = scramble(hash, (uint64_t)numbers.base);
    return numbers.column ? scramble(hash + (uint64_t)numbers.scale, numbers.column->serial) : hash;
}

static const Threads *find_nonzero(Calculator *c, Numbers numbers)
{
    uint32_t warps[MOST_WARPS] = {0};
    for (int i = 0; i < c->thread_count; i++)
        warps[i / WARP_SIZE] |= (uint32_t)(number_at(numbers, i) != 0) << i % WARP_SIZE;
    calculator_charge(c, c->thread_count / 2);
    return threads_from(c, warps);
}

static Numbers find_numbers(Calculator *c, Question q)
{
    int64_t items[MOST_THREADS];
    int count = c->thread_count;
    items[0] = 0;
    if (q.chosen)
        for (int i = 0; i < count; i++)
            items[i] = threads_have(q.chosen, i) ? number_at(q.a, i) : number_at(q.b, i);
    else if (q.operation == QUESTION_SUM)
        for (int i = 0; i < count; i++)
            items[i] = (int64_t)((uint64_t)number_at(q.a, i) + (uint64_t)number_at(q.b, i));
    else
        scalar_calculate_each(q.operation, q.format, q.a, q.b, count, items);
    return numbers_from(c, items, 0);
}

static const Remembered *ask(Calculator *c, Question question)
{
    uint64_t hash = (uint64_t)question.operation + (question.chosen ? question.chosen->serial << 8 : 0);
    Remembered *entry = &c->results[hash_numbers(hash_numbers(hash, question.a), question.b) % REMEMBERED];
    const Question *old = &entry->question;
    if (old->operation != question.operation || old->format != question.format ||
        old->chosen != question.chosen || !numbers_identical(old->a, question.a) ||
        !numbers_identical(old->b, question.b)) {
        entry->question = question;
        if (question.operation == QUESTION_WHERE)
            entry->threads = find_nonzero(c, question.a);
        else
            entry->numbers = find_numbers(c, question);
    }
    return entry;
}

const Threads *threads_where(Calculator *c, Numbers numbers)
{
    if (!numbers.column)
        return numbers.base ? c->all : c->none;
    return ask(c, (Question){QUESTION_WHERE, .a = numbers})->threads;
}

static Numbers moved(Numbers numbers, uint64_t distance)
{
    numbers.base = (int64_t)((uint64_t)numbers.base + distance);
    return numbers;
}

static Numbers scaled(Numbers numbers, uint64_t factor)
{
    numbers.base = (int64_t)((uint64_t)numbers.base * factor);
    numbers.scale = (int64_t)((uint64_t)numbers.scale * factor);
    numbers.column = numbers.scale ? numbers.column : NULL;
    return numbers;
}

Numbers numbers_select(Calculator *c, const Threads *chosen, Numbers for_chosen, Numbers for_others)
{
    Numbers result = for_chosen;
    uint64_t base = (uint64_t)for_others.base;
    if (!numbers_identical(for_chosen, for_others)) {
        Question question = {QUESTION_SELECT, 0, moved(for_chosen, -base), moved(for_others, -base), chosen};
        result = moved(ask(c, question)->numbers, base);
    }
    result.doubt = for_chosen.doubt | for_others.doubt;
    return result;
}

static Numbers sum(Calculator *c, Numbers a, Numbers b)
{
    if (!a.column || !b.column)
        return a.column ? moved(a, (uint64_t)b.base) : moved(b, (uint64_t)a.base);
    uint64_t base = (uint64_t)a.base + (uint64_t)b.base;
    a.base = b.base = 0;
    if (a.column != b.column)
        return moved(ask(c, (Question){QUESTION_SUM, 0, a, b})->numbers, base);
    a.scale = (int64_t)((uint64_t)a.scale + (uint64_t)b.scale);
    return moved(scaled(a, 1), base);
}

// The result in 64 bits, if it keeps the form `base + scale * column`.
static bool calculate_linearly(Calculator *c, int operation, Numbers a, Numbers b, Numbers *result)
{
    if (operation == OP_ADD || operation == OP_SUBTRACT)
        *result = sum(c, a, operation == OP_ADD ? b : scaled(b, UINT64_MAX));
    else if (operation == OP_MULTIPLY && (!a.column || !b.column))
        *result = a.column ? scaled(a, (uint64_t)b.base) : scaled(b, (uint64_t)a.base);
    else if (operation == OP_SHIFT_LEFT && !b.column && (uint64_t)b.base < 64)
        *result = scaled(a, UINT64_C(1) << b.base);
    else if ((operation == CALCULATE_CONVERT && !format_is_real((Format)b.base)) ||
             (operation == CALCULATE_BITS && !b.base))
        *result = a;
    else
        return false;
    return true;
}

static bool fits(Format format, Numbers numbers)
{
    int64_t low;
    int64_t high;
    numbers_bounds(numbers, &low, &high);
    return scalar_wrap(format, low) == low && scalar_wrap(format, high) == high;
}

// Whether the bounds give every thread the same answer.
static bool is_decided(int operation, Format format, Numbers a, Numbers b)
{
    int64_t a_low;
    int64_t a_high;
    int64_t b_low;
    int64_t b_high;
    numbers_bounds(a, &a_low, &a_high);
    numbers_bounds(b, &b_low, &b_high);
    if (!format_is_signed(format) && (a_low < 0 || b_low < 0))
        return false;
    if (operation == OP_LESS || operation == OP_GREATER_EQUAL)
        return a_high < b_low || a_low >= b_high;
    if (operation == OP_GREATER || operation == OP_LESS_EQUAL)
        return a_low > b_high || a_high <= b_low;
    return a_high < b_low || a_low > b_high;
}

// What C leaves undefined shows that the numbers that were chosen are not ones that the program admits.
static bool is_undefined(int operation, Format format, Numbers b)
{
    if (b.column || format_is_real(format))
        return false;
    if (operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT)
        return b.doubt && (uint64_t)b.base >= 8 * (uint64_t)format_size(format);
    return (operation == OP_DIVIDE || operation == OP_REMAINDER) && !b.base;
}

Numbers numbers_calculate(Calculator *c, int operation, Format format, Numbers a, Numbers b)
{
    unsigned doubt = a.doubt | b.doubt | (is_undefined(operation, format, b) ? DOUBT_ROUGH : 0);
    bool is_integer = !format_is_real(format) && format != FORMAT_BOOL;
    c->data_comparisons += operation_compares(operation) && (a.column || b.column) && (doubt & DOUBT_DATA);
    Numbers result;
    if (is_integer && calculate_linearly(c, operation, a, b, &result)) {
        if (!fits(format, result)) {
            doubt |=
                format == FORMAT_I32 && operation == OP_MULTIPLY && (doubt & DOUBTS_CHOSEN) ? DOUBT_ROUGH : 0;
            result = result.column ? ask(c, (Question){CALCULATE_BITS, format, result})->numbers
                                   : numbers_of(scalar_wrap(format, result.base));
        }
    } else if ((!a.column && !b.column) ||
               (is_integer && operation_compares(operation) && is_decided(operation, format, a, b))) {
        result = numbers_of(scalar_calculate(operation, format, number_at(a, 0), number_at(b, 0)));
    } else {
        result = ask(c, (Question){operation, format, a, b})->numbers;
    }
    result.doubt = doubt;
    return result;
}
