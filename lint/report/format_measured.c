// What a recorded run showed, in the forms that the formats share.
#include "report/format.h"

#include "support/files.h"
#include "support/numbers.h"
#include "support/unicode.h"

enum {
    MOST_RANKED = 10,
};

const char *measured_message(Arena *arena, const Finding *finding, const char *separator)
{
    const char *text = finding->measured.text;
    return text ? text_format(arena, "%s%smeasured: %s", finding->message, separator, text)
                : finding->message;
}

static json_t *json_of_number(double value)
{
    json_int_t whole = (json_int_t)value;
    return (double)whole == value ? json_integer(whole) : json_real(value);
}

json_t *json_of_measured(const Measured *measured)
{
    static const char *const STATES[] = {
        [MEASURED_STALE] = "stale", [MEASURED_NOT_REACHED] = "not-reached", [MEASURED_REACHED] = "reached"};
    if (measured->state == MEASURED_NOT)
        return NULL;
    json_t *object =
        json_pack("{ss so}", "state", STATES[measured->state], "text", json_of_text(measured->text));
    if (measured->state == MEASURED_REACHED)
        json_object_set_new(object, "cost_ms", json_of_number(measured->cost_ms));
    vec_each (figure, &measured->figures)
        json_object_set_new(object, figure->name, json_of_number(figure->value));
    return object;
}

static int compare_costs(const void *first, const void *second)
{
    const Finding *a = *(const Finding *const *)first;
    const Finding *b = *(const Finding *const *)second;
    int order = (a->measured.cost_ms < b->measured.cost_ms) - (a->measured.cost_ms > b->measured.cost_ms);
    order = order ? order : compare_locations(a->location, b->location);
    return order ? order : strcmp(a->rule, b->rule);
}

void print_ranking(const Printer *printer, const Report *report)
{
    Arena *arena = printer->arena;
    Findings ranked = {0};
    vec_each (finding, &report->findings)
        if ((*finding)->measured.cost_ms > 0)
            vec_push(arena, &ranked, *finding);
    vec_sort(&ranked, compare_costs);
    if (ranked.count)
        fputs("By measured cost:\n", printer->out);
    for (size_t i = 0; i < ranked.count && i < MOST_RANKED; i++) {
        const Finding *finding = ranked.items[i];
        const Source *source = finding->location.source;
        fprintf(printer->out, "%9s ms %-8s  %s:%u [%s]\n", format_number(arena, finding->measured.cost_ms),
                finding->measurable.kind == MEASURABLE_TIMER ? "mistimed" : "spent",
                text_printable(arena, path_relative(source->path, printer->directory)),
                source_position(source, finding->location.begin).line, finding->rule);
    }
    if (ranked.count > MOST_RANKED)
        fprintf(printer->out, "%9s and %zu cheaper\n", "", ranked.count - MOST_RANKED);
}
