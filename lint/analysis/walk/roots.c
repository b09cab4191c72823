// Chooses where walks begin.
#include "analysis/walk/walker.h"

enum {
    HOST_STEPS = 1500000,
};

typedef enum {
    ROUND_MAIN,
    ROUND_UNCALLED,
    ROUND_UNREACHED, // called, but through a pointer or on a path that no walk took
    ROUND_KERNELS,
    ROUND_TEMPLATES, // never instantiated
    ROUND_COUNT,
} Round;

typedef struct {
    Summaries summaries;
    Map called;
    TraceHandler *handle;
    void *context;
} Analysis;

static void walk_root(Analysis *analysis, Callee root)
{
    Arena arena = {0};
    Symbols symbols = {.arena = &arena};
    Trace trace = {.arena = &arena, .symbols = &symbols, .root = root, .gaps = &(Gaps){0}};
    Walker w = {.arena = &arena,
                .symbols = &symbols,
                .summaries = &analysis->summaries,
                .trace = &trace,
                .steps_left = HOST_STEPS};
    bool is_main = callee_is_main(root);
    w.globals_are_fresh = is_main;
    w.state.timeline = (Timeline){.device = is_main ? sym_constant(&symbols, 0) : sym_opaque(&symbols),
                                  .has_context = !is_main};
    if (root.function->flags & FUNCTION_KERNEL)
        walk_unlaunched_kernel(&w, root);
    else
        enter_function(&w, &(Call){.callee = root}, NULL);
    analysis->handle(analysis->context, &trace);
    arena_free(&arena);
}

static void note_calls(Analysis *analysis, const Unit *unit)
{
    vec_each (node, &unit->nodes) {
        if (node->kind == NODE_CALL || node->kind == NODE_CONSTRUCT || node->kind == NODE_FUNCTION ||
            node->kind == NODE_LAMBDA) {
            const Function *callee = summaries_resolve(&analysis->summaries, unit, node->ref).callee.function;
            map_add(analysis->summaries.arena, &analysis->called, (const void *)&callee,
                    sizeof(const Function *));
        }
    }
}

static Round round_of(const Analysis *analysis, Callee callee)
{
    uint32_t flags = callee.function->flags;
    if (callee_is_main(callee))
        return ROUND_MAIN;
    if (flags & FUNCTION_TEMPLATE)
        return ROUND_TEMPLATES;
    if (flags & FUNCTION_KERNEL)
        return ROUND_KERNELS;
    return map_get(&analysis->called, (const void *)&callee.function, sizeof(const Function *)).number
               ? ROUND_UNREACHED
               : ROUND_UNCALLED;
}

static bool is_root(Analysis *analysis, Callee callee, Round round)
{
    const Function *function = callee.function;
    if (!function->body || (function->flags & FUNCTION_DEVICE_ONLY) || round_of(analysis, callee) != round)
        return false;
    if (round != ROUND_MAIN && was_walked(&analysis->summaries, callee))
        return false;
    if (function->flags & FUNCTION_KERNEL)
        return true;
    unsigned effects = summarise(&analysis->summaries, callee.unit, callee_body(callee)).effects;
    return (effects & EFFECT_GPU) ||
           ((effects & EFFECT_INDIRECT) && (round == ROUND_MAIN || (effects & EFFECT_CLOCK)));
}

void analyse_program(const Program *program, const Wrappers *wrappers, TraceHandler *handle, void *context)
{
    Arena arena = {0};
    Analysis analysis = {
        {.arena = &arena, .program = program, .wrappers = wrappers}, .handle = handle, .context = context};
    vec_each (unit, &program->units)
        note_calls(&analysis, *unit);
    for (Round round = ROUND_MAIN; round < ROUND_COUNT; round++) {
        vec_each (unit, &program->units) {
            vec_each (function, &(*unit)->functions) {
                if (is_root(&analysis, (Callee){*unit, function}, round))
                    walk_root(&analysis, (Callee){*unit, function});
            }
        }
    }
    arena_free(&arena);
}
