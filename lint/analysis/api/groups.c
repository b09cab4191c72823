// Barriers, and the cooperative groups that stand for a thread's block, warp or grid.
//
// A group is a record that holds its scope, its size, and the thread's place in it and in its
// parent, so it keeps its meaning when it is copied or passed on as a plain `thread_group`.
#include "analysis/api/api.h"

#include <ctype.h>

typedef enum {
    SCOPE_OTHER, // a cluster, or a group that the walk did not see made
    SCOPE_GRID,
    SCOPE_BLOCK,
    SCOPE_TILE,
    SCOPE_LANES, // some lanes of one warp
} Scope;

typedef enum {
    GROUP_SCOPE,
    GROUP_SIZE,
    GROUP_RANK,
    GROUP_PARENT_SIZE,
    GROUP_PARENT_RANK,
} GroupField;

static const char *const FIELDS[] = {"(scope)", "(size)", "(rank)", "(parent size)", "(parent rank)"};

static const Sym *volume(Walker *w, Geometry size)
{
    const Sym *product = sym_constant(w->symbols, 1);
    for (int axis = 0; axis < 3; axis++)
        product = sym_multiply(w->symbols, product, evaluate_geometry(w, size, axis).sym);
    return product;
}

static const Sym *linear_index(Walker *w, Geometry index, Geometry size)
{
    const Sym *rank = sym_constant(w->symbols, 0);
    for (int axis = 2; axis >= 0; axis--) {
        rank = sym_multiply(w->symbols, rank, evaluate_geometry(w, size, axis).sym);
        rank = sym_add(w->symbols, rank, evaluate_geometry(w, index, axis).sym);
    }
    return rank;
}

static Value with(Walker *w, Value group, GroupField field, const Sym *sym)
{
    return value_with_field(w->symbols, group, FIELDS[field], value_of(sym));
}

static Value new_group(Walker *w, Scope scope)
{
    return with(w, unknown_value(w), GROUP_SCOPE, sym_constant(w->symbols, scope));
}

static const Sym *field_of(Walker *w, Value group, GroupField field)
{
    return refine(w, value_field(w->symbols, group, FIELDS[field]).sym);
}

static Scope scope_of(Walker *w, Value group)
{
    const Sym *scope = field_of(w, group, GROUP_SCOPE);
    return sym_is_constant(scope) ? (Scope)scope->constant : SCOPE_OTHER;
}

static Value argument_value(Walker *w, const Call *call, size_t index)
{
    Argument argument = call->arguments[index];
    bool is_address =
        (argument.site.node->flags & NODE_BY_REFERENCE) ||
        (!index && unit_type(argument.site.unit, argument.site.node->type)->kind == TYPE_POINTER);
    if (!is_address)
        return argument.value;
    return load(w, argument.value.sym,
                argument.site.node->kind == NODE_ADDRESS ? child(argument.site.node, 0) : argument.site.node);
}

// The group that the call is about. A block and a grid are known by their class alone.
static Value group_of(Walker *w, const Call *call)
{
    const char *name = callee_name(call->callee);
    if (strstr(name, "::thread_block::"))
        return new_group(w, SCOPE_BLOCK);
    if (strstr(name, "::grid_group::"))
        return new_group(w, SCOPE_GRID);
    if (call->count && call->arguments[0].value.sym)
        return argument_value(w, call, 0);
    return new_group(w, SCOPE_OTHER);
}

static const Sym *any_rank(Walker *w)
{
    if (w->run)
        w->run->reads |= VARIES_UNKNOWN;
    return thread_dependent_value(w, NULL).sym;
}

static const Sym *group_size(Walker *w, Value group)
{
    switch (scope_of(w, group)) {
    case SCOPE_GRID:
        return sym_multiply(w->symbols, volume(w, GEOMETRY_GRID_SIZE), volume(w, GEOMETRY_BLOCK_SIZE));
    case SCOPE_BLOCK:
        return volume(w, GEOMETRY_BLOCK_SIZE);
    case SCOPE_TILE:
        return field_of(w, group, GROUP_SIZE);
    default:
        return thread_dependent_value(w, NULL).sym;
    }
}

// A kernel reads an index only once it asks for a rank, not when it makes a group.
static const Sym *noting_reads(Walker *w, const Sym *rank, Value group)
{
    if (w->run)
        w->run->reads |= VARIES_THREAD | (sym_varies(rank) & VARIES_GRID) |
                         (scope_of(w, group) == SCOPE_GRID ? VARIES_BLOCK : 0);
    return rank;
}

static const Sym *rank_in_block(Walker *w)
{
    return linear_index(w, GEOMETRY_THREAD_INDEX, GEOMETRY_BLOCK_SIZE);
}

static const Sym *rank_of_block(Walker *w)
{
    return linear_index(w, GEOMETRY_BLOCK_INDEX, GEOMETRY_GRID_SIZE);
}

static const Sym *group_rank(Walker *w, Value group)
{
    Symbols *s = w->symbols;
    switch (scope_of(w, group)) {
    case SCOPE_GRID:
        return sym_add(s, sym_multiply(s, rank_of_block(w), volume(w, GEOMETRY_BLOCK_SIZE)),
                       rank_in_block(w));
    case SCOPE_BLOCK:
        return rank_in_block(w);
    case SCOPE_TILE:
        return field_of(w, group, GROUP_RANK);
    default:
        return any_rank(w);
    }
}

static Value model_group(Walker *w, const Call *call)
{
    return new_group(w, (Scope)call->api->detail);
}

// The N of `tiled_partition<N>` shows only in the type that it returns.
static const Sym *static_tile_size(Walker *w, const Call *call)
{
    static const char tile[] = "thread_block_tile<";
    const char *type = strstr(unit_string(call->callee.unit, call->callee.function->signature), tile);
    if (type && isdigit((unsigned char)type[strlen(tile)]))
        return sym_constant(w->symbols, strtol(type + strlen(tile), NULL, 10));
    return thread_dependent_value(w, NULL).sym;
}

static Value model_tile(Walker *w, const Call *call)
{
    unsigned reads = w->run ? w->run->reads : 0;
    Value parent = group_of(w, call);
    const Sym *size = call->count > 1 && call->arguments[1].value.sym ? call->arguments[1].value.sym
                                                                      : static_tile_size(w, call);
    const Sym *rank = group_rank(w, parent);
    if (w->run)
        w->run->reads = reads;
    Value tile = with(w, new_group(w, SCOPE_TILE), GROUP_SIZE, size);
    tile = with(w, tile, GROUP_RANK, sym_remainder(w->symbols, rank, size));
    return with(w, with(w, tile, GROUP_PARENT_SIZE, group_size(w, parent)), GROUP_PARENT_RANK, rank);
}

static Value model_conversion(Walker *w, const Call *call)
{
    return group_of(w, call);
}

static Value model_copy(Walker *w, const Call *call)
{
    api_output(w, call, 'p', argument_value(w, call, 1));
    return (Value){0};
}

static Value model_size(Walker *w, const Call *call)
{
    return value_of(group_size(w, group_of(w, call)));
}

static Value model_rank(Walker *w, const Call *call)
{
    Value group = group_of(w, call);
    return value_of(noting_reads(w, group_rank(w, group), group));
}

static Value model_tile_rank(Walker *w, const Call *call)
{
    Value tile = group_of(w, call);
    if (scope_of(w, tile) != SCOPE_TILE)
        return value_of(any_rank(w));
    const Sym *rank = sym_divide(w->symbols, field_of(w, tile, GROUP_PARENT_RANK), group_size(w, tile));
    return value_of(noting_reads(w, rank, tile));
}

static Value model_tile_count(Walker *w, const Call *call)
{
    Value tile = group_of(w, call);
    if (scope_of(w, tile) != SCOPE_TILE)
        return thread_dependent_value(w, NULL);
    return value_of(sym_divide_up(w->symbols, field_of(w, tile, GROUP_PARENT_SIZE), group_size(w, tile)));
}

static Value model_block_rank(Walker *w, const Call *call)
{
    (void)call;
    return value_of(rank_of_block(w));
}

static Value model_block_count(Walker *w, const Call *call)
{
    (void)call;
    return value_of(volume(w, GEOMETRY_GRID_SIZE));
}

// `detail` is the Geometry. Which of the three axes the kernel goes on to use is not known.
static Value model_dimensions(Walker *w, const Call *call)
{
    static const char *const axes[] = {"x", "y", "z"};
    Value result = unknown_value(w);
    for (int axis = 0; axis < 3; axis++)
        result = value_with_field(w->symbols, result, axes[axis],
                                  evaluate_geometry(w, (Geometry)call->api->detail, axis));
    return result;
}

static StepKind barrier_of(Walker *w, Value group)
{
    switch (scope_of(w, group)) {
    case SCOPE_GRID:
    case SCOPE_BLOCK:
        return STEP_BLOCK_BARRIER;
    case SCOPE_LANES:
        return STEP_WARP_BARRIER;
    case SCOPE_TILE:
        return group_size(w, group)->range.high <= WARP_SIZE ? STEP_WARP_BARRIER : STEP_OPAQUE;
    default:
        return STEP_OPAQUE;
    }
}

static Value model_group_barrier(Walker *w, const Call *call)
{
    emit_step(w, (Step){.kind = barrier_of(w, group_of(w, call)), .place = call->place});
    return (Value){0};
}

// A reduction, scan, shuffle or vote. The group's threads meet in it.
static Value model_collective(Walker *w, const Call *call)
{
    StepKind kind = barrier_of(w, group_of(w, call));
    const Sym *operand = NULL;
    if (call->count > 1 && call->arguments[1].value.sym)
        operand = value_digest(w->symbols, argument_value(w, call, 1));
    emit_step(w, (Step){.kind = kind == STEP_WARP_BARRIER ? kind : STEP_OPAQUE, .place = call->place});
    if (w->run)
        w->run->reads |= VARIES_THREAD;
    return thread_dependent_value(w, operand);
}

static Value model_barrier(Walker *w, const Call *call)
{
    emit_step(w, (Step){.kind = (StepKind)call->api->detail, .place = call->place});
    return (Value){0};
}

// Whatever each thread passes in, the whole block gets one answer.
static Value model_voting_barrier(Walker *w, const Call *call)
{
    model_barrier(w, call);
    unsigned varies = sym_varies(api_argument(call, 'v').value.sym) & (VARIES_BLOCK | VARIES_LOOP);
    return value_of(sym_fresh_atom(w->symbols, (Atom){.kind = ATOM_OPAQUE, .varies = varies})->sym);
}

#define FUNCTION(name) "cooperative_groups::" name " cooperative_groups::*::" name " "
#define METHOD(class, name) "cooperative_groups*::" class "::" name " "

// Anything else of these libraries, such as cuda::barrier, cuda::pipeline and memcpy_async, is code
// that is not visible, and so may synchronize.
const Api api_groups[] = {
    {"__syncthreads", model_barrier, "", 0, STEP_BLOCK_BARRIER},
    {"__syncthreads_count __syncthreads_and __syncthreads_or", model_voting_barrier, "v", 0,
     STEP_BLOCK_BARRIER},
    {"__syncwarp", model_barrier, "", 0, STEP_WARP_BARRIER},
    {"__barrier_sync* __nvvm_bar* __mbarrier_* __pipeline_* __cluster_barrier_*", model_barrier, "", 0,
     STEP_OPAQUE},
    {FUNCTION("this_thread_block"), model_group, "", 0, SCOPE_BLOCK},
    {FUNCTION("this_grid"), model_group, "", 0, SCOPE_GRID},
    {FUNCTION("coalesced_threads") FUNCTION("binary_partition") FUNCTION("labeled_partition"), model_group,
     "", 0, SCOPE_LANES},
    {FUNCTION("tiled_partition"), model_tile, "", 0, 0},
    {METHOD("thread_block_tile", "operator?thread_*"), model_conversion, "", 0, 0},
    {METHOD("thread_block_tile", "thread_block_tile"), model_copy, "pg", 0, 0},
    {METHOD("thread_block", "thread_index"), model_dimensions, "", 0, GEOMETRY_THREAD_INDEX},
    {METHOD("thread_block", "group_index") METHOD("grid_group", "block_index"), model_dimensions, "", 0,
     GEOMETRY_BLOCK_INDEX},
    {METHOD("thread_block", "group_dim") METHOD("thread_block", "dim_threads"), model_dimensions, "", 0,
     GEOMETRY_BLOCK_SIZE},
    {METHOD("grid_group", "group_dim") METHOD("grid_group", "dim_blocks"), model_dimensions, "", 0,
     GEOMETRY_GRID_SIZE},
    {METHOD("grid_group", "block_rank"), model_block_rank, "", 0, 0},
    {METHOD("grid_group", "num_blocks"), model_block_count, "", 0, 0},
    {FUNCTION("size") FUNCTION("num_threads") FUNCTION("group_size"), model_size, "", 0, 0},
    {FUNCTION("thread_rank"), model_rank, "", 0, 0},
    {FUNCTION("meta_group_rank"), model_tile_rank, "", 0, 0},
    {FUNCTION("meta_group_size"), model_tile_count, "", 0, 0},
    {FUNCTION("sync") FUNCTION("synchronize"), model_group_barrier, "", 0, 0},
    {FUNCTION("reduce") FUNCTION("??clusive_scan") FUNCTION("shfl*") FUNCTION("any") FUNCTION("all")
         FUNCTION("ballot") FUNCTION("match_a??"),
     model_collective, "", 0, 0},
    {METHOD("plus", "plus") METHOD("less", "less") METHOD("greater", "greater") METHOD("bit_*", "bit_*"),
     model_nothing, "", 0, 0},
    {0},
};
