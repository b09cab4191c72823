#include "driver/faults.h"

#include "driver/load.h"
#include "driver/report_wire.h"
#include "driver/workers.h"
#include "rules/rule.h"

#define FINDINGS "findings"

typedef struct {
    const Inputs *group;
    uint64_t key; // 0 if its findings cannot be cached
    Reader findings;
    const char *error;
} Analysis;

typedef struct {
    const Settings *settings;
    Sources *sources;
    const Cache *cache;
    VEC(Analysis *) analyses;
} Batch;

typedef struct {
    Arena *arena;
    const Batch *batch;
    Report report;
} Checking;

static void check_trace(void *context, const Trace *trace)
{
    Checking *checking = context;
    rules_apply(checking->arena, checking->batch->sources, checking->batch->settings->rules, trace,
                &checking->report);
}

static bool analyse_in_worker(void *context, size_t index, Arena *arena, Buffer *output)
{
    Checking checking = {arena, context};
    const Batch *batch = checking.batch;
    analyse_program(link_group(arena, batch->analyses.items[index]->group), &batch->settings->wrappers,
                    check_trace, &checking);
    Writer writer = {arena};
    report_write(&writer, &checking.report);
    *output = writer.bytes;
    return true;
}

static void receive_findings(void *context, size_t index, Buffer output, const char *error)
{
    const Batch *batch = context;
    Analysis *analysis = batch->analyses.items[index];
    analysis->findings = (Reader){output.items, output.count};
    analysis->error = error;
    if (!error && analysis->key)
        cache_write(batch->cache, FINDINGS, analysis->key, &output);
}

static uint64_t key_of(const Batch *batch, const Inputs *group)
{
    Arena scratch = {0};
    Writer key = {&scratch};
    write_number(&key, batch->cache->executable);
    bitset_each (index, batch->settings->rules)
        write_text(&key, rule_at(index)->name);
    vec_each (wrapper, &batch->settings->wrappers) {
        write_number(&key, wrapper->kind);
        write_text(&key, wrapper->name);
    }
    bool is_cached = true;
    vec_each (input, group) {
        is_cached &= (*input)->identity != 0;
        write_number(&key, (*input)->identity);
        write_number(&key, (*input)->definers.count);
        vec_each (definer, &(*input)->definers)
            write_number(&key, (*definer)->identity);
    }
    uint64_t hash = is_cached ? writer_hash(&key) : 0;
    arena_free(&scratch);
    return hash;
}

static void tell_failure(Arena *arena, const Analysis *analysis, const Map *reported, Report *report)
{
    size_t told = report->notices.count;
    vec_each (input, analysis->group)
        if (map_get_text(reported, (*input)->file->path).number)
            vec_push(arena, &report->notices,
                     (Notice){NOTICE_NOT_ANALYSED, (*input)->file->path, analysis->error});
    // The group is there for a fragment that one of its files includes.
    if (told == report->notices.count)
        vec_push(arena, &report->notices,
                 (Notice){NOTICE_NOT_ANALYSED, analysis->group->items[0]->file->path, analysis->error});
}

const char *find_faults(Arena *arena, const Settings *settings, Sources *sources, Report *report)
{
    Cache cache = cache_open(arena, !settings->no_cache);
    Loaded loaded;
    const char *error = load_groups(arena, settings, sources, &cache, &loaded, report);
    if (error)
        return error;
    Settings chosen = settings_for_files(arena, settings, &report->files);
    Batch batch = {&chosen, sources, &cache};
    Analysis *analyses = arena_array(arena, Analysis, loaded.groups.count);
    for (size_t i = 0; i < loaded.groups.count; i++) {
        Analysis *analysis = &analyses[i];
        *analysis = (Analysis){&loaded.groups.items[i], key_of(&batch, &loaded.groups.items[i])};
        if (!analysis->key || !cache_read(arena, &cache, FINDINGS, analysis->key, &analysis->findings))
            vec_push(arena, &batch.analyses, analysis);
    }
    run_tasks(arena, settings,
              &(Tasks){"analysing", batch.analyses.count, analyse_in_worker, receive_findings, &batch});
    for (Analysis *analysis = analyses; analysis < analyses + loaded.groups.count; analysis++) {
        if (!analysis->error && !report_read(arena, &analysis->findings, sources, &loaded.reported, report))
            analysis->error = "a file changed while it was being linted";
        if (analysis->error)
            tell_failure(arena, analysis, &loaded.reported, report);
    }
    cache_trim(&cache);
    return NULL;
}
