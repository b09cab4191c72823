#include "fix/review.h"

#include "report/identity.h"
#include "support/paths.h"

typedef VEC(Location) Locations;

static bool edits_file(const Finding *finding, const char *path)
{
    vec_each (edit, &finding->fix)
        if (text_equal(edit->location.source->path, path))
            return true;
    return false;
}

void withdraw_fixes_in(const Findings *findings, const char *path)
{
    vec_each (finding, findings)
        if (edits_file(*finding, path))
            (*finding)->fix.count = 0;
}

static bool is_own_file(Arena *arena, const char *path, const Strings *named)
{
    if (path_is_among(path, named))
        return true;
    const char *repository = repository_of(arena, path);
    vec_each (other, named) {
        const char *own = repository_of(arena, *other);
        if (own ? repository && text_equal(own, repository)
                : !repository && !is_directory(*other) && path_is_within(path, path_directory(arena, *other)))
            return true;
    }
    return false;
}

void withdraw_foreign_fixes(Arena *arena, const Findings *findings, const Strings *named)
{
    vec_each (finding, findings)
        for (size_t i = 0; i < (*finding)->fix.count; i++)
            if (!is_own_file(arena, (*finding)->fix.items[i].location.source->path, named))
                (*finding)->fix.count = 0;
}

static Locations places_of(Arena *arena, const Finding *finding)
{
    Locations places = {0};
    vec_push(arena, &places, finding->location);
    vec_each (note, &finding->notes)
        vec_push(arena, &places, note->location);
    vec_each (edit, &finding->fix)
        vec_push(arena, &places, edit->location);
    return places;
}

Strings files_of_fixes(Arena *arena, const Findings *findings)
{
    Strings paths = {0};
    vec_each (finding, findings) {
        Locations places = (*finding)->fix.count ? places_of(arena, *finding) : (Locations){0};
        vec_each (place, &places)
            if (!strings_contain(&paths, place->source->path))
                vec_push(arena, &paths, place->source->path);
    }
    strings_sort(&paths);
    return paths;
}

bool shows_all_fixes(const Report *report, const Findings *findings)
{
    vec_each (finding, findings) {
        bool is_shown = !(*finding)->fix.count;
        vec_each (other, &report->findings)
            is_shown |= findings_coincide(*finding, *other);
        if (!is_shown)
            return false;
    }
    return true;
}

// The functions that a finding touches.
typedef struct {
    Arena *arena;
    Map *tokens_by_path;
    Map paths;
    Map functions;
} Touched;

static const char *function_key(const Touched *touched, Location location)
{
    return text_format(touched->arena, "%s\n%s", location.source->path,
                       function_at(touched->arena, touched->tokens_by_path, location));
}

static bool is_touched(const Touched *touched, Location location)
{
    return location.source && map_get_text(&touched->paths, location.source->path).number &&
           map_get_text(&touched->functions, function_key(touched, location)).number;
}

// A kernel is located by its name, and its parameters come next.
static Location inside_kernel(Location name)
{
    const char *parenthesis = name.source ? strchr(name.source->text + name.begin, '(') : NULL;
    return parenthesis ? (Location){name.source, (uint32_t)(parenthesis + 1 - name.source->text)} : name;
}

static bool is_near_gap(Arena *arena, Map *tokens_by_path, const Finding *finding, const Report *unsifted)
{
    Touched touched = {arena, tokens_by_path};
    Locations places = places_of(arena, finding);
    vec_each (place, &places) {
        map_add_text(arena, &touched.paths, place->source->path);
        map_add_text(arena, &touched.functions, function_key(&touched, *place));
    }
    vec_each (gap, &unsifted->gaps) {
        // Whatever was lost in a kernel, an edit there or to its launch could break.
        bool matters = gap->kernel.source || strings_contain(&gap->rules, finding->rule);
        if (matters &&
            (is_touched(&touched, gap->location) || is_touched(&touched, inside_kernel(gap->kernel))))
            return true;
    }
    return false;
}

void withdraw_fixes_near_gaps(Arena *arena, const Findings *findings, const Report *unsifted)
{
    Map tokens_by_path = {0};
    vec_each (finding, findings)
        if ((*finding)->fix.count && is_near_gap(arena, &tokens_by_path, *finding, unsifted))
            (*finding)->fix.count = 0;
}

// What a report tells, in a form that can be looked up after the edits.
typedef struct {
    Arena *arena;
    const Edits *edits; // not made yet, or NULL
} View;

static const char *key_of(View view, const char *what, Location location)
{
    uint32_t line = source_position(location.source, location.begin).line;
    return text_format(view.arena, "%s %s:%u", what, location.source->path,
                       view.edits ? line_after(view.edits, location) : line);
}

static size_t rank_of(const Finding *finding)
{
    if (finding->is_undecided)
        return 0;
    return finding->is_pedantic ? 1 : 2 + finding->severity;
}

// The highest rank of a rule's findings on each line.
static Map ranks_in(View view, const Report *report)
{
    Map ranks = {0};
    vec_each (finding, &report->findings) {
        MapValue *slot =
            map_slot_text(view.arena, &ranks, key_of(view, (*finding)->rule, (*finding)->location));
        slot->number = rank_of(*finding) > slot->number ? rank_of(*finding) : slot->number;
    }
    return ranks;
}

static const char *key_of_gap(Arena *arena, const Unchecked *gap)
{
    return text_format(arena, "%s\n%s\n%s", gap->location.source->path, gap->function, gap->reason);
}

static const char *key_of_notice(Arena *arena, const Notice *notice)
{
    return text_format(arena, "%s\n%d", notice->path, notice->kind);
}

// The files in which `after` tells of something that `before` does not.
static Strings harmed_files(View view, const Report *before, const Report *after)
{
    Arena *arena = view.arena;
    Map known = ranks_in(view, before);
    vec_each (gap, &before->gaps)
        map_add_text(arena, &known, key_of_gap(arena, gap));
    vec_each (notice, &before->notices)
        map_add_text(arena, &known, key_of_notice(arena, notice));
    Strings paths = {0};
    vec_each (finding, &after->findings) {
        const char *key = key_of((View){arena}, (*finding)->rule, (*finding)->location);
        if (map_get_text(&known, key).number < rank_of(*finding))
            vec_push(arena, &paths, (*finding)->location.source->path);
    }
    vec_each (gap, &after->gaps)
        if (!map_get_text(&known, key_of_gap(arena, gap)).number)
            vec_push(arena, &paths, gap->location.source->path);
    vec_each (notice, &after->notices)
        if (!map_get_text(&known, key_of_notice(arena, notice)).number)
            vec_push(arena, &paths, notice->location.source ? notice->location.source->path : notice->path);
    return paths;
}

static Findings suspects_of(Arena *arena, const Batch *batch, const char *harmed_path)
{
    Findings suspects = {0};
    vec_each (finding, &batch->findings)
        if (edits_file(*finding, harmed_path))
            vec_push(arena, &suspects, *finding);
    return suspects.count ? suspects : batch->findings;
}

Findings review_batch(Arena *arena, const Batch *batch, const Report *before, const Report *after)
{
    View view = {arena, &batch->edits};
    Strings harmed = harmed_files(view, before, after);
    if (harmed.count)
        return suspects_of(arena, batch, harmed.items[0]);
    Map left = {0};
    vec_each (finding, &after->findings)
        map_add_text(arena, &left,
                     text_format(arena, "%s %s:%u", (*finding)->rule, (*finding)->location.source->path,
                                 (*finding)->location.begin));
    vec_each (finding, &batch->findings) {
        Location location = (*finding)->location;
        const char *key = text_format(arena, "%s %s:%u", (*finding)->rule, location.source->path,
                                      offset_after(&batch->edits, location));
        if (map_get_text(&left, key).number)
            (*finding)->fix.count = 0;
    }
    return (Findings){0};
}
