// The threads that a rounded-up grid has to spare, in buffers whose size is not known. The size that the grid
// was rounded up from stands for their length.
#include "analysis/device/extent.h"
#include "analysis/replay/solver.h"
#include "analysis/witness/readers.h"

// The first thread of the block that is past the size, and the one before it.
typedef struct {
    int64_t size;
    int inside;
    int outside;
    bool is_outermost;      // an inner axis may run on into the padding of a row
    bool is_told;           // the kernel has the size as an argument
    bool may_want_one_more; // the grid has a thread for the size itself, even if that divides
} Edge;

static bool is_passed(Scenario *scenario, int64_t size)
{
    for (size_t i = 0; i < scenario->run->arguments.count; i++) {
        const Sym *value = integer_argument(scenario->run, i);
        if (value && value_now(scenario, value) == size)
            return true;
    }
    return false;
}

bool has_thread_per_element(Scenario *scenario)
{
    bool has_any = false;
    for (size_t axis = 0; axis < 3; axis++) {
        unsigned doubt = 0;
        Rounding rounding = rounded_up_from(scenario->trace->symbols, scenario->run->grid[axis]);
        if (rounding.size && scenario_value(scenario, rounding.divisor, &doubt) != scenario->block[axis])
            return false;
        has_any |= rounding.size != NULL;
    }
    return has_any;
}

static bool find_edge(const Replay *replay, size_t axis, Edge *edge)
{
    Scenario *scenario = replay->scenario;
    Rounding rounding = rounded_up_from(scenario->trace->symbols, scenario->run->grid[axis]);
    unsigned doubt = 0;
    if (!rounding.size || scenario_value(scenario, rounding.divisor, &doubt) != scenario->block[axis])
        return false;
    int64_t size = scenario_value(scenario, rounding.size, &doubt);
    int64_t within = size - replay->block[axis] * scenario->block[axis];
    if ((doubt & ~DOUBT_SIZE) || within <= 0 || within >= scenario->block[axis])
        return false;
    int64_t stride = 1;
    for (size_t i = 0; i < axis; i++)
        stride *= scenario->block[i];
    *edge =
        (Edge){size, (int)((within - 1) * stride), (int)(within * stride), true, is_passed(scenario, size)};
    const Sym *blocks = scenario->run->grid[axis];
    const Atom *quotient = sym_find(blocks, ATOM_DIVIDE);
    edge->may_want_one_more = quotient && scenario_value(scenario, quotient->a, &doubt) +
                                                  (blocks->constant - 1) * scenario->block[axis] >=
                                              size;
    for (size_t i = axis + 1; i < 3; i++)
        edge->is_outermost &= scenario->grid[i] * scenario->block[i] == 1;
    return true;
}

// A kernel that tells the two apart knows of the edge, so what it leaves unguarded may be padded.
static bool is_guarded(const Replay *replay, Edge edge)
{
    vec_each (action, &replay->actions)
        if ((*action)->kind == ACTION_SPLIT && !((*action)->offset.doubt & ~DOUBT_SIZE) &&
            (*action)->offset.doubt &&
            threads_have((*action)->threads, edge.inside) != threads_have((*action)->threads, edge.outside) &&
            (threads_have((*action)->others, edge.inside) || threads_have((*action)->others, edge.outside)))
            return true;
    return false;
}

static bool runs_over(const Action *access, Edge edge)
{
    if (!action_is_access(access) || access->region->space != SPACE_GLOBAL || access->region->size ||
        (access->region->object && (access->region->object->allocation || access->region->object->size)) ||
        ((access->offset.doubt | access->path_doubt) & ~DOUBT_SIZE) ||
        !threads_have(access->threads, edge.inside) || !threads_have(access->threads, edge.outside) ||
        (access->kind == ACTION_LOAD && !access->users))
        return false;
    int beyond = 2 * edge.outside - edge.inside;
    if (edge.may_want_one_more && (beyond >= MOST_THREADS || !threads_have(access->threads, beyond)))
        return false;
    int64_t step = number_at(access->offset, edge.outside) - number_at(access->offset, edge.inside);
    int64_t index = step > 0 && step >= access->size ? number_at(access->offset, edge.outside) / step : 0;
    // Far past the size, the thread's element is one of several that each of the size's items has.
    return index >= edge.size && (!edge.is_outermost || index - edge.size < edge.size / 2);
}

static void check_edge(Evidence *evidence, const Replay *replay, Edge edge)
{
    const Action *worst = NULL;
    vec_each (action, &replay->actions)
        if (runs_over(*action, edge) &&
            (!worst || (worst->kind == ACTION_LOAD && (*action)->kind != ACTION_LOAD)))
            worst = *action;
    if (!worst || is_guarded(replay, edge))
        return;
    Witness witness = witness_from(WITNESS_OUT_OF_BOUNDS, (Deed){0}, (Deed){replay, worst, edge.outside});
    witness.element = witness.length = edge.size;
    witness.is_length_inferred = true;
    witness.harm = worst->kind == ACTION_LOAD || !edge.is_outermost ? HARM_POSSIBLE : HARM_CERTAIN;
    witness.harm = edge.is_told ? witness.harm : HARM_NONE;
    evidence_add(evidence, witness);
}

void read_grid_overhang(Evidence *evidence, const Replay *replay)
{
    Edge edge;
    for (size_t axis = 0; replay->scenario->run->is_launched && axis < 3; axis++)
        if (find_edge(replay, axis, &edge))
            check_edge(evidence, replay, edge);
}
