#include "tools/docs/evidence.h"

#include "support/files.h"

static const char *const FAMILIES[] = {"timer-", "sync-", "memory-", "launch-", "pitch-", "kernel-"};

static size_t family_rank(const Topic *topic)
{
    size_t rank = 0;
    while (rank < COUNT_OF(FAMILIES) && !text_starts_with(topic->rule->name, FAMILIES[rank]))
        rank++;
    return rank;
}

static int compare_topics(const void *a, const void *b)
{
    int by_family = (int)family_rank(a) - (int)family_rank(b);
    return by_family ? by_family : strcmp(((const Topic *)a)->rule->name, ((const Topic *)b)->rule->name);
}

static const char *read_text(Arena *arena, const char *folder, const char *name)
{
    Buffer contents;
    return file_read(arena, path_join(arena, folder, name), &contents) ? buffer_text(&contents) : NULL;
}

static const char *add_topic(Arena *arena, const char *fixtures, const Rule *rule, Evidence *evidence)
{
    const char *folder = path_join(arena, fixtures, rule->name);
    const char *bad = read_text(arena, folder, "bad.cu");
    const char *good = read_text(arena, folder, "good.cu");
    Topic topic = {.rule = rule,
                   .result = record_find(&evidence->pairs, rule->name),

                   .note = read_text(arena, folder, "note.md")};
    if (!bad || !good)
        return "has no bad.cu and good.cu under fixtures/";
    if (!text_starts_with(good, "// "))
        return "has fixtures that do not open with a comment on what they do";
    if (topic.result && topic.result->verdict != VERDICT_CONFIRMED && !topic.note)
        return "is not confirmed, and has no note.md beside its fixtures that says why";
    topic.fixed = topic.result ? record_find(&evidence->fixed, rule->name) : NULL;
    topic.workload = text_slice(arena, good + 3, strcspn(good + 3, "\n"));
    topic.example = example_between(arena, bad, good);
    vec_push(arena, &evidence->topics, topic);
    return NULL;
}

static const char *read_record(Arena *arena, const char *path, const char *mode, bool may_confirm,
                               Record *record)
{
    const char *problem = record_read(arena, path, record);
    if (problem)
        return problem;
    if (!text_equal(record->mode, mode) || !record->results.count)
        return text_format(arena, "%s must hold results of mode '%s'", path, mode);
    vec_each (result, &record->results) {
        if (result->verdict == VERDICT_ERROR || (result->verdict == VERDICT_CONFIRMED && !may_confirm))
            return text_format(arena, "%s: %s may not have the verdict '%s'", path, result->name,
                               VERDICT_NAMES[result->verdict]);
        if (result->verdict != judge(result))
            return text_format(arena, "%s: the verdict of %s does not follow from its samples", path,
                               result->name);
    }
    return NULL;
}

static const char *read_records(Arena *arena, const char *folder, Evidence *evidence)
{
    const char *problem =
        read_record(arena, path_join(arena, folder, "results.txt"), "pairs", true, &evidence->pairs);
    if (!problem)
        problem =
            read_record(arena, path_join(arena, folder, "control.txt"), "control", false, &evidence->control);
    if (!problem)
        problem = read_record(arena, path_join(arena, folder, "fixed.txt"), "pairs", false, &evidence->fixed);
    return problem;
}

Strings evidence_gather(Arena *arena, const char *project, Evidence *evidence)
{
    *evidence = (Evidence){0};
    Strings problems = {0};
    const char *problem = read_records(arena, path_join(arena, project, "verify"), evidence);
    if (problem) {
        vec_push(arena, &problems, problem);
        return problems;
    }
    const char *fixtures = path_join(arena, project, "fixtures");
    for (size_t i = 0; i < rule_count(); i++) {
        problem = add_topic(arena, fixtures, rule_at(i), evidence);
        if (problem)
            vec_push(arena, &problems, text_format(arena, "%s %s", rule_at(i)->name, problem));
    }
    vec_each (result, &evidence->pairs.results)
        if (!rule_named(result->name))
            vec_push(arena, &problems, text_format(arena, "%s has a result, but is no rule", result->name));
    vec_sort(&evidence->topics, compare_topics);
    return problems;
}
