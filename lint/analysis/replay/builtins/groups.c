// Cooperative groups. A group is a handle that holds its scope, its size and its parent's, so it keeps its
// meaning when it is copied or passed on as a plain `thread_group`.
#include "analysis/replay/builtins/builtins.h"

typedef enum {
    SCOPE_UNKNOWN,
    SCOPE_GRID,
    SCOPE_CLUSTER,
    SCOPE_BLOCK,
    SCOPE_TILE,
    SCOPE_LANES, // some lanes of one warp
} Scope;

typedef struct {
    Scope scope;
    int64_t size;        // of a tile
    int64_t parent_size; // of a tile
    Numbers lanes;       // those that take part in a warp's operations
} Group;

enum {
    FIELD_BITS = 12,
    FIELD_MASK = (1 << FIELD_BITS) - 1,
    LANES_SHIFT = 28,
};

static Numbers calculate(Machine *m, int operation, Numbers a, Numbers b)
{
    return numbers_calculate(m->calculator, operation, FORMAT_I64, a, b);
}

static Datum handle_of(Machine *m, Group group)
{
    int64_t fields = (group.scope << FIELD_BITS | group.size) << FIELD_BITS | group.parent_size;
    return datum_handle(calculate(
        m, OP_ADD, calculate(m, OP_SHIFT_LEFT, group.lanes, numbers_of(LANES_SHIFT)), numbers_of(fields)));
}

static Group tile_of(Machine *m, int64_t size, int64_t parent_size)
{
    if (size <= 0 || size > MOST_THREADS || (size & (size - 1)))
        return (Group){SCOPE_UNKNOWN};
    Numbers first = calculate(m, OP_BIT_AND, lane_numbers(m), numbers_of(-size));
    int64_t lanes = (INT64_C(1) << (size < WARP_SIZE ? size : WARP_SIZE)) - 1;
    return (Group){SCOPE_TILE, size, parent_size, calculate(m, OP_SHIFT_LEFT, numbers_of(lanes), first)};
}

static Scope scope_named(const char *name)
{
    if (strstr(name, "thread_block_tile"))
        return SCOPE_TILE;
    if (strstr(name, "::thread_block"))
        return SCOPE_BLOCK;
    if (strstr(name, "::cluster_group"))
        return SCOPE_CLUSTER;
    return strstr(name, "::grid_group") ? SCOPE_GRID : SCOPE_UNKNOWN;
}

static Group group_at(Machine *m, const Invocation *call, size_t index)
{
    if (index >= call->count)
        return (Group){scope_named(callee_name(call->callee))};
    const Unit *unit = m->routine->unit;
    const Type *type = argument_type(m, call, index);
    Scope scope = scope_named(unit_string(unit, type->name));
    if (scope != SCOPE_UNKNOWN && scope != SCOPE_TILE)
        return (Group){scope};
    Datum value = argument_value(m, call, index);
    if (value.kind != DATUM_HANDLE || value.function)
        return tile_of(m, scope ? unit_template_argument(unit, type->arguments, 0)->number : 0,
                       m->calculator->thread_count);
    int64_t fields = number_at(value.numbers, threads_next(m->active, 0));
    return (Group){(Scope)(fields >> 2 * FIELD_BITS & 7), fields >> FIELD_BITS & FIELD_MASK,
                   fields & FIELD_MASK, calculate(m, OP_SHIFT_RIGHT, value.numbers, numbers_of(LANES_SHIFT))};
}

bool argument_is_group(Machine *m, const Invocation *call, size_t index)
{
    return text_starts_with(unit_string(m->routine->unit, argument_type(m, call, index)->name),
                            "cooperative_groups::");
}

static Numbers block_count(const Machine *m)
{
    const Scenario *s = m->scenario;
    return (Numbers){s->grid[0] * s->grid[1] * s->grid[2],
                     .doubt = s->grid_doubt[0] | s->grid_doubt[1] | s->grid_doubt[2]};
}

static Numbers block_rank(const Machine *m)
{
    const int64_t *grid = m->scenario->grid;
    const int64_t *block = m->replay->block;
    int64_t rank = (block[2] * grid[1] + block[1]) * grid[0] + block[0];
    return (Numbers){rank, .doubt = rank ? block_count(m).doubt : 0};
}

static Numbers size_of_group(Machine *m, Group group)
{
    Numbers threads = numbers_of(m->calculator->thread_count);
    switch (group.scope) {
    case SCOPE_GRID:
        return calculate(m, OP_MULTIPLY, block_count(m), threads);
    case SCOPE_BLOCK:
        return threads;
    case SCOPE_TILE:
        return numbers_of(group.size);
    case SCOPE_LANES:
        return calculate(m, CALCULATE_COUNT_ONES, group.lanes, group.lanes);
    default:
        return (Numbers){threads.base, .doubt = DOUBT_UNKNOWN};
    }
}

static Numbers rank_in_group(Machine *m, Group group)
{
    Numbers rank = m->rank;
    if (group.scope == SCOPE_GRID)
        return calculate(m, OP_ADD,
                         calculate(m, OP_MULTIPLY, block_rank(m), numbers_of(m->calculator->thread_count)),
                         rank);
    if (group.scope == SCOPE_TILE)
        return calculate(m, OP_BIT_AND, rank, numbers_of(group.size - 1));
    if (group.scope == SCOPE_LANES) {
        Numbers below = calculate(m, OP_SUBTRACT, calculate(m, OP_SHIFT_LEFT, numbers_of(1), lane_numbers(m)),
                                  numbers_of(1));
        return calculate(m, CALCULATE_COUNT_ONES, calculate(m, OP_BIT_AND, below, group.lanes), below);
    }
    rank.doubt |= group.scope == SCOPE_BLOCK ? 0 : DOUBT_UNKNOWN;
    return rank;
}

void group_extent(Machine *m, const Invocation *call, size_t index, Numbers *rank, int64_t *size)
{
    Group group = group_at(m, call, index);
    *rank = rank_in_group(m, group);
    *size = number_at(size_of_group(m, group), threads_next(m->active, 0));
}

static Datum run_group(Machine *m, const Invocation *call)
{
    Group group = {(Scope)call->detail};
    if (group.scope == SCOPE_LANES) {
        group.lanes = active_lanes(m);
        if (call->count > 1)
            group.lanes =
                run_vote(m, call->node, VOTE_MATCH, group.lanes, argument_value(m, call, 1)).numbers;
    }
    return handle_of(m, group.scope == SCOPE_TILE ? tile_of(m, 1, m->calculator->thread_count) : group);
}

static Datum run_partition(Machine *m, const Invocation *call)
{
    Group parent = group_at(m, call, 0);
    int64_t size = call->count > 1 ? argument_number(m, call, 1) : template_number(call, 0, 0);
    return handle_of(m, tile_of(m, parent.scope == SCOPE_LANES ? 0 : size,
                                parent.scope == SCOPE_TILE ? parent.size : m->calculator->thread_count));
}

static Datum run_group_copy(Machine *m, const Invocation *call)
{
    Datum group = handle_of(m, group_at(m, call, call->count - 1));
    if (call->node->kind == NODE_CONSTRUCT)
        memory_write(m, call->node, call->arguments[0], (Action){.size = type_at(m, call->node)->size},
                     group);
    return group;
}

typedef enum {
    ASK_SIZE,
    ASK_RANK,
    ASK_TILE_RANK,
    ASK_TILE_COUNT,
    ASK_BLOCK_RANK,
    ASK_BLOCK_COUNT,
} Query;

static Datum run_query(Machine *m, const Invocation *call)
{
    Group group = group_at(m, call, 0);
    Numbers answer = {.doubt = DOUBT_UNKNOWN};
    if (call->detail == ASK_SIZE || call->detail == ASK_RANK)
        answer = call->detail == ASK_SIZE ? size_of_group(m, group) : rank_in_group(m, group);
    else if (group.scope == SCOPE_GRID)
        answer = call->detail == ASK_BLOCK_RANK ? block_rank(m) : block_count(m);
    else if (group.scope == SCOPE_TILE && call->detail == ASK_TILE_COUNT)
        answer = numbers_of((group.parent_size + group.size - 1) / group.size);
    else if (group.scope == SCOPE_TILE)
        answer = calculate(m, OP_DIVIDE, calculate(m, OP_REMAINDER, m->rank, numbers_of(group.parent_size)),
                           numbers_of(group.size));
    return call_result(m, call, datum_of(answer, FORMAT_I64));
}

// `detail` is the Geometry.
static Datum run_dimensions(Machine *m, const Invocation *call)
{
    Cells *axes = arena_array(m->arena, Cells, 1);
    for (size_t axis = 0; axis < 3; axis++)
        vec_push(m->arena, axes,
                 (Cell){4 * (int64_t)axis, 4, compute_geometry(m, (Geometry)call->detail, axis)});
    return (Datum){.cells = axes, DATUM_RECORD, FORMAT_BYTES};
}

Datum run_group_barrier(Machine *m, const Invocation *call)
{
    static const Meeting meetings[] = {
        [SCOPE_GRID] = MEETING_GRID, [SCOPE_CLUSTER] = MEETING_CLUSTER, [SCOPE_BLOCK] = MEETING_BLOCK};
    Group group = group_at(m, call, 0);
    if (group.scope == SCOPE_UNKNOWN)
        log_unknown_code(m, call->node, "the group that waits here could not be told");
    else if (group.scope <= SCOPE_BLOCK)
        log_barrier(m, call->node, meetings[group.scope], 0, 0);
    else if (group.size > WARP_SIZE)
        log_barrier(m, call->node, MEETING_TILES, 0, group.size);
    else
        log_warp_barrier(m, call->node, group.lanes);
    return datum_integer(0);
}

static bool is_within_warp(Group group)
{
    return group.scope == SCOPE_TILE && group.size <= WARP_SIZE;
}

// A reduction or a scan, or what else gives each thread something of the others'.
static Datum run_group_collective(Machine *m, const Invocation *call)
{
    Group group = group_at(m, call, 0);
    if (is_within_warp(group) || group.scope == SCOPE_LANES)
        log_action(m, call->node, (Action){ACTION_WARP_EXCHANGE, .offset = group.lanes});
    else
        run_group_barrier(m, call);
    datum_use(m, argument_value(m, call, 1));
    return datum_stand_in(DOUBT_ROUGH | DOUBT_DATA, result_format(m, call));
}

static Datum run_group_shuffle(Machine *m, const Invocation *call)
{
    Group group = group_at(m, call, 0);
    if (!is_within_warp(group))
        return run_group_collective(m, call);
    return run_shuffle(m, call->node, (ShuffleKind)call->detail, group.lanes, argument_value(m, call, 1),
                       argument_numbers(m, call, 2, FORMAT_I32), group.size);
}

static Datum run_group_vote(Machine *m, const Invocation *call)
{
    Group group = group_at(m, call, 0);
    if (!is_within_warp(group))
        return run_group_collective(m, call);
    Datum votes = run_vote(m, call->node, (VoteKind)call->detail, group.lanes, argument_value(m, call, 1));
    if (call->detail == VOTE_BALLOT || call->detail == VOTE_MATCH)
        votes.numbers = calculate(m, OP_SHIFT_RIGHT, votes.numbers,
                                  calculate(m, OP_BIT_AND, lane_numbers(m), numbers_of(-group.size)));
    return call_result(m, call, votes);
}

static Datum run_other_block(Machine *m, const Invocation *call)
{
    stop_short(m, call->node, "the shared memory of a cluster's other blocks is not followed");
    vec_each (region, &m->shared)
        (*region)->has_unseen_writes = true;
    return datum_stand_in(DOUBT_ROUGH, FORMAT_POINTER);
}

// A template that nothing instantiates calls them by the names that it wrote.
#define FUNCTION(name) "cooperative_groups::" name " cooperative_groups::*::" name " cg::" name " "
#define METHOD(class, name) "cooperative_groups*::" class "::" name " "

enum {
    HOLDS_INDICES = HOLDS_THREAD_X | HOLDS_BLOCK_X,
};

const Builtin builtin_groups[] = {
    {FUNCTION("this_thread_block"), run_group, 0, HOLDS_THREAD_X, SCOPE_BLOCK},
    {FUNCTION("this_grid"), run_group, 0, HOLDS_GRID | HOLDS_INDICES, SCOPE_GRID},
    {FUNCTION("this_cluster"), run_group, 0, HOLDS_INDICES, SCOPE_CLUSTER},
    {FUNCTION("this_thread"), run_group, 0, 0, SCOPE_TILE},
    {FUNCTION("coalesced_threads") FUNCTION("binary_partition") FUNCTION("labeled_partition"), run_group, 0,
     0, SCOPE_LANES},
    {FUNCTION("tiled_partition"), run_partition, 1},
    {METHOD("thread_block_tile", "operator?thread_*") METHOD("thread_block_tile", "thread_block_tile"),
     run_group_copy, 1},
    {METHOD("thread_block", "thread_index"), run_dimensions, 0, 3 * HOLDS_THREAD_X, GEOMETRY_THREAD_INDEX},
    {METHOD("thread_block", "group_index") METHOD("grid_group", "block_index"), run_dimensions, 0,
     3 * HOLDS_BLOCK_X, GEOMETRY_BLOCK_INDEX},
    {METHOD("thread_block", "group_dim") METHOD("thread_block", "dim_threads"), run_dimensions, 0, 0,
     GEOMETRY_BLOCK_SIZE},
    {METHOD("grid_group", "group_dim") METHOD("grid_group", "dim_blocks"), run_dimensions, 0, 0,
     GEOMETRY_GRID_SIZE},
    {FUNCTION("block_rank"), run_query, 0, 0, ASK_BLOCK_RANK},
    {FUNCTION("num_blocks"), run_query, 0, 0, ASK_BLOCK_COUNT},
    {FUNCTION("size") FUNCTION("num_threads") FUNCTION("group_size"), run_query, 0, 0, ASK_SIZE},
    {FUNCTION("thread_rank"), run_query, 0, HOLDS_THREAD_X, ASK_RANK},
    {FUNCTION("meta_group_rank"), run_query, 0, HOLDS_THREAD_X, ASK_TILE_RANK},
    {FUNCTION("meta_group_size"), run_query, 0, 0, ASK_TILE_COUNT},
    {METHOD("*tile*", "sync") METHOD("coalesced_group", "sync"), run_group_barrier, 0, HOLDS_WARP_BARRIER},
    {FUNCTION("sync") FUNCTION("synchronize"), run_group_barrier, 0, HOLDS_BARRIER},
    {FUNCTION("shfl"), run_group_shuffle, 3, HOLDS_WARP_EXCHANGE, SHUFFLE_INDEX},
    {FUNCTION("shfl_up"), run_group_shuffle, 3, HOLDS_WARP_EXCHANGE, SHUFFLE_UP},
    {FUNCTION("shfl_down"), run_group_shuffle, 3, HOLDS_WARP_EXCHANGE, SHUFFLE_DOWN},
    {FUNCTION("shfl_xor"), run_group_shuffle, 3, HOLDS_WARP_EXCHANGE, SHUFFLE_XOR},
    {FUNCTION("ballot"), run_group_vote, 2, HOLDS_WARP_EXCHANGE, VOTE_BALLOT},
    {FUNCTION("any"), run_group_vote, 2, HOLDS_WARP_EXCHANGE, VOTE_ANY},
    {FUNCTION("all"), run_group_vote, 2, HOLDS_WARP_EXCHANGE, VOTE_ALL},
    {FUNCTION("match_any"), run_group_vote, 2, HOLDS_WARP_EXCHANGE, VOTE_MATCH},
    {FUNCTION("reduce") FUNCTION("??clusive_scan") FUNCTION("match_all"), run_group_collective, 2,
     HOLDS_WARP_EXCHANGE},
    {FUNCTION("map_shared_rank"), run_other_block},
    {METHOD("plus", "*") METHOD("less", "*") METHOD("greater", "*") METHOD("bit_*", "*") FUNCTION("is_valid"),
     run_library},
    {0},
};
