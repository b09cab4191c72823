// Concrete values for the symbolic ones of the host's walk.
#include "analysis/replay/scenario.h"

#include "analysis/memory/object.h"
#include "analysis/replay/scalar.h"

enum {
    ROUND_SIZE = 1024,
    UNIT_SIZE = 512,
    LARGE_DIVISOR = 1024,
    SIZE_OF_ANY_TYPE = 4,
    DEEPEST_COUNT = 8,
};

typedef struct {
    int64_t value;
    unsigned doubt;
    bool is_chosen;
    size_t era;
    size_t choice; // its place in Scenario.choices
} Known;

int64_t scenario_address(Scenario *s, uint64_t key)
{
    int64_t **address = (int64_t **)table_slot(s->arena, &s->addresses, key);
    if (!*address)
        *address = arena_new(s->arena, int64_t, (int64_t)(2 * s->addresses.count + 1) << REGION_BITS);
    return **address;
}

// Earlier sizes tend to be multiples of later ones, as a width is of a number of groups.
static int64_t next_size(Scenario *s, bool may_be_ragged)
{
    static const int64_t factors[] = {24, 8,  20, 4,  16, 6,  12, 3,  22, 10, 18,
                                      5,  14, 7,  21, 9,  19, 11, 17, 13, 15, 23};
    int64_t factor = factors[s->input_count++ % COUNT_OF(factors)];
    if (s->plan.sizes == SIZES_EQUAL)
        return s->plan.size;
    if (s->plan.sizes == SIZES_TAPERED && s->input_count > (size_t)s->plan.size)
        return SMALL_SIZE;
    factor = s->plan.sizes == SIZES_REVERSED ? 27 - factor : factor;
    return ROUND_SIZE * factor + (s->plan.sizes == SIZES_RAGGED && may_be_ragged);
}

int64_t scenario_unit(const Scenario *s)
{
    return s->plan.sizes == SIZES_EQUAL ? s->plan.size : UNIT_SIZE + (s->plan.sizes == SIZES_RAGGED);
}

static int64_t flag_value(Scenario *s)
{
    s->has_flags = true;
    return s->plan.seed % 2 == 0;
}

int64_t scenario_input(Scenario *s, uint64_t key, bool is_flag)
{
    int64_t **value = (int64_t **)table_slot(s->arena, &s->inputs, key);
    if (!*value) {
        *value = arena_new(s->arena, int64_t, is_flag ? flag_value(s) : next_size(s, true));
        s->input_count += is_flag;
    }
    return **value;
}

// Most constants are a tile's size or the block's, and threads do not meet by accident if it is the block's.
int64_t scenario_constant(Scenario *s, const Type *type)
{
    return type->kind == TYPE_BOOL || type->is_enum ? flag_value(s) : s->block[0];
}

static Known *known_of(Scenario *s, const Atom *atom)
{
    void **slot = table_slot(s->arena, &s->values, (uintptr_t)atom);
    if (!*slot)
        *slot = arena_array(s->arena, Known, 1);
    return *slot;
}

bool atom_is_open(const Atom *atom)
{
    return atom->kind == ATOM_OPAQUE || atom->kind == ATOM_PART || atom->kind == ATOM_LOAD ||
           atom->kind == ATOM_LOOP;
}

static int64_t clamp(int64_t value, Range range)
{
    if (value < range.low)
        return range.low;
    return value > range.high ? range.high : value;
}

static void record_choice(Scenario *s, Known *known, const Atom *atom, int64_t value, unsigned doubt)
{
    if (!known->is_chosen) {
        known->choice = s->choices.count;
        vec_push(s->arena, &s->choices, (Choice){atom});
    }
    *known = (Known){value, doubt, true, .choice = known->choice};
    s->choices.items[known->choice].value = value;
}

void scenario_choose(Scenario *s, const Atom *atom, int64_t value, unsigned doubt)
{
    record_choice(s, known_of(s, atom), atom, value, doubt);
    s->era++;
}

void scenario_treat_as_flag(Scenario *s, const Sym *sym)
{
    const Atom *atom = sym_atom(sym);
    if (atom && (atom->kind == ATOM_NONZERO || atom->kind == ATOM_ZERO))
        atom = sym_atom(atom->a);
    if (atom && atom_is_open(atom) && !known_of(s, atom)->is_chosen) {
        s->input_count++;
        scenario_choose(s, atom, clamp(flag_value(s), atom->range), DOUBT_SIZE);
    }
}

// What was computed from other numbers in a way that the walk did not follow may not take every value.
static unsigned doubt_of_open(const Atom *atom)
{
    const Atom *source = sym_atom(atom->a);
    bool is_computed = atom->kind == ATOM_OPAQUE && atom->a && (atom->b || !source || !atom_is_open(source));
    return is_computed || atom->kind == ATOM_LOOP ? DOUBTS_CHOSEN : DOUBT_SIZE;
}

static int64_t make_up(Scenario *s, const Atom *atom, unsigned doubt_of_own, unsigned *doubt)
{
    bool is_size_of_type = atom->kind == ATOM_OPAQUE && atom->entity && atom->range.low == 1;
    int64_t value =
        is_size_of_type ? SIZE_OF_ANY_TYPE : clamp(next_size(s, doubt_of_own == DOUBT_SIZE), atom->range);
    doubt_of_own |= is_size_of_type ? DOUBT_HIDDEN : 0;
    record_choice(s, known_of(s, atom), atom, value, doubt_of_own);
    *doubt |= doubt_of_own;
    return value;
}

// Whether `next` is `count` or a little more, as with `if (matches) count++` at any depth of loops.
static bool counts_on(Symbols *s, const Sym *next, const Sym *count, int depth)
{
    const Sym *step = sym_subtract(s, next, count);
    if (step->range.low >= 0 && step->range.high <= 1)
        return true;
    const Atom *atom = depth < DEEPEST_COUNT ? sym_atom(next) : NULL;
    if (atom && atom->kind == ATOM_SELECT)
        return counts_on(s, atom->b, count, depth + 1) && counts_on(s, atom->c, count, depth + 1);
    return atom && atom->kind == ATOM_LOOP && atom->a && atom->b && counts_on(s, atom->a, count, depth + 1) &&
           counts_on(s, atom->b, atom->sym, depth + 1);
}

// A variable's first value is a real one, unless it counts up to the size of some input, as in reading a
// file.
static int64_t loop_value(Scenario *s, const Atom *atom, unsigned *doubt)
{
    const Loop *loop = atom->entity;
    const Sym *step = loop_step(s->trace->symbols, atom);
    bool counts_some = !step && atom->b && counts_on(s->trace->symbols, atom->b, atom->sym, 0);
    if (!atom->a || ((step || counts_some) && !loop->trips))
        return make_up(s, atom, DOUBT_SIZE, doubt);
    *doubt |= step ? DOUBT_SIZE : DOUBTS_CHOSEN;
    return scenario_value(s, atom->a, doubt);
}

// For a result that makes no sense with the operands as they are now. Other choices may yet mend that.
static int64_t stand_in_for(Scenario *s, const Atom *atom, unsigned *doubt)
{
    *doubt |= DOUBTS_CHOSEN;
    int64_t size = scenario_input(s, (uintptr_t)atom, false);
    return clamp(size - (s->plan.sizes == SIZES_RAGGED), atom->range);
}

static int64_t floor_quotient(int64_t a, int64_t b)
{
    int64_t quotient = scalar_calculate(OP_DIVIDE, FORMAT_I64, a, b);
    return quotient - (scalar_calculate(OP_REMAINDER, FORMAT_I64, a, b) && (a < 0) != (b < 0));
}

static int64_t binary_value(Scenario *s, const Atom *atom, unsigned *doubt)
{
    unsigned doubts[2] = {0};
    int64_t a = scenario_value(s, atom->a, &doubts[0]);
    int64_t b = scenario_value(s, atom->b, &doubts[1]);
    *doubt |= doubts[0] | doubts[1];
    switch (atom->kind) {
    case ATOM_DIVIDE:
    case ATOM_RATIO:
        // The distance between two pointers, or channels over groups, is a size of its own.
        if (sym_find(atom->a, ATOM_ADDRESS))
            return make_up(s, atom, DOUBT_SIZE, doubt);
        return !b || (doubts[1] && b > LARGE_DIVISOR && a < b) ? stand_in_for(s, atom, doubt)
                                                               : floor_quotient(a, b);
    case ATOM_REMAINDER:
        return scalar_calculate(OP_REMAINDER, FORMAT_I64, a, b);
    case ATOM_MINIMUM:
    case ATOM_MAXIMUM:
        return (a < b) == (atom->kind == ATOM_MINIMUM) ? a : b;
    case ATOM_AND:
        return a && b;
    case ATOM_OR:
        return a || b;
    default:
        if ((atom->number == OP_SHIFT_LEFT || atom->number == OP_SHIFT_RIGHT) && doubts[1] &&
            (uint64_t)b > 30)
            return stand_in_for(s, atom, doubt);
        return scalar_calculate((int)atom->number, FORMAT_I64, a, b);
    }
}

static int64_t compute_atom(Scenario *s, const Atom *atom, unsigned *doubt)
{
    switch (atom->kind) {
    case ATOM_ADDRESS:
        return scenario_address(s, (uintptr_t)atom->entity);
    case ATOM_NAME:
    case ATOM_ENTITY:
    case ATOM_FIELD:
        return scenario_address(s, (uintptr_t)atom);
    case ATOM_LOOP:
        return loop_value(s, atom, doubt);
    case ATOM_PITCH:
        return floor_quotient(scenario_value(s, atom->a, doubt) - 1, PITCH_ALIGNMENT) + 1;
    case ATOM_POSITIVE:
        return scenario_value(s, atom->a, doubt) > 0;
    case ATOM_ZERO:
    case ATOM_NONZERO:
        return (scenario_value(s, atom->a, doubt) == 0) == (atom->kind == ATOM_ZERO);
    case ATOM_SELECT:
        return scenario_value(s, scenario_value(s, atom->a, doubt) ? atom->b : atom->c, doubt);
    case ATOM_OPAQUE:
    case ATOM_PART:
    case ATOM_LOAD:
    case ATOM_INDEX:
        return make_up(s, atom, doubt_of_open(atom), doubt);
    default:
        return binary_value(s, atom, doubt);
    }
}

static int64_t atom_value(Scenario *s, const Atom *atom, unsigned *doubt)
{
    Known *known = known_of(s, atom);
    if (!known->is_chosen && known->era != s->era) {
        unsigned own = 0;
        s->work++;
        known->value = compute_atom(s, atom, &own);
        known->doubt = own;
        known->era = s->era;
    }
    *doubt |= known->doubt;
    return known->value;
}

int64_t scenario_value(Scenario *s, const Sym *sym, unsigned *doubt)
{
    uint64_t sum = (uint64_t)sym->constant;
    for (size_t i = 0; i < sym->count; i++) {
        uint64_t product = (uint64_t)sym->terms[i].coefficient;
        for (size_t j = 0; j < sym->terms[i].count; j++)
            product *= (uint64_t)atom_value(s, sym->terms[i].factors[j], doubt);
        sum += product;
    }
    return (int64_t)sum;
}
