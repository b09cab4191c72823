#include "report/coverage.h"

static int compare_kernels(const void *a, const void *b)
{
    const Location *first = a;
    const Location *second = b;
    if (!first->source || !second->source)
        return !second->source - !first->source;
    return compare_locations(*first, *second);
}

static int compare_gaps(const void *first, const void *second)
{
    const Unchecked *a = first;
    const Unchecked *b = second;
    int order = compare_locations(a->location, b->location);
    if (!order)
        order = strcmp(a->reason, b->reason);
    return order ? order : compare_kernels(&a->kernel, &b->kernel);
}

static void merge_rules(Arena *arena, Unchecked *into, const Unchecked *gap)
{
    vec_each (rule, &gap->rules)
        if (!strings_contain(&into->rules, *rule))
            vec_push(arena, &into->rules, *rule);
    strings_sort(&into->rules);
}

void coverage_settle(Arena *arena, Report *report)
{
    vec_sort(&report->gaps, compare_gaps);
    size_t kept = 0;
    vec_each (gap, &report->gaps) {
        if (gap->kernel.source)
            vec_push(arena, &report->kernels, gap->kernel);
        if (kept && !compare_gaps(&report->gaps.items[kept - 1], gap))
            merge_rules(arena, &report->gaps.items[kept - 1], gap);
        else
            report->gaps.items[kept++] = *gap;
    }
    report->gaps.count = kept;

    vec_sort(&report->kernels, compare_kernels);
    kept = 0;
    vec_each (kernel, &report->kernels)
        if (!kept || compare_kernels(&report->kernels.items[kept - 1], kernel))
            report->kernels.items[kept++] = *kernel;
    report->kernels.count = kept;
}

Coverage coverage_of(Arena *arena, const Report *report)
{
    Coverage coverage = {.kernels = report->kernels.count};
    Map seen = {0};
    vec_each (gap, &report->gaps) {
        if (gap->kernel.source)
            coverage.partial_kernels += map_add_text(
                arena, &seen, text_format(arena, "%u %s", gap->kernel.begin, gap->kernel.source->path));
        else
            coverage.partial_functions += map_add_text(
                arena, &seen, text_format(arena, "%s %s", gap->location.source->path, gap->function));
    }
    return coverage;
}
