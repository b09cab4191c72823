#include "driver/repair.h"

#include "fix/edits.h"
#include "support/files.h"

#include <errno.h>
#include <unistd.h>

enum {
    MOST_ROUNDS = 100,
};

typedef struct {
    Arena *arena;
    Settings settings;
    Sources *originals;
    bool only_unsaved;
} Repairer;

// The files as some fixes leave them, and what a run finds there.
typedef struct {
    Arena *arena; // of the report; NULL for the first state, whose report is the caller's
    Revisions revisions;
    Report report;
} State;

static void state_free(State *state)
{
    if (state->arena)
        arena_free(state->arena);
}

static Revision *revision_of(Repairer *r, Revisions *revisions, const char *path)
{
    vec_each (revision, revisions)
        if (text_equal(revision->original->path, path))
            return revision;
    vec_push(r->arena, revisions, (Revision){sources_get(r->originals, path)});
    return &vec_last(revisions);
}

static bool may_revise(const Repairer *r, const char *path)
{
    vec_each (source, &r->originals->unsaved)
        if (text_equal((*source)->path, path))
            return true;
    return !r->only_unsaved && sources_get(r->originals, path);
}

static void withdraw_fixes_in(const Findings *findings, const char *path)
{
    vec_each (finding, findings)
        for (size_t i = 0; i < (*finding)->fix.count; i++)
            if (!path || text_equal((*finding)->fix.items[i].location.source->path, path))
                (*finding)->fix.count = 0;
}

// Returns false, and withdraws its fixes, if a file cannot be revised.
static bool revise(Repairer *r, const Batch *batch, Revisions *revisions)
{
    const Edit *end = batch->edits.items + batch->edits.count;
    for (const Edit *edit = batch->edits.items; edit < end;) {
        const Source *source = edit->location.source;
        VEC(Replacement) replacements = {0};
        for (; edit < end && edit->location.source == source; edit++)
            vec_push(r->arena, &replacements,
                     (Replacement){edit->location.begin, edit->location.end, edit->text});
        Revision *revision = may_revise(r, source->path) ? revision_of(r, revisions, source->path) : NULL;
        if (revision)
            revision->text = source_edited(r->arena, source, replacements.items, replacements.count);
        if (!revision || !source_encode(r->arena, source, &revision->text, &revision->bytes)) {
            withdraw_fixes_in(&batch->findings, source->path);
            return false;
        }
    }
    return true;
}

static const char *lint_state(Repairer *r, State *state)
{
    state->arena = arena_new(r->arena, Arena, 0);
    Sources *sources = arena_new(state->arena, Sources, state->arena,
                                 .max_file_megabytes = r->originals->max_file_megabytes);
    Map revised = {0};
    vec_each (revision, &state->revisions) {
        sources_set_unsaved(sources, revision->original->path, revision->bytes.items, revision->bytes.count);
        map_add_text(state->arena, &revised, revision->original->path);
    }
    vec_each (source, &r->originals->unsaved)
        if (map_add_text(state->arena, &revised, (*source)->path))
            sources_set_unsaved(sources, (*source)->path, (*source)->written, (*source)->size);
    return run_lint(state->arena, &r->settings, sources, &state->report);
}

static bool has_notice(const Report *report, const Notice *wanted)
{
    vec_each (notice, &report->notices)
        if (notice->kind == wanted->kind && text_equal(notice->path, wanted->path))
            return true;
    return false;
}

static bool survives(const Batch *batch, const Finding *fixed, const Report *after)
{
    uint32_t offset = offset_after(&batch->edits, fixed->location);
    vec_each (finding, &after->findings)
        if ((*finding)->location.begin == offset && text_equal((*finding)->rule, fixed->rule) &&
            text_equal((*finding)->location.source->path, fixed->location.source->path))
            return true;
    return false;
}

static bool is_intact(const Batch *batch)
{
    vec_each (finding, &batch->findings)
        if (!(*finding)->fix.count)
            return false;
    return true;
}

// Withdraws the fixes that did no good, or harm. Returns whether there were none.
static bool review(const Batch *batch, const Report *before, const Report *after)
{
    vec_each (notice, &after->notices) {
        if (has_notice(before, notice))
            continue;
        withdraw_fixes_in(&batch->findings,
                          notice->location.source ? notice->location.source->path : notice->path);
        if (is_intact(batch))
            withdraw_fixes_in(&batch->findings, NULL); // there is no telling which one it was
    }
    vec_each (finding, &batch->findings)
        if (survives(batch, *finding, after))
            (*finding)->fix.count = 0;
    return is_intact(batch);
}

static int compare_revisions(const void *a, const void *b)
{
    return strcmp(((const Revision *)a)->original->path, ((const Revision *)b)->original->path);
}

const char *repair_findings(Arena *arena, const Settings *settings, Sources *sources, const Report *report,
                            bool only_unsaved, Repair *repair)
{
    Repairer r = {arena, *settings, sources, only_unsaved};
    r.settings.verbose = false;
    State state = {.report = *report};
    const char *error = NULL;
    for (int round = 0; !error && round < MOST_ROUNDS; round++) {
        Batch batch = batch_fixes(arena, &state.report.findings);
        if (!batch.findings.count)
            break;
        State next = {0};
        vec_each (revision, &state.revisions)
            vec_push(arena, &next.revisions, *revision);
        if (!revise(&r, &batch, &next.revisions))
            continue;
        error = lint_state(&r, &next);
        error = error ? text_copy(arena, error) : NULL;
        bool is_better = !error && review(&batch, &state.report, &next.report);
        state_free(is_better ? &state : &next);
        state = is_better ? next : state;
    }
    vec_sort(&state.revisions, compare_revisions);
    size_t before = report->findings.count;
    size_t after = state.report.findings.count;
    *repair = (Repair){state.revisions, state.report, before > after ? before - after : state.revisions.count,
                       state.arena};
    return error;
}

void repair_free(Repair *repair)
{
    if (repair->last_run)
        arena_free(repair->last_run);
}

const char *revision_save(Arena *arena, const Revision *revision)
{
    const Source *original = revision->original;
    Sources now = {arena, .max_file_megabytes = INT16_MAX};
    const Source *current = sources_get(&now, original->path);
    if (!current || current->size != original->size ||
        memcmp(current->written, original->written, original->size) != 0)
        return "it has changed since it was read";
    // Replacing needs only the directory to be writable, but a read-only file is meant to stay.
    if (access(original->path, W_OK) != 0 ||
        !file_replace(arena, original->path, revision->bytes.items, revision->bytes.count))
        return strerror(errno);
    return NULL;
}
