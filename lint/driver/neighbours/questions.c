// Which unknowns could change a finding in a file, and which of their answers the budget can pay for.
#include "driver/loader.h"
#include "driver/neighbours/call_graph.h"
#include "support/files.h"

#include <limits.h>

typedef struct {
    Need need;
    ProjectFiles files; // the answer needs them all
    size_t cost;
    const char *purpose;
    OpenQuestion open; // what is lost without the answer, if that is worth telling
} Question;

typedef struct {
    Neighbourhood *neighbourhood;
    Project *project;
    Arena *arena; // for this round
    Map known;    // the files that are read with the own one
    Map costs;
    VEC(Question) questions;
} Round;

static size_t cost_of_file(Round *round, ProjectFile *file)
{
    if (!round->known.count)
        round->known = files_read_with(round->project, round->arena, round->neighbourhood->own->file);
    size_t *cost = &map_slot(round->arena, &round->costs, (const void *)&file, sizeof(ProjectFile *))->number;
    if (!*cost)
        *cost = cost_of(round->project, file, &round->known);
    return *cost;
}

static size_t cost_of_answer(Round *round, const Question *question)
{
    size_t cost = 0;
    vec_each (file, &question->files)
        cost += neighbourhood_has(round->neighbourhood, *file) ? 0 : cost_of_file(round, *file);
    return cost;
}

static void ask(Round *round, Question question)
{
    question.cost = cost_of_answer(round, &question);
    if (question.cost)
        vec_push(round->arena, &round->questions, question);
}

static ProjectFiles nearest_unread(Round *round, Input *input, Import import)
{
    ProjectFiles files = {0};
    long nearest = LONG_MAX;
    vec_each (definer, possible_definers(round->project, input, import)) {
        if (definer->distance > nearest || definer->is_ruled_out ||
            neighbourhood_has(round->neighbourhood, definer->file))
            continue;
        nearest = definer->distance;
        vec_push(round->arena, &files, definer->file);
    }
    return files;
}

static bool any_uses_cuda(Project *project, const ProjectFiles *files)
{
    vec_each (file, files)
        if (uses_cuda(project, *file))
            return true;
    return false;
}

static OpenQuestion unread_kernel(Round *round, const Vertex *import, const ProjectFile *file)
{
    vec_each (mention, &import->callers.items[0]->mentions->all)
        if (mention->what.function == import->id)
            return (OpenQuestion){
                import->callers.items[0]->callee, mention->node->span, SUBJECT_WORK_SHARING | SUBJECT_PITCHES,
                text_format(round->arena, "%s, which defines '%s', is too much to read for it",
                            path_name(file->path), callee_name(import->callee))};
    return (OpenQuestion){0};
}

static void ask_for_definition(Round *round, const Vertex *user, Import import)
{
    // What only a caller uses is read for the sake of the arguments that the caller passes.
    Question question = {user->roles & ROLE_OWN_USE ? NEED_CALLEE : NEED_CALLER,
                         nearest_unread(round, user->input, import)};
    if (!question.files.count)
        return;
    bool is_own = user->input == round->neighbourhood->own;
    uint32_t flags = import.function ? user->callee.function->flags : 0;
    bool runs_on_device = (flags & (FUNCTION_KERNEL | FUNCTION_DEVICE_ONLY)) && (user->roles & ROLE_OWN_USE);
    if (runs_on_device || (import.function && (user->roles & ROLE_TIMED)))
        question.need = NEED_URGENT;
    // Plain host code that a neighbour calls is too far away, unless it may be what waits.
    else if (!is_own && !(user->roles & ROLE_ASYNC) && !any_uses_cuda(round->project, &question.files))
        return;
    if (is_own && (flags & FUNCTION_KERNEL) && user->callers.count)
        question.open = unread_kernel(round, user, question.files.items[0]);
    question.purpose = text_format(round->arena, "may define '%s'", import_name(user->callee.unit, import));
    ask(round, question);
}

// Looking for a definition means reading the outlines of the whole project, which a small program can do
// without.
static bool may_be_of_project(const Unit *unit, VariableId id)
{
    const Variable *variable = &unit->variables.items[id];
    return !(variable->flags & VARIABLE_SHARED) && !unit->files.items[variable->span.file].is_library;
}

static void ask_for_definitions(Round *round, const Program *program, const Vertex *vertex)
{
    const Unit *unit = vertex->callee.unit;
    const Function *function = vertex->callee.function;
    if (function_is_import(function) && !vertex->callees.count && !(function->flags & FUNCTION_NO_RETURN) &&
        !callee_is_provided(vertex->callee))
        ask_for_definition(round, vertex, (Import){vertex->id});
    vec_each (mention, &vertex->mentions->all)
        if (mention->what.variable && may_be_of_project(unit, mention->what.variable) &&
            program_resolve_global(program, unit, mention->what.variable).unit == unit)
            ask_for_definition(round, vertex, mention->what);
}

static bool takes_pointer(Callee callee)
{
    for (size_t i = 0; i < callee.function->parameter_count; i++) {
        const Variable *parameter =
            &callee.unit->variables.items[unit_parameter(callee.unit, callee.function, i)];
        if (unit_type(callee.unit, parameter->type)->kind == TYPE_POINTER)
            return true;
    }
    return false;
}

static void ask_for_callers(Round *round, const Vertex *vertex)
{
    const Function *function = vertex->callee.function;
    bool is_kernel = function->flags & FUNCTION_KERNEL;
    bool is_device_code = is_kernel || (function->flags & FUNCTION_DEVICE_ONLY);
    bool is_plain = !is_device_code && !(vertex->traits & (TRAIT_GPU | TRAIT_CLOCK));
    bool is_own = vertex->input == round->neighbourhood->own;
    // A plain function can only be at fault with a buffer that the GPU is using.
    if (!function->body || !(function->flags & FUNCTION_EXTERNAL) || is_header(vertex->input->file) ||
        callee_is_main(vertex->callee) || (is_plain && !(is_own && takes_pointer(vertex->callee))))
        return;
    bool lacks_launch =
        is_own && !vertex->callers.count && (is_kernel || (vertex->traits & TRAIT_TAKES_GEOMETRY));
    // What a file with a main uses of its own needs no other caller, and neither does what it merely
    // includes.
    if (has_main(vertex->input->file) && (vertex->callers.count || (function->flags & FUNCTION_TEMPLATE) ||
                                          function->span.file != UNIT_MAIN_FILE))
        return;
    ProjectFiles callers = possible_callers(round->project, round->arena, vertex->input, function);
    const char *purpose =
        callers.count ? text_format(round->arena, "may call '%s'", callee_name(vertex->callee)) : NULL;
    vec_each (caller, &callers) {
        if (is_plain && !uses_cuda(round->project, *caller))
            continue;
        Question question = {lacks_launch ? NEED_URGENT : NEED_CALLER, {caller, 1, 1}, .purpose = purpose};
        if (lacks_launch && !(function->flags & FUNCTION_TEMPLATE))
            question.open = (OpenQuestion){vertex->callee, function->span,
                                           SUBJECT_LAUNCHES | SUBJECT_WORK_SHARING | SUBJECT_PITCHES,
                                           "the files that may launch it are too much to read for it"};
        ask(round, question);
    }
}

static int compare_questions(const void *first, const void *second)
{
    const Question *a = first;
    const Question *b = second;
    if (a->need != b->need)
        return a->need < b->need ? -1 : 1;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    int order = strcmp(a->files.items[0]->path, b->files.items[0]->path);
    return order ? order : strcmp(a->purpose, b->purpose);
}

// Returns whether there is a new member.
static bool pay_for_answers(Round *round)
{
    Neighbourhood *neighbourhood = round->neighbourhood;
    Loader *loader = neighbourhood->loader;
    size_t count = neighbourhood->members.count;
    vec_sort(&round->questions, compare_questions);
    vec_each (question, &round->questions) {
        size_t cost = cost_of_answer(round, question);
        if (neighbourhood->spent[question->need] + cost > budget_of(question->need))
            continue;
        neighbourhood->spent[question->need] += cost;
        vec_each (file, &question->files)
            if (!neighbourhood_has(neighbourhood, *file))
                vec_push(loader->arena, &neighbourhood->members,
                         loader_queue(loader, *file, question->purpose));
    }
    inputs_sort(&neighbourhood->members);
    return neighbourhood->members.count > count;
}

static void note_tie(Neighbourhood *neighbourhood, const Vertex *import)
{
    vec_each (tie, &neighbourhood->ties)
        if (units_contain(tie, import->callees.items[0]->callee.unit))
            return;
    Units units = {0};
    vec_each (rival, &import->callees)
        if (!units_contain(&units, (*rival)->callee.unit))
            vec_push(neighbourhood->loader->arena, &units, (*rival)->callee.unit);
    if (units.count > 1)
        vec_push(neighbourhood->loader->arena, &neighbourhood->ties, units);
}

static void complete(const Round *round, const Program *program, const CallGraph *graph)
{
    Neighbourhood *neighbourhood = round->neighbourhood;
    Arena *arena = neighbourhood->loader->arena;
    Inputs *calling = &neighbourhood->calling_members;
    vec_each (vertex, graph) {
        if (vertex->input == neighbourhood->own) {
            neighbourhood->reaches_gpu |= (vertex->traits & TRAIT_GPU) != 0;
        } else if (vertex->leads_home) {
            map_add(arena, &neighbourhood->callers, (const void *)&vertex->callee.function,
                    sizeof(const Function *));
            if (!calling->count || vec_last(calling) != vertex->input)
                vec_push(arena, calling, vertex->input);
        }
        if (vertex->roles && !vertex->callee.function->body && vertex->callees.count > 1)
            note_tie(neighbourhood, vertex);
    }
    vec_each (question, &round->questions) {
        OpenQuestion open = question->open;
        open.reason = open.reason ? text_copy(arena, open.reason) : NULL;
        if (open.reason)
            vec_push(arena, &neighbourhood->open, open);
    }
    neighbourhood->links = hash_of_links(neighbourhood, program);
    neighbourhood->is_complete = true;
}

void neighbourhood_grow(Neighbourhood *neighbourhood)
{
    Arena arena = {0};
    Round round = {neighbourhood, &neighbourhood->loader->project, &arena};
    const Program *program = neighbourhood_link(&arena, neighbourhood);
    CallGraph graph = call_graph(neighbourhood, program);
    vec_each (vertex, &graph) {
        if (vertex->roles && vertex->id)
            ask_for_definitions(&round, program, vertex);
        if (vertex->leads_home)
            ask_for_callers(&round, vertex);
    }
    if (!pay_for_answers(&round))
        complete(&round, program, &graph);
    arena_free(&arena);
}
