// Interval arithmetic. A bound that overflows becomes unbounded.
#include "analysis/symbolic/sym.h"

static bool is_unbounded(int64_t bound)
{
    return bound == INT64_MIN || bound == INT64_MAX;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t add_bounds(int64_t a, int64_t b, int64_t unbounded)
{
    int64_t sum;
    return is_unbounded(a) || is_unbounded(b) || __builtin_add_overflow(a, b, &sum) ? unbounded : sum;
}

static int64_t multiply_bounds(int64_t a, int64_t b)
{
    int64_t product;
    if (!a || !b)
        return 0;
    if (is_unbounded(a) || is_unbounded(b) || __builtin_mul_overflow(a, b, &product))
        return (a < 0) == (b < 0) ? INT64_MAX : INT64_MIN;
    return product;
}

Range range_add(Range a, Range b)
{
    return (Range){add_bounds(a.low, b.low, INT64_MIN), add_bounds(a.high, b.high, INT64_MAX)};
}

Range range_hull(Range a, Range b)
{
    return (Range){least(a.low, b.low), greatest(a.high, b.high)};
}

static Range range_scale(Range a, int64_t factor)
{
    int64_t first = multiply_bounds(a.low, factor);
    int64_t second = multiply_bounds(a.high, factor);
    return (Range){least(first, second), greatest(first, second)};
}

Range range_multiply(Range a, Range b)
{
    return range_hull(range_scale(a, b.low), range_scale(a, b.high));
}

static int64_t divide_bound(int64_t a, int64_t divisor)
{
    return is_unbounded(a) ? a : a / divisor;
}

static int64_t predecessor(int64_t bound)
{
    return is_unbounded(bound) ? INT64_MAX : greatest(bound - 1, 0);
}

Range range_of_atom(const Atom *atom)
{
    Range a = atom->a ? atom->a->range : ANY_RANGE;
    Range b = atom->b ? atom->b->range : ANY_RANGE;
    switch (atom->kind) {
    case ATOM_PITCH:
        return (Range){greatest(divide_bound(a.low, PITCH_ALIGNMENT), 1), INT64_MAX};
    case ATOM_INDEX:
        return (Range){0, predecessor(a.high)};
    case ATOM_DIVIDE:
        if (b.low <= 0)
            return ANY_RANGE;
        return (Range){divide_bound(a.low, a.low < 0 ? b.low : b.high),
                       divide_bound(a.high, a.high < 0 ? b.high : b.low)};
    case ATOM_REMAINDER: // of indices and sizes, which are not negative
        return (Range){0, a.low >= 0 ? least(a.high, predecessor(b.high)) : predecessor(b.high)};
    case ATOM_MINIMUM:
        return (Range){least(a.low, b.low), least(a.high, b.high)};
    case ATOM_MAXIMUM:
        return (Range){greatest(a.low, b.low), greatest(a.high, b.high)};
    case ATOM_POSITIVE:
    case ATOM_ZERO:
    case ATOM_NONZERO:
    case ATOM_AND:
    case ATOM_OR:
        return (Range){0, 1};
    case ATOM_SELECT:
        return range_hull(b, atom->c ? atom->c->range : ANY_RANGE);
    default:
        return ANY_RANGE;
    }
}
