#include "driver/faults.h"

#include "driver/analyse.h"
#include "driver/loader.h"
#include "driver/report_wire.h"
#include "driver/workers.h"

#define FINDINGS "findings"

typedef struct {
    Analysis analysis;
    uint64_t key; // 0 if its findings cannot be cached
    size_t size;  // of its units, in nodes
    Reader findings;
    const char *error;
} Pass;

typedef VEC(Pass *) Passes;

typedef struct {
    const Loader *loader;
    Passes passes;
} Batch;

static bool analyse_in_worker(void *context, size_t index, Arena *arena, Buffer *output)
{
    const Batch *batch = context;
    Report report = {0};
    analyse(arena, batch->loader->project.sources, &batch->passes.items[index]->analysis, &report);
    Writer writer = {arena};
    report_write(&writer, &report);
    *output = writer.bytes;
    return true;
}

static void receive_findings(void *context, size_t index, TaskResult result)
{
    const Batch *batch = context;
    Pass *pass = batch->passes.items[index];
    pass->findings = (Reader){result.output.items, result.output.count};
    pass->error = result.error;
    if (!result.error && pass->key)
        cache_write(batch->loader->project.cache, FINDINGS, pass->key, &result.output);
    if (batch->loader->settings->verbose)
        describe_analysis(batch->loader, pass->analysis.neighbourhoods.items[0], result.seconds);
}

// Neighbourhoods that agree in this are walked together, as the files of a small program are.
static uint64_t program_key(Arena *arena, const Neighbourhood *neighbourhood)
{
    Writer key = {arena};
    write_number(&key, neighbourhood->links);
    vec_each (wrapper, neighbourhood->wrappers) {
        write_number(&key, wrapper->kind);
        write_text(&key, wrapper->name);
    }
    vec_each (host, &neighbourhood->hosts)
        write_text(&key, (*host)->file->path);
    return writer_hash(&key);
}

// Returns whether each of their units is cached, and so has an identity.
static bool write_identities(Writer *key, const Inputs *inputs)
{
    bool are_cached = true;
    vec_each (input, inputs) {
        are_cached &= (*input)->identity || !(*input)->unit;
        write_number(key, (*input)->identity);
    }
    return are_cached;
}

static uint64_t cache_key(const Cache *cache, const Analysis *analysis)
{
    Arena scratch = {0};
    Writer key = {&scratch};
    const Neighbourhood *first = analysis->neighbourhoods.items[0];
    write_number(&key, cache->executable);
    write_number(&key, program_key(&scratch, first));
    bitset_each (index, analysis->rules)
        write_number(&key, index);
    vec_each (neighbourhood, &analysis->neighbourhoods)
        write_number(&key, (*neighbourhood)->own->identity);
    bool is_cached = write_identities(&key, &first->members) && write_identities(&key, &first->hosts);
    uint64_t hash = is_cached ? writer_hash(&key) : 0;
    arena_free(&scratch);
    return hash;
}

// A file's findings come from its own analysis and its includers', so they do not depend on what else
// is linted. Plain C and C++ that has no analysis of its own takes them from any.
static Map paths_covered(Loader *loader, Arena *arena, const Analysis *analysis)
{
    Map paths = {0};
    vec_each (member, &analysis->neighbourhoods.items[0]->members) {
        bool is_covered = !(*member)->is_checked;
        vec_each (neighbourhood, &analysis->neighbourhoods)
            is_covered |= (*neighbourhood)->own == *member;
        const Unit *unit = (*member)->unit;
        for (uint32_t i = UNIT_MAIN_FILE; is_covered && unit && i < unit->files.count; i++) {
            const char *path = unit_file_path(unit, i);
            if (map_get_text(&loader->reported, path).number &&
                ((*member)->is_checked || i == UNIT_MAIN_FILE))
                map_add_text(arena, &paths, path);
        }
    }
    return paths;
}

static void prepare(Loader *loader, Pass *pass)
{
    Analysis *analysis = &pass->analysis;
    Arena scratch = {0};
    Map covered = paths_covered(loader, &scratch, analysis);
    Strings files = {0};
    vec_each (member, &analysis->neighbourhoods.items[0]->members) {
        const Unit *unit = (*member)->unit;
        pass->size += unit ? unit->nodes.count : 0;
        for (uint32_t i = UNIT_MAIN_FILE; unit && i < unit->files.count; i++)
            if (map_get_text(&covered, unit_file_path(unit, i)).number)
                vec_push(&scratch, &files, unit_file_path(unit, i));
    }
    analysis->rules = rules_for_files(loader->arena, loader->settings, &files);
    analysis->cache = loader->project.cache;
    pass->key = cache_key(loader->project.cache, analysis);
    arena_free(&scratch);
}

static Passes plan_passes(Arena *arena, const Neighbourhoods *neighbourhoods)
{
    Passes passes = {0};
    Map by_program = {0};
    vec_each (neighbourhood, neighbourhoods) {
        MapValue *slot =
            map_slot(arena, &by_program, &(uint64_t){program_key(arena, *neighbourhood)}, sizeof(uint64_t));
        if (!slot->pointer)
            vec_push(arena, &passes, (Pass *)(slot->pointer = arena_array(arena, Pass, 1)));
        vec_push(arena, &((Pass *)slot->pointer)->analysis.neighbourhoods, *neighbourhood);
    }
    return passes;
}

// The largest go first, so that none is left to run alone at the end.
static int compare_passes(const void *first, const void *second)
{
    size_t a = (*(const Pass *const *)first)->size;
    size_t b = (*(const Pass *const *)second)->size;
    return (a < b) - (a > b);
}

static Passes run_passes(Loader *loader, const Neighbourhoods *neighbourhoods)
{
    Arena *arena = loader->arena;
    Passes passes = plan_passes(arena, neighbourhoods);
    Batch batch = {loader};
    vec_each (each, &passes) {
        Pass *pass = *each;
        prepare(loader, pass);
        if (!pass->key || !cache_read(arena, loader->project.cache, FINDINGS, pass->key, &pass->findings))
            vec_push(arena, &batch.passes, pass);
    }
    vec_sort(&batch.passes, compare_passes);
    run_tasks(arena, loader->settings,
              &(Tasks){"analysing", batch.passes.count, analyse_in_worker, receive_findings, &batch});
    vec_each (each, &passes) {
        Pass *pass = *each;
        Arena scratch = {0};
        Map paths = paths_covered(loader, &scratch, &pass->analysis);
        if (!pass->error &&
            !report_read(arena, &pass->findings, loader->project.sources, &paths, loader->report))
            pass->error = "a file changed while it was being linted";
        arena_free(&scratch);
    }
    return passes;
}

static Neighbourhood *without_neighbours(Arena *arena, const Neighbourhood *neighbourhood)
{
    Neighbourhood *alone = arena_new(arena, Neighbourhood, neighbourhood->loader, neighbourhood->own,
                                     neighbourhood->hosts, neighbourhood->wrappers);
    vec_push(arena, &alone->members, alone->own);
    alone->links = hash_of_links(alone, neighbourhood_link(arena, alone));
    return alone;
}

// Returns the files that may yet be analysed alone.
static Neighbourhoods tell_failures(Loader *loader, const Passes *passes)
{
    Arena *arena = loader->arena;
    Neighbourhoods again = {0};
    vec_each (pass, passes) {
        if (!(*pass)->error)
            continue;
        vec_each (neighbourhood, &(*pass)->analysis.neighbourhoods) {
            Notice notice = {NOTICE_NOT_ANALYSED, (*neighbourhood)->own->file->path, (*pass)->error};
            if ((*neighbourhood)->members.count > 1) {
                notice.kind = NOTICE_PARTLY_ANALYSED;
                notice.cause = text_format(
                    arena, "the files that it links with are left out, since with them %s", notice.cause);
                vec_push(arena, &again, without_neighbours(arena, *neighbourhood));
            }
            vec_push(arena, &loader->report->notices, notice);
        }
    }
    return again;
}

const char *find_faults(Arena *arena, const Settings *settings, Sources *sources, Report *report)
{
    Cache cache = cache_open(arena, !settings->no_cache);
    Loader loader = {arena, settings, report};
    const char *error = load_neighbourhoods(&loader, sources, &cache);
    if (error)
        return error;
    for (Neighbourhoods left = loader.neighbourhoods; left.count;) {
        Passes passes = run_passes(&loader, &left);
        left = tell_failures(&loader, &passes);
    }
    cache_trim(&cache);
    return NULL;
}
