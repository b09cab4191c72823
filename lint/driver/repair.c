#include "driver/repair.h"

#include "fix/review.h"
#include "support/paths.h"

#include <errno.h>

enum {
    MOST_ROUNDS = 100,
    LEAST_NARROWING = 4, // a factor that pays for the one more run
};

typedef struct {
    Arena *arena;
    Settings settings;
    Sources *originals;
    bool only_unsaved;
    const char *error;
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

static bool is_intact(const Batch *batch)
{
    vec_each (finding, &batch->findings)
        if (!(*finding)->fix.count)
            return false;
    return true;
}

// Makes the batch's fixes on top of `state`. Where they do harm, halves of the suspects are tried until
// one fix is found to blame. Returns whether `next` is the better state; the batch is then what it holds.
static bool try_batch(Repairer *r, const State *state, Batch *batch, State *next)
{
    for (;;) {
        *next = (State){0};
        vec_each (revision, &state->revisions)
            vec_push(r->arena, &next->revisions, *revision);
        if (!revise(r, batch, &next->revisions))
            return false;
        const char *error = lint_state(r, next);
        r->error = error ? text_copy(r->arena, error) : NULL;
        Findings suspects =
            error ? (Findings){0}
                  : review_batch(r->arena, batch, state->report.unsifted, next->report.unsifted);
        if (!error && !suspects.count && is_intact(batch))
            return true;
        state_free(next);
        if (suspects.count == 1)
            suspects.items[0]->fix.count = 0;
        if (suspects.count <= 1)
            return false;
        suspects.count /= 2;
        *batch = batch_fixes(r->arena, &suspects);
    }
}

// Every batch costs a run, so those of a large project are tried on their own files, if they show there.
static State narrow_to_fixes(Repairer *r, const Report *report)
{
    Repairer narrow = *r;
    narrow.settings.paths = files_of_fixes(r->arena, &report->findings);
    State state = {0};
    size_t count = narrow.settings.paths.count;
    if (count && count * LEAST_NARROWING <= report->file_count && !lint_state(&narrow, &state) &&
        shows_all_fixes(state.report.unsifted, &report->findings)) {
        *r = narrow;
        return state;
    }
    state_free(&state);
    return (State){.report = *report};
}

const char *review_offered_fixes(Arena *arena, const Settings *settings, Sources *sources,
                                 const Report *report)
{
    Repairer r = {arena, *settings, sources};
    r.settings.verbose = false;
    State before = narrow_to_fixes(&r, report);
    Map passed = {0};
    while (!r.error) {
        Findings untried = {0};
        vec_each (finding, &report->findings)
            if (!map_slot(arena, &passed, (void *)finding, sizeof(void *))->number)
                vec_push(arena, &untried, *finding);
        Batch batch = batch_fixes(arena, &untried);
        if (!batch.findings.count)
            break;
        State next;
        if (!try_batch(&r, &before, &batch, &next))
            continue;
        state_free(&next);
        vec_each (finding, &batch.findings)
            map_slot(arena, &passed, (void *)finding, sizeof(void *))->number = true;
    }
    state_free(&before);
    return r.error;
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
    for (int round = 0; !r.error && round < MOST_ROUNDS; round++) {
        Batch batch = batch_fixes(arena, &state.report.findings);
        if (!batch.findings.count)
            break;
        State next;
        if (try_batch(&r, &state, &batch, &next)) {
            state_free(&state);
            state = next;
        }
    }
    vec_sort(&state.revisions, compare_revisions);
    *repair = (Repair){state.revisions, state.report, state.arena};
    return r.error;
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
    struct stat status;
    if (stat(original->path, &status) == 0 && !(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return "it is read-only";
    return file_rewrite(arena, original->path, revision->bytes.items, revision->bytes.count)
               ? NULL
               : strerror(errno);
}
