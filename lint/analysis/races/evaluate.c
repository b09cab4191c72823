// Computing a symbolic value for all the lanes of a world at once.
#include "analysis/races/made_up.h"

enum {
    LARGEST_SHIFT = 62,
};

typedef struct {
    Numbers numbers;
    int64_t *storage;
    size_t era;
    size_t trip;
    bool is_bound;
    bool varies_with_loop;
} Entry;

static Entry *entry_for(World *world, const Sym *sym)
{
    MapValue *slot = map_slot(world->arena, &world->known, (const void *)&sym, sizeof(const Sym *));
    if (!slot->pointer)
        slot->pointer = arena_new(world->arena, Entry, .varies_with_loop = sym_varies(sym) & VARIES_LOOP);
    return slot->pointer;
}

static void keep(World *world, Entry *entry, Numbers numbers)
{
    size_t same = 1;
    while (numbers.differs && same < world->lane_count && numbers.values[same] == numbers.values[0])
        same++;
    entry->numbers = (Numbers){numbers.doubt, .common = number_at(numbers, 0)};
    if (!numbers.differs || same >= world->lane_count || (numbers.doubt & FROM_NOWHERE))
        return;
    if (!entry->storage)
        entry->storage = arena_array(world->arena, int64_t, MOST_LANES);
    entry->numbers.differs = true;
    entry->numbers.values = memmove(entry->storage, numbers.values, world->lane_count * sizeof(int64_t));
}

void world_bind(World *world, const Atom *atom, Numbers numbers)
{
    Entry *entry = entry_for(world, atom->sym);
    keep(world, entry, numbers);
    entry->is_bound = true;
}

bool world_has_value(const World *world, const Atom *atom)
{
    return map_get(&world->known, (const void *)&atom->sym, sizeof(const Sym *)).pointer;
}

bool points_to_shared(const Sym *address)
{
    const Object *object = object_of(address);
    if (object && object->kind != OBJECT_FOREIGN)
        return object->kind == OBJECT_SHARED;
    const Atom *source = sym_atom(object ? sym_atom(object->address)->a : address);
    if (!source || (source->kind != ATOM_SELECT && source->kind != ATOM_LOOP))
        return false;
    return points_to_shared(source->kind == ATOM_SELECT ? source->b : source->a);
}

// Wide data would never happen to equal a label or a sentinel.
static bool is_zero(const World *world, int64_t a, unsigned doubt)
{
    return world->choices.has_wide_data && (doubt & FROM_DATA) ? a % DATA_VALUES == 0 : a == 0;
}

static int64_t divide_down(int64_t a, int64_t b)
{
    if (b <= 0)
        return b && a != INT64_MIN ? a / b : 0;
    return a / b - (a % b < 0);
}

static bool order(Operator op, int64_t a, int64_t b)
{
    if (op == OP_LESS || op == OP_GREATER_EQUAL)
        return (a < b) == (op == OP_LESS);
    return (a > b) == (op == OP_GREATER);
}

static int64_t operate(Operator op, int64_t a, int64_t b, unsigned doubt)
{
    switch (op) {
    case OP_BIT_AND:
        return a & b;
    case OP_BIT_OR:
        return a | b;
    case OP_BIT_XOR:
        return a ^ b;
    case OP_SHIFT_LEFT:
        return b < 0 || b > LARGEST_SHIFT ? 0 : (int64_t)((uint64_t)a << b);
    case OP_SHIFT_RIGHT:
        return b < 0 || b > LARGEST_SHIFT ? 0 : a >> b;
    default: // between reals, whose made-up magnitudes mean nothing
        if (doubt & FROM_DATA)
            return order(op, (int64_t)scramble(0, (uint64_t)a), (int64_t)scramble(0, (uint64_t)b));
        return order(op, a, b);
    }
}

static int64_t apply(const World *world, const Atom *atom, int64_t a, int64_t b, unsigned doubt)
{
    switch (atom->kind) {
    case ATOM_DIVIDE:
        return divide_down(a, b);
    case ATOM_REMAINDER: // also stands for `a & mask`
        return (int64_t)((uint64_t)a - (uint64_t)divide_down(a, b) * (uint64_t)b);
    case ATOM_PITCH:
        return divide_down(a, PITCH_ALIGNMENT) + (a % PITCH_ALIGNMENT != 0);
    case ATOM_MINIMUM:
        return a < b ? a : b;
    case ATOM_MAXIMUM:
        return a > b ? a : b;
    case ATOM_OPERATION:
        return operate((Operator)atom->number, a, b, doubt);
    case ATOM_POSITIVE:
        return a > 0;
    case ATOM_ZERO:
        return is_zero(world, a, doubt);
    case ATOM_NONZERO:
        return !is_zero(world, a, doubt);
    case ATOM_AND:
        return a && b;
    case ATOM_OR:
        return a || b;
    case ATOM_FIELD:
        return (int64_t)((uint64_t)a + (uint64_t)b);
    case ATOM_LOAD:
        return made_up_datum(world, (uint64_t)a);
    default: // some function of the operands
        return made_up_datum(world, scramble((uint64_t)a, (uint64_t)b));
    }
}

static Numbers evaluate_operation(World *world, const Atom *atom, int64_t *values)
{
    Numbers a = atom->a ? world_evaluate(world, atom->a) : (Numbers){0};
    bool is_decided = !a.differs && !(a.doubt & FROM_NOWHERE) &&
                      ((atom->kind == ATOM_AND && !a.common) || (atom->kind == ATOM_OR && a.common));
    if (is_decided || (a.doubt & FROM_NOWHERE))
        return a;
    Numbers b = atom->b ? world_evaluate(world, atom->b) : (Numbers){0};
    Numbers result = {a.doubt | b.doubt, a.differs || b.differs, .values = values};
    if (atom->kind == ATOM_LOAD) {
        const Object *object = object_of(atom->a);
        result.doubt = a.doubt |= object && object->kind == OBJECT_SHARED ? FROM_SHARED : 0;
        if (!a.differs)
            return made_up_word(world, object, a);
        result.doubt |= FROM_DATA;
    }
    if (is_size_of_its_own(atom, a, b))
        return (Numbers){result.doubt | FROM_SIZES, .common = made_up_size(world, atom->id)};
    if (!result.differs)
        result.common = apply(world, atom, a.common, b.common, result.doubt);
    for (size_t lane = 0; result.differs && lane < world->lane_count; lane++)
        values[lane] = apply(world, atom, number_at(a, lane), number_at(b, lane), result.doubt);
    return result;
}

static Numbers evaluate_select(World *world, const Atom *atom, int64_t *values)
{
    Numbers condition = world_evaluate(world, atom->a);
    if (!condition.differs) {
        Numbers side = world_evaluate(world, condition.common ? atom->b : atom->c);
        side.doubt |= condition.doubt;
        return side;
    }
    Numbers then = world_evaluate(world, atom->b);
    Numbers otherwise = world_evaluate(world, atom->c);
    for (size_t lane = 0; lane < world->lane_count; lane++)
        values[lane] = number_at(condition.values[lane] ? then : otherwise, lane);
    return (Numbers){condition.doubt | then.doubt | otherwise.doubt, true, .values = values};
}

static Numbers evaluate_index(World *world, const Atom *atom)
{
    int axis = __builtin_ctzll((uint64_t)atom->number);
    if (axis >= 3)
        return (Numbers){.common = world->block_index[axis - 3]};
    return (Numbers){.differs = true, .values = world->thread[axis]};
}

static bool is_loaded(const Sym *sym)
{
    const Atom *atom = sym_atom(sym);
    return atom &&
           (atom->kind == ATOM_LOAD || (atom->kind == ATOM_PART && !atom->entity && is_loaded(atom->a)));
}

// An unknown function of data is data. One of indices or sizes could be anything.
static Numbers evaluate_unknown(World *world, const Atom *atom, int64_t *values)
{
    if (atom_is_open(atom) ||
        (!(atom->varies & VARIES_GRID) && atom->kind != ATOM_RATIO && world_is_passed(world, atom)))
        return (Numbers){FROM_SIZES, .common = made_up_value(world, atom)};
    if ((atom->varies & VARIES_UNKNOWN) || (atom->kind == ATOM_PART && !is_loaded(atom->a)))
        return NOWHERE;
    Numbers result = evaluate_operation(world, atom, values);
    if (atom->kind == ATOM_PART && !result.differs)
        result.common = made_up_size(world, (uint64_t)result.common);
    return (result.doubt & FROM_DATA) || atom->kind == ATOM_PART ? result : NOWHERE;
}

// As in `blockDim.x / 32.f`, which comes out even.
static Numbers evaluate_ratio(World *world, const Atom *atom, int64_t *values)
{
    Numbers a = world_evaluate(world, atom->a);
    Numbers b = world_evaluate(world, atom->b);
    if (a.differs || b.differs || b.doubt || b.common <= 0 || a.common % b.common)
        return evaluate_unknown(world, atom, values);
    return (Numbers){a.doubt, .common = a.common / b.common};
}

// An object lies at the number of its atom, shifted clear of any offset.
static Numbers evaluate_base(World *world, const Atom *atom)
{
    if (atom->a && points_to_shared(atom->sym))
        return world_evaluate(world, atom->a);
    if (atom->varies & (VARIES_THREAD | VARIES_UNKNOWN))
        return NOWHERE;
    return (Numbers){atom->a ? FROM_SIZES : 0, .common = ((int64_t)atom->id + 1) << OFFSET_BITS};
}

const Object *world_object_at(const World *world, int64_t address, int64_t *offset)
{
    size_t id = (size_t)((uint64_t)address >> OFFSET_BITS) - 1;
    const Atom *base = id < world->symbols->atoms.count ? world->symbols->atoms.items[id] : NULL;
    *offset = (uint32_t)address;
    return base && base->kind == ATOM_ADDRESS ? base->entity : NULL;
}

static Numbers evaluate_atom(World *world, const Atom *atom, int64_t *values)
{
    switch (atom->kind) {
    case ATOM_INDEX:
        return evaluate_index(world, atom);
    case ATOM_SELECT:
        return evaluate_select(world, atom, values);
    case ATOM_OPAQUE:
    case ATOM_PART:
        return evaluate_unknown(world, atom, values);
    case ATOM_RATIO:
        return evaluate_ratio(world, atom, values);
    case ATOM_NAME:
    case ATOM_ENTITY:
        return (Numbers){.common = (int64_t)atom->id * 4};
    case ATOM_ADDRESS:
        return evaluate_base(world, atom);
    case ATOM_LOOP: // the kernel's are bound
        return made_up_host_variable(world, atom);
    default:
        return evaluate_operation(world, atom, values);
    }
}

// Arithmetic is unsigned because hashes in kernels overflow.
static void add_term(World *world, const Term *term, Numbers *sum)
{
    Numbers factors[MAX_FACTORS];
    size_t count = 0;
    uint64_t scale = (uint64_t)term->coefficient;
    for (size_t i = 0; i < term->count; i++) {
        Numbers factor = world_evaluate(world, term->factors[i]->sym);
        sum->doubt |= factor.doubt;
        if (factor.differs)
            factors[count++] = factor;
        else
            scale *= (uint64_t)factor.common;
    }
    if (!count) {
        sum->common = (int64_t)((uint64_t)sum->common + scale);
        return;
    }
    for (size_t lane = 0; lane < world->lane_count; lane++) {
        uint64_t product = scale;
        for (size_t i = 0; i < count; i++)
            product *= (uint64_t)factors[i].values[lane];
        sum->values[lane] = (int64_t)(product + (sum->differs ? (uint64_t)sum->values[lane] : 0));
    }
    sum->differs = true;
}

static Numbers evaluate_sum(World *world, const Sym *sym, int64_t *values)
{
    Numbers sum = {.common = sym->constant, .values = values};
    for (size_t i = 0; i < sym->count && !(sum.doubt & FROM_NOWHERE); i++)
        add_term(world, &sym->terms[i], &sum);
    for (size_t lane = 0; sum.differs && lane < world->lane_count; lane++)
        values[lane] = (int64_t)((uint64_t)values[lane] + (uint64_t)sum.common);
    return sum;
}

Numbers world_evaluate(World *world, const Sym *sym)
{
    enum {
        DEEPEST = 200,
    };
    if (sym_is_constant(sym))
        return (Numbers){.common = sym->constant};
    Entry *entry = entry_for(world, sym);
    if (entry->is_bound ||
        (entry->era == world->era && (entry->trip == world->trip || !entry->varies_with_loop)))
        return entry->numbers;
    int64_t values[MOST_LANES];
    values[0] = 0; // there are no lanes yet while the block is being chosen
    Numbers numbers = NOWHERE;
    if (++world->depth <= DEEPEST)
        numbers =
            sym_atom(sym) ? evaluate_atom(world, sym_atom(sym), values) : evaluate_sum(world, sym, values);
    world->depth--;
    keep(world, entry, numbers);
    entry->era = world->era;
    entry->trip = world->trip;
    world->work++;
    return entry->numbers;
}

Lanes world_test(World *world, const Sym *condition, unsigned *doubt)
{
    Numbers numbers = world_evaluate(world, condition);
    *doubt |= numbers.doubt;
    if (!numbers.differs)
        return numbers.common || (numbers.doubt & FROM_NOWHERE) ? world->all : (Lanes){0};
    Lanes lanes = {0};
    for (size_t lane = 0; lane < world->lane_count; lane++)
        if (numbers.values[lane])
            lanes_add(&lanes, lane);
    return lanes;
}
