#include "analysis/races/made_up.h"

enum {
    ROUND_SIZE = 1024,
    RANKS = 61,
    ODD_PERIOD = 1021, // a prime, so that words a round stride apart differ
};

bool atom_is_open(const Atom *atom)
{
    if (atom->varies & (VARIES_THREAD | VARIES_UNKNOWN))
        return false;
    if (atom->kind == ATOM_OPAQUE) {
        // What an unknown pointer points to is as open as the pointer.
        const Atom *source = sym_atom(atom->a);
        return !atom->b && (!atom->a || (source && atom->range.high == INT64_MAX && atom_is_open(source)));
    }
    const Atom *whole = atom->kind == ATOM_PART && !atom->entity ? sym_atom(atom->a) : NULL;
    return whole && atom_is_open(whole);
}

static int64_t clamp(int64_t value, Range range)
{
    if (value < range.low)
        return range.low;
    return value > range.high ? range.high : value;
}

// Large sizes differ from each other, so that two indices do not meet by accident. The seed leaves
// their order alone and the inland world reverses it, so `n > m` holds in one of the two.
static int64_t large_size(const World *world, uint64_t identity)
{
    uint64_t rank = scramble(0, identity) % RANKS;
    rank = world->choices.is_inland ? RANKS - rank : rank;
    return ROUND_SIZE * (int64_t)(4 + 2 * rank + scramble(world->choices.seed + 1, identity) % 2);
}

int64_t made_up_size(const World *world, uint64_t identity)
{
    return world->choices.size ? world->choices.size : large_size(world, identity);
}

int64_t made_up_datum(const World *world, uint64_t identity)
{
    uint64_t random = scramble(world->choices.seed, identity);
    return world->choices.has_wide_data ? (int32_t)random : (int64_t)(random % DATA_VALUES);
}

// Neighbouring words grow, as the bounds in an array of offsets do.
Numbers made_up_word(const World *world, const Object *object, Numbers address)
{
    uint64_t word = (uint64_t)address.common;
    if (world->choices.is_inland && (address.doubt & FROM_SHARED))
        return (Numbers){address.doubt | FROM_SIZES};
    // A kernel can read a variable of the host only if it is a constant.
    if (object && object->kind == OBJECT_GLOBAL)
        return (Numbers){address.doubt | FROM_SIZES, .common = large_size(world, word)};
    return (Numbers){address.doubt | FROM_SIZES, .common = made_up_size(world, word >> OFFSET_BITS) +
                                                           (int64_t)((uint32_t)word % ODD_PERIOD)};
}

// Channels over groups, or the distance between two pointers, is an unknown size of its own. Its
// made-up operands would give 0 or nonsense.
bool is_size_of_its_own(const Atom *atom, Numbers a, Numbers b)
{
    return atom->kind == ATOM_DIVIDE && !atom->varies &&
           (sym_find(atom->a, ATOM_ADDRESS) || ((a.doubt & b.doubt & FROM_SIZES) && b.common > ROUND_SIZE));
}

int64_t made_up_value(const World *world, const Atom *atom)
{
    // The size of a template's type: any will do that is smaller than a row.
    if (atom->range.low == 1 && atom->entity == world->run->kernel.unit)
        return sizeof(float);
    // What is no input is a constant that the analysis did not get to see, such as a tile's size.
    bool is_small = world->choices.size && world_is_input(world, atom);
    return clamp(is_small ? world->choices.size : large_size(world, atom->id), atom->range);
}

// Its first value is a real one, unless it counts up to the size of some input, as in reading a file.
Numbers made_up_host_variable(World *world, const Atom *atom)
{
    const Loop *loop = atom->entity;
    Numbers first = world_evaluate(world, atom->a);
    if ((first.doubt & FROM_NOWHERE) || (!loop->trips && sym_is(loop_step(world->symbols, atom), 1)))
        return (Numbers){FROM_SIZES, .common = clamp(made_up_size(world, atom->id), atom->range)};
    first.doubt |= FROM_SIZES;
    return first;
}
