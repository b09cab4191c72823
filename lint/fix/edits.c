#include "fix/edits.h"

int compare_edits(const void *first, const void *second)
{
    Location a = ((const Edit *)first)->location;
    Location b = ((const Edit *)second)->location;
    int order = compare_locations(a, b);
    return order ? order : (a.end > b.end) - (a.end < b.end);
}

bool edits_collide(const Edit *a, const Edit *b)
{
    return a->location.source == b->location.source &&
           (!compare_edits(a, b) ||
            (a->location.begin < b->location.end && b->location.begin < a->location.end));
}

static bool has_edit(const Edits *edits, const Edit *edit)
{
    vec_each (other, edits)
        if (edits_collide(other, edit) && !compare_edits(other, edit) && text_equal(other->text, edit->text))
            return true;
    return false;
}

static bool only_inserts(const Finding *finding)
{
    vec_each (edit, &finding->fix)
        if (edit->location.begin != edit->location.end)
            return false;
    return true;
}

// Two findings about the same launch are often cured by the same wait.
static bool share_a_cause(const Finding *a, const Finding *b)
{
    vec_each (first, &a->notes)
        vec_each (second, &b->notes)
            if (first->location.source == second->location.source &&
                first->location.begin == second->location.begin)
                return only_inserts(a) && only_inserts(b);
    return false;
}

static bool fits(const Batch *batch, const Finding *finding)
{
    bool adds_edits = false;
    vec_each (edit, &finding->fix) {
        if (has_edit(&batch->edits, edit))
            continue;
        adds_edits = true;
        vec_each (other, &batch->edits)
            if (edits_collide(edit, other))
                return false;
    }
    vec_each (other, &batch->findings)
        if (adds_edits && share_a_cause(*other, finding))
            return false;
    return true;
}

Batch batch_fixes(Arena *arena, const Findings *findings)
{
    Batch batch = {0};
    vec_each (finding, findings) {
        if (!(*finding)->fix.count || !fits(&batch, *finding))
            continue;
        vec_push(arena, &batch.findings, *finding);
        vec_each (edit, &(*finding)->fix)
            if (!has_edit(&batch.edits, edit))
                vec_push(arena, &batch.edits, *edit);
    }
    vec_sort(&batch.edits, compare_edits);
    return batch;
}

uint32_t offset_after(const Edits *edits, Location location)
{
    uint32_t offset = location.begin;
    vec_each (edit, edits) {
        Location edited = edit->location;
        if (edited.source != location.source || edited.begin > location.begin)
            continue;
        if (edited.end <= location.begin)
            offset += (uint32_t)strlen(edit->text) - (edited.end - edited.begin);
        else
            offset -= location.begin - edited.begin;
    }
    return offset;
}

static uint32_t count_line_ends(const char *text, size_t size)
{
    uint32_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    return count;
}

uint32_t line_after(const Edits *edits, Location location)
{
    uint32_t line = source_position(location.source, location.begin).line;
    vec_each (edit, edits) {
        Location edited = edit->location;
        if (edited.source == location.source && edited.end <= location.begin)
            line += count_line_ends(edit->text, strlen(edit->text)) -
                    count_line_ends(edited.source->text + edited.begin, edited.end - edited.begin);
    }
    return line;
}
