// Chooses where walks begin.
#include "analysis/walk/walker.h"

#include "analysis/buffers/slots.h"
#include "analysis/replay/survey.h"
#include "analysis/walk/shape.h"

enum {
    HOST_STEPS = 1500000,
    STEPS_OF_ALL_INSTANCES = 300000, // of one template, as roots
    STEPS_OF_A_ROOT = 4000,          // what the rules cost, besides the walk
};

typedef enum {
    ROUND_MAIN,
    ROUND_UNCALLED,
    ROUND_UNREACHED, // called, but through a pointer or on a path that no walk took
    ROUND_KERNELS,
    ROUND_TEMPLATES,        // never instantiated
    ROUND_DEVICE_FUNCTIONS, // that no kernel calls
    ROUND_COUNT,
} Round;

typedef struct {
    Summaries summaries;
    Surveys surveys;
    Slots slots;
    Map called;       // functions that some code names
    Map called_texts; // and the texts of those that it calls outright
    TraceHandler *handle;
    void *context;
} Analysis;

static void walk_host_function(Walker *w, Callee root)
{
    size_t *spent = &steps_allowed_for(w->summaries, root)->spent;
    if (*spent >= STEPS_OF_ALL_INSTANCES) {
        give_up(w->trace, (Place){0}, SUBJECTS_OF_HOST, "it has more instances than were followed");
        return;
    }
    enter_function(w, &(Call){.callee = root}, NULL);
    *spent += STEPS_OF_A_ROOT + HOST_STEPS - w->steps_left;
    w->trace->cut_short |= w->is_cut_short;
}

static void walk_root(Analysis *analysis, Callee root)
{
    Arena arena = {0};
    Symbols symbols = {.arena = &arena};
    Trace trace = {.arena = &arena,
                   .symbols = &symbols,
                   .root = root,
                   .gaps = &(Gaps){0},
                   &analysis->surveys,
                   &analysis->slots,
                   &(Map){0}};
    Walker w = {.arena = &arena,
                .symbols = &symbols,
                .summaries = &analysis->summaries,
                .trace = &trace,
                .steps_left = HOST_STEPS};
    bool is_main = callee_is_main(root);
    w.globals_are_fresh = is_main;
    w.state.timeline = (Timeline){.device = is_main ? sym_constant(&symbols, 0) : sym_opaque(&symbols),
                                  .loaded_libraries = is_main ? LIBRARY_NONE : LIBRARY_ALL,
                                  .has_context = !is_main};
    if (root.function->flags & FUNCTION_KERNEL)
        walk_unlaunched_kernel(&w, root);
    else if (root.function->flags & FUNCTION_DEVICE_ONLY)
        show_uncalled_function(&w, root);
    else
        walk_host_function(&w, root);
    mark_repeated_runs(&w);
    symbols.program_atoms = symbols.atoms.count;
    analysis->handle(analysis->context, &trace);
    arena_free(&arena);
}

static void note_calls(Analysis *analysis, const Unit *unit)
{
    vec_each (node, &unit->nodes) {
        if (!node_names_function(node))
            continue;
        Callee callee = summaries_resolve(&analysis->summaries, unit, node->ref).callee;
        Arena *arena = analysis->summaries.arena;
        map_add(arena, &analysis->called, (const void *)&callee.function, sizeof(const Function *));
        if (node->kind != NODE_FUNCTION && callee.function->body)
            map_add(arena, &analysis->called_texts,
                    &(uint64_t){text_of_function(&analysis->summaries, callee)}, sizeof(uint64_t));
    }
}

static Round round_of(const Analysis *analysis, Callee callee)
{
    uint32_t flags = callee.function->flags;
    if (callee_is_main(callee))
        return ROUND_MAIN;
    if (flags & FUNCTION_DEVICE_ONLY && !(flags & FUNCTION_KERNEL))
        return ROUND_DEVICE_FUNCTIONS;
    if (flags & FUNCTION_TEMPLATE)
        return ROUND_TEMPLATES;
    if (flags & FUNCTION_KERNEL)
        return ROUND_KERNELS;
    return map_get(&analysis->called, (const void *)&callee.function, sizeof(const Function *)).number
               ? ROUND_UNREACHED
               : ROUND_UNCALLED;
}

// What a header offers and this file has no use for is no part of this file.
static bool is_unused_device_code(Analysis *analysis, Callee callee)
{
    Summaries *summaries = &analysis->summaries;
    uint64_t text = text_of_function(summaries, callee);
    return callee.function->span.file == UNIT_MAIN_FILE && !was_walked(summaries, text) &&
           !map_get(&analysis->called_texts, &text, sizeof text).number &&
           (summarise(summaries, callee.unit, callee_body(callee)).effects & EFFECT_THREADS);
}

static bool is_root(Analysis *analysis, Callee callee, Round round)
{
    Summaries *summaries = &analysis->summaries;
    const Function *function = callee.function;
    if (!function->body || round_of(analysis, callee) != round)
        return false;
    if (round == ROUND_DEVICE_FUNCTIONS)
        return is_unused_device_code(analysis, callee);
    // Any instance says more than the template as it is written.
    if (round != ROUND_MAIN &&
        was_walked(summaries, round == ROUND_TEMPLATES ? text_of_function(summaries, callee)
                                                       : shape_of_function(summaries, callee)))
        return false;
    if (function->flags & FUNCTION_KERNEL)
        return true;
    unsigned effects = summarise(summaries, callee.unit, callee_body(callee)).effects;
    return (effects & EFFECT_GPU) ||
           ((effects & EFFECT_INDIRECT) && (round == ROUND_MAIN || (effects & EFFECT_CLOCK)));
}

void analyse_program(const Program *program, const Wrappers *wrappers, const Cache *cache,
                     RootFilter *may_start_at, TraceHandler *handle, void *context)
{
    Arena arena = {0};
    Analysis analysis = {{.arena = &arena, .program = program, .wrappers = wrappers},
                         {&arena, program, cache},
                         {&analysis.summaries},
                         .handle = handle,
                         .context = context};
    vec_each (unit, &program->units)
        note_calls(&analysis, *unit);
    for (Round round = ROUND_MAIN; round < ROUND_COUNT; round++) {
        vec_each (unit, &program->units) {
            vec_each (function, &(*unit)->functions) {
                if (function->body && may_start_at(context, (Callee){*unit, function}) &&
                    is_root(&analysis, (Callee){*unit, function}, round))
                    walk_root(&analysis, (Callee){*unit, function});
            }
        }
    }
    arena_free(&arena);
}
